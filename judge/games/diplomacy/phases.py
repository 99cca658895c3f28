"""The calendar: five phases a year, and the ways that people name them."""

import re
from enum import IntEnum
from typing import NamedTuple


class PartOfYear(IntEnum):
    SPRING = 0
    SPRING_RETREATS = 1
    FALL = 2
    FALL_RETREATS = 3
    WINTER = 4


_MOVEMENTS = (PartOfYear.SPRING, PartOfYear.FALL)
_RETREATS = (PartOfYear.SPRING_RETREATS, PartOfYear.FALL_RETREATS)
_WINTER = PartOfYear.WINTER


class Phase(NamedTuple):
    year: int
    stage: PartOfYear

    def __str__(self) -> str:
        return f"{'SSFFW'[self.stage]}{self.year:04}{'MRMRA'[self.stage]}"

    @property
    def is_movement(self) -> bool:
        return self.stage in _MOVEMENTS

    @property
    def is_retreat(self) -> bool:
        return self.stage in _RETREATS

    @property
    def is_adjustment(self) -> bool:
        return self.stage is _WINTER


_SEASON = r"(?P<season>spring|spr|summer|fall|autumn|aut|winter|win|[sfw])"
_YEAR = r"'?(?P<year>\d{4}|\d{2})"
_STEP = r"(?P<step>move(?:s|ments?)?|orders|retreats?|builds?|adjust(?:ments?)?|removals?|disbands?|[mrab])"
_GAP = r"[ ,.:/()-]{0,3}(?:(?:of|for) )?"
_SPELLINGS = (
    (_SEASON, _YEAR, f"{_STEP}?"),
    (_SEASON, _STEP, _YEAR),
    (_YEAR, _SEASON, f"{_STEP}?"),
    (_STEP, _SEASON, _YEAR),
)


def named(text: str) -> Phase | None:
    """`S1901M`, `Fall 1905 Retreat`, `winter '03`; also njudge's `F1905B` for the builds after a fall."""
    text = " ".join(text.lower().split()).strip(".:()").removesuffix(" phase")
    found = next(filter(None, (re.fullmatch(_GAP.join(parts), text, re.ASCII) for parts in _SPELLINGS)), None)
    if found is None:
        return None
    year = int(found["year"]) + (1900 if len(found["year"]) == 2 else 0)
    stage = stage_named(found["season"], found["step"] or "")
    return None if stage is None else Phase(year, stage)


def stage_named(season: str, step: str) -> PartOfYear | None:
    retreats = step == "r" or step.startswith("ret")
    adjusts = step[:1] in ("a", "b", "d") or step.startswith("rem")
    if season[0] == "w":
        return None if retreats or step.startswith("m") else PartOfYear.WINTER
    if season[0] == "s":
        return None if adjusts else PartOfYear.SPRING_RETREATS if retreats or season == "summer" else PartOfYear.SPRING
    return PartOfYear.WINTER if adjusts else PartOfYear.FALL_RETREATS if retreats else PartOfYear.FALL
