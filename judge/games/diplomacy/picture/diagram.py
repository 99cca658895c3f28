"""The chart of a board without artwork: a card for each province, and a line for each border."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from PIL import Image

from judge.contract import Json
from judge.games.canvas import Pen, Point, font
from judge.games.diplomacy.board import Board, Terrain, province_of
from judge.games.diplomacy.picture import colours, curves
from judge.games.diplomacy.picture.chart import Label, crossing
from judge.games.diplomacy.picture.layout import LONG, layout
from judge.games.diplomacy.picture.nearby import Nearby

_HALF = (36, 32)  # of a card's width and height
_RAISED = 13  # from the middle of a card up to its unit, where its lines meet
_SMOOTH = 60  # with more provinces than this, smooth lines make too large a file
_TITLE = 110
_LEAST_WIDTH = 700


def diagram(board: Board, landmarks: Mapping[str, Point]) -> tuple[Image.Image, Json]:
    """The empty map and its plan."""
    codes = sorted(code for code, each in board.provinces.items() if each.terrain is not Terrain.IMPASSABLE)
    centres, size = _framed(layout(board, codes, landmarks))
    pen = Pen(*size, 2 if len(codes) <= _SMOOTH else 1, colours.SEA)
    cards = list(centres.values())
    nearby = Nearby([complex(*at) for at in cards], 115)
    bends = {
        (one, other): _bend(centres[one], centres[other], cards, nearby)
        for one in codes
        for other in sorted(board.neighbours[one])
        if one < other
    }
    passages = {frozenset(pair): colours.GOLD for _, stations in board.railways for pair in pairwise(stations)}
    passages |= {frozenset(pair): colours.FOAM for pair in (*board.straits, *(canal.ends for canal in board.canals))}
    for (one, other), bend in bends.items():
        usual = colours.ROAD if other in board.borders["A"].get(one, ()) else colours.LANE
        special = passages.get(frozenset((one, other)))
        line = [(x, y - _RAISED) for x, y in curves.arc(centres[one], bend, centres[other])]
        pen.line(line, special or usual, 4 if special else 2)
    for code, (x, y) in centres.items():
        fill, edge = (colours.SHALLOWS[1], colours.SEA_BORDER) if code in board.seas else (colours.LAND, None)
        pen.box(
            (x - _HALF[0], y - _HALF[1]),
            (x + _HALF[0], y + _HALF[1]),
            12,
            fill,
            colours.FOAM if code in board.ice else edge,
        )
    base, labels = pen.finished(), [_label(board, code, *centres[code]) for code in codes]
    bends |= {
        (one, other): bends[pair]
        for one, others in board.borders["F"].items()
        for other in others
        if (pair := (province_of(one), province_of(other))) in bends
    }
    places = {place: centres[province_of(place)] for place in (*codes, *board.borders["F"])}
    return base, {
        "outlines": {code: [_outline(*centre)] for code, centre in centres.items()},
        "labels": labels,
        "stars": {code: (x - 32, y - 25) for code, (x, y) in centres.items()},
        "stations": {place: (x, y - _RAISED) for place, (x, y) in places.items()},
        "refuges": {place: (x + 39, y - 21) for place, (x, y) in places.items()},
        "bends": {crossing(*pair): [(x, y - _RAISED)] for pair, (x, y) in bends.items()},
        "hinterland": {},
    }


def _framed(points: Mapping[str, Point]) -> tuple[dict[str, tuple[int, int]], tuple[int, int]]:
    across, down = zip(*points.values(), strict=True)
    width = max(round(max(across) - min(across)) + 132, _LEAST_WIDTH)
    left, top = (max(across) + min(across) - width) / 2, min(down) - _TITLE - 40
    centres = {code: (round(x - left), round(y - top)) for code, (x, y) in points.items()}
    return centres, (width, round(max(down) - top) + 56)


def _bend(start: Point, end: Point, cards: Sequence[Point], nearby: Nearby) -> Point:
    """The middle of the gentlest curve that passes under the least of other cards."""
    span, middle = math.dist(start, end), curves.between(start, end, 0.5)
    around = (cards[number] for number in nearby.around(complex(*middle), span / 2 + 70)) if span < LONG else ()
    near = [at for at in around if at not in (start, end) and math.dist(at, middle) < span / 2 + 70]

    def hidden(bend: Point) -> int:
        line = curves.arc(start, bend, end, 20)
        return sum(abs(x - a) < _HALF[0] + 4 and abs(y - _RAISED - b) < _HALF[1] + 4 for x, y in line for a, b in near)

    tried: list[tuple[int, int, Point]] = []
    for far in (0, 12, -12, 24, -24, 36, -36, 48, -48, 56, -56):
        tried.append((hidden(bend := curves.aside(start, end, far)), len(tried), bend))
        if not tried[-1][0]:
            break
    return min(tried)[2]


def _label(board: Board, code: str, x: int, y: int) -> Label:
    """The name if it fits, or else the code."""
    tries = [(board.provinces[code].name, 18), (board.provinces[code].name, 16), *((code, n) for n in range(19, 6, -1))]
    text, size = next((pair for pair in tries if font(pair[1]).getlength(pair[0]) < 2 * _HALF[0] - 6), tries[-1])
    return Label(text, x, y + 21, size, round(font(size).getlength(text)), code in board.seas)


def _outline(x: int, y: int) -> list[int]:
    wide, high = _HALF[0] - 1, _HALF[1] - 1
    corner = [(wide, high - 9), (wide - 3, high - 3), (wide - 9, high)]
    side = corner + [(-across, down) for across, down in reversed(corner)]
    return [number for sign in (1, -1) for across, down in side for number in (x + sign * across, y + sign * down)]
