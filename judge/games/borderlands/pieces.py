"""The pieces, and heaps of them."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from itertools import compress
from operator import add, ge, sub
from typing import NamedTuple


class Piece(StrEnum):
    TIMBER = "timber"
    GOLD = "gold"
    COAL = "coal"
    IRON = "iron"
    HORSE = "horse"
    WEAPON = "weapon"
    CITY = "city"


_PIECES = tuple(Piece)
TOKENS = (Piece.TIMBER, Piece.GOLD, Piece.COAL, Piece.IRON)
SINGLE = (Piece.HORSE, Piece.WEAPON, Piece.CITY)  # at most one of each in a region or boat
TRADED = (*TOKENS, Piece.HORSE)
MOVABLE = (*TRADED, Piece.WEAPON)


class Goods(NamedTuple):
    """How many of each piece."""

    timber: int = 0
    gold: int = 0
    coal: int = 0
    iron: int = 0
    horse: int = 0
    weapon: int = 0
    city: int = 0

    @staticmethod
    def of(piece: Piece, number: int = 1) -> "Goods":
        return Goods(**{piece.value: number})

    @staticmethod
    def heap(words: Iterable[str]) -> "Goods":
        pieces = [Piece(word) for word in words]
        return Goods(*map(pieces.count, Piece))

    @staticmethod
    def total(heaps: "Iterable[Goods]") -> "Goods":
        return Goods(*map(sum, zip(*heaps, strict=True)))

    def number(self, piece: Piece) -> int:
        number: int = getattr(self, piece)
        return number

    def plus(self, other: "Goods") -> "Goods":
        return Goods(*map(add, self, other))

    def minus(self, other: "Goods") -> "Goods":
        """What is left, and never less than nothing."""
        return Goods(*(max(left, 0) for left in map(sub, self, other)))

    def covers(self, other: "Goods") -> bool:
        return all(map(ge, self, other))

    def only(self, pieces: Collection[Piece]) -> "Goods":
        return Goods(*[number * (piece in pieces) for piece, number in zip(_PIECES, self, strict=True)])

    def kinds(self) -> list[Piece]:
        return list(compress(_PIECES, self))

    def words(self) -> list[str]:
        """One word for each piece."""
        return [piece.value for piece in self.kinds() for _ in range(self.number(piece))]

    def doubled(self) -> Piece | None:
        """The piece that breaks a limit, if any does."""
        return next((piece for piece in SINGLE if self.number(piece) > 1), None)

    @property
    def size(self) -> int:
        return sum(self)

    @property
    def strength(self) -> int:
        return self.horse + 3 * self.weapon + 3 * self.city

    def __str__(self) -> str:
        return " and ".join(
            piece if piece not in TRADED and self.number(piece) == 1 else f"{self.number(piece)} {piece}"
            for piece in self.kinds()
        )


NOTHING = Goods()
HORSE = Goods(horse=1)
WEAPON = Goods(weapon=1)
