"""What the games' maps are drawn with: smooth shapes, arrows, lettering and small PNGs.

Pillow does not smooth edges, so a Pen draws large and shrinks the result. That is slow for a whole
map and quick for a sprite: draw the land once, keep the sprites, and stamp them on a copy.
"""

import io
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from judge import resources

Point: TypeAlias = tuple[float, float]
Weight: TypeAlias = Literal["Regular", "Semibold", "Bold", "It", "SemiboldIt"]


@cache
def font(size: int, weight: Weight = "Semibold") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(resources.font(weight), size)


def blend(one: str, other: str, share: float) -> str:
    """The colour `share` of the way from one to the other."""
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def along(line: Sequence[Point], share: float) -> Point:
    """The point `share` of the way along a line."""
    left = share * length(line)
    for a, b in pairwise(line):
        step = math.dist(a, b)
        if step and left <= step:
            return a[0] + (b[0] - a[0]) * left / step, a[1] + (b[1] - a[1]) * left / step
        left -= step
    return line[-1]


class Pen:
    """A clear sheet to draw on, in the pixels of the finished picture."""

    def __init__(self, width: int, height: int, scale: int = 4, paper: str | None = None) -> None:
        self.scale = scale
        self._sheet = Image.new("RGB" if paper else "RGBA", (width * scale, height * scale), paper or 0)
        self._draw = ImageDraw.Draw(self._sheet)

    def _large(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]

    def disc(self, centre: Point, radius: float, fill: str, edge: str | None = None, width: float = 1) -> None:
        if edge:
            self.disc(centre, radius, edge)
            radius -= width
        self._draw.circle(self._large([centre])[0], radius * self.scale, fill)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._draw.line(self._large(points), colour, round(width * self.scale))
        if width * self.scale > 3:
            for point in points:
                self.disc(point, width / 2 - 0.5 / self.scale, colour)

    def polygon(self, points: Sequence[Point], fill: str, edge: str | None = None, width: float = 1) -> None:
        """The edge lies outside the shape."""
        if edge:
            self.line([*points, points[0]], edge, 2 * width)
        self._draw.polygon(self._large(points), fill)

    def box(self, corner: Point, opposite: Point, radius: float, fill: str, edge: str | None = None) -> None:
        self._draw.rounded_rectangle(self._large([corner, opposite]), radius * self.scale, fill, edge, 2 * self.scale)

    def text(
        self, at: Point, text: str, size: int, fill: str, weight: Weight = "Bold", halo: str | None = None
    ) -> None:
        """Centred on `at` by the height of its capitals."""
        (place,) = self._large([(at[0], at[1] + size * 0.33)])
        stroke = 2 * self.scale if halo else 0
        face = font(size * self.scale, weight)
        self._draw.text(place, text, fill, face, "ms", stroke_width=stroke, stroke_fill=halo)

    def finished(self) -> Image.Image:
        return self._sheet.reduce(self.scale)


@cache
def _nudges(most: int, step: int) -> list[tuple[int, ...]]:
    return sorted(product(range(-most, most + 1, step), repeat=2), key=lambda move: math.hypot(*move))


class Stamp(NamedTuple):
    sprite: Image.Image
    centre: Point

    @property
    def corner(self) -> tuple[int, int]:
        return round(self.centre[0] - self.sprite.width / 2), round(self.centre[1] - self.sprite.height / 2)

    def onto(self, image: Image.Image) -> None:
        image.paste(self.sprite, self.corner, self.sprite)

    def overlaps(self, other: "Stamp") -> bool:
        """Whether some pixel is solid in both."""
        (x, y), (other_x, other_y), (width, height) = self.corner, other.corner, self.sprite.size
        x, y = x - other_x, y - other_y
        if not (-width < x < other.sprite.width and -height < y < other.sprite.height):
            return False
        under = other.sprite.crop((x, y, x + width, y + height)).getchannel("A")
        return any(ImageChops.darker(under, self.sprite.getchannel("A")).histogram()[128:])

    def clear_of(self, others: "Sequence[Stamp]", most: int = 12, step: int = 3) -> "Stamp":
        """Moved by the fewest pixels that keep it off the others, if `most` each way will do."""
        x, y = self.centre
        near = [other for other in others if math.dist(other.centre, self.centre) < 150]
        moves = (Stamp(self.sprite, (x + across, y + down)) for across, down in _nudges(most, step))
        return next((move for move in moves if not any(map(move.overlaps, near))), self)


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, fill: str, weight: Weight = "Semibold", halo: str | None = None) -> Image.Image:
    width, height = math.ceil(font(size, weight).getlength(text)) + (6 if halo else 2), round(size * 1.3)
    pen = Pen(width, height, 2)
    pen.text((width / 2, height / 2), text, size, fill, weight, halo)
    return pen.finished()


def _dashes(line: Sequence[Point], period: float) -> Iterator[list[Point]]:
    count = max(round(length(line) / period), 1)
    return ([along(line, (dash + part) / count) for part in (0, 0.15, 0.3)] for dash in range(count))


@lru_cache(maxsize=1024)
def arrow(line: tuple[Point, ...], colour: str, edge: str, width: float = 6, dashed: bool = False) -> Stamp:
    """Along `line`, with its tip on the last point."""
    head, margin = 1.5 * width + 8, 2 * width + 10
    left, top = (math.floor(min(values) - margin) for values in zip(*line, strict=True))
    right, bottom = (math.ceil(max(values) + margin) for values in zip(*line, strict=True))
    points = [(x - left, y - top) for x, y in line]
    tip, neck = points[-1], along(points, max(1 - head / max(length(points), 1), 0))
    across = (0.62 * (tip[1] - neck[1]), 0.62 * (neck[0] - tip[0]))
    barbs = [tip, (neck[0] + across[0], neck[1] + across[1]), (neck[0] - across[0], neck[1] - across[1])]
    shaft = [point for place, point in enumerate(points) if length(points[place:]) > head] + [neck]
    strokes = list(_dashes(shaft, 4 * width)) if dashed else [shaft]
    pen = Pen(right - left, bottom - top, 3)
    for stroke in strokes:
        pen.line(stroke, edge, width + 4)
    pen.polygon(barbs, colour, edge, 2)
    for stroke in strokes:
        pen.line(stroke, colour, width)
    return Stamp(pen.finished(), ((left + right) / 2, (top + bottom) / 2))


def png(image: Image.Image) -> bytes:
    """In 256 colours without dithering, which keeps flat colour flat and the file small."""
    out = io.BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(out, "PNG", compress_level=3)
    return out.getvalue()
