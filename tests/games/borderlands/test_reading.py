import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import resources
from judge.contract import Reading
from judge.games.borderlands import notation
from judge.games.borderlands.board import continent
from judge.games.borderlands.views.manual import SECTIONS
from judge.reader import decision
from tests.games.borderlands.scenes import RULES, options, scene, text, words

# At the table every kind of line but a claim can be filed at any time.
STATE = scene(
    "shipment",
    boats=["Red 5", "Blue 3"],
    settings={"table": True},
    Alder="Red coal coal iron horse weapon",
    Crag="Red timber timber timber",
    Fen="Red gold",
    Dune="Blue gold gold",
)
DRAFT = RULES.start(options(players=3), "seed")
GIVE = "give Blue 1 coal from Alder for 2 gold into Crag"
RIDE = "ride Alder - Crag - Fen taking 2 coal and weapon, taking 1 timber at Crag, dropping 1 coal at Crag"
SAIL = "sail from reach 5 to reach 9 taking 2 timber at Crag, dropping 2 timber at Fen"
BRING = "attack Eyrie against Green bringing horse and weapon from Alder"


def read(typed, state=STATE, on_file=()):
    return RULES.amend(state, "Red", on_file, typed)


def proposed(amendment):
    return [order for verdict in amendment.verdicts if verdict.reading is Reading.PROPOSED for order in verdict.orders]


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("BUILD WEAPON IN ALDER", "build weapon in Alder"),
        ("Please build a wepon at Aldr using gold, thanks", "build weapon in Alder with gold"),
        ("bui wea ald", "build weapon in Alder"),
        ("Alder builds a city.", "build city in Alder"),
        ("In Alder: build a city", "build city in Alder"),
        ("build a weapon and a city in Alder", "build weapon in Alder; build city in Alder"),
        ("build cities in Alder and Fen", "build city in Alder; build city in Fen"),
        ("build weapon in Alder and boat in Crag", "build weapon in Alder; build boat in Crag"),
        ("build 2 boats in Crag on r6", "build boat in Crag at reach 6; build boat in Crag at reach 6"),
        ("build boat", "build boat in Crag"),
        ("1. build city in Fen   # if I can", "build city in Fen"),
        ("stable the second horse in Fen or Crag", "stable at Fen; stable at Crag"),
        ("give B one coal from Alder for two golds to Crag", GIVE),
        ("trade coal in Alder with Blue in exchange for 2 gold in Crag", GIVE),
        ("I offer 1 coal from Alder to Blue for 2 gold from Dune into Crag", GIVE),
        ("give blue 1 coal for 2 gold", "give Blue 1 coal from Alder for 2 gold into Alder"),
        ("give Blue 1 coal from Alder for\n2 gold into Crag", GIVE),
        ("give Blue 1 coal from Alder for 2 gold\ninto Crag", GIVE),
        ("move 1 coal Alder -> Crag", "carry coal from Alder to Crag"),
        ("carry the wood to Fen from Crag", "carry timber from Crag to Fen"),
        ("coal Alder–Crag", "carry coal from Alder to Crag"),
        ("take iron to Crag", "carry iron from Alder to Crag"),
        ("carry horse from Alder to Crag", "carry horse from Alder to Crag"),
        ("ride from Alder to Fen via Crag with 2 coal + weapon, pick up timber at Crag and drop coal at Crag", RIDE),
        ("ride ald-cra-fen taking 2 coal and weapon, taking 1 timber at Crag,\ndropping 1 coal at Crag", RIDE),
        ("ride Alder to Fen", "ride Alder - Crag - Fen"),
        ("move horse and weapon Alder - Crag", "ride Alder - Crag taking weapon"),
        ("sail 5-9, load 2 timber at Crag, unload 2 timber at Fen", SAIL),
        ("sail the boat to reach 9 taking 2 timber dropping 2 timber", SAIL),
        ("let Blue pass", "allow passage to Blue"),
        ("allow passage to everyone", "allow passage to Blue; allow passage to Green"),
        ("deny Blue and Green passage", "refuse passage to Blue; refuse passage to Green"),
        ("Red: atack Hazel", "attack Hazel"),
        ("I'll attack Hazel, then attack Eyrie", "attack Hazel; attack Eyrie"),
        ("attack Hazel or Eyrie", "attack Hazel; attack Eyrie"),
        ("I'd like to attack Hazel", "attack Hazel"),
        ("Fen attacks Hazel", "attack Hazel"),
        ("attack Eyrie against Green with the weapon and horse in Alder", BRING),
        ("attack Eyrie vs Green\nbringing horse and weapon from Alder", BRING),
        ("attack Eyrie against Green  bringing horse and weapon from Alder", BRING),
        ("attack Hazel; carry gold from Fen to Hazel", "attack Hazel; carry gold from Fen to Hazel"),
        (
            "attack boat on reach 3 against Blue with my boat",
            "attack boat at reach 3 against Blue bringing boat from reach 5",
        ),
        ("support the defender in Dune", "side with defender at Dune"),
        ("at Dune, side with blue", "side with Blue at Dune"),
        ("side with blue against green", "side with Blue against Green"),
        ("side with Blue for this battle only", "side with Blue once"),
        ("remain neutral", "stay neutral"),
        ("skip trade", "pass trade"),
        ("Pass.", "pass shipment"),
        ("аttack Hаzel", "attack Hazel"),
    ],
)
def test_what_people_type(typed, orders):
    amendment = read(typed)
    assert "; ".join(amendment.orders) == orders
    assert {verdict.reading for verdict in amendment.verdicts} == {Reading.FILED}
    assert read("\n".join(amendment.orders)).orders == amendment.orders


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("move horse from Alder to Crag", "ride Alder - Crag"),
        ("attack Green in Eyrie with the weapon and horse in Alder", BRING.replace(" against Green", "")),
        ("attack Hazel from Fen and Dune", "attack Hazel"),
        ("Wake the smiths of Alder! Let them forge me a weapon before dawn.", "build weapon in Alder"),
        ("To Blue: 1 coal (Alder). From Blue: 2 gold, into Crag.", GIVE),
        ("I'm attacking Eyrie. Bringing the horse from Alder.", "attack Eyrie bringing horse from Alder"),
        ("ride Alder - Crag taking all coal", "ride Alder - Crag taking 2 coal"),
        ("If there's a battle at Dune, side with Blue", "side with Blue at Dune"),
        ("attack Hazel\nand then we descend upon Eyrie", "attack Hazel; attack Eyrie"),
        ("attack Dune, sorry, attack Hazel", "attack Hazel"),
    ],
)
def test_what_is_only_likely_is_proposed_from_the_writers_words(typed, orders):
    amendment = read(typed)
    assert (amendment.orders, "; ".join(proposed(amendment))) == ((), orders)


@pytest.mark.parametrize(
    "typed",
    [
        "Hi judge,",
        "Here are my orders:",
        "Thanks, and good luck!",
        "Take care",
        "Stay safe",
        "Give my regards to Blue",
        "Let me know, Blue",
        "Best,\nRowan",
        "Hazel Moor",
        "Sent from my iPhone",
        "-----",
        "This message and any attachments are confidential. Please delete it and notify the sender.",
        "Building 4, 12 Birch Road",
        "Don't attack Dune",
        "I will not build a city in Alder",
        "Should I attack Dune?",
        "attack Dune?",
        "Will I attack Dune",
        "Blue will attack Dune",
        "Blue: attack Dune",
        "Hi Blue, attack Hazel",
        "If you like, side with Blue",
        "You could carry gold from Dune to Elm",
        "I heard that Green wants to attack Dune",
        "I attacked Dune",
        "We said, attack Dune",
        "> attack Dune",
    ],
)
@pytest.mark.parametrize("state", [STATE, DRAFT], ids=["round", "draft"])
def test_talk_files_nothing(typed, state):
    assert read(typed, state, ("stay neutral",)).orders == ("stay neutral",)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("attack Atlantis", '"Atlantis"'),
        ("attack Dune next round", "another turn"),
        ("attack Dune bringing weapon from Alder", "only with the horse"),
        ("attack boat at reach 3 bringing horse from Alder", "Only a boat"),
        ("attack boat at reach 26", "1 to 25"),
        ("build in Alder", "whole order"),
        ("build city", "Name the region"),
        ("build boat in Maple", "not on the river"),
        ("carry 2 coal from Alder to Crag", "On foot"),
        ("carry coal from Alder to Fen", "does not border"),
        ("give Blue 1 coal from Alder", "whole order"),
        ("give Red 1 coal from Alder for 1 gold into Fen", "another player"),
        ("give Blue weapon from Alder for 1 gold into Fen", "Only tokens and horses"),
        ("sail from reach 5 to reach 6 taking 1 gold at Fen", "not on the route"),
        ("side with Yellow", '"Yellow"'),
        ("side with Red", "names you"),
        ("claim Alder", "draft is over"),
        ("Blue's plan:\nattack Hazel", "another player's name"),
        ("attack Dune " + "please " * 800, "5000 characters"),
    ],
)
def test_a_failed_order_says_why_and_files_nothing(typed, why):
    amendment = read(typed)
    assert amendment.orders == ()
    assert amendment.verdicts[-1].reading is Reading.REFUSED
    assert why in words(amendment.verdicts[-1].notes[0])


def test_a_correction_is_owned_up_to_and_no_stock_example_is_offered():
    corrected, failed = read("attack Dnue\nbuild palace in Alder").verdicts
    assert words(corrected.notes[0]) == "Read 'Dnue' as Dune."
    assert failed.offers == ()


@pytest.mark.parametrize(
    "typed",
    [
        "claim Alder, Birch, Cedar",
        "take ald bir ced",
        "Alder, Birch and Cedar",
        "My picks:\n- Alder\n- Birch\n- Cedar\n\nRowan",
        "1. Alder\n2. Birch\n3. Cedar",
        "claim Alder, Birch, Cedar\nRowan",
        "claim Alder, then Birch, then Cedar",
    ],
)
def test_claims(typed):
    claims = notation.read_all(read(typed, DRAFT).orders)
    assert [name for claim in claims for name in claim.regions] == ["Alder", "Birch", "Cedar"]


def test_a_sign_off_does_not_spoil_the_order_before_it():
    assert read("attack Hazel\nwith best wishes\nRowan").orders == ("attack Hazel",)


def test_three_letters_name_every_region():
    for name in continent().regions:
        assert read(f"claim {name[:3]}", DRAFT).orders == (f"claim {name}",)


def test_the_judges_own_lines_can_be_sent_back():
    orders = read("\n".join([GIVE, RIDE, SAIL, "attack Eyrie", "side with Blue", "allow passage to Blue"])).orders
    copied = text(RULES.review(STATE, "Red", orders)).splitlines()[: len(orders)]
    assert read("\n".join(copied)).orders == orders
    wrapped = read("  attack Eyrie   2 against 3: loses, but you could\n                 attack Hazel with luck")
    assert wrapped.orders == ("attack Eyrie",)
    assert read("ride Alder - Crag   By horse: any tokens, up\n                 to two borders.").orders
    assert [verdict.reading for verdict in wrapped.verdicts] == [Reading.FILED, Reading.TALK]


def test_the_manuals_examples_are_canonical():
    for line in (
        line
        for _, lines in SECTIONS.values()
        for line in lines
        if not line.startswith(("cancel", "accept", "decline", "withdraw"))
    ):
        assert str(notation.read(line)) == line


def test_limits_are_stated():
    amendment = read("attack Dune\n" * 101)
    assert len(amendment.orders) == 100
    assert "at most 100 orders" in words(amendment.verdicts[100].notes[0])
    (refusal,) = read("attack Dune\n" * (decision.MOST_LINES + 1)).verdicts
    assert "2000 lines" in words(refusal.notes[0])


LISTS = [each for each in resources.word_list("en", "borderlands")["words"].values() if isinstance(each, str)]
PARTS = sorted({word.replace("_", " ").partition("+")[0] for each in LISTS for word in each.split()})
PARTS += [
    "coal",
    "gold",
    "city",
    "for",
    "to",
    "from",
    "at",
    "Alder",
    "Crag",
    "Fen",
    "Dune",
    "Blue",
    "Red",
    "0",
    "1",
    "5",
    "999",
    "\n",
    "\n",
    "  ",
    ".",
    "#",
]
PARTS += [
    "scratch that",
    "actually",
    "forget the",
    "if that fails",
    "Builds:",
    "by horse",
    "both",
    "x",
    "because",
    "ENDIF",
]
ORDERS = [
    GIVE,
    RIDE,
    SAIL,
    BRING,
    "build boat in Crag at reach 6",
    "side with Blue at Dune",
    "claim Alder, Fen",
    "pass",
]


@st.composite
def garbled(draw):
    parts = draw(st.sampled_from(ORDERS)).split()
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(parts)))
        parts[place : place + draw(st.integers(0, 3))] = draw(st.lists(st.sampled_from(PARTS), max_size=2))
    return " ".join(parts)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(garbled() | st.lists(st.sampled_from(PARTS), max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_text_gets_verdicts_and_files_only_canonical_lines(typed):
    for state in (STATE, DRAFT):
        amendment = read(typed, state)
        for line in amendment.orders:
            assert str(notation.read(line)) == line
            assert read(line, state).orders == (line,)
        for verdict in (*amendment.verdicts, *RULES.proofread(state, "Red", RULES.phase_named("R2W"), typed)):
            assert all(map(words, verdict.notes))
            assert verdict.notes or verdict.reading is not Reading.REFUSED
        text(RULES.review(state, "Red", amendment.orders))
        RULES.rehearse(state, None, typed)
        RULES.resolve(state, {"Red": amendment.orders})
