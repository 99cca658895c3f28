"""What a power is shown depends on nothing that it cannot see."""

import json
import random
from dataclasses import replace

import pytest

from judge.games.diplomacy import legal_orders, load
from judge.games.diplomacy.orders import canonical
from judge.games.diplomacy.position import Hiding
from tests.games.diplomacy.test_game import GAME, bots_play, spoken


def foggy(hiding=Hiding.FOG, phase="S1901M", **units):
    position = load(
        {"phase": phase, "units": {power: text.split(", ") for power, text in units.items()}, "centers": {}}
    )
    return replace(position, terms=position.terms._replace(hiding=hiding))


def told(position, seat, **orders):
    given = {power: text.split(", ") for power, text in orders.items()}
    outcome = GAME.resolve(position, given)
    return spoken(GAME.report(*GAME.view_step(position, given, outcome.events, outcome.state, seat), None))


def twin(position, orders, seat, dice):
    """Other units, owners and orders, in the provinces that the seat does not see."""
    hidden, others = GAME.view(position, seat).hidden, [power for power in position.survivors() if power != seat]
    units = {code: unit for code, unit in position.units.items() if code not in hidden or dice.random() < 0.8}
    for code in dice.sample(sorted(hidden), 4):
        unit = dice.choice(GAME.view(position, seat).possible_units(code))
        units[code] = unit._replace(power=dice.choice(others))
    owners = {
        code: dice.choice(others) if code in hidden and dice.random() < 0.1 else owner
        for code, owner in position.owners.items()
    }
    other = replace(position, units=units, owners=owners)
    changed = {power: [] for power in position.board.powers}
    given = {canonical(line).province: line for lines in orders.values() for line in lines}
    for code, lines in legal_orders(other).items():
        kept = code not in hidden or (units[code] == position.units.get(code) and dice.random() < 0.8)
        changed[units[code].power].append(given[code] if kept else dice.choice(lines))
    return other, changed


def test_games_that_differ_only_out_of_sight_look_the_same():
    dice, compared = random.Random(1), 0
    for state, orders, _ in bots_play(GAME.options("fog"), "twins", years=5):
        for seat in orders if state.phase.is_movement else ():
            options = legal_orders(GAME.view(state, seat), seat)
            own = orders | {seat: [dice.choice(lines) for lines in options.values()]}
            typed = "\n".join([*dice.sample([line for lines in orders.values() for line in lines], 3), *own[seat]])
            games = [(state, own), twin(state, own, seat, dice)]
            if games[1][0].survivors() != state.survivors():
                continue
            first, second = (
                (GAME.amend(each, seat, (), typed), GAME.review(each, seat, own[seat]), GAME.suggest(each, seat))
                for each, _ in games
            )
            assert first == second and set(first[0].orders) == set(own[seat])
            outcomes = [(each, given, GAME.resolve(each, given)) for each, given in games]
            first, second = (GAME.view_step(each, given, out.events, out.state, seat) for each, given, out in outcomes)
            if first[2] == second[2]:
                compared += 1
                assert first == second
    assert compared > 15


@pytest.mark.parametrize("hiding", ["fog", "blind"])
def test_every_view_of_a_game_can_be_told_and_stored(hiding):
    options = GAME.options(hiding)
    for state, orders, outcome in bots_play(options, "told", years=5):
        for seat in (*state.board.powers, None):
            before, events, after = GAME.view_step(state, orders, outcome.events, outcome.state, seat)
            assert GAME.load(options, json.loads(json.dumps(GAME.dump(after)))) == after
            report = spoken(GAME.report(before, events, after, None))
            for power, lines in orders.items():
                for line in lines:
                    if power == seat or canonical(line).province in before.hidden:
                        assert (line in [row["order"] for row in events["results"]]) == (power == seat)
            assert " against " not in report and spoken(GAME.position(after))


def test_fog_reaches_one_step_and_blindness_none():
    units = {"France": "A PAR", "Germany": "A BUR, A MUN"}
    assert set(GAME.view(foggy(**units), "France").units) == {"PAR", "BUR"}
    assert set(GAME.view(foggy(Hiding.BLIND, **units), "France").units) == {"PAR"}
    assert not GAME.view(foggy(**units), None).units


def test_help_for_an_unseen_unit_is_filed_and_told_alike_whether_it_is_there_or_not():
    lines = ("A PAR S A MUN - BUR", "F ENG C A NWY - BRE", "A PIC - DEN VIA")
    there = foggy(France="A PAR, F ENG, A PIC", Germany="A MUN, A NWY, F NTH")
    absent = foggy(France="A PAR, F ENG, A PIC", Germany="A SYR, F NTH")
    assert GAME.amend(absent, "France", (), "\n".join(lines)).orders == lines
    assert GAME.complete(absent, "France", lines) and "no unit" not in spoken(GAME.review(absent, "France", lines))
    assert told(there, "France", France=", ".join(lines)) == told(absent, "France", France=", ".join(lines))
    assert GAME.amend(absent, "France", (), "A PAR S A SYR - BUR").orders == ()


def test_a_reason_names_only_what_was_seen():
    position = foggy(France="A PAR", Germany="A MUN, A PIC, A BRE")
    assert "you did not see why" in (text := told(position, "France", France="A PAR - BUR", Germany="A MUN - BUR"))
    assert "Munich" not in text
    assert "German army in Picardy in its way" in told(position, "France", France="A PAR - BUR", Germany="A PIC - BUR")
    text = told(position, "France", Germany="A PIC - PAR, A BRE S A PIC - PAR, A MUN - BUR")
    assert "Dislodged by the German army in Picardy. It may retreat to Gascony." in text
    assert "Newly in sight: the German army in Burgundy" in text


def test_a_condition_takes_a_hidden_province_for_empty():
    text = "IF German army Munich\nA PAR - BUR\nELSE\nA PAR - PIC\nENDIF"
    assert GAME.amend(foggy(France="A PAR", Germany="A MUN"), "France", (), text).orders == ("A PAR - PIC",)
    assert GAME.amend(foggy(None, France="A PAR", Germany="A MUN"), "France", (), text).orders == ("A PAR - BUR",)
