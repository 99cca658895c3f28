import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import resources
from judge.contract import Reading
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import canonical
from judge.reader import decision
from tests.games.diplomacy.positions import POSITIONS
from tests.games.diplomacy.test_game import GAME, spoken

OPENING, WINTER = POSITIONS["opening"], POSITIONS["winter"]


def french(text, on_file=()):
    return GAME.amend(OPENING, "France", on_file, text)


def test_each_line_or_clause_gets_its_verdict():
    verdicts = french("Hello!\n\nA Par - Burgandy, F Bre - Mun\nRegards").verdicts
    assert [(verdict.typed, verdict.reading) for verdict in verdicts] == [
        ("Hello!", Reading.TALK),
        ("A Par - Burgandy", Reading.FILED),
        ("F Bre - Mun", Reading.REFUSED),
        ("Regards", Reading.TALK),
    ]
    assert spoken(verdicts[1].notes) == 'I read "Burgandy" as Burgundy.'


@pytest.mark.parametrize(
    ("name", "power", "text", "offers"),
    [
        ("opening", "England", "F Edi - Nor", {"F EDI - NTH", "F EDI - NWG"}),
        ("opening", "France", "A Par - Bur or Pic", {"A PAR - BUR", "A PAR - PIC"}),
        ("opening", "France", "Should I move Paris to Gascony?", {"A PAR - GAS"}),
        ("opening", "France", "A Par - Mun", {"A PAR - BUR", "A PAR - GAS", "A PAR - PIC"}),
        ("middle", "France", "F Por - Spa", {"F POR - SPA/NC", "F POR - SPA/SC"}),
        ("winter", "Russia", "Build F StP", {"F STP/NC B", "F STP/SC B"}),
    ],
)
def test_a_refusal_offers_lines_to_send_back(name, power, text, offers):
    verdicts = GAME.amend(POSITIONS[name], power, (), text).verdicts
    assert {verdict.reading for verdict in verdicts} == {Reading.REFUSED}
    assert {offer for verdict in verdicts for offer in verdict.offers} == offers


def test_orders_on_file_are_replaced_kept_or_cancelled():
    on_file = ("A PAR - BUR", "A MAR - SPA")
    assert set(french("Paris to Picardy", on_file).orders) == {"A PAR - PIC", "A MAR - SPA"}
    assert french("A Par - Mun", on_file).orders == on_file
    assert french("Cancel A Par - Bur", on_file).orders == ("A MAR - SPA",)
    assert french("Cancel A Par - Pic", on_file).orders == on_file
    assert "A MAR S A PAR - BUR" in french("Marseilles supports the attack on Burgundy", on_file).orders


def test_a_new_build_makes_room_for_itself():
    assert GAME.amend(WINTER, "England", ("F LON B", "WAIVE"), "Build A Edi").orders == ("F LON B", "A EDI B")
    amended = GAME.amend(WINTER, "Germany", ("A MUN B",), "Build F Kie")
    assert (amended.orders, spoken(amended.verdicts[0].notes)) == (("F KIE B",), "This replaces A MUN B.")


def test_orders_sent_ahead_are_checked_for_form_only():
    text = "IF French army Spain\nA Spa - Por\nELSE\nA Mar - Xanadu\nBuild A Par\nENDIF\nENDIF"
    verdicts = GAME.proofread(OPENING, "France", GAME.phase_named("F1901M"), text)
    readings = [verdict.reading.value for verdict in verdicts]
    assert readings == ["noted", "filed", "noted", "refused", "refused", "noted", "refused"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * (decision.MOST_CHARACTERS + 1), "100000 characters"),
        ("A Par - Bur\n" * (decision.MOST_LINES + 1), "2000 lines"),
        ("A Par - Bur " * 500, "5000 characters"),
        ("Par to Bur, Mar to Spa.\n" * 800, "1000 orders"),
    ],
    ids=["characters", "lines", "line", "orders"],
)
def test_past_a_limit_the_refusal_names_it(text, limit):
    amended = french(text, ("A MAR H",))
    assert amended.orders == ("A MAR H",) and limit in spoken(amended.verdicts)


def test_an_essay_does_not_cost_the_orders_beside_it():
    essay = "It was the best of games, and the war in the north went on for many a long year. " * 50
    assert french(f"{essay}\n" * 20 + "\nA Par - Bur").orders == ("A PAR - BUR",)


PLACES = ["Par", "A Mar", "F Bre", "Burgundy", "Nor", "Spa/nc", "Lon", "Vie", "Bud", "Nth", "Yor", "Bel", "StP", "Edi"]
MARKS = [*"-,.;:?()/#\n\n", "->", "IF", "ELSE", "ENDIF", "France", "German", "Fall 1901", "nc", "2", "xyzzy"]
CORE = ["to", "S", "C", "H", "and", "build", "it", "all", "with", "from", "army", "or", "the rest", "supported by"]
LISTS = [each for book in ("common", "diplomacy") for each in resources.word_list("en", book)["words"].values()]
LISTED = sorted(
    {word.replace("_", " ").partition("+")[0] for each in LISTS if isinstance(each, str) for word in each.split()}
)
WORDS = st.sampled_from(PLACES) | st.sampled_from(MARKS) | st.sampled_from(CORE) | st.sampled_from(LISTED)
SEATS = [("opening", "France"), ("middle", "England"), ("retreat", "Austria"), ("winter", "England")]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SEATS), st.lists(WORDS, max_size=20).map(" ".join) | st.text(max_size=80))
def test_any_text_is_answered_and_files_only_legal_orders(seat, text):
    state, power = POSITIONS[seat[0]], seat[1]
    amended = GAME.amend(state, power, (), text)
    assert all(vet(state, power, canonical(line)) == canonical(line) for line in amended.orders)
    assert set(amended.orders) <= {line for verdict in amended.verdicts for line in verdict.orders}
    assert all(spoken(verdict.notes) for verdict in amended.verdicts if verdict.reading is Reading.REFUSED)
    spoken(GAME.proofread(state, power, GAME.phase_named("W1905A"), text))
    spoken(GAME.rehearse(state, power, text)[0])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["Don't play {}.", "{}?", "If he moves, {}", "{} unless I write", "Italy said {}", "Maybe {}"]),
    st.sampled_from([choice.order for choice in GAME.choices(POSITIONS["middle"], "England")]),
)
def test_no_order_is_filed_from_inside_talk(frame, order):
    assert GAME.amend(POSITIONS["middle"], "England", (), frame.format(order)).orders == ()
