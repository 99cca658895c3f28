"""Orders among a mail's other words: headings, wrapped paragraphs, remarks and second thoughts."""

import pytest

from judge.contract import Reading
from tests.games.borderlands.scenes import words
from tests.games.borderlands.test_reading import BRING, DRAFT, GIVE, SAIL, proposed, read

CARRY = "carry gold from Fen to Crag"
HORSE = "attack Eyrie bringing horse from Alder"
TWO = "attack Hazel; attack Eyrie"


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        ("Builds:\n- weapon in Alder\n- boat in Crag", "build weapon in Alder; build boat in Crag"),
        ("BUILDS\nweapon in Alder\n\nATTACKS\nHazel\n\nRowan", "build weapon in Alder; attack Hazel"),
        ("Attacks:\n1. Eyrie, bringing the horse from Alder\n2. Hazel\n\nRowan", f"{HORSE}; attack Hazel"),
        ("Trade: give Blue 1 coal from Alder for 2 gold into Crag", GIVE),
        ("Ship: carry gold from Fen to Crag", CARRY),
        ("Shipment: 1 gold from Fen to Crag on foot", CARRY),
        ("City shipment: gold Fen -> Crag", CARRY),
        ("Here are my orders: attack Hazel", "attack Hazel"),
        ("Last round went badly, so here are my orders:\nattack Hazel", "attack Hazel"),
        ("Replace my earlier orders with these:\nattack Hazel", "attack Hazel"),
        ("As agreed with Blue:\nattack Hazel", "attack Hazel"),
        ("As agreed with Blue, attack Hazel", "attack Hazel"),
        ("Last round:\nattack Dune\nThis round:\nattack Hazel", "attack Hazel"),
        ("Round 1\nattack Hazel\n\nRound 2\nattack Dune", "attack Hazel"),
        ("Options:\nattack Dune\n\nattack Hazel", "attack Hazel"),
        ("attack Hazel\n\nNext round\nattack Dune", "attack Hazel"),
        ("Attack Hazel. If that fails, attack Eyrie.", TWO),
        ("attack Hazel, failing that Eyrie", TWO),
        ("attack Hazel, or Eyrie if that's taken", TWO),
        ("attack Hazel\ninstead of a second attack, carry gold from Fen to Crag", f"attack Hazel; {CARRY}"),
        ("side with Blue at Dune\nElsewhere: neutral", "side with Blue at Dune; stay neutral"),
        ("attack Hazel - sorry mate", "attack Hazel"),
        ("attack Hazel - I need that iron", "attack Hazel"),
        ("attack Hazel, since Green will not defend it", "attack Hazel"),
        ("build a weapon in Alder instead of a city", "build weapon in Alder"),
        ("build a city in Fen, not in Alder", "build city in Fen"),
        ("build a city in Fen if I can", "build city in Fen"),
        ("Attack Hazel instead.", "attack Hazel"),
        ("attack Hazel but don't bring the horse", "attack Hazel"),
        ("attack Hazel and Eyrie in that order", TWO),
        ("attack Eyrie if Green still holds it", "attack Eyrie against Green"),
        ("build city in Fen (4 gold)", "build city in Fen with gold"),
        ("build weapon in Alder (coal + iron)", "build weapon in Alder"),
        ("spend 2 gold in Fen to build a weapon", "build weapon in Fen with gold"),
        ("city in fen pls", "build city in Fen"),
        ("Fen: city\nbld wpn Alder", "build city in Fen; build weapon in Alder"),
        ("Could you build me a city in Fen please? Thanks!", "build city in Fen"),
        ("Build a weapon in Fen. Actually no, make that a city in Fen.", "build city in Fen"),
        ("Trade with Blue: I give 1x coal from Alder and get gold x2 into Crag", GIVE),
        ("The Alder horse rides to Crag with both coal", "ride Alder - Crag taking 2 coal"),
        ("Take my boat from reach 5 to reach 9. Pick up 2 timber at Crag and leave them at Fen.", SAIL),
        ("Let's hit Hazel. For my second attack, att. Eyrie", TWO),
        ("attack hazel attack eyrie", TWO),
        ("attack Eyrie (horse from Alder)", HORSE),
        ("Blue says that he is coming, so:\nattack Hazel", "attack Hazel"),
        ("attack Hazel\nattack Dune\n\nOn second thoughts, forget the attack on Dune.", "attack Hazel"),
        ("attack Hazel\nforget the attack on Dune", "attack Hazel"),
        ("Side with whoever is defending", "side with defender"),
        ("side with Blue at Dune, and with Green at Elm", "side with Blue at Dune; side with Green at Elm"),
        ("Do not allow Blue passage", "refuse passage to Blue"),
        ("ill attack hazel n attak Eyrei afterwards", TWO),
        ("My first attack is on Hazel, my second is on Eyrie.", TWO),
        ("Can I attack Dune from Fen? Anyway, attack Hazel.", "attack Hazel"),
        ("Assault Eyrie, provided Green still owns it.", "attack Eyrie against Green"),
        ("Attack Eyrie and bring in the Alder horse but not the weapon", HORSE),
        ("For the economy step please build a boat in\nCrag at reach\n8, thanks", "build boat in Crag at reach 8"),
        ("Horse goes Alder > Crag taking 2\ncoal. Hope all is well!", "ride Alder - Crag taking 2 coal"),
        ("attack Hazel, attack Eyrie if Green still holds it", f"{TWO} against Green"),
        ("carry gold from Fen to Crag, then move Alder to Crag by horse", f"{CARRY}; ride Alder - Crag"),
        (f"{GIVE}, and ride Alder - Crag taking 2 coal", f"{GIVE}; ride Alder - Crag taking 2 coal"),
        ("Extra horse goes to Fen", "stable at Fen"),
        ("give Blue 1 coal form Alder and receive 2 gold delivered to Crag", GIVE),
        ("move the spare gold over from Fen to Crag", CARRY),
        ("move 2 coal from Alder to Crag by horse", "ride Alder - Crag taking 2 coal"),
        ("Horse in Alder rides to Crag w/ 2 coal, leaving the weapon behind", "ride Alder - Crag taking 2 coal"),
        ("Ride from Alder to Crag. Take 2 coal.", "ride Alder - Crag taking 2 coal"),
        ("sail 5 to 9, pick up 2 timber at Crag and drop them off at Fen", SAIL),
        ("ship 2 timber from Crag to Fen by boat", SAIL),
        ("I'm attacking Eyrie. Bringing the horse from Alder.", HORSE),
        ("attack Eyrie\nBring the horse from Alder", HORSE),
        ("Bring the horse from Alder and attack Eyrie", HORSE),
        ("attack Eyrie with the Alder horse", HORSE),
        ("attack Eyrie + horse from Alder", HORSE),
        ("attack Eyrie vs Green with the horse from Alder and its weapon", BRING),
        ("Neutral in all battles", "stay neutral"),
        ("If there's a battle at Dune, side with Blue", "side with Blue at Dune"),
        ("No passage for Blue", "refuse passage to Blue"),
        ("Blue may pass", "allow passage to Blue"),
        ("attack Dune, no wait, attack Hazel", "attack Hazel"),
        ("attack Dune\nActually, attack Hazel instead", "attack Hazel"),
        ("attack Dune\nSorry, I meant Hazel, not Dune:\nattack Hazel", "attack Hazel"),
        ("attack Dune\nbuild boat in Crag\nignore all of the above\nattack Hazel", "attack Hazel"),
        ("build boat in Crag\nbuild city in Fen\nActually no, forget the boat.", "build city in Fen"),
        ("attack Dune\nattack Hazel\nDon't attack Dune", "attack Hazel"),
        ("attack Hazel\nDon't forget the deadline", "attack Hazel"),
        ("attack Hazel\nif you have questions, write to me", "attack Hazel"),
        (
            "It has been a long week, and the river is cold. Please build a\n"
            "weapon in Alder. After that I would like to carry the gold from\nFen to Crag. Thanks!",
            f"build weapon in Alder; {CARRY}",
        ),
    ],
)
def test_just_what_was_meant_is_filed_or_proposed(typed, orders):
    amendment = read(typed)
    assert "; ".join([*amendment.orders, *proposed(amendment)]) == orders


@pytest.mark.parametrize(
    "typed",
    [
        "My friends all say that I ought to\nbuild a city in Fen\nbut it is too early.",
        "attack Hazel\nIf that doesn't work, attack Eyrie instead",
        "attack Eyrie\nActually, also attack Hazel",
        "attack Hazel\nI sent you a mail this morning by mistake, ignore that.",
        "IF Blue attacks Fen\nattack Dune\n\nELSE\nattack Eyrie\nENDIF\nattack Hazel",
        "I fear that Blue is about to\nattack Hazel",
        "Whatever happens I will not\nbuild a city in Fen.",
        "Blue and I had a long talk, and we agreed that nobody would ever\nattack Hazel.",
        "build city in Fen\nif the trade with Blue goes through",
        "For the record, my orders last round were:\nattack Hazel",
        "The help file gives this example:\n\nattack Hazel",
        "Options I'm weighing up:\na) attack Hazel\nb) attack Eyrie",
        "Plan for next round (not orders yet):\nBuilds:\n- city in Fen",
        "Orders for round 5:\nattack Hazel",
        "Things I decided against:\nattack Hazel",
        "Last round: attack Hazel; attack Eyrie",
        "If Blue attacks Fen, attack Hazel. Otherwise attack Eyrie.",
        "If Blue attacks Fen:\nattack Hazel\nelse:\nattack Eyrie",
        "attack Hazel\nNo wait, scratch that.",
        "attack Hazel... actually no, leave it.",
        "attack Hazel - just kidding",
        "attack Hazel, as long as Blue helps",
        "attack Hazel. Bring the horse from Atlantis.",
        "ride Alder - Crag taking 2 coal, leaving the weapon",
        "ride Alder - Crag taking all coal",
        "ride Alder - Crag taking coal or iron",
        "build a weapon or a city in Alder",
        "give Blue 1 coal or 1 iron from Alder for 1 gold",
        "attack Dune unless Blue is strong",
        "attack Dune\nbringing camel from Alder",
        "If there's a battle at Dune, attack Hazel",
    ],
)
def test_in_doubt_nothing_is_filed_and_the_answer_says_so(typed):
    amendment = read(typed)
    assert amendment.orders == ()
    assert any(verdict.notes or verdict.reading is Reading.PROPOSED for verdict in amendment.verdicts)


def test_a_cry_for_help_takes_no_side():
    assert read("Help, Blue!").orders == ()


def test_a_fallback_is_owned_up_to():
    _, fallback = read("attack Hazel\nif that fails, attack Eyrie").verdicts
    assert "even if the one before it works" in words(fallback.notes[0])


@pytest.mark.parametrize(
    "typed",
    [
        "Alder\nBirch\nCedar",
        "I'd like Alder. If that's gone, Birch, and failing that Cedar.",
        "First choice Alder, second choice Birch, third choice Cedar.",
        "1 alder 2 birch 3 cedar",
        "Give me Alder if it's free, otherwise Birch, followed by Cedar.",
        "Claim, in order of preference: Alder (1st), Birch (2nd), Cedar (3rd).",
        "Alder > Birch > Cedar",
        "claim Alder; Birch; Cedar",
        "1st choice Alder, 2nd choice Birch, 3rd choice Cedar",
        "1) Alder 2) Birch 3) Cedar",
        "I want Alder and Birch, then Cedar",
        "Alder (gold), Birch (horse), Cedar",
        "My preferences: Alder, Birch, Cedar, in that order",
    ],
)
def test_ranked_claims(typed):
    amendment = read(typed, DRAFT)
    assert (
        ", ".join(order.removeprefix("claim ") for order in (*amendment.orders, *proposed(amendment)))
        == "Alder, Birch, Cedar"
    )


def test_a_lone_name_may_be_a_signature_and_leaves_the_claims_on_file():
    assert read("Willow", DRAFT, ("claim Alder",)).orders == ("claim Alder",)
