"""Any row of commands, from anyone, is dealt with: none is quarantined, and each can be answered in words."""

import random

import pytest

from judge.host.admin import maintenance
from judge.host.commands import COMMANDS
from tests.support.club import RUNNERS

ARGUMENTS = [
    "",
    "alpha",
    "Hare",
    "ts",
    "2",
    "-1",
    "1e999",
    "L1",
    "L2R",
    "2 days",
    "20 Jan",
    "x@players.test",
    "{{ x }}",
    "?",
    "💥",
]
OTHER_LINES = [
    "run 1",
    "run 3",
    "rest",
    "ENDPRESS",
    "ENDTRY",
    "> quoted",
    "-- ",
    "",
    "PLACE Snail -1",
    "PROCESS",
    "ROLLBACK",
]
KEYWORDS = sorted({command.keyword for command in COMMANDS.values()} - {"RESIGN", "SET PASSWORD", "SIGNOFF"})


@pytest.mark.parametrize("seed", range(3))
def test_random_commands_break_nothing(race, seed):
    chance = random.Random(seed)
    for _ in range(70):
        commands = [f"{chance.choice(KEYWORDS)} {chance.choice(ARGUMENTS)}" for _ in range(4)]
        text = "\n".join(chance.sample([*commands, *chance.sample(OTHER_LINES, 2)], 6))
        who = chance.choice([*RUNNERS, "Master", "Master"])
        sent = race.reply(race.latest(who), text) if chance.random() < 0.4 else race.send(who, text)
        assert sent.to(who)
        race.wait(hours=chance.choice([1, 1, 40]))
    assert not maintenance.quarantined(race.judge) and not maintenance.failed(race.judge)
    assert [faults for _, _, faults in maintenance.verify(race.judge) if faults] == []
