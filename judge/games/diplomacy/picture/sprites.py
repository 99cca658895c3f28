"""Units, centres and signs, kept once drawn. Shapes are corners as x y x y ... in a square of 100."""

import math
from functools import cache, lru_cache

from PIL import Image

from judge.games.canvas import Pen, Point
from judge.games.diplomacy.board import Kind
from judge.games.diplomacy.picture.colours import ALARM, GOLD, GROWTH, INK, PAPER, Livery

UNIT = 46
DISLODGED = 34
STAR = 22

_SHIELD = "50 8 66 14 85 15 85 50 81 65 71 79 50 93 29 79 19 65 15 50 15 15 34 14"
_HULL = "7 43 93 43 89 67 76 92 24 92 11 67"
_SAILS = ("53 6 70 20 80 37 53 37", "45 12 45 37 21 37")
_SIGNS = {
    "cross": (ALARM, ("33 33 67 67", "33 67 67 33")),
    "plus": (GROWTH, ("50 28 50 72", "28 50 72 50")),
    "void": (ALARM, ("50 27 50 52", "50 72 50 73")),
}


def _corners(text: str, size: float) -> list[Point]:
    numbers = [int(number) * size / 100 for number in text.split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


@lru_cache(maxsize=512)
def unit(livery: Livery, kind: Kind, size: int = UNIT) -> Image.Image:
    """An army is a shield and a fleet is a ship. The rim is both dark and light, to show on land and sea."""
    pen = Pen(size, size, 3)
    body = _corners(_SHIELD if kind == "A" else _HULL, size)
    pen.polygon(body, PAPER, INK, size * 0.072)
    for sail in _SAILS if kind == "F" else ():
        pen.polygon(_corners(sail, size), PAPER, INK, 1.5)
    pen.polygon(body, livery.colour, PAPER, size * 0.034)
    middle, height = (0.47, 0.62) if kind == "A" else (0.675, 0.56)
    pen.text(
        (size / 2, size * middle),
        livery.letter,
        round(size * height * (0.6 if livery.letter[1:] else 1)),
        livery.contrast,
    )
    return pen.finished()


@lru_cache(maxsize=512)
def dislodged(livery: Livery, kind: Kind) -> Image.Image:
    """Smaller, knocked askew, on a red disc."""
    pen = Pen(DISLODGED, DISLODGED, 3)
    pen.disc((DISLODGED / 2, DISLODGED / 2), DISLODGED / 2 - 0.5, ALARM, PAPER, 1.2)
    sprite = pen.finished()
    sprite.alpha_composite(unit(livery, kind, DISLODGED - 6).rotate(18, Image.Resampling.BICUBIC), (3, 3))
    return sprite


@lru_cache(maxsize=512)
def lost(livery: Livery, kind: Kind, size: int) -> Image.Image:
    """Ringed and struck through, with its letter still in view."""
    under, over = Pen(size, size, 3), Pen(size, size, 3)
    under.disc((size / 2, size / 2), size / 2 - 0.5, PAPER, ALARM, size / 11)
    over.line(_corners("19 81 81 19", size), ALARM, size / 11)
    sprite, inner = under.finished(), round(size * 0.4) * 2
    sprite.alpha_composite(unit(livery, kind, inner), ((size - inner) // 2,) * 2)
    return Image.alpha_composite(sprite, over.finished())


@lru_cache(maxsize=256)
def star(colour: str, taken: bool = False) -> Image.Image:
    """A supply centre. One that has just changed hands lies on gold."""
    size = STAR + 6 * taken
    pen, middle = Pen(size, size), size / 2
    if taken:
        pen.disc((middle, middle), middle - 0.5, GOLD, INK, 1.3)
    rays = ((step * math.pi / 5, 4.4 if step % 2 else 9.4) for step in range(10))
    corners = [(middle + far * math.sin(turn), middle + 0.4 - far * math.cos(turn)) for turn, far in rays]
    pen.polygon(corners, colour, INK, 1.2)
    return pen.finished()


@cache
def sign(name: str, size: int = 22) -> Image.Image:
    colour, bars = _SIGNS[name]
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2 - 0.5, colour, PAPER, 1.5)
    for bar in bars:
        pen.line(_corners(bar, size), PAPER, size / 7)
    return pen.finished()


@cache
def halo(colour: str, size: int = UNIT + 12) -> Image.Image:
    """Lies under a unit."""
    pen = Pen(size, size, 3)
    pen.disc((size / 2, size / 2), size / 2 - 0.5, INK)
    pen.disc((size / 2, size / 2), size / 2 - 1.7, colour + "70", colour, 3.5)
    return pen.finished()


@lru_cache(maxsize=64)
def coast(name: str) -> Image.Image:
    pen = Pen(24, 16)
    pen.box((0, 0), (23.7, 15.7), 5, INK)
    pen.text((12, 8), name, 14, PAPER)
    return pen.finished()
