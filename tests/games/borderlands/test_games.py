"""Whole games, by computer players and by random ones."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from judge.contract import Reading
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.pieces import Goods
from judge.games.borderlands.views import examples
from tests.games.borderlands.scenes import LABELS, RULES, options, step, steps, text, words

SETTINGS = [options(players=players, table=table) for players in (2, 3, 4) for table in (False, True)]
PRICES = {
    "weapon": ["coal iron", "gold gold"],
    "city": ["timber gold coal iron", "gold gold gold gold"],
    "boat": ["timber timber timber"],
}


def label(settings):
    return f"{settings['players']}-{'table' if settings['table'] else 'postal'}"


def rich_start(settings, rng):
    """A drafted board strewn with pieces and boats, so that every kind of order gets its turn."""
    state = RULES.start(settings | {"last_round": 4, "sole": True, "dice": rng.random() < 0.5}, str(rng.random()))
    while state.stage is PartOfRound.DRAFT:
        state = step(state).state
    position = state.position
    for name in position.regions:
        goods = Goods(*(rng.choice([0, 0, 0, 1, 3]) for _ in range(4)), int(rng.random() < 0.3))
        position = position.put(name, goods.minus(position.regions[name].holds))
    state = replace(state, position=position)
    for _ in range(8):
        state, _ = RULES.edit(state, f"PLACE {rng.choice(state.seats)} boat at reach {rng.randint(1, 25)}")
    return state


def random_game(settings, seed):
    rng = random.Random(seed)
    state, carried = rich_start(settings, rng), {}
    while seats := RULES.prompt(state).seats:
        mails = {seat: [] for seat in state.seats}
        for seat in seats:
            verbs = {}
            for choice in RULES.choices(state, seat) if rng.random() < 0.5 else ():
                verbs.setdefault((choice.order.split()[0], "boat" in choice.order, "horse" in choice.order), []).append(
                    choice.order
                )
            mails[seat] += [rng.choice(lines) for lines in verbs.values() if rng.random() < 0.6]
            mails[seat] += RULES.suggest(state, seat) if rng.random() < 0.5 else []
            mails[seat] += map(str, examples.shipments(state.position, seat)[-1:])
            rng.shuffle(mails[seat])
        for seat in state.survivors:
            for offer in examples.trades(state.position, state.seats, seat)[:1]:
                for notice in RULES.amend(state, seat, (), str(offer)).notices:
                    mails[seat].append(str(offer))
                    mails[notice.seat].append(notice.blocks[1].entries[-1].line)
        outcome = step(state, carried, **{seat: "\n".join(lines) for seat, lines in mails.items()})
        yield state, outcome
        state, carried = outcome.state, outcome.carried


def census(state):
    facts = RULES.facts(state)
    holders = [*facts["regions"].values(), *facts["boats"]]
    return Counter(word for holder in holders for word in holder["holds"]) + Counter(boat=len(facts["boats"]))


@pytest.mark.parametrize("settings", SETTINGS, ids=label)
def test_pieces_come_and_go_only_by_rule_and_no_limit_is_broken(settings):
    seen = set()
    for before, outcome in (each for seed in range(2) for each in random_game(settings, seed)):
        expected, after = census(before), RULES.facts(outcome.state)
        holders = {name: region["owner"] for name, region in RULES.facts(before)["regions"].items()}
        for event in outcome.events["log"]:
            seen.add(event["kind"])
            if event["kind"] == "built":
                assert " ".join(event["paid"]) in PRICES[event["work"]]
                expected.subtract(event["paid"])
                expected[event["work"]] += 1
            elif event["kind"] == "yielded":
                assert event["piece"] == after["regions"][event["region"]]["source"]
                expected[event["piece"]] += event["number"]
            elif event["kind"] == "stabled":
                expected["horse"] -= event["region"] is None
            elif event["kind"] == "fought":
                expected.subtract(event["discarded"])
                if event["won"] and event["target"] in holders:
                    holders[event["target"]] = event["seat"]
        assert census(outcome.state) == expected
        assert {name: region["owner"] for name, region in after["regions"].items()} == holders
        for holder in (*after["regions"].values(), *after["boats"]):
            assert all(holder["holds"].count(piece) <= 1 for piece in ("horse", "weapon", "city"))
        assert all("city" not in boat["holds"] and 1 <= boat["reach"] <= 25 for boat in after["boats"])
        text(RULES.report(before, outcome.events, outcome.state, None))
    assert seen >= {"built", "yielded", "traded", "shipped", "fought", "skipped"}


@pytest.mark.parametrize("settings", SETTINGS[2:4], ids=label)
def test_the_same_seed_and_orders_give_the_same_game(settings):
    settings = settings | {"dice": True}
    played = list(steps(settings, "again"))
    state = RULES.start(settings, "again")
    for _, orders, outcome in played:
        replayed = RULES.resolve(state, orders)
        assert replayed == outcome
        state = replayed.state
    assert RULES.facts(RULES.start(settings, "other")) != RULES.facts(played[0][0])


@pytest.mark.parametrize("settings", SETTINGS, ids=label)
def test_computer_players_reach_three_cities_and_every_view_can_be_shown(settings):
    for state, orders, outcome in steps(settings, "views"):
        prompt = RULES.prompt(state)
        assert RULES.phase_named(prompt.phase.name) == RULES.phase_named(words(prompt.phase.title)) == prompt.phase
        seat = prompt.seats[0]
        assert RULES.complete(state, seat, orders[seat])
        task = RULES.task(state, seat)
        lines = [line for line in text(task).splitlines() if "  " in line]
        assert lines
        assert {verdict.reading for verdict in RULES.amend(state, seat, (), "\n".join(lines)).verdicts} == {
            Reading.FILED
        }
        text([*RULES.review(state, seat, orders[seat]), *RULES.report(state, outcome.events, outcome.state, seat)])
    standing = RULES.standing(outcome.state)
    assert standing.winners
    assert all(standing.scores[seat] >= 3 for seat in standing.winners)
    assert words(standing.reason) in text(RULES.report(state, outcome.events, outcome.state, None))
    text([*RULES.position(outcome.state), *RULES.primer(state, seat), *RULES.manual()])


@pytest.mark.parametrize("settings", SETTINGS[2:4], ids=label)
def test_every_choice_is_filed_as_it_stands_by_clicks_of_its_own(settings):
    for state, _ in list(random_game(settings, 1))[:12]:
        spots, seat = {spot.name for spot in RULES.artist(LABELS).spots(state)}, RULES.prompt(state).seats[0]
        choices = RULES.choices(state, seat)
        paths = [tuple(map(words, choice.path)) for choice in choices]
        assert len(set(paths)) == len(paths)
        assert not {path[:length] for path in paths for length in range(len(path))} & set(paths)
        assert {pick for choice in choices for pick in choice.path if isinstance(pick, str)} <= spots
        for choice in choices[:-1:3]:
            assert RULES.amend(state, seat, (), choice.order).orders == (choice.order,)


def test_a_cautious_player_neither_attacks_nor_trades_nor_takes_a_side():
    game = steps(options(last_round=5), "calm", lambda state, seat: RULES.suggest(state, seat, cautious=True))
    verbs = {line.split()[0] for _, orders, _ in game for lines in orders.values() for line in lines}
    assert "build" in verbs
    assert not verbs & {"attack", "give", "side"}


def test_a_seat_is_nothing_but_its_place_in_the_turn_order():
    def winners(state):
        carried = {}
        while seats := RULES.prompt(state).seats:
            outcome = RULES.resolve(state, carried | {seat: RULES.suggest(state, seat) for seat in seats})
            state, carried = outcome.state, outcome.carried
        return [state.seats.index(seat) for seat in state.ending.winners], state.round

    state = RULES.start(options(), "fair")
    assert winners(state) == winners(replace(state, seats=state.seats[::-1]))
