"""The mail commands: one small function each. Importing a module enters its commands in the table."""

from judge.host.commands import account, joining, languages, lookups, master, options, seat, timing, tournaments, votes
from judge.host.commands.registry import COMMANDS

__all__ = [
    "COMMANDS",
    "account",
    "joining",
    "languages",
    "lookups",
    "master",
    "options",
    "seat",
    "timing",
    "tournaments",
    "votes",
]
