"""The game taught: in brief for a new seat, and in full for HELP."""

from judge.contract import Block, Entry, Heading, Listing, Paragraph, Table
from judge.games.borderlands.board import continent
from judge.games.borderlands.development import RECIPES
from judge.games.borderlands.options import USAGE
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import tables

# Each section's heading, its number of paragraphs, and lines to show.
SECTIONS = {
    "aim": (2, ()),
    "draft": (2, ("claim Alder, Birch, Cedar",)),
    "development": (1, ("build weapon in Alder", "build city in Alder with gold", "build boat in Crag at reach 6")),
    "production": (2, ("stable at Aspen",)),
    "trade": (
        2,
        (
            "give Blue 1 coal from Alder and 1 timber from Fen for 2 gold into Crag",
            "accept Red",
            "decline Red",
            "withdraw offer to Blue",
        ),
    ),
    "shipment": (
        5,
        (
            "carry coal from Alder to Aspen",
            "ride Alder - Crag - Fen taking 2 coal and weapon, dropping 1 coal at Crag",
            "sail from reach 1 to reach 5 taking 2 coal at Dune, dropping 2 coal at Crag",
            "allow passage to Red",
            "refuse passage to Red",
        ),
    ),
    "war": (
        5,
        (
            "attack Dune",
            "attack Dune against Blue bringing horse and weapon from Fen",
            "attack Dune bringing boat from reach 5",
            "attack boat at reach 3",
        ),
    ),
    "sides": (
        3,
        (
            "side with Red at Dune",
            "side with attacker against Blue",
            "side against Red",
            "side with defender in round 3",
            "stay neutral",
        ),
    ),
    "lists": (3, ("pass", "cancel attacks", "cancel side with Blue")),
    "paces": (2, ()),
    "victory": (2, ()),
}


def _costs() -> Table:
    return Table(
        [phrase("column_build"), phrase("column_cost")],
        [
            [phrase(f"name_{work}"), phrase("recipes", recipes=[str(each) for each in recipes])]
            for work, recipes in RECIPES.items()
        ],
    )


def primer(state: State, seat: str) -> list[Block]:
    options = state.options
    return [
        Paragraph(phrase("primer_aim", seat=seat, sole=options.sole, last=options.last_round)),
        Paragraph(phrase("primer_economy")),
        _costs(),
        Paragraph(phrase("primer_war")),
        Paragraph(phrase("what_a_reach_is")),
        Paragraph(phrase("primer_table" if options.table else "primer_postal")),
    ]


def manual() -> list[Block]:
    blocks: list[Block] = []
    for name, (paragraphs, lines) in SECTIONS.items():
        blocks.append(Heading(phrase(f"heading_{name}"), minor=True))
        blocks += (Paragraph(phrase(f"manual_{name}_{number + 1}")) for number in range(paragraphs))
        blocks += [_costs()] if name == "development" else []
        blocks += [Listing([Entry(line) for line in lines])] if lines else []
    return [
        *blocks,
        Heading(phrase("heading_master"), minor=True),
        Listing([Entry(usage.spelling, [usage.meaning]) for usage in USAGE]),
        Heading(phrase("heading_board"), minor=True),
        tables.borders(continent(), continent().regions),
    ]
