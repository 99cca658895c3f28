import json
from dataclasses import replace

import pytest

from judge.games.diplomacy.saved import export_game, import_game
from tests.games.diplomacy.test_game import GAME, STANDARD, bots_play

diplomacy = pytest.importorskip("diplomacy")
export = pytest.importorskip("diplomacy.utils.export")


def saved_game(options, years):
    steps = list(bots_play(options, "alpha", years))
    played, current = [(state, orders, outcome.events) for state, orders, outcome in steps], steps[-1][2].state
    return json.loads(json.dumps(export_game("alpha", options, played, current, current.winners))), played, current


def peer_units(peer):
    return {name.title(): sorted(power.units) for name, power in peer.powers.items() if power.units}


@pytest.mark.parametrize("variant", ["standard", "fleet_rome", "pure", "france_vs_austria", "build_anywhere"])
def test_the_package_loads_our_export_and_replays_it_to_the_same_position(variant):
    saved, played, current = saved_game(GAME.options(variant), 3)
    loaded = export.from_saved_game_format(saved)
    assert (loaded.get_current_phase(), peer_units(loaded)) == (str(current.phase), GAME.facts(current)["units"])
    peer = diplomacy.Game(map_name=saved["map"], rules=saved["rules"])
    for phase in loaded.get_phase_history():
        assert peer.get_current_phase() == phase.name
        for power, orders in phase.orders.items():
            peer.set_orders(power, orders)
        peer.process()
    assert peer_units(peer) == GAME.facts(current)["units"] and len(loaded.get_phase_history()) == len(played)


def test_a_won_game_comes_back_whole():
    options = STANDARD | {"victory": 9}
    saved, played, current = saved_game(options, 40)
    assert current.over and export.from_saved_game_format(saved).is_game_done
    options_again, played_again, current_again = import_game(saved)
    assert (options_again, current_again) == (options, current)
    assert played_again == [(state, orders) for state, orders, _ in played]


def test_we_load_the_packages_export_and_replay_it():
    peer = diplomacy.Game()
    for _, orders, _ in bots_play(STANDARD, "beta", years=4):
        for power, lines in orders.items():
            peer.set_orders(power, list(lines))
        peer.process()
    _, played, current = import_game(json.loads(json.dumps(export.to_saved_game_format(peer))))
    assert any(state.dislodged for state, _ in played) and GAME.facts(current)["units"] == peer_units(peer)
    assert [GAME.resolve(*step).state for step in played] == [*(state for state, _ in played[1:]), current]
    peer.draw(["FRANCE", "ITALY"])
    ended = import_game(export.to_saved_game_format(peer))[2]
    assert ended == replace(current, over=True, winners=("France", "Italy"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "JSON object"),
        ({"map": "ancmed", "phases": [{}]}, "the map 'ancmed'"),
        ({"phases": [{"name": "S1901M"}]}, "lacks 'state'"),
        ({"phases": [{"name": "S1901M", "state": {"units": {"FRANCE": ["A XYZ"]}, "centers": {}}}]}, "phase 1.*A XYZ"),
        ({"phases": [7]}, "wrong shape"),
    ],
)
def test_a_bad_saved_game_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        import_game(data)
