"""A row of words that might be one order, and what can be found in it. A word is known by its place in the row."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.position import Position
from judge.games.borderlands.reading.meaning import MOST_OF_A_PIECE
from judge.games.borderlands.reading.requests import Request
from judge.reader.words import SEPARATORS, Word, any_has, values

VERBS = ("BUILD", "STABLE", "GIVE", "CARRY", "RIDE", "SAIL", "ATTACK", "SIDE", "NEUTRAL", "ALLOW", "REFUSE", "MAY_PASS")
NAMES = ("REGION", "SEAT", "CAMP", "PIECE", "WORK", "HORSE", "MOORING")
LINKS = ("FROM", "TO", "VIA", "AT", "AGAINST", "FOR")


class Fit(NamedTuple):
    """One way to read a stretch."""

    requests: Sequence[Request]
    used: Sequence[int]  # the words that it accounts for
    bonus: float = 0


class Stretch:
    def __init__(self, words: Sequence[Word], position: Position, seat: str) -> None:
        self.words, self.position, self.seat = words, position, seat
        self.regions = self.find("REGION")
        self.own = [at for at in self.regions if position.regions[self.name(at)].owner == seat]
        self.rivals = self.find("RIVAL")
        self.pieces = [at for at in self.find("PIECE") if self.words[at].value("PIECE") != Piece.CITY]

    def find(self, *tags: str) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.has(*tags)]

    def name(self, at: int, tag: str = "REGION") -> str:
        return self.words[at].value(tag)

    def link(self, at: int) -> str:
        """The preposition that a word stands under. "From Oak and Fen" puts both under one."""
        for word in reversed(self.words[max(at - 5, 0) : at]):
            if found := next((tag for tag in LINKS if word.has(tag)), ""):
                return found
            listed = word.has("REGION", "AND") and any_has(self.words[at - 1 : at], "AND")
            if word.has(*NAMES, *VERBS, *SEPARATORS) and not listed and not word.has("OPEN"):
                break
        return ""

    def goods(self, at: int) -> Goods:
        """With the number that stands just before the piece, or after it as in `gold x2`."""
        after = self.words[at + 1 : at + 3]
        before = takewhile(lambda word: not word.has(*NAMES, *SEPARATORS), self.words[max(at - 2, 0) : at][::-1])
        numbers = values(after if any_has(after[:1], "TIMES") else before, "NUMBER")
        return Goods.of(Piece(self.name(at, "PIECE")), min(max(int([*numbers, "1"][0]), 1), MOST_OF_A_PIECE))

    def holds(self, at: int, goods: Goods) -> bool:
        return self.position.regions[self.name(at)].holds.covers(goods)

    def nearest(self, to: int, among: Sequence[int]) -> int | None:
        return min(among, key=lambda at: abs(at - to - 0.9), default=None)

    def reaches(self) -> list[int]:
        numbers = [
            at for at in self.find("NUMBER", "ORDINAL") if not any_has(self.words[at + 1 : at + 3], "PIECE", "ATTACK")
        ]
        return sorted(
            {*self.find("MOORING"), *(at for at in numbers if self.link(at) or self.words[at].typed.isdigit())}
        )

    def reach(self, at: int) -> int:
        return int(self.name(at, next(tag for tag in ("MOORING", "NUMBER", "ORDINAL") if self.words[at].has(tag))))
