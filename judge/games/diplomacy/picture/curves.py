"""Lines as rows of points: bending, trimming and widening them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from judge.games.canvas import Point


def arc(start: Point, middle: Point, end: Point, steps: int = 12) -> list[Point]:
    """The parabola through three points."""
    weights = (((1 - t) * (1 - 2 * t), 4 * t * (1 - t), t * (2 * t - 1)) for t in (n / steps for n in range(steps + 1)))
    return [
        (a * start[0] + b * middle[0] + c * end[0], a * start[1] + b * middle[1] + c * end[1]) for a, b, c in weights
    ]


def aside(start: Point, end: Point, distance: float) -> Point:
    """The point at a distance to one side of a line's middle."""
    share = distance / (math.dist(start, end) or 1)
    return (start[0] + end[0]) / 2 + (start[1] - end[1]) * share, (start[1] + end[1]) / 2 + (end[0] - start[0]) * share


def rounded(line: Sequence[Point]) -> list[Point]:
    """With its corners cut, three times over."""
    points = list(line)
    for _ in range(3):
        cuts = (between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *cuts, points[-1]]
    return points


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def stretch(line: Sequence[Point], start: float, end: float) -> list[Point]:
    """The part between two distances from the line's first point."""
    points: list[Point] = []
    gone = 0.0
    for a, b in pairwise(line):
        step = math.dist(a, b)
        if step and gone + step > start and gone < end:
            if not points:
                points.append(between(a, b, max(start - gone, 0) / step))
            points.append(between(a, b, min((end - gone) / step, 1)))
        gone += step
    return points or [line[0], line[0]]


def banks(line: Sequence[Point], first: float, last: float) -> tuple[list[Point], list[Point]]:
    """The two sides of a ribbon along the line, whose width goes from `first` to `last`."""
    left, right = [], []
    for place, (x, y) in enumerate(line):
        before, after = line[max(place - 1, 0)], line[min(place + 1, len(line) - 1)]
        share = (first + (last - first) * place / (len(line) - 1)) / 2 / (math.dist(before, after) or 1)
        across, down = (before[1] - after[1]) * share, (after[0] - before[0]) * share
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    return left, right


def clear(start: Point, end: Point, obstacle: Point) -> Point:
    """A middle for an arc that gives an obstacle a berth, bowing no more than it must."""
    middles = [aside(start, end, distance) for distance in (0, 10, -10, 20, -20, 32, -32, 44, -44)]
    return max(
        middles, key=lambda mid: min(34, *(math.dist(point, obstacle) for point in arc(start, mid, end, 8)[1:-1]))
    )
