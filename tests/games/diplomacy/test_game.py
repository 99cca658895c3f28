import json
import re
from dataclasses import is_dataclass
from pathlib import Path

import pytest
from jinja2 import Environment, meta

import judge.games.diplomacy
from judge.contract import Pace, Phrase, Reading, Refusal
from judge.games.diplomacy import Fate, Flaw, legal_orders
from judge.games.diplomacy.boardfile import SHIPPED
from judge.games.diplomacy.game import Diplomacy
from judge.games.diplomacy.orders import MOVE, canonical
from judge.wording.phrases import Phrasebook
from tests.games.diplomacy.positions import POSITIONS, by_power

GAME, BOOK = Diplomacy(), Phrasebook()
STANDARD = GAME.options("standard")


def spoken(value):
    """All the words in blocks or verdicts."""
    if isinstance(value, Phrase | str):
        return BOOK.words(value)
    if is_dataclass(value):
        return spoken([getattr(value, name) for name in value.__slots__ if name not in ("tone", "reading")])
    return " ".join(map(spoken, value)) if isinstance(value, list | tuple) else ""


def bots_play(options, seed, years=40):
    state = GAME.start(options, seed)
    last = state.phase.year + years
    while (seats := GAME.prompt(state).seats) and state.phase.year < last:
        orders = {seat: GAME.suggest(state, seat) for seat in seats}
        outcome = GAME.resolve(state, orders)
        yield state, orders, outcome
        state = outcome.state


def test_seven_bots_play_to_a_solo_and_every_step_can_be_stored_told_and_read_back():
    for state, orders, outcome in bots_play(STANDARD, "solo"):
        assert GAME.load(STANDARD, json.loads(json.dumps(GAME.dump(state)))) == state
        assert json.loads(json.dumps(outcome.events)) == outcome.events
        report = spoken(GAME.report(state, outcome.events, outcome.state, None)) + spoken(GAME.position(state))
        for seat, lines in orders.items():
            assert GAME.complete(state, seat, lines) and not GAME.complete(state, seat, lines[1:])
            assert all(line in report for line in lines)
            assert spoken(GAME.task(state, seat)) and spoken(GAME.report(state, outcome.events, outcome.state, seat))
            listing = GAME.review(state, seat, lines)[0]
            copied = "\n".join(f"{entry.line}   {spoken(entry.words)}" for entry in listing.entries)
            assert GAME.amend(state, seat, (), copied).orders == tuple(lines)
    standing = GAME.standing(outcome.state)
    assert standing.over and standing.scores[standing.winners[0]] >= 18
    assert f"{standing.winners[0]} reached" in spoken(standing.reason)
    assert GAME.amend(outcome.state, seat, (), "\n".join(lines)).orders == ()


@pytest.mark.parametrize("variant", SHIPPED)
def test_each_variant_plays(variant):
    options = GAME.options(variant)
    for state, orders, _ in bots_play(options, "1", years=2):
        assert all(
            GAME.complete(state, seat, lines) and spoken(GAME.primer(state, seat)) for seat, lines in orders.items()
        )
    assert not {"M", "O"} & set(GAME.seats(options).values())


def test_the_plain_words_of_every_legal_order_read_as_that_order():
    for state in POSITIONS.values():
        for seat in GAME.prompt(state).seats:
            for line in (choice.order for choice in GAME.choices(state, seat) if choice.order != "WAIVE"):
                words = spoken(GAME.review(state, seat, [line])[0].entries[0].words)
                assert GAME.amend(state, seat, (), words).orders == (line,), words


def test_a_cautious_bot_attacks_no_one():
    for state, orders, _ in bots_play(STANDARD, "2", years=5):
        for seat in orders:
            lines = GAME.suggest(state, seat, cautious=True)
            assert GAME.complete(state, seat, lines)
            goals = [order.target[:3] for order in map(canonical, lines) if order.verb is MOVE]
            assert all(state.owners.get(goal) == seat and goal not in state.units for goal in goals)


def test_only_those_with_something_to_order_are_asked():
    retreat, winter = GAME.prompt(POSITIONS["retreat"]), GAME.prompt(POSITIONS["winter"])
    assert (retreat.pace, retreat.seats) == (Pace.RETREAT, ("Austria", "Italy"))
    assert (winter.pace, winter.seats) == (Pace.ADJUST, ("England", "Germany", "Italy", "Russia"))
    assert GAME.task(POSITIONS["retreat"], "Russia") == []


def test_a_report_gives_reasons_and_a_seat_sees_what_touched_it():
    state = POSITIONS["opening"]
    outcome = GAME.resolve(state, by_power("France: A PAR - BUR; Germany: A MUN - BUR, F KIE - DEN"))
    told = spoken(GAME.report(state, outcome.events, outcome.state, "France"))
    assert "A PAR - BUR The army in Paris moves to Burgundy. Bounced by the German army in Munich, 1 against 1." in told
    assert "A MUN - BUR" in told and "F KIE - DEN" not in told


def test_every_choice_has_its_own_path():
    for state in POSITIONS.values():
        for seat in GAME.prompt(state).seats:
            choices = GAME.choices(state, seat)
            assert {choice.order for choice in choices} == set().union(*legal_orders(state, seat).values())
            paths = [tuple(map(spoken, choice.path)) for choice in choices]
            assert len(set(paths)) == len(paths)
            assert not {path[:size] for path in paths for size in range(len(path))} & set(paths)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Fall 1905 Retreat", "F1905R"),
        ("f1905r", "F1905R"),
        ("spring '02", "S1902M"),
        ("Autumn 1903 Movement", "F1903M"),
        ("F1905B", "W1905A"),
        ("Fall 1905 Adjustment", "W1905A"),
        ("1904 winter", "W1904A"),
        ("Spring 1901 builds", None),
        ("fall back", None),
    ],
)
def test_phases_by_name(text, name):
    assert getattr(GAME.phase_named(text), "name", None) == name


def test_the_master_sets_the_terms():
    options = STANDARD
    for line in ("set last year 1910", "SET VARIANT Fleet Rome", "Set centres 12", "SET ANY CENTER"):
        options, said = GAME.configure(options, line)
        assert spoken(said)
    state = GAME.start(options, "")
    assert (tuple(state.terms), state.units["ROM"].kind) == ((12, True, 1910, None), "F")
    assert "ends after 1910" in spoken(GAME.describe(options))
    for line in ("SET CENTERS 4", "SET CENTERS 35", "SET LAST YEAR 1900", "SET VARIANT chess"):
        with pytest.raises(Refusal):
            GAME.configure(options, line)


def test_the_master_edits_the_position():
    state = POSITIONS["opening"]
    for line in ("TAKE A PAR", "PLACE Italy fleet Spain (south coast)", "OWNER Italy Paris", "owner none bre"):
        state, said = GAME.edit(state, line)
        assert spoken(said)
    facts = GAME.facts(state)
    assert (facts["units"]["France"], facts["centers"]["France"]) == (["A MAR", "F BRE"], ["MAR"])
    assert "F SPA/SC" in facts["units"]["Italy"] and "PAR" in facts["centers"]["Italy"]
    assert "There is no unit in Paris" in spoken(GAME.review(state, "France", ["A PAR - BUR"]))
    for line in ("PLACE Italy F BUR", "PLACE Italy F BUL", "PLACE Italy A MAR", "TAKE A BUR", "OWNER Italy BUR"):
        with pytest.raises(Refusal):
            GAME.edit(state, line)


@pytest.mark.parametrize("line", ["A PAR - BUR", "Take Belgium", "Take a look", "Place a fleet in Brest", "SET DRAW"])
def test_other_lines_are_not_the_games_commands(line):
    assert GAME.edit(POSITIONS["opening"], line) is None and GAME.configure(STANDARD, line) is None


def test_try_plays_any_powers_orders():
    text = "A Par - Bur\nGermany:\nMunich to Burgundy\nItaly: Ven - Pie"
    verdicts, outcome = GAME.rehearse(POSITIONS["opening"], "France", text)
    assert [verdict.reading for verdict in verdicts].count(Reading.FILED) == 3
    assert {"PAR", "MUN", "PIE"} <= set(outcome.state.units)


def test_every_phrase_renders():
    jinja = Environment()
    jinja.filters.update(series=str, counted=str, opening=str)
    for key, source in BOOK.book("diplomacy").items():
        names = meta.find_undeclared_variables(jinja.parse(source))
        counts = dict.fromkeys(re.findall(r"(\w+) \| (?:counted|plural)", source), 2)
        words = BOOK.words(Phrase(f"diplomacy.{key}", dict.fromkeys(names, ("x", "y")) | counts))
        assert words and "{" not in words, key
    assert spoken(GAME.manual()) and spoken(GAME.usage())


def test_every_phrase_that_the_code_names_exists():
    source = "".join(path.read_text() for path in Path(judge.games.diplomacy.__file__).parent.rglob("*.py"))
    keys = set(re.findall(r'(?<![\w.])say\(\s*"(\w+)"', source)) | set(re.findall(r'"(fault_\w+)"', source))
    keys |= {f"flaw_{flaw}" for flaw in Flaw if flaw is not Flaw.WRONG_PHASE}
    silent = {"held", "supported", "convoyed", "retreated", "disbanded", "built", "waived"}
    keys |= {f"fate_{fate}" for fate in Fate if fate not in silent}
    assert keys - set(BOOK.book("diplomacy")) == set()
