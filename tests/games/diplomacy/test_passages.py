"""Ice, straits, railways and canals, on the board that `docs/boards.md` gives as its example."""

import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from judge.games.diplomacy import Fate, Flaw, adjudicate, boardfile, legal_orders, load, start
from judge.games.diplomacy.boardcheck import faults
from judge.games.diplomacy.orders import canonical
from judge.games.diplomacy.position import Hiding
from tests.games.diplomacy.test_game import GAME, spoken

DOCS = (Path(__file__).parents[3] / "docs" / "boards.md").read_text(encoding="utf-8")
SPECIAL = re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL)[2]
BOARD = boardfile.build("special", boardfile.whole(tomllib.loads(SPECIAL)))
POWERS = {name[0]: name for name in BOARD.powers}


def play(script, phase="S1901M"):
    """Each unit's power and order, as in `R A STP - RUM, T A BUL H`."""
    units, orders = {}, {}
    for line in script.split(", "):
        units.setdefault(POWERS[line[0]], []).append(" ".join(line.split()[1:3]))
        orders.setdefault(POWERS[line[0]], []).append(line[2:])
    return adjudicate(load({"phase": phase, "units": units}, BOARD), orders)


@pytest.mark.parametrize(
    ("script", "fate", "standing"),
    [
        ("F A SPA - NAF", Fate.MOVED, "NAF"),
        ("F A SPA - NAF, I A TUN - NAF", Fate.BOUNCED, "NAF SPA"),
        ("F A SPA - NAF, F F WES S A SPA - NAF, I A NAF H", Fate.REPELLED, "NAF SPA WES"),
        ("F A SPA - NAF, F F WES S A SPA - NAF, F F MAO S A SPA - NAF, I A NAF H", Fate.MOVED, "MAO NAF WES"),
        ("F A SPA - NAF, F F WES C A SPA - NAF, I A TUN - NAF", Fate.BOUNCED, "SPA TUN WES"),
        ("I A NAF S A TUN, I A TUN H, F A SPA - NAF", Fate.SUPPORTED, "NAF SPA TUN"),
        ("I A NAF S A TUN, I A TUN H, F A SPA - NAF, F F WES S A SPA - NAF", Fate.CUT, "NAF SPA TUN WES"),
        ("F A SPA S A NAF, F A NAF H", Flaw.SUPPORT_TOO_FAR, "NAF SPA"),
        ("R A STP - RUM, R A MOS H", Fate.MOVED, "MOS RUM"),
        ("T A STP - RUM", Flaw.NO_FLEETS, "STP"),
        ("R A STP - RUM, T A RUM H", Fate.STOPPED_SHORT, "RUM UKR"),
        ("R A STP - RUM, T A BUL - RUM, A A GAL - UKR", Fate.STOPPED_SHORT, "BUL MOS UKR"),
        ("R A STP - RUM, R F BLA S A STP - RUM, T A RUM H", Fate.MOVED, "BLA RUM"),
        ("R A STP - RUM, T A UKR H", Fate.STOPPED_SHORT, "MOS UKR"),
        ("R A STP - RUM, T A MOS H", Fate.LINE_BLOCKED, "MOS STP"),
        ("G F HEL - BAL, G A KIE H", Fate.MOVED, "BAL KIE"),
        ("G F HEL - BAL", Fate.CANAL_SHUT, "HEL"),
        ("G F HEL - BAL, G A KIE - RUH", Fate.CANAL_SHUT, "HEL RUH"),
        ("G F HEL - BAL, G A KIE - RUH, F A BUR - RUH", Fate.MOVED, "BAL BUR KIE"),
        ("E F HEL - BAL, G A KIE H", Fate.CANAL_SHUT, "HEL KIE"),
        ("E F HEL - BAL, G A KIE S F HEL - BAL", Fate.MOVED, "BAL KIE"),
        ("E F HEL - BAL, G A KIE S F HEL - BAL, R F BAL H", Fate.REPELLED, "BAL HEL KIE"),
        ("E F SWE - BAL, E F HEL S F SWE - BAL, G A KIE S F HEL, R F BAL H", Fate.MOVED, "BAL HEL KIE"),
        ("E F SWE - BAL, E F HEL S F SWE - BAL, G A KIE H, R F BAL H", Fate.REPELLED, "BAL HEL KIE SWE"),
        ("E A YOR - SWE VIA, E F NTH C A YOR - SWE, E F DEN C A YOR - SWE", Fate.MOVED, "DEN NTH SWE"),
        ("E F NWG - BAR", Fate.MOVED, "BAR"),
    ],
)
def test_what_becomes_of_the_first_order(script, fate, standing):
    turn = play(script)
    [result] = (each for each in turn.results if each.order.place == script.split()[2])
    assert (result.flaw or result.fate, " ".join(sorted(turn.position.units))) == (fate, standing)


@pytest.mark.parametrize("script", ["E F NWG - BAR", "E F BAR - NWG", "E F BAR S F NWY, E F NWY H"])
def test_ice_stops_orders_in_the_fall(script):
    assert Flaw.FROZEN in [result.flaw for result in play(script, "F1901M").results]


def test_no_unit_retreats_into_ice():
    attack = "E F NWG H, F F NAO - NWG, F F CLY S F NAO - NWG"
    assert "BAR" in play(attack).dislodgements[0].retreats
    assert "BAR" not in play(attack, "F1901M").dislodgements[0].retreats


def test_a_centre_that_is_not_for_a_power_turns_neutral():
    assert "TUN" not in play("I F ION - TUN", "F1901M").position.owners
    assert play("F F ION - TUN", "F1901M").position.owners["TUN"] == "France"


def test_every_listed_order_is_legal_and_no_unit_is_lost():
    dice, position, fates = random.Random(1), start(BOARD), set()
    for _ in range(150):
        orders = {power: list(map(dice.choice, legal_orders(position, power).values())) for power in BOARD.powers}
        turn = adjudicate(position, orders)
        fates |= {result.fate for result in turn.results}
        if position.phase.is_movement:
            assert not [result for result in turn.results if result.flaw]
            assert len(turn.position.units) + len(turn.dislodgements) == len(position.units)
            assert GAME.report(position, GAME.resolve(position, orders).events, turn.position, None)
        position = turn.position
    assert Fate.CANAL_SHUT in fates or Fate.STOPPED_SHORT in fates


def test_special_moves_are_listed_and_read():
    position = load({"phase": "S1901M", "units": {"Russia": ["A STP", "A KIE", "F HEL", "A SPA"]}}, BOARD)
    lines = ("A STP - RUM", "F HEL - BAL", "A KIE S F HEL - BAL", "A SPA - NAF")
    assert all(line in legal_orders(position)[canonical(line).province] for line in lines)
    assert GAME.amend(position, "Russia", (), "\n".join(lines)).orders == lines


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("SPA NAF", "SPA POR", "The strait SPA POR"),
        ("STP MOS", "STP WAR XYZ", "The railway STP WAR XYZ"),
        ('"Russia"', '"Prussia"', "names Prussia"),
        ("HEL BAL", "HEL MUN", "The canal at KIE"),
        ("DEN = {", "SPA = {", "SPA convoys"),
        ('keeper = "KIE"', "", "canals.Kiel.keeper is missing"),
    ],
)
def test_the_checker_names_each_fault(old, new, fault):
    assert faults(boardfile.whole(tomllib.loads(SPECIAL))) == []
    assert fault in spoken(faults(boardfile.whole(tomllib.loads(SPECIAL.replace(old, new))))[0])


@pytest.mark.parametrize("hiding", list(Hiding))
def test_random_orders_can_be_told_to_each_power_in_fog(hiding):
    dice, position = random.Random(2), start(BOARD)
    position = replace(position, terms=position.terms._replace(hiding=hiding))
    for _ in range(20):
        options = {power: legal_orders(GAME.view(position, power), power).values() for power in BOARD.powers}
        orders = {power: list(map(dice.choice, lines)) for power, lines in options.items()}
        outcome = GAME.resolve(position, orders)
        for power, lines in orders.items():
            report = spoken(GAME.report(*GAME.view_step(position, orders, outcome.events, outcome.state, power), power))
            assert not position.phase.is_movement or (
                all(line in report for line in lines) and "Not a legal" not in report
            )
        position = outcome.state
