"""Puts each province of a board without artwork near its neighbours, with room round it."""

import math
import random
from collections.abc import Sequence
from itertools import combinations

from judge.games.canvas import Point
from judge.games.diplomacy.board import Board

PITCH = (112, 92)  # of the grid, whose every other row is shifted by half
_RING = 12  # up to so many provinces stand in a circle
_FILL = 0.8  # the share of the grid's cells that hold a province


def layout(board: Board, codes: Sequence[str]) -> dict[str, Point]:
    far = [board.distances([code]) for code in codes]
    apart = max(max(row.values()) for row in far) + 1
    steps = [[row.get(code, apart) for code in codes] for row in far]
    points = _untangled(steps)
    if len(codes) <= _RING:
        order = sorted(range(len(codes)), key=lambda n: math.atan2(points[n].imag, points[n].real))
        turns = {codes[n]: math.tau * place / len(codes) for place, n in enumerate(order)}
        return {code: (330 * math.sin(turn), -330 * math.cos(turn)) for code, turn in turns.items()}
    return {code: (cell.real, cell.imag) for code, cell in zip(codes, _gridded(points, steps), strict=True)}


def _untangled(steps: list[list[int]]) -> list[complex]:
    """Points whose distances are like the steps between them, round the origin, with the long way level."""
    dice, count = random.Random(0), len(steps)
    points = [complex(dice.random(), dice.random()) for _ in steps]
    pairs = [(one, other, steps[one][other]) for one, other in combinations(range(count), 2)]
    dice.shuffle(pairs)
    heat = float(max(map(max, steps)) ** 2)
    while heat > 0.1:
        for one, other, wanted in pairs:
            gap = points[one] - points[other]
            pull = gap * (1 - wanted / (abs(gap) or 1)) * min(heat / wanted**2, 1) / 2
            points[one] -= pull
            points[other] += pull
        heat *= 0.75
    middle = sum(points) / count
    axis = sum((point - middle) ** 2 for point in points) ** 0.5 or 1
    return [(point - middle) / axis * abs(axis) for point in points]


def _gridded(points: list[complex], steps: list[list[int]]) -> list[complex]:
    """Deals the points into the rows of a grid, then swaps cells for as long as that shortens the borders."""
    count = len(points)
    rows = round(math.sqrt(count / _FILL * 1.1))
    columns = math.ceil(count / _FILL / rows)
    cells = {
        (row, n): complex((n + row % 2 / 2) * PITCH[0], row * PITCH[1]) for row in range(rows) for n in range(columns)
    }
    downwards = sorted(range(count), key=lambda n: points[n].imag)
    held: dict[tuple[int, int], int] = {}
    for row in range(rows):
        across = sorted(downwards[row * count // rows : (row + 1) * count // rows], key=lambda n: points[n].real)
        held.update(((row, (columns - len(across)) // 2 + place), n) for place, n in enumerate(across))
    at = [cells[cell] for cell in sorted(held, key=held.__getitem__)]
    beside = [[other for other, step in enumerate(row) if step == 1] for row in steps]

    def strain(movers: list[int]) -> float:
        return sum(abs(at[n] - at[other]) ** 2 for n in movers for other in beside[n])

    def swap(one: tuple[int, int], other: tuple[int, int]) -> None:
        moved = {to: held.pop(cell) for cell, to in ((one, other), (other, one)) if cell in held}
        held.update(moved)
        for cell, n in moved.items():
            at[n] = cells[cell]

    near = [(one, other) for one, other in combinations(cells, 2) if abs(cells[one] - cells[other]) < 2.1 * PITCH[0]]
    dice = random.Random(0)
    for heat in range(30, -4, -1):
        for one, other in near:
            movers = [held[cell] for cell in (one, other) if cell in held]
            before = strain(movers) + max(heat, 0) * 600 * dice.expovariate(1)
            swap(one, other)
            if strain(movers) >= before:
                swap(one, other)
    return at
