"""The names of steps: DRAFT, DRAFT2 and DRAFT3, then R1E and R1W by post, or R1D, R1T, R1S and R1W at the table.

Where sides are taken after the attacks are known, R1A follows R1W.
"""

import re
from typing import TYPE_CHECKING

from judge.contract import Phase
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.reasons import phrase
from judge.text import plain

if TYPE_CHECKING:
    from judge.games.borderlands.state import State

_PLACE_IN_ROUND = {"economy": 0, "development": 0, "trade": 2, "shipment": 3, "war": 4, "alliances": 5}
_DRAFT_DEADLINES = 3
_PART = "(?P<part>[a-z]+)"
_ROUND = "(?:round|r)? ?(?P<round>[1-9][0-9]?)"


def _draft(number: int) -> Phase:
    return Phase(f"DRAFT{number if number > 1 else ''}", phrase("phase_draft", number=number), number, 0)


def _part(round: int, part: str) -> Phase:
    title = phrase("phase_round", round=round, part=phrase(f"stage_{part}"))
    return Phase(f"R{round}{part[0].upper()}", title, 10 * round + _PLACE_IN_ROUND[part], round)


def part_of(state: "State") -> str:
    if state.announced:
        return "alliances"
    return state.stage if state.options.table or state.stage == "war" else "economy"


def phase_of(state: "State") -> Phase:
    if state.stage == "draft":
        return _draft(1 if state.options.table else state.turn * _DRAFT_DEADLINES // len(state.position.regions) + 1)
    return _part(state.round, part_of(state))


def phase_named(text: str) -> Phase | None:
    words = " ".join(re.sub("[,:-]", " ", " ".join(plain(text).lower().split()).rstrip(".")).split())
    if match := re.fullmatch("(?:the )?draft(?: part)? ?([1-3])?", words):
        return _draft(int(match[1] or 1))
    match = re.fullmatch(f"{_ROUND} ?{_PART}", words) or re.fullmatch(f"{_PART} (?:of |in )?{_ROUND}", words)
    parts = [part for part in _PLACE_IN_ROUND if match and part.startswith(match["part"])]
    return _part(int(match["round"]), parts[0]) if match and parts else None


def first_stage(phase: Phase) -> PartOfRound:
    later = {"T": PartOfRound.TRADE, "S": PartOfRound.SHIPMENT, "W": PartOfRound.WAR, "A": PartOfRound.WAR}
    return later.get(phase.name[-1], PartOfRound.DEVELOPMENT) if phase.period else PartOfRound.DRAFT
