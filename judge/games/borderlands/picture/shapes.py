"""Where things lie in the picture, as `tools/borderlands_board.py` wrote it."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

from judge.games.canvas import Point

Line: TypeAlias = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Shapes:
    size: tuple[int, int]
    outlines: dict[str, Line]
    centres: dict[str, Point]
    reaches: dict[int, Line]  # each runs downstream


@cache
def shapes() -> Shapes:
    data = json.loads(Path(__file__).with_name("shapes.json").read_text(encoding="utf-8"))

    def line(numbers: list[int]) -> Line:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return tuple((x / data["detail"], y / data["detail"]) for x, y in pairs)

    return Shapes(
        (data["size"][0], data["size"][1]),
        {name: line(numbers) for name, numbers in data["outlines"].items()},
        {name: line(numbers)[0] for name, numbers in data["centres"].items()},
        {reach: line(numbers) for reach, numbers in enumerate(data["reaches"], 1)},
    )


@cache
def border(one: str, other: str) -> Line:
    """The line between two adjacent regions, clockwise round the first."""
    outline, shared = shapes().outlines[one], set(shapes().outlines[other])
    start = next(place for place, point in enumerate(outline) if point not in shared)
    return tuple(point for point in outline[start:] + outline[:start] if point in shared)


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
