"""An order, and its canonical text, which is also its stored form."""

from enum import StrEnum
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from judge.games.diplomacy.board import Kind, province_of


class Verb(StrEnum):
    HOLD = "H"
    MOVE = "-"
    SUPPORT = "S"
    CONVOY = "C"
    RETREAT = "R"
    DISBAND = "D"
    BUILD = "B"
    WAIVE = "WAIVE"


HOLD, MOVE, SUPPORT, CONVOY, RETREAT, DISBAND, BUILD, WAIVE = Verb


class Order(NamedTuple):
    verb: Verb
    kind: Kind
    place: str
    target: str = ""  # where this unit goes, or the one that it helps; empty in a support to hold
    other_kind: Kind = "A"  # the unit supported or convoyed
    other: str = ""
    via: bool = False

    @property
    def province(self) -> str:
        return province_of(self.place)

    def __str__(self) -> str:
        if self.verb is WAIVE:
            return "WAIVE"
        start = f"{self.kind} {self.place} {self.verb}"
        if self.other:
            start = f"{start} {self.other_kind} {self.other}"
            return f"{start} - {self.target}" if self.target else start
        return f"{start} {self.target}{' VIA' * self.via}" if self.target else start


WAIVED = Order(WAIVE, "A", "")
_ALONE = {"H": HOLD, "D": DISBAND, "B": BUILD}
made = tuple.__new__
"""Makes a named tuple from all of its fields in half the time of its own constructor. For the adjudicator's loops."""


@lru_cache(maxsize=16384)
def canonical(text: str) -> Order:
    """Reads the canonical notation, in any case and spacing. Raises ValueError for anything else."""
    match [*map(intern, text.upper().split())]:
        case [("A" | "F") as kind, place, "-", target]:
            return made(Order, (MOVE, kind, place, target, "A", "", False))
        case [("A" | "F") as kind, place, ("S" | "C") as verb, ("A" | "F") as other_kind, other, "-", target]:
            return made(Order, (SUPPORT if verb == "S" else CONVOY, kind, place, target, other_kind, other, False))
        case [("A" | "F") as kind, place, ("H" | "D" | "B") as letter]:
            return made(Order, (_ALONE[letter], kind, place, "", "A", "", False))
        case [("A" | "F") as kind, place, "S", ("A" | "F") as other_kind, other, *rest] if rest in ([], ["H"]):
            return made(Order, (SUPPORT, kind, place, "", other_kind, other, False))
        case [("A" | "F") as kind, place, "-", target, "VIA"]:
            return Order(MOVE, kind, place, target, via=True)
        case [("A" | "F") as kind, place, "R", target]:
            return Order(RETREAT, kind, place, target)
        case ["WAIVE"]:
            return WAIVED
    raise ValueError(f"{text[:80]!r} is not an order in the canonical notation, such as 'A PAR - BUR'")
