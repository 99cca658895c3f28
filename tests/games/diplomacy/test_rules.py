import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from judge.games.diplomacy import Fate, Flaw, adjudicate, cases, legal_orders, start
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import CONVOY, MOVE, SUPPORT, Order, canonical
from judge.games.diplomacy.position import Terms, Unit
from tests.games.diplomacy.positions import POSITIONS, by_power, played, position
from tests.support.outside import outside

_, *CASES = Path(__file__).with_name("rule_cases.txt").read_text().strip().split("\n\n")
LINE = re.compile(r"(\w+): (.+) = (\w+)(?: by ([A-Z ]+?))?(?: (\d) to (\d))?(?: > (.+))?")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_movement(case):
    rows = [LINE.fullmatch(line).groups() for line in case.splitlines()[1:]]
    units, orders = {}, {}
    for power, order, *_ in rows:
        units.setdefault(power, []).append(" ".join(order.split()[:2]))
        orders.setdefault(power, []).append(order)
    turn = adjudicate(position("S1902M", ";".join(f"{p}: {','.join(u)}" for p, u in units.items())), orders)
    results = {result.order.province: result for result in turn.results}
    retreats = {each.province: " ".join(sorted(each.retreats)) or "none" for each in turn.dislodgements}
    for _, order, fate, by, strength, against, escapes in rows:
        result = results[order[2:5]]
        assert result.fate == fate, order
        assert by in (None, " ".join(result.by)), order
        assert not strength or (result.strength, result.against) == (int(strength), int(against)), order
        assert retreats.get(order[2:5]) == escapes, order


@pytest.mark.parametrize("name", ["datc", "traps", "games"])
def test_the_outside_cases(name):
    for case in map(json.loads, outside(f"{name}.jsonl").read_text().splitlines()):
        for turn, got in zip(case["turns"], cases.adjudicate(case)["turns"], strict=True):
            for key, wanted in turn["expect"].items():
                assert got[key] == {power: sorted(each) for power, each in wanted.items() if each}, case["id"]


def test_retreats_to_one_province_destroy_both_and_silence_disbands():
    turn = adjudicate(POSITIONS["retreat"], by_power("Austria: A VIE R TYR, F TRI R ADR"))
    assert {(str(result.order), result.fate) for result in turn.results} == {
        ("A VIE R TYR", Fate.RETREATED),
        ("F TRI R ADR", Fate.VOID),
        ("F TRI D", Fate.DISORDER),
        ("F MAO D", Fate.DISORDER),
    }
    before = played(
        position("S1902M", "France: A BUR, A PIE; Germany: A MUN, A RUH; Italy: A VEN, A TUS"),
        "Germany: A MUN - BUR, A RUH S A MUN - BUR; Italy: A VEN - PIE, A TUS S A VEN - PIE",
    )
    assert played(before, "France: A BUR R MAR, A PIE R MAR").units_of("France") == []


def test_a_winter_counts_the_first_builds_and_removes_the_farthest_units():
    turn = adjudicate(POSITIONS["winter"], by_power("England: F LON B, WAIVE, A EDI B; Russia: F STP B"))
    assert [(str(result.order), result.flaw or result.fate) for result in turn.results] == [
        ("F LON B", Fate.BUILT),
        ("WAIVE", Fate.WAIVED),
        ("A EDI B", Flaw.TOO_MANY),
        ("A PIE D", Fate.DISORDER),
        ("F ION D", Fate.DISORDER),
        ("F STP B", Flaw.WHICH_COAST),
    ]


def test_centres_change_hands_only_in_the_fall_and_empty_phases_are_skipped():
    fall = played(start(), "France: A MAR - SPA")
    assert (str(fall.phase), "SPA" in fall.owners) == ("F1901M", False)
    assert (str(played(fall, "").phase), played(fall, "").owners["SPA"]) == ("W1901A", "France")
    assert str(played(fall, "France: A SPA - MAR").phase) == "S1902M"


def test_how_games_end():
    fall = played(start(), "France: A MAR - SPA; Germany: F KIE - DEN")
    assert played(replace(fall, terms=Terms(18, False, 1901)), "").winners == ("France", "Germany", "Russia")
    assert not played(replace(fall, terms=Terms(4, False)), "").over  # a tie plays on
    won = played(replace(fall, terms=Terms(5, False)), "Russia: F SEV - RUM")
    assert (won.over, won.winners, str(won.phase)) == (True, ("Russia",), "F1901M")
    with pytest.raises(ValueError, match="ended"):
        adjudicate(won, {})


def crowded(random):
    """A random full board, with orders that match each other often enough for long fights."""
    board, units = start().board, {}
    for kind in "FA":
        for place in board.borders[kind]:
            if place[:3] not in units and random.random() < (0.8 if place in board.seas else 0.4):
                units[place[:3]] = Unit(random.choice(["England", "France", "Italy"]), kind, place, place[:3])
    before = replace(start(), units=units)
    legal = {province: [canonical(line) for line in lines] for province, lines in legal_orders(before).items()}
    moves = {
        province: random.choice([order for order in legal[province] if order.verb is MOVE])
        for province in units
        if random.random() < (0.2 if province in board.seas else 0.6)
    }
    aims = {(order.place, order.target[:3]) for order in moves.values()}
    orders = {}
    for province, unit in units.items():
        helps = [order for order in legal[province] if (order.other, order.target) in aims]
        helps = [order for order in helps if order.verb is CONVOY and random.random() < 0.8] or helps
        orders.setdefault(unit.power, []).append(str(moves.get(province) or random.choice(helps or legal[province])))
    return before, orders


def shuffled(items, random):
    return random.sample(list(items), len(items))


@pytest.mark.parametrize("seed", range(4))
def test_no_result_depends_on_the_order_of_orders_and_no_unit_is_lost_or_doubled(seed):
    random = Random(seed)
    for _ in range(30):
        before, orders = crowded(random)
        turn = adjudicate(before, orders)
        again = adjudicate(
            replace(before, units=dict(shuffled(before.units.items(), random))),
            {power: shuffled(orders[power], random) for power in shuffled(orders, random)},
        )
        assert (again.position, set(again.results)) == (turn.position, set(turn.results))
        assert all(result.flaw is None for result in turn.results)
        beaten = {each.province for each in turn.dislodgements}
        ends = [
            result.order.target[:3] if result.fate is Fate.MOVED else result.order.province
            for result in turn.results
            if result.order.province not in beaten
        ]
        assert sorted(ends) == sorted(turn.position.units)
        assert all(before.units[each.province].power != before.units[each.by].power for each in turn.dislodgements)


def test_the_listed_orders_are_just_those_that_are_legal():
    before = POSITIONS["middle"]
    provinces = list(before.board.provinces)
    for unit in before.units_of("England") + before.units_of("Turkey"):
        drafts = [canonical(f"{unit} H")]
        drafts += [
            canonical(f"{unit} - {to}{via}") for to in [*provinces, *before.board.borders["F"]] for via in ("", " VIA")
        ]
        drafts += [
            Order(verb, unit.kind, unit.place, to, other.kind, other.place)
            for verb in (SUPPORT, CONVOY)
            for other in before.units.values()
            for to in ["", *provinces]
        ]
        legal = {str(order) for draft in drafts if isinstance(order := vet(before, unit.power, draft), Order)}
        assert legal == set(legal_orders(before)[unit.province])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"phase": "Someday"}, "phase 'Someday'"),
        ({"units": {"Spain": ["A PAR"]}}, "'Spain' is no power"),
        ({"units": {"France": ["F PAR"]}}, "'F PAR'"),
        ({"units": {"France": ["A PAR"], "Italy": ["A PAR"]}}, "two in PAR"),
        ({"units": {"France": "A PAR"}}, "list of strings"),
        ({"centers": {"France": ["BUR"]}}, "no supply centre"),
        ({"turns": [{"phase": "F1901M", "orders": {}}]}, "has reached S1901M"),
        ({"turns": [{"orders": {"France": ["charge"]}}]}, "'charge' is not an order"),
    ],
)
def test_a_bad_case_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        cases.adjudicate({"phase": "S1901M", "units": {"France": ["A PAR"]}, "turns": []} | change)
