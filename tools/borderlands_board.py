"""Writes the Borderlands board and its outlines: `python tools/borderlands_board.py`.

The regions start as a honeycomb. Its corners are shaken, its edges bent and its coast roughened,
so the borders of the picture are those of the board by construction.
"""

import json
import math
import random
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

Point = tuple[float, float]
Corner = tuple[int, int]  # on the honeycomb's grid: half columns across, thirds of a row down
Edge = tuple[Corner, Corner]

PACKAGE = Path(__file__).parent.parent / "judge" / "games" / "borderlands"
SEED = 29
# In the order of the alphabet, so that a name tells where to look.
ROWS = (
    "Alder Aspen Barrow Birch",
    "Cedar Crag Dingle Dune Elm",
    "Eyrie Fen Flint Garth",
    "Glen Hazel Heath Ivy Juniper",
    "Kiln Knoll Larch Loam",
    "Maple Moor Nettle Oak Osier",
    "Pine Quarry Rowan Sedge",
    "Spruce Tarn Upton Vale Willow",
)
RIVER = """Birch-Dune Barrow-Dune Barrow-Dingle Aspen-Dingle Aspen-Crag Alder-Crag Cedar-Crag Eyrie-Crag Eyrie-Fen
    Eyrie-Hazel Glen-Hazel Kiln-Hazel Knoll-Hazel Knoll-Heath Larch-Heath Larch-Ivy Larch-Loam Oak-Loam Oak-Osier
    Oak-Sedge Rowan-Sedge Rowan-Vale Rowan-Upton Quarry-Upton Tarn-Upton"""
SIZE = (1000, 1650)
LEFT, TOP, COLUMN, ROW = 38, 206, 185, 172
SHAKE = 10
BAY = 46  # how far the ends of the short rows reach out to sea
DETAIL = 2  # stored units to a pixel


def honeycomb() -> dict[str, list[Corner]]:
    around = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
    return {
        name: [(2 * column + 2 - row % 2 + across, 3 * row + down) for across, down in around]
        for row, names in enumerate(ROWS)
        for column, name in enumerate(names.split())
    }


def edges_of(corners: list[Corner]) -> list[Edge]:
    return list(pairwise([*corners, corners[0]]))


def placed(corner: Corner, cells: int, rng: random.Random) -> Point:
    across, down = corner
    x, y = LEFT + across * COLUMN / 2, TOP + down * ROW / 3
    if cells < 3 and across in (1, 9):
        x += math.copysign(BAY * rng.uniform(0.6, 1.3), across - 5)
    if cells == 2 and down in (-1, 22):
        y += math.copysign(rng.uniform(15, 40), down)
    return x + 9 * math.sin(y / 190) + rng.uniform(-SHAKE, SHAKE), y + 13 * math.sin(x / 170) + rng.uniform(
        -SHAKE, SHAKE
    )


def bent(start: Point, end: Point, roughness: float, depth: int, rng: random.Random) -> list[Point]:
    if not depth:
        return [start, end]
    push = rng.choice((-1, 1)) * rng.uniform(0.3, 1) * roughness
    middle = (
        (start[0] + end[0]) / 2 + push * (end[1] - start[1]),
        (start[1] + end[1]) / 2 - push * (end[0] - start[0]),
    )
    return (
        bent(start, middle, roughness * 1.25, depth - 1, rng) + bent(middle, end, roughness * 1.25, depth - 1, rng)[1:]
    )


def smoothed(line: list[Point]) -> list[Point]:
    """Chaikin's corner cutting, with the ends kept."""
    cuts = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(line) for t in (0.25, 0.75)]
    return [line[0], *cuts[1:-1], line[-1]]


def centroid(outline: list[Point]) -> Point:
    slices = [(a[0] * b[1] - b[0] * a[1], a, b) for a, b in pairwise([*outline, outline[0]])]
    area = 3 * sum(cross for cross, _, _ in slices)
    return sum(c * (a[0] + b[0]) for c, a, b in slices) / area, sum(c * (a[1] + b[1]) for c, a, b in slices) / area


def river_course(river: list[list[str]], cells: dict[str, list[Corner]]) -> list[Corner]:
    """The corners from the spring to the mouth."""
    reaches = [set(cells[left]) & set(cells[right]) for left, right in river]
    joints = [(one & other).pop() for one, other in pairwise(reaches)]
    return [(reaches[0] - {joints[0]}).pop(), *joints, (reaches[-1] - {joints[-1]}).pop()]


def stored(line: list[Point]) -> list[int]:
    return [round(value * DETAIL) for point in line for value in point]


def main() -> None:
    rng = random.Random(SEED)
    cells = honeycomb()
    river = [pair.split("-") for pair in RIVER.split()]
    course = river_course(river, cells)
    touching = defaultdict(list)
    for name, corners in cells.items():
        for corner in corners:
            touching[corner].append(name)
    points = {corner: placed(corner, len(names), rng) for corner, names in touching.items()}

    lines: dict[Edge, list[Point]] = {}
    for start, end in (edge for corners in cells.values() for edge in edges_of(corners)):
        if (start, end) not in lines:
            coast = len(set(touching[start]) & set(touching[end])) == 1
            wet = start in course and end in course
            roughness, depth = (0.11, 3) if coast else (0.03, 2) if wet else (0.075, 2)
            lines[start, end] = smoothed(bent(points[start], points[end], roughness, depth, rng))
            lines[end, start] = lines[start, end][::-1]
    outlines = {name: [p for edge in edges_of(corners) for p in lines[edge][:-1]] for name, corners in cells.items()}

    neighbours = {
        name: [other for other in cells if other != name and len(set(cells[name]) & set(cells[other])) == 2]
        for name in cells
    }
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(others)}" for name, others in neighbours.items())
    reaches = ",\n".join(f"  {json.dumps(banks)}" for banks in river)
    (PACKAGE / "board.json").write_text(f'{{"neighbours": {{\n{rows}\n}}, "river": [\n{reaches}\n]}}\n')
    shapes = {
        "size": SIZE,
        "detail": DETAIL,
        "outlines": {name: stored(outline) for name, outline in outlines.items()},
        "centres": {name: stored([centroid(outline)]) for name, outline in outlines.items()},
        "reaches": [stored(lines[edge]) for edge in pairwise(course)],
    }
    (PACKAGE / "picture" / "shapes.json").write_text(json.dumps(shapes, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
