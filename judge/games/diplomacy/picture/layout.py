"""Puts each province of a board without artwork near its neighbours, with room round it."""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from heapq import heappop, heappush
from operator import attrgetter
from typing import TypeAlias

from judge.games.canvas import Point
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.picture.nearby import Nearby, pairs

Span: TypeAlias = tuple[int, int, float]  # two provinces by number, and the distance wanted between them

_RING = 12  # up to so many provinces stand in a circle
_ROOM = 10500  # square pixels for each province
_APART = (99, 74)  # the least distance between two provinces, across or down
_TURNS = 200
_ROUNDS = 36  # at the most, however wide the board
_UNFOLDINGS = 3
_PIVOTS = 64
_NEAREST = 24
LONG = 900  # pixels


def layout(board: Board, codes: Sequence[str], landmarks: Mapping[str, Point]) -> dict[str, Point]:
    """Landmarks are places on another map, by name. They only say which way is up."""
    points = _untangled(len(codes), _distances(board, codes))
    names = enumerate(board.provinces[code].name for code in codes)
    known = {n: complex(*landmarks[name]) for n, name in names if name in landmarks}
    points = _upright(points, known)
    if len(codes) <= _RING:
        order = sorted(range(len(codes)), key=lambda n: math.atan2(points[n].real, -points[n].imag))
        turns = {codes[n]: math.tau * place / len(codes) for place, n in enumerate(order)}
        return {code: (290 * math.sin(turn), -290 * math.cos(turn)) for code, turn in turns.items()}
    number = {code: n for n, code in enumerate(codes)}
    borders = [(number[a], number[b]) for a in codes for b in sorted(board.neighbours[a]) if number[a] < number[b]]
    return {code: (at.real, at.imag) for code, at in zip(codes, _parted(_spread(points, borders)), strict=True)}


def _distances(board: Board, codes: Sequence[str]) -> list[Span]:
    """From each province to its nearest others, and to the pivots, which stand for all that lie farther off.

    Wide provinces and busy borders count as long, so that a way round the world does not fold the map.
    """
    beside, pivots = board.neighbours, _pivots(board, codes)
    lengths = {(a, b): (len(beside[a]) + len(beside[b])) / 12 for a in codes for b in sorted(beside[a])}
    for _ in range(_UNFOLDINGS):
        traffic: Counter[tuple[str, str]] = Counter()
        for start in pivots:
            behind = Counter(codes)
            for code, (_, previous) in reversed(_routes(board, lengths, start, len(codes)).items()):
                traffic[previous, code] += behind[code]
                behind[previous] += behind[code]
        usual = 1 + sum(traffic[border] for border in lengths) / max(len(lengths), 1)
        lengths = {(a, b): far * max((traffic[a, b] + traffic[b, a]) / usual / 4, 1) for (a, b), far in lengths.items()}
    found = {start: _routes(board, lengths, start, len(codes) if start in pivots else _NEAREST) for start in codes}
    apart = max(far for row in found.values() for far, _ in row.values()) + 2
    number = {code: n for n, code in enumerate(codes)}
    spans = {
        (min(number[start], number[code]), max(number[start], number[code])): row[code][0] if code in row else apart
        for start, row in found.items()
        for code in (codes if start in pivots else row)
        if code != start
    }
    return [(one, other, far) for (one, other), far in sorted(spans.items())]


def _pivots(board: Board, codes: Sequence[str]) -> Collection[str]:
    """Each lies as far as can be from those before it."""
    if len(codes) <= _PIVOTS:
        return dict.fromkeys(codes)
    pivots = {codes[0]: None}
    while len(pivots) < _PIVOTS:
        steps = board.distances(pivots)
        pivots[max((steps.get(code, len(codes)), code) for code in codes)[1]] = None
    return pivots


def _routes(
    board: Board, lengths: Mapping[tuple[str, str], float], start: str, most: int
) -> dict[str, tuple[float, str]]:
    """Nearest first, each province's distance from the start and the province before it."""
    found: dict[str, tuple[float, str]] = {}
    queue = [(0.0, start, start)]
    while queue and len(found) < most:
        far, code, previous = heappop(queue)
        if code not in found:
            found[code] = far, previous
            for other in board.neighbours[code].difference(found):
                heappush(queue, (far + lengths[code, other], other, code))
    return found


def _upright(points: list[complex], known: Mapping[int, complex]) -> list[complex]:
    """Turned, and mirrored if need be, to agree with the places whose whereabouts are known."""
    if len(known) < 3:
        return points
    middle = sum(known.values()) / len(known)
    sides = (points, [point.conjugate() for point in points])
    turns = [sum((at - middle) * side[n].conjugate() for n, at in known.items()) or 1 for side in sides]
    side, turn = max(zip(sides, turns, strict=True), key=lambda pair: abs(pair[1]))
    return [point * turn / abs(turn) for point in side]


def _untangled(count: int, spans: list[Span]) -> list[complex]:
    """Points whose distances are like those given, round the origin, with the long way level."""
    dice = random.Random(0)
    points = [complex(dice.random(), dice.random()) for _ in range(count)]
    dice.shuffle(spans)
    heat = max((far for _, _, far in spans), default=0.0) ** 2
    cooling = min((0.02 / (heat or 1)) ** (1 / _ROUNDS), 0.8)
    while heat > 0.02:
        for one, other, wanted in spans:
            gap = points[one] - points[other]
            pull = (
                gap * (1 - wanted / (abs(gap) or 1)) * (heat / square if (square := wanted * wanted) > heat else 1) / 2
            )
            points[one] -= pull
            points[other] += pull
        heat *= cooling
    middle = sum(points) / count
    axis = sum((point - middle) ** 2 for point in points) ** 0.5 or 1
    return [(point - middle) / axis * abs(axis) for point in points]


def _spread(points: list[complex], borders: list[tuple[int, int]]) -> list[complex]:
    """Evens the points out over a square. Borders pull, and push aside the provinces that lie in their way."""
    count = len(points)
    side = math.sqrt(count * _ROOM) - 60
    across, down = (_evened([part(point) for point in points]) for part in (attrgetter("real"), attrgetter("imag")))
    points = [complex(x, y) * side for x, y in zip(across, down, strict=True)]
    for turn in range(_TURNS):
        if turn % 20 == 0:
            near = pairs(points, 230)
            passing = _passing(points, borders) if turn >= _TURNS * 0.4 else []
        late = turn / _TURNS
        for a, b in borders:
            _move(points, a, b, (points[b] - points[a]) * 0.05 * (1.1 - late))
        for a, b in near:
            gap = points[a] - points[b] or 1
            _move(points, a, b, gap * 0.2 * max(126 / abs(gap) - 1, 0))
        for a, b, n in passing:
            line = points[b] - points[a] or 1
            at = (points[n] - points[a]) / line
            if 0 < at.real < 1 and (off := abs(at.imag * line)) < 52:
                push = 1j * line / abs(line) * math.copysign(52 - off, at.imag) * 0.1
                _move(points, n, a, push)
                _move(points, n, b, push)
        points = [complex(min(max(point.real, 0), side), min(max(point.imag, 0), side)) for point in points]
    return points


def _passing(points: list[complex], borders: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """Each border, with each province that lies near its way. One that runs across the map pushes none aside."""
    nearby = Nearby(points, 115)
    return [
        (a, b, n)
        for a, b in borders
        if (span := abs(points[a] - points[b])) < LONG
        for n in sorted(nearby.around((points[a] + points[b]) / 2, span / 2 + 65))
        if a != n != b and abs(points[n] - points[a]) + abs(points[n] - points[b]) < span + 130
    ]


def _evened(values: list[float]) -> list[float]:
    """From 0 to 1, halfway between each value's own place and its rank."""
    ranked = sorted(values)
    span = ranked[-1] - ranked[0] or 1
    return [(bisect_left(ranked, value) / len(values) + (value - ranked[0]) / span) / 2 for value in values]


def _move(points: list[complex], one: int, other: int, push: complex) -> None:
    points[one] += push
    points[other] -= push


def _parted(points: list[complex]) -> list[complex]:
    """Ends only when every province has its room. Each round grows the whole a little, so it does end."""
    while True:
        crowded = False
        for one, other in pairs(points, math.hypot(*_APART)):
            gap = points[one] - points[other]
            wide, high = _APART[0] - abs(gap.real), _APART[1] - abs(gap.imag)
            if wide > 0 and high > 0:
                push = math.copysign(wide + 2, gap.real) if wide < high else 1j * math.copysign(high + 2, gap.imag)
                _move(points, one, other, push / 2)
                crowded = True
        if not crowded:
            return points
        points = [point * 1.0005 for point in points]
