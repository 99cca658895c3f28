"""Reads the orders that a player typed.

`lines` unwraps the text; `scanner`, `idioms`, `nouns` and `smoothing` make tagged tokens of each line; `pieces`
offers runs of them to the grammar, which gives sketches; `discourse` tells orders from talk;
`choosing` lets the position pick among a sketch's readings; and `filing` gives the verdicts.
"""

from judge.games.diplomacy.reading.mail import amend, proofread, read_for_all

__all__ = ["amend", "proofread", "read_for_all"]
