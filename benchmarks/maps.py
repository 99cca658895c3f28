"""Processor time and size of Diplomacy maps: `python -m benchmarks.maps [BOARD_FILE ...]`.

Warm is each step of a computer-played game, drawn once, in a process that has drawn a map before.
Cold is the busiest of those steps in a fresh process, from the import of Pillow to the PNG.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from judge.games.diplomacy import adjudicate, api, boardfile, storage

_YEARS = 8
_RUNS = 5


def played(board):
    """Each step as the position before it, its events and the position after it."""
    from judge.games.diplomacy.bot import suggest

    position = api.start(board, seed="maps")
    while not position.over and position.phase.year < board.year + _YEARS:
        turn = adjudicate(position, {power: suggest(position, power) for power in position.to_order()})
        yield position, storage.dump_turn(turn), turn.position
        position = turn.position


def timed(step):
    """Milliseconds and bytes."""
    start = time.process_time()
    size = len(api.artist().draw_result(*step))
    return 1000 * (time.process_time() - start), size


def cold(step, cache):
    """A run leaves its diagram in the cache, and its bytecode, as an installation does."""
    command = [sys.executable, "-m", "benchmarks.maps", "--one"]
    environment = os.environ | {"XDG_CACHE_HOME": cache, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output(command, input=pickle.dumps(step), env=environment))


def row(board):
    steps = list(played(board))
    busiest = max(steps, key=lambda step: sum(result["fate"] != "held" for result in step[1]["results"]))
    with tempfile.TemporaryDirectory() as cache:
        cold(next(played(boardfile.shipped("fleet_rome"))), cache)
        first, *later = (cold(busiest, cache) for _ in range(1 + _RUNS))
    timed(steps[0])
    times, sizes = zip(*map(timed, steps[1:]), strict=True)
    figures = (median(times), max(times), median(later), first, median(sizes) / 1000, max(sizes) / 1000)
    return f"| {board.title} | {len(times)} | {' | '.join(f'{figure:.0f}' for figure in figures)} |"


def lattice(side):
    """A square board of six-sided provinces."""
    codes = {(x, y): f"P{x}X{y}" for x in range(side) for y in range(side)}
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
    corners = {"North": codes[0, 0], "South": codes[side - 1, side - 1]}
    tables = {
        "powers": {name: {"homes": code, "units": [f"A {code}"]} for name, code in corners.items()},
        "provinces": {code: {"name": code, "kind": "land", "center": x == y} for (x, y), code in codes.items()},
        "army": {
            code: [codes[x + a, y + b] for a, b in steps if (x + a, y + b) in codes] for (x, y), code in codes.items()
        },
    }
    return boardfile.build("lattice", tables)


def first_maps():
    print("\n| Provinces | First map, s | ms a province |\n| ---: | ---: | ---: |")
    for side in (9, 18, 27, 31):
        with tempfile.TemporaryDirectory() as cache:
            cold(next(played(boardfile.shipped("standard"))), cache)
            took = cold(next(played(lattice(side))), cache)
        print(f"| {side**2} | {took / 1000:.1f} | {took / side**2:.1f} |", flush=True)


def main(files):
    from judge.games.diplomacy.boardcheck import examine

    boards = [boardfile.shipped(name) for name in ("standard", "pure")]
    boards += [boardfile.build(path.stem, examine(path)[0]) for path in map(Path, files)]
    print("| Board | Maps | Warm, median ms | Warm, most | Cold | Cold, first of this board | Median KB | Most KB |")
    print("| --- |" + " ---: |" * 7)
    for board in boards:
        print(row(board), flush=True)
    first_maps()


if __name__ == "__main__":
    if sys.argv[1:] == ["--one"]:
        print(timed(pickle.load(sys.stdin.buffer))[0])
    else:
        main(sys.argv[1:])
