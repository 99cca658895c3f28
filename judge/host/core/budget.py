"""What one mail may cost. Each limit on a mail is fair alone, but they multiply, so the whole is limited too."""

import re
from collections import Counter
from collections.abc import Sequence

from judge.contract import Phrase, say
from judge.wording import blocks
from judge.wording.blocks import Figure, Piece

MOST_WORK = 70_000
"""In typed characters: the longest press, and ample room for orders. Other work counts as what would take as long."""
PASSWORD_WORK = 5_000
_CLAUSE_WORK, _CLAUSE_END = 10, re.compile(r"[\n;,.]+")
MOST_OUTPUT = 2_500_000  # bytes to any one reader, beyond the first letter
_LETTER_WORK, _FREE_LETTERS = 100, 4  # for each reader, so that a game with many readers can still play and end
_LOOKUPS_FOR_A_MEMBER, _LOOKUPS_FOR_A_STRANGER = 1_500_000, 150_000  # bytes, after which no more are answered
_PICTURE_BYTES = 220_000


class OverBudget(Exception):
    """The whole mail is undone and refused."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason


def reading_work(text: str) -> int:
    """Many short clauses take longer to read than a few long ones."""
    return len(text) + _CLAUSE_WORK * len(_CLAUSE_END.findall(text))


def size(pieces: Sequence[Piece], *, pictures: bool = True) -> int:
    """Roughly what they come to as mail, with a text part and an HTML part."""
    drawn = sum(isinstance(piece, Figure) and (pictures or piece.asked_for) for piece in pieces)
    return 2 * len(blocks.dumps(pieces)) + drawn * _PICTURE_BYTES


def has_room(looked_up: Sequence[Piece], *, stranger: bool) -> bool:
    """A stranger's answer may go to a forged address."""
    return size(looked_up) < (_LOOKUPS_FOR_A_STRANGER if stranger else _LOOKUPS_FOR_A_MEMBER)


class Budget:
    def __init__(self) -> None:
        self._work = 0
        self._letters, self._bytes = Counter[str](), Counter[str]()

    def work(self, amount: int) -> None:
        self._work += amount
        if self._work > MOST_WORK:
            raise OverBudget(say("intake.too_much_work", limit=MOST_WORK))

    def letter(self, reader: str, pieces: Sequence[Piece], *, pictures: bool) -> None:
        self._letters[reader] += 1
        if self._letters[reader] > 1:
            self._bytes[reader] += size(pieces, pictures=pictures)
        if self._bytes[reader] > MOST_OUTPUT:
            raise OverBudget(say("intake.too_much_output"))
        if self._letters[reader] > _FREE_LETTERS:
            self.work(_LETTER_WORK)
