"""A board's empty map, and where things go on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from PIL import Image

from judge.contract import Json
from judge.games.canvas import Point, Stamp, font, lettering
from judge.games.diplomacy.picture import curves
from judge.games.diplomacy.picture.colours import INK, LAND, MUTED

Outline: TypeAlias = tuple[tuple[int, int], ...]

_SMALLEST, _SPARE = 15, 8  # pixels
_LAST_ITALIC = "\u024f"  # the font's italics have only Latin letters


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

    def reworded(self, text: str) -> "Label":
        """A longer name is set smaller, down to a size that can still be read, to take about the same room."""
        if text == self.text:
            return self
        sizes = range(self.size, min(self.size, _SMALLEST), -1)
        size = next((each for each in sizes if font(each).getlength(text) <= self.width + _SPARE), sizes.stop)
        return self._replace(text=text, size=size, width=round(font(size).getlength(text)))

    def stamp(self) -> Stamp:
        if self.at_sea:
            slanted = max(self.text) <= _LAST_ITALIC
            return Stamp(
                lettering(self.text, self.size, MUTED, "SemiboldIt" if slanted else "Semibold"), (self.x, self.y)
            )
        return Stamp(lettering(self.text, self.size, INK, halo=LAND), (self.x, self.y))


@dataclass(frozen=True, eq=False)
class Chart:
    base: Image.Image  # with borders and, once lettered, labels; it has no owners, and is never drawn on
    outlines: Mapping[str, tuple[Outline, ...]]  # by province
    labels: tuple[Label, ...]  # in the order of their provinces' codes
    stars: Mapping[str, Point]  # by province
    stations: Mapping[str, Point]  # where a unit stands, by place
    refuges: Mapping[str, Point]  # where a dislodged unit waits, by place
    bends: Mapping[str, tuple[Point, ...]]  # by `crossing`: the middle of an arrow, or the corners of its detour
    hinterland: Mapping[str, str]  # a province without a centre, and the home centre that it goes with

    def lettered(self, texts: Iterable[str]) -> "Chart":
        """With a name drawn in the place of each label."""
        labels = tuple(label.reworded(text) for label, text in zip(self.labels, texts, strict=True))
        base = self.base.copy()
        for label in labels:
            label.stamp().onto(base)
        return replace(self, base=base, labels=labels)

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
