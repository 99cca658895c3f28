"""The scoring systems of tournaments. docs/clubs.md gives each one's definition and source."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Points = dict[str, float]


@dataclass(frozen=True, slots=True)
class Result:
    """A board without an outright winner."""

    held: Mapping[str, int]  # each seat's centres, or whatever the game counts
    sharing: Sequence[str]  # the seats in the draw
    lasted: Mapping[str, int]  # how many years or rounds each seat held something


def _by_place(ranks: Mapping[str, tuple[int, ...]], prizes: Sequence[int]) -> Points:
    """Those who tie share the prizes of their places."""
    order = sorted(ranks.values(), reverse=True)
    return {
        seat: sum(prizes[order.index(rank) :][: order.count(rank)]) / order.count(rank) for seat, rank in ranks.items()
    }


def _squares(result: Result) -> Points:
    total = sum(count**2 for count in result.held.values()) or 1
    return {seat: 100 * count**2 / total for seat, count in result.held.items()}


def _draw_size(result: Result) -> Points:
    return {seat: 100 / len(result.sharing) if seat in result.sharing else 0 for seat in result.held}


def _carnage(result: Result) -> Points:
    ranks = {seat: (count, 0 if count else result.lasted[seat]) for seat, count in result.held.items()}
    return {seat: prize + result.held[seat] for seat, prize in _by_place(ranks, range(7000, 0, -1000)).items()}


def _c_diplo(result: Result) -> Points:
    prizes = _by_place({seat: (count,) for seat, count in result.held.items()}, (38, 14, 7))
    return {seat: 1 + result.held[seat] + prize for seat, prize in prizes.items()}


def _open_tribute(result: Result) -> Points:
    counts = list(result.held.values())
    top = max(counts)
    tribute = sum(top - count for count in counts) / counts.count(top) ** 2
    return {
        seat: 34 + 3 * count + (tribute if count == top else count - top) if count else 0
        for seat, count in result.held.items()
    }


@dataclass(frozen=True, slots=True)
class System:
    draw: Callable[[Result], Points]
    solo: int  # the others get nothing
    only_for: tuple[str, int] | None = None  # the kind of game and the number of seats that its figures assume

    def fits(self, kind: str, seats: int) -> bool:
        return self.only_for in (None, (kind, seats))


SYSTEMS = {
    "squares": System(_squares, 100),
    "drawsize": System(_draw_size, 100),
    "carnage": System(_carnage, 28034, ("diplomacy", 7)),
    "cdiplo": System(_c_diplo, 100, ("diplomacy", 7)),
    "opentribute": System(_open_tribute, 340, ("diplomacy", 7)),
}
