"""Which regions border which, and how the river runs between them."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path


class Board:
    def __init__(self, regions: Iterable[str], borders: Iterable[Sequence[str]], river: Iterable[Sequence[str]]):
        self.regions = tuple(sorted(regions, key=str.casefold))
        self.river = tuple((left, right) for left, right in river)
        beside: dict[str, set[str]] = {name: set() for name in self.regions}
        for one, other in (*borders, *self.river):
            beside[one].add(other)
            beside[other].add(one)
        self.neighbours = {name: tuple(sorted(names, key=str.casefold)) for name, names in beside.items()}
        self.reaches = range(1, len(self.river) + 1)
        self.shores = {name: tuple(n for n in self.reaches if name in self.banks(n)) for name in self.regions}

    def banks(self, reach: int) -> tuple[str, str]:
        return self.river[reach - 1]

    def adjacent(self, one: str, other: str) -> bool:
        return other in self.neighbours[one]


@cache
def continent() -> Board:
    """The judge's own board, written by `tools/borderlands_board.py`."""
    data = json.loads(Path(__file__).with_name("board.json").read_text(encoding="utf-8"))
    borders = [(name, other) for name, others in data["neighbours"].items() for other in others]
    return Board(data["neighbours"], borders, data["river"])
