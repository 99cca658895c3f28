"""A board's empty map, and where things go on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from PIL import Image

from judge.contract import Json
from judge.games.canvas import Point, Stamp, lettering
from judge.games.diplomacy.picture import curves
from judge.games.diplomacy.picture.colours import INK, LAND, MUTED

Outline: TypeAlias = tuple[tuple[int, int], ...]


class Label(NamedTuple):
    text: str
    x: int
    y: int
    size: int
    width: int
    at_sea: bool

    def box(self) -> tuple[int, int, int, int]:
        half = self.width // 2 + 2
        return self.x - half, self.y - self.size // 2 - 1, self.x + half, self.y + self.size // 2 + 3

    def stamp(self) -> Stamp:
        if self.at_sea:
            return Stamp(lettering(self.text, self.size, MUTED, "SemiboldIt"), (self.x, self.y))
        return Stamp(lettering(self.text, self.size, INK, halo=LAND), (self.x, self.y))


@dataclass(frozen=True, eq=False)
class Chart:
    base: Image.Image  # with borders and labels, and no owners; never drawn on
    outlines: Mapping[str, tuple[Outline, ...]]  # by province
    labels: tuple[Label, ...]  # in the order of their provinces' codes
    stars: Mapping[str, Point]  # by province
    stations: Mapping[str, Point]  # where a unit stands, by place
    refuges: Mapping[str, Point]  # where a dislodged unit waits, by place
    bends: Mapping[str, tuple[Point, ...]]  # by `crossing`: the middle of an arrow, or the corners of its detour
    hinterland: Mapping[str, str]  # a province without a centre, and the home centre that it goes with

    def line(self, *places: str) -> list[Point]:
        """The way of an arrow from station to station."""
        points = [self.stations[places[0]]]
        for one, other in pairwise(places):
            start, end = self.stations[one], self.stations[other]
            way = self.bends.get(crossing(one, other)) or (curves.between(start, end, 0.5),)
            if len(way) == 1:
                points += curves.arc(start, way[0], end)[1:]
            else:
                points += curves.rounded([start, *(way if one < other else way[::-1]), end])[1:]
        return points


def crossing(one: str, other: str) -> str:
    return " ".join(sorted((one, other)))


def from_plan(base: Image.Image, plan: Json) -> Chart:
    """A plan is a chart's fields as JSON, with each outline as x y x y ..."""

    def points(key: str) -> dict[str, Point]:
        return {name: (x, y) for name, (x, y) in plan[key].items()}

    return Chart(
        base=base.convert("RGB"),
        outlines={
            code: tuple(tuple(zip(ring[::2], ring[1::2], strict=True)) for ring in rings)
            for code, rings in plan["outlines"].items()
        },
        labels=tuple(Label(*row) for row in plan["labels"]),
        stars=points("stars"),
        stations=points("stations"),
        refuges=points("refuges"),
        bends={name: tuple((x, y) for x, y in way) for name, way in plan["bends"].items()},
        hinterland=plan["hinterland"],
    )
