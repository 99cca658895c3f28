from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from judge.contract import Pace
from tests.games.borderlands.scenes import RULES, options, scene, step, steps, text

TABLE = {"table": True}


def asked(outcome):
    prompt = RULES.prompt(outcome.state)
    return prompt.phase.name, prompt.seats


def owners(state):
    return {name: region["owner"] for name, region in RULES.facts(state)["regions"].items()}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_silent_postal_draft_takes_three_deadlines_and_gives_equal_shares(players):
    state, names = RULES.start(options(players=players), "seed"), []
    for _ in range(3):
        names.append(RULES.prompt(state).phase.name)
        state = step(state).state
    assert [*names, RULES.prompt(state).phase.name] == ["DRAFT", "DRAFT2", "DRAFT3", "R1E"]
    assert set(Counter(owners(state).values()).values()) == {36 // players}


def test_the_judge_picks_gold_first():
    state = RULES.start(options(players=3), "seed")
    picks = [event["region"] for event in step(state).events["log"] if event["kind"] == "picked"]
    sources = [state.position.regions[name].source for name in picks]
    assert sources[:3] == ["gold"] * 3
    assert all(sources)


def test_full_lists_finish_the_draft_at_once_and_a_short_one_is_kept_for_later():
    state = RULES.start(options(players=2), "seed")
    everything = "claim " + ", ".join(owners(state))
    assert asked(step(state, Red=everything, Blue=everything))[0] == "R1E"
    outcome = step(state, Red=everything, Blue="claim Willow")
    free = [name for name, owner in owners(outcome.state).items() if not owner]
    assert outcome.carried == {"Red": ("claim " + ", ".join(free),)}


def test_the_first_player_moves_on_each_round():
    state = replace(scene("war", Alder="Red", Aspen="Blue", Barrow="Red", Crag="Blue"), round=2)
    log = step(state, Red="attack Elm", Blue="attack Elm", Green="attack Elm").events["log"]
    assert [event["seat"] for event in log if "seat" in event] == ["Blue", "Green", "Red"]


@pytest.mark.parametrize("table", [False, True])
def test_a_game_in_which_nobody_writes_still_ends(table):
    game = list(steps(options(players=2, table=table, last_round=2), "seed", lambda state, seat: []))
    ranks = [RULES.prompt(state).phase.rank for state, _, _ in game]
    assert ranks == sorted(ranks)
    assert RULES.standing(game[-1][2].state).winners == ("Red", "Blue")
    assert asked(game[-1][2]) == ("R2W", ())


def test_the_table_asks_one_player_and_uses_lines_on_file_first():
    state = RULES.start(options(players=3, table=True), "seed")
    assert (RULES.prompt(state).seats, RULES.prompt(state).pace) == (("Green",), Pace.RETREAT)
    outcome = step(state, Green="claim Elm", Blue="claim Elm, Fen, Oak")
    assert asked(outcome) == ("DRAFT", ("Red",))
    assert (owners(outcome.state)["Fen"], outcome.carried) == ("Blue", {"Blue": ("claim Oak",)})


def test_the_table_skips_players_without_a_choice_and_shares_the_trade_deadline():
    state = scene("development", settings=TABLE, Alder="Red gold gold", Aspen="Red", Elm="Blue coal")
    outcome = step(state, Red="pass")
    assert asked(outcome) == ("R1T", ("Red", "Blue"))
    assert RULES.prompt(outcome.state).pace is Pace.MOVE
    outcome = step(outcome.state, Red="pass\ncarry gold from Alder to Aspen\nattack Crag")
    assert RULES.facts(outcome.state)["regions"]["Aspen"]["holds"] == ["gold"]
    assert any(event["kind"] == "fought" for event in outcome.events["log"])
    assert asked(outcome) == ("R1W", ("Red",))


def test_a_neighbour_is_asked_only_if_the_undeclared_could_change_the_outcome():
    close = scene("war", settings=TABLE, Alder="Red", Aspen="Blue horse", Birch="Blue")
    waiting = step(close, Red="attack Aspen")
    assert asked(waiting) == ("R1W", ("Green",))
    assert "Undeclared | 3" in text(RULES.task(waiting.state, "Green"))
    assert owners(step(waiting.state).state)["Aspen"] == "Blue"
    assert owners(step(waiting.state, Green="side with Red").state)["Aspen"] == "Red"
    assert asked(step(close, Red="attack Aspen", Green="side with Red")) == ("R1W", ("Red",))
    crushing = scene("war", settings=TABLE, Alder="Red weapon", Aspen="Blue", Birch="Blue")
    assert owners(step(crushing, Red="attack Aspen").state)["Aspen"] == "Red"


def test_two_neighbours_declare_in_turn_order_and_the_second_only_if_it_still_matters():
    state = scene("war", settings={"table": True, "players": 4}, Alder="Red", Aspen="Blue", Crag="Yellow")
    waiting = step(state, Red="attack Aspen")
    assert asked(waiting)[1] == ("Green",)
    assert asked(step(waiting.state, Green="pass"))[1] == ("Yellow",)
    assert owners(step(waiting.state, Green="side with Red").state)["Aspen"] == "Red"


def test_an_answer_for_one_battle_leaves_the_standing_lines():
    waiting = step(
        scene("war", settings=TABLE, Alder="Red", Aspen="Blue"), Red="attack Aspen", Green="stay neutral at Elm"
    )
    outcome = step(waiting.state, waiting.carried, Green="side with Red once")
    assert (owners(outcome.state)["Aspen"], outcome.carried) == ("Red", {"Green": ("stay neutral at Elm",)})


def test_a_player_whose_lines_all_fail_is_asked_once_more():
    first = step(scene("war", settings=TABLE, Alder="Red", Elm="Blue"), Red="attack Willow")
    assert asked(first)[1] == ("Red",)
    assert asked(step(first.state, Red="attack Willow"))[1] == ("Blue",)


def test_the_seed_places_the_sources_as_the_manual_says():
    regions = RULES.facts(RULES.start(options(), "s3cret"))["regions"]
    drawn = sorted(regions, key=lambda name: sha256(f"s3cret {name}".encode()).hexdigest())
    kinds = ["timber"] * 4 + ["gold"] * 3 + ["horse"] * 3 + ["coal"] * 3 + ["iron"] * 3
    assert [regions[name].get("source") for name in drawn] == kinds + [None] * 20


def test_dice_skip_phases_and_no_preview_foretells_them():
    previews, yields = set(), set()
    for seed in map(str, range(12)):
        state = scene("development", seed=seed, settings={"dice": True}, Alder="Red *coal")
        die = int(sha256(f"{seed} 1 production".encode()).hexdigest(), 16) % 6 + 1
        yields.add(held := step(state).state.position.regions["Alder"].holds.coal)
        assert held == (die < 5)
        rehearsal = RULES.rehearse(state, "Red", "pass")[1]
        previews.add(
            (text(RULES.review(state, "Red", ["pass"])), str(rehearsal.events), tuple(RULES.suggest(state, "Red")))
        )
    assert (len(previews), yields) == (1, {0, 1})


def test_the_seed_is_shown_only_when_the_game_is_really_over():
    state = scene("war", seed="s3cret", Alder="Red city", Aspen="Red city", Crag="Red city")
    assert sha256(b"s3cret").hexdigest() in text(RULES.position(state))
    rehearsal, outcome = RULES.rehearse(state, "Red", "pass")[1], step(state)
    assert RULES.standing(rehearsal.state).over
    public = [text(RULES.position(each)) + str(RULES.facts(each)) for each in (state, rehearsal.state)]
    assert "s3cret" not in str([public, outcome.events, RULES.dump(rehearsal.state)])
    assert "s3cret" in text(RULES.position(outcome.state))


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("r3w", "R3W"),
        ("Round 12, economy", "R12E"),
        ("war round 3", "R3W"),
        ("3 ship", "R3S"),
        ("Draft, part 2", "DRAFT2"),
    ],
)
def test_phases_by_name(spelling, name):
    assert RULES.phase_named(spelling).name == name
    assert RULES.phase_named(f"{spelling} please") is None
