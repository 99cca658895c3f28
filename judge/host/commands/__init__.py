"""The mail commands: one small function each. Importing a module enters its commands in the table."""

from judge.host.commands import account, joining, looking, master, options, seat, timing, votes
from judge.host.commands.table import COMMANDS

__all__ = ["COMMANDS", "account", "joining", "looking", "master", "options", "seat", "timing", "votes"]
