"""A board's empty map, and where things go on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from PIL import Image

from judge.contract import Json
from judge.games.canvas import Point, Stamp, lettering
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
    labels: tuple[Label, ...]
    stars: Mapping[str, Point]  # by province
    stations: Mapping[str, Point]  # where a unit stands, by place
    refuges: Mapping[str, Point]  # where a dislodged unit waits, by place
    bends: Mapping[str, Point]  # by `crossing`: the middle of an arrow that should not be straight
    hinterland: Mapping[str, str]  # a province without a centre, and the home centre that it goes with

    def bend(self, one: str, other: str) -> Point:
        (x, y), (other_x, other_y) = self.stations[one], self.stations[other]
        return self.bends.get(crossing(one, other), ((x + other_x) / 2, (y + other_y) / 2))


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
        bends=points("bends"),
        hinterland=plan["hinterland"],
    )
