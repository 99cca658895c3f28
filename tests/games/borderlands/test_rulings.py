import json
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from judge.games.borderlands.cases import adjudicate
from tests.games.borderlands.scenes import boat, region
from tests.support.outside import outside

NORTH, SOUTH = ["Ash", "Bay", "Cove", "Dell"], ["Edge", "Ford", "Gap", "Hill"]
BOARD = {
    "borders": [list(pair) for pair in (*pairwise(NORTH), *pairwise(SOUTH), ("Top", "Ash"), ("Top", "Bay"))],
    "river": [[NORTH[(n + 1) // 2], SOUTH[n // 2]] for n in range(7)],
}
SEATS = ["Red", "Blue", "Green", "Yellow"]
RULINGS = tomllib.loads(Path(__file__).with_name("rulings.toml").read_text())


def case(phase, given=None, rest="Yellow", **more):
    regions = {name: region((given or {}).get(name, rest)) for name in (*NORTH, *SOUTH, "Top")}
    return {"board": BOARD, "players": SEATS, "phase": phase, "regions": regions} | more


def tidy(answer):
    regions = {name: (each["owner"], sorted(each["holds"])) for name, each in answer["regions"].items()}
    return (
        regions,
        [(each["owner"], each["reach"], sorted(each["holds"])) for each in answer["boats"]],
        answer["winners"],
    )


@pytest.mark.parametrize(("phase", "name"), [(phase, name) for phase, names in RULINGS.items() for name in names])
def test_ruling(phase, name):
    ruling = RULINGS[phase][name]
    given, rest, boats = ruling.get("given", {}), ruling.get("rest", "Yellow"), ruling.get("boats", [])
    played = case(
        phase,
        given,
        rest,
        boats=list(map(boat, boats)),
        orders={seat: ruling.get(seat, []) for seat in SEATS},
        victory=ruling.get("victory", "shared"),
        last_round=ruling.get("last_round", False),
    )
    wanted = case(phase, given | ruling.get("then", {}), rest, winners=ruling.get("winners", []))
    wanted["boats"] = list(map(boat, ruling.get("boats_then", boats)))
    assert tidy(adjudicate(played)) == tidy(wanted)


def test_the_outside_cases():
    for line in outside("borderlands.jsonl").read_text().splitlines():
        each = json.loads(line)
        got, wanted = tidy(adjudicate(each)), tidy(each["expect"])
        assert (got[0], sorted(got[1]), sorted(got[2])) == (wanted[0], sorted(wanted[1]), sorted(wanted[2])), each["id"]


def test_two_players_alternate_and_several_claim_lines_are_one_list():
    orders = {
        "Red": ["claim Ash", "claim Bay, Cove, Dell, Top"],
        "Blue": ["claim Ash, Bay, Cove, Edge, Ford, Gap, Hill"],
    }
    answer = adjudicate(case("draft", rest="-", players=["Red", "Blue"], orders=orders))
    blue = [name for name, each in answer["regions"].items() if each["owner"] == "Blue"]
    assert blue == ["Ash", "Cove", "Edge", "Ford", "Hill"]


def test_the_first_player_of_the_case_acts_first():
    given, orders = {"Ash": "Red", "Top": "Blue"}, {"Red": ["attack Top"], "Blue": ["attack Ash"]}
    answer = adjudicate(case("war", given, players=["Blue", "Yellow", "Red"], orders=orders))
    assert answer["regions"]["Ash"]["owner"] == answer["regions"]["Top"]["owner"] == "Blue"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A", "B"),
        ("a", "r1"),
        ("Iron Hills", "Red Bay"),
        ("No Man's Land", "St. Ives"),
        ("Reach", "Åre-Øst"),
        ("R1", "R12"),
    ],
)
def test_regions_may_have_any_names(one, other):
    played = {
        "board": {"borders": [[one, other]], "river": []},
        "players": ["Red", "Blue"],
        "phase": "war",
        "regions": {one: region("Red horse"), other: region("Blue")},
        "orders": {"Red": [f"attack {other} against Blue bringing horse from {one}"]},
    }
    assert adjudicate(played)["regions"][other] == region("Red horse")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"phase": "lunch"}, "lunch"),
        ({"players": ["Red"]}, "2 to 4"),
        ({"victory": "moral"}, "moral"),
        ({"board": {"borders": [["Ash", "Atlantis"]]}}, "Atlantis"),
        ({"board": {"river": [["Ash"]]}}, "not two regions"),
        ({"given": {"Ash": "Purple"}}, "Purple"),
        ({"given": {"Ash": "Red silver"}}, "silver"),
        ({"given": {"Ash": "Red horse horse"}}, "more than one horse"),
        ({"given": {"Ash": "Red *city"}}, "source of Ash"),
        ({"boats": [boat("Red 8")]}, "reach 8"),
        ({"boats": [boat("Red 1 city")]}, "city"),
        ({"orders": {"Purple": []}}, "Purple"),
        ({"orders": {"Red": "attack Ash"}}, "list of lines"),
    ],
)
def test_a_bad_case_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        adjudicate(case(**{"phase": "war"} | change))
