"""Arrows, lines and dots. Every turn has new ones, so they are drawn as masks, which is quicker than a Pen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from judge.games.canvas import Point, along, length
from judge.games.diplomacy.picture.curves import banks, stretch

_EDGE = 1.7
_LONG = 12_000  # pixels in the box of a stroke that is smoothed less, to save time


class Stroke(NamedTuple):
    """Flat shapes of one colour, with an edge round them."""

    shapes: Sequence[Sequence[Point]]
    colour: str
    edge: str

    def onto(self, image: Image.Image) -> None:
        across, down = zip(*(point for shape in self.shapes for point in shape), strict=True)
        left, top = math.floor(min(across)) - 3, math.floor(min(down)) - 3
        width, height = math.ceil(max(across)) + 3 - left, math.ceil(max(down)) + 3 - top
        scale = 3 if width * height < _LONG else 2
        shapes = [[((x - left) * scale, (y - top) * scale) for x, y in shape] for shape in self.shapes]
        mask = Image.new("L", (width * scale, height * scale))
        draw = ImageDraw.Draw(mask)
        for shape in shapes:
            draw.polygon(shape, 255)
        inside = mask.reduce(scale)
        for shape in shapes:
            draw.line([*shape, shape[0]], 255, round(2 * _EDGE * scale))
            for corner in shape:
                draw.circle(corner, _EDGE * scale - 0.5, 255)
        image.paste(self.edge, (left, top), mask.reduce(scale))
        image.paste(self.colour, (left, top), inside)


def arrow(line: Sequence[Point], width: float) -> list[list[Point]]:
    """It swells towards its head, whose tip is the line's last point."""
    whole = length(line)
    head = min(1.4 * width + 8, 0.7 * whole)
    shaft = stretch(line, 0, whole - head)
    left, right = banks(shaft, 0.5 * width, width)
    barbs = banks([shaft[-1], line[-1]], 1.5 * width + 9, 0)
    return [[*left, barbs[0][0], line[-1], barbs[1][0], *right[::-1]]]


def ribbon(line: Sequence[Point], width: float) -> list[list[Point]]:
    left, right = banks(line, width, width)
    return [left + right[::-1]]


def dashes(line: Sequence[Point], width: float) -> list[list[Point]]:
    """The same from either end, so that two units that support each other share one line."""
    whole = length(line)
    count = max(round(whole / 15), 1)
    ends = ((along(line, (dash + 0.22) / count), along(line, (dash + 0.78) / count)) for dash in range(count))
    return [ribbon(pair, width)[0] for pair in ends]


def dot(centre: Point, radius: float, sides: int = 12) -> list[Point]:
    turns = (math.tau * side / sides for side in range(sides))
    return [(centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)) for turn in turns]
