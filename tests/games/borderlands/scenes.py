"""Positions and games for the tests to play in."""

import json
from dataclasses import replace

from judge import resources
from judge.contract import Heading, Listing, Paragraph, Table
from judge.games.borderlands.game import Borderlands
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.position import Boat, Position, Region
from judge.wording import Phrasebook

RULES = Borderlands()
LABELS = resources.phrases("map")
words = Phrasebook().words


def options(**changes):
    return RULES.options("borderlands") | changes


def region(text):
    """'Red coal coal *gold' is Red's, and has two coal and a gold source."""
    owner, *rest = text.split()
    sources = [word[1:] for word in rest if word.startswith("*")]
    return {"owner": None if owner == "-" else owner, "holds": sorted(word for word in rest if word[0] != "*")} | (
        {"source": sources[0]} if sources else {}
    )


def boat(text):
    """'Red 3 coal' is Red's boat in reach 3, with one coal aboard."""
    owner, reach, *holds = text.split()
    return {"owner": owner, "reach": int(reach), "holds": sorted(holds)}


def scene(stage, boats=(), seed="seed", rest="Green", settings=None, **regions):
    """A game of three on the judge's own board, with no sources but those given."""
    state = RULES.start(options(**{"players": 3} | (settings or {})), seed)
    held = {name: region(regions.get(name, rest)) for name in state.position.regions}
    lands = {
        name: Region(each["owner"], Goods.heap(each["holds"]), Piece(each["source"]) if "source" in each else None)
        for name, each in held.items()
    }
    fleet = tuple(Boat(each["owner"], each["reach"], Goods.heap(each["holds"])) for each in map(boat, boats))
    return replace(state, stage=PartOfRound(stage), position=Position(state.position.board, lands, fleet))


def text(blocks):
    lines = []
    for block in blocks:
        if isinstance(block, Heading | Paragraph):
            lines.append(words(block.text))
        elif isinstance(block, Table):
            assert len(block.head) <= 4
            lines += [" | ".join(map(words, row)) for row in (block.head, *block.rows)]
        elif isinstance(block, Listing):
            lines += [f"{entry.line}  {' '.join(map(words, entry.words))}" for entry in block.entries]
    return "\n".join(lines)


def step(state, carried=None, **mails):
    """Each seat mails its text, and the step is played."""
    orders = dict(carried or {})
    for seat, mail in mails.items():
        orders[seat] = RULES.amend(state, seat, orders.get(seat, ()), mail).orders
    return RULES.resolve(state, orders)


def steps(settings, seed, mail=lambda state, seat: RULES.suggest(state, seat)):
    """A whole game, kept as JSON between steps: each step's state, orders and outcome."""
    state, carried = RULES.start(settings, seed), {}
    while seats := RULES.prompt(state).seats:
        orders = dict(carried)
        for seat in seats:
            orders[seat] = RULES.amend(state, seat, orders.get(seat, ()), "\n".join(mail(state, seat))).orders
        outcome = RULES.resolve(state, orders)
        assert json.loads(json.dumps(outcome.events)) == outcome.events
        yield state, orders, outcome
        state, carried = RULES.load(settings, json.loads(json.dumps(RULES.dump(outcome.state)))), outcome.carried
        assert state == outcome.state
