import subprocess
import sys

import pytest

from judge.contract import Refusal
from tests.games.borderlands.scenes import RULES, boat, options, scene, step, words

STATE = scene("war", boats=["Blue 3"], Alder="Red coal horse", Aspen="Blue")


def edited(*lines, state=STATE):
    for line in lines:
        state, said = RULES.edit(state, line)
        assert words(said)
    return state


def test_options_are_set_by_mail():
    settings = options()
    for line in ("set players 2", "SET PACE table", "Set Victory Sole", "SET DICE", "SET LAST ROUND 15"):
        settings, _ = RULES.configure(settings, line)
    assert list(map(words, RULES.describe(settings))) == [
        "2 players",
        "table pace",
        "sole victory",
        "dice",
        "last round 15",
        "sides taken after the attacks are known",
    ]
    assert RULES.seats(settings) == {"Red": "R", "Blue": "B"}
    assert not RULES.configure(settings, "SET NO DICE")[0]["dice"]


@pytest.mark.parametrize("line", ["SET PLAYERS 5", "SET PACE fast", "SET VICTORY moral", "SET LAST ROUND 0"])
def test_a_bad_option_is_refused(line):
    with pytest.raises(Refusal) as refusal:
        RULES.configure(options(), line)
    assert words(refusal.value.reason)


@pytest.mark.parametrize("line", ["SET MOVE NEXT 48", "Take care", "take Alder", "take coal to Alder", "owner", ""])
def test_other_lines_are_not_the_games(line):
    assert RULES.configure(options(), line) is None
    assert RULES.edit(STATE, line) is None


def test_regions_and_boats_are_edited():
    facts = RULES.facts(
        edited(
            "PLACE 2 gold and city in Alder",
            "take horse from alder",
            "OWNER Blue Alder",
            "PLACE Red boat at reach 7",
            "PLACE weapon in boat at reach 7",
            "OWNER Green boat at reach 7",
            "TAKE boat from reach 3",
        )
    )
    assert facts["boats"] == [boat("Green 7 weapon")]
    assert sorted(facts["regions"]["Alder"]["holds"]) == ["city", "coal", "gold", "gold"]
    assert facts["regions"]["Alder"]["owner"] == "Blue"


@pytest.mark.parametrize(
    "line",
    [
        "PLACE horse in Alder",
        "TAKE gold from Alder",
        "PLACE boat at reach 2",
        "TAKE boat at reach 4",
        "PLACE city in boat at reach 3",
    ],
)
def test_an_edit_breaks_no_limit(line):
    with pytest.raises(Refusal):
        RULES.edit(STATE, line)


def test_a_new_last_round_survives_storage_and_ends_the_game():
    state = RULES.load(options(players=3), RULES.dump(edited("SET LAST ROUND 1")))
    assert RULES.standing(step(state).state).winners == ("Green",)


def test_building_the_game_loads_none_of_its_rules():
    code = "import sys, judge.games.borderlands.game as g; g.Borderlands().variants(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith(("lark", "PIL", "judge.games.borderlands."))] == [
        "judge.games.borderlands.game"
    ]
