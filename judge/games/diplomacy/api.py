"""The functions of the public interface that have no other home. `docs/api.md` describes it."""

from collections.abc import Sequence

from judge import resources
from judge.contract import Artist, Json, Labels
from judge.games.diplomacy import boardfile, storage
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.position import Position, opening


def _board(variant: str | Board) -> Board:
    if isinstance(variant, Board):
        return variant
    if variant not in boardfile.SHIPPED:
        raise ValueError(f"{variant!r} is no variant; the variants are {', '.join(boardfile.SHIPPED)}")
    return boardfile.shipped(variant)


def start(variant: str | Board = "standard", *, seed: str = "") -> Position:
    """The opening position. The seed steers only the computer players."""
    return opening(_board(variant), seed=seed)


def load(data: Json, variant: str | Board = "standard") -> Position:
    """A position from `dump`, or from just `phase`, `units` and perhaps `centers`. Raises ValueError."""
    return storage.load(_board(variant), data)


def artist(labels: Labels | None = None) -> Artist[Position]:
    from judge.games.diplomacy import picture

    made: Artist[Position] = picture.Artist(labels or resources.phrases("map"))
    return made


def draw(position: Position, power: str | None = None, orders: Sequence[str] = ()) -> bytes:
    """A PNG of the position, with one power's orders if they are given."""
    return artist().draw(position) if power is None else artist().draw_orders(position, power, orders)
