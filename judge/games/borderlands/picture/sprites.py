"""The pieces, drawn in a square of 100 units and kept once drawn."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from judge.games.borderlands.picture.colours import INK, LAND, ON_SEAT, PAPER, RIVER_EDGE, SEATS
from judge.games.borderlands.pieces import Piece
from judge.games.canvas import Pen, Point, font

# Each piece is polygons from back to front: a colour, whether it is outlined, and its corners as x y x y ...
_ART: dict[Piece, list[tuple[str, bool, str]]] = {
    Piece.TIMBER: [
        ("#7a4a22", True, "43 74 57 74 57 95 43 95"),
        ("#2f6b35", True, "50 5 74 38 63 38 82 58 69 58 90 79 10 79 31 58 18 58 37 38 26 38"),
    ],
    Piece.GOLD: [],
    Piece.COAL: [
        ("#26262b", True, "8 66 20 32 46 15 74 24 93 56 80 84 30 88"),
        ("#6b6d78", False, "24 36 46 22 56 42 34 54"),
    ],
    Piece.IRON: [
        ("#7b8da0", True, "6 80 20 44 34 24 78 24 95 62 80 80"),
        ("#e2eaf2", False, "21 44 35 25 77 25 67 44"),
        ("#55657a", False, "67 44 78 25 94 62 80 79"),
    ],
    Piece.HORSE: [
        ("#8a5227", True, "28 93 31 76 48 54 43 48 30 55 20 61 9 52 18 38 34 19 38 5 48 15 66 20 81 38 87 64 87 93"),
        ("#3d2412", False, "50 15 66 20 81 38 87 64 87 93 77 93 76 62 69 40"),
        (PAPER, False, "33 31 39 27 42 33 36 36"),
    ],
    Piece.WEAPON: [
        ("#f4f7fa", True, "93 7 88 28 44 70 30 56 72 12"),
        ("#aab6c3", False, "93 7 88 28 44 70 37 63"),
        ("#6b3d1a", True, "28 62 38 72 17 94 6 83"),
        ("#d9a01c", True, "20 42 58 80 50 88 12 50"),
    ],
    Piece.CITY: [
        ("#c9c2b4", True, "36 50 36 26 50 5 64 26 64 50"),
        ("#6b3d5e", True, "33 28 50 5 67 28"),
        (PAPER, True, "7 93 7 32 15 32 15 41 22 41 22 32 30 32 30 52 70 52 70 32 78 32 78 41 85 41 85 32 93 32 93 93"),
        (INK, False, "40 93 40 73 44 66 50 64 56 66 60 73 60 93"),
    ],
}
_EMBLEMS = {
    "Blue": "10 10 90 10 90 90 10 90",
    "Green": "10 8 90 8 90 58 74 80 50 96 26 80 10 58",
    "Yellow": "50 3 97 50 50 97 3 50",
}


def _corners(text: str, size: float, left: float = 0, top: float = 0) -> list[Point]:
    numbers = [int(number) * size / 100 for number in text.split()]
    return [(left + x, top + y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _draw_piece(pen: Pen, kind: Piece, size: float, left: float = 0, top: float = 0) -> None:
    if kind is Piece.GOLD:
        centre = (left + size / 2, top + size / 2)
        pen.disc(centre, size * 0.45, "#f7bd1b", INK, 1.4)
        pen.disc(centre, size * 0.27, "#ffe27a", "#b9790a", 1.4)
    for colour, outlined, corners in _ART[kind]:
        pen.polygon(_corners(corners, size, left, top), colour, INK if outlined else None, 1.3)


@cache
def piece(kind: Piece, size: int) -> Image.Image:
    pen = Pen(size, size)
    _draw_piece(pen, kind, size)
    return pen.finished()


@lru_cache(maxsize=256)
def tokens(kind: Piece, number: int, size: int) -> Image.Image:
    pen = Pen(size + 2, size + 6)
    _draw_piece(pen, kind, size - 2 * (number > 1))
    if number > 1:
        text = str(number) if number < 100 else "++"
        pen.text((size - font(20, "Bold").getlength(text) / 2, size - 4), text, 20, INK, halo=PAPER)
    return pen.finished()


@cache
def source(kind: Piece, size: int) -> Image.Image:
    """A piece in a sunburst."""
    pen, middle = Pen(size, size), size / 2
    rays = ((step * math.pi / 12, middle - (1.5 if step % 2 else 5)) for step in range(24))
    pen.polygon([(middle + far * math.cos(turn), middle + far * math.sin(turn)) for turn, far in rays], PAPER, INK, 1.2)
    _draw_piece(pen, kind, size * 0.58, size * 0.21, size * 0.19)
    return pen.finished()


@lru_cache(maxsize=256)
def emblem(seat: str, text: str, size: int) -> Image.Image:
    pen = Pen(size, size)
    if seat in _EMBLEMS:
        pen.polygon(_corners(_EMBLEMS[seat], size), SEATS[seat], INK, 1)
    else:
        pen.disc((size / 2, size / 2), size * 0.47, SEATS[seat], INK, 1)
    pen.text((size / 2, size / 2 - (seat == "Green")), text, round(size * 0.72), ON_SEAT[seat])
    return pen.finished()


@lru_cache(maxsize=256)
def boat(seat: str, strength: int, laden: bool, size: int) -> Image.Image:
    """The seat's emblem is its sail."""
    pen = Pen(size, size)
    pen.polygon(_corners("4 66 22 72 78 72 96 66 80 94 20 94", size), "#6b3d1a", PAPER, 1.6)
    if laden:
        for left in (32, 50, 68):
            pen.disc((left * size / 100, size * 0.83), size * 0.07, "#ffe27a")
    sprite, sail = pen.finished(), emblem(seat, str(strength), round(size * 0.7))
    sprite.alpha_composite(sail, ((size - sail.width) // 2, 0))
    return sprite


@lru_cache(maxsize=256)
def buoy(text: str, size: int = 29) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2 - 0.5, RIVER_EDGE, "#cfe8f7", 1.4)
    pen.text((size / 2, size / 2), text, round(size * 0.66), PAPER)
    return pen.finished()


@lru_cache(maxsize=256)
def tag(text: str, seat: str | None, kinds: Sequence[Piece] = ()) -> Image.Image:
    """A note on a region: a battle's score, a place in a list, or pieces to come."""
    words = math.ceil(font(22, "Bold").getlength(text))
    width, height = max(words + 22 * len(kinds) + 14, 28), 28
    pen = Pen(width, height)
    pen.box((0, 0), (width - 0.5, height - 0.5), 13, SEATS[seat] if seat else PAPER, INK)
    left = (width - words - 22 * len(kinds)) / 2
    pen.text((left + words / 2, height / 2), text, 22, ON_SEAT[seat] if seat else INK)
    for place, kind in enumerate(kinds):
        _draw_piece(pen, kind, 20, left + words + 22 * place + 1, 4)
    return pen.finished()


@cache
def key(kind: Piece) -> Image.Image:
    """A piece on a scrap of land, to be seen against the sea."""
    pen = Pen(34, 34)
    pen.box((0, 0), (33.5, 33.5), 7, LAND[None])
    _draw_piece(pen, kind, 28, 3, 3)
    return pen.finished()
