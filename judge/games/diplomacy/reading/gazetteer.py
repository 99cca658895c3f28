"""The provinces and powers that a typed name could mean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from judge.games.diplomacy.board import Board

LONGEST_NAME = 4  # words


class Match(NamedTuple):
    places: tuple[str, ...]
    fallback: tuple[str, ...] = ()  # tried only if no order with `places` is legal
    guessed: bool = False


def folded(text: str) -> str:
    """In lower case, and without accents."""
    if not text.isascii():
        text = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return text.lower()


def _key(name: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W_]+", folded(name).replace("'", "")) if word != "the")


class Gazetteer:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.titles = {_key(province.name): code for code, province in board.provinces.items()}
        self.names = {_key(alias): code for code, province in board.provinces.items() for alias in province.aliases}
        self.names |= self.titles
        self.names = {name.replace(" ", ""): code for name, code in self.names.items()} | self.names
        self.names |= {code.lower(): code for code in board.provinces}
        self.nations = {
            _key(name): power.name
            for power in board.powers.values()
            for name in (power.name, power.adjective, f"{power.adjective}s", *power.aliases)
        }
        self.openers = {name.split()[0] for name in (*self.names, *self.nations) if " " in name}
        self.closers = {name.split()[-1] for name in self.names if " " in name}
        self._by_start: dict[str, list[str]] = {}
        for title, code in self.titles.items():
            for end in range(1, len(title) + 1):
                self._by_start.setdefault(title[:end], []).append(code)
        self._by_initials: dict[str, list[tuple[list[str], str]]] = {}
        for name, code in self.names.items():
            if len(words := name.split()) > 1:
                self._by_initials.setdefault("".join(word[0] for word in words), []).append((words, code))

    def exact(self, name: str) -> Match | None:
        code = self.names.get(name)
        if code is None:
            return None
        others = tuple(other for other in self._starting(name) if other != code) if 2 < len(name) < 6 else ()
        # People write `Tyr` for any place that starts so, though it is also one place's code.
        return Match((code, *others)) if len(name) == 3 else Match((code,), others)

    def _starting(self, start: str) -> tuple[str, ...]:
        return tuple(self._by_start.get(start, ()))

    def shortened(self, words: Sequence[str]) -> Match | None:
        """`Burg`, `Nor`, or `Nor Atl`: each word is the start of the name's word."""
        if len(words) == 1:
            found = self._starting(words[0]) if len(words[0]) > 2 else ()
        else:
            named = self._by_initials.get("".join(word[0] for word in words), ())
            found = tuple({code: None for name, code in named if all(map(str.startswith, name, words))})
        return Match(found) if found else None

    def mistyped(self, name: str, *, whole_words: bool = False) -> Match | None:
        """The names within a slip or two of the fingers. Three letters may only have changed places."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        if not 3 <= len(name) <= 30:
            return None
        slips = 1 if len(name) < 7 else 2 if len(name) < 11 else 3
        near = [
            (distance, known)
            for known, distance, _ in extract(name, self.names.keys(), scorer=OSA.distance, score_cutoff=slips, limit=9)
            if (known[0] == name[0] or (len(name) > 5 and distance < max(slips, 2)))
            and (len(known) > 4 or known in self.titles or len(known) == len(name) == 3)
            and (not whole_words or known.count(" ") == name.count(" "))
        ]
        if not near or (len(name) == 3 and not any(sorted(known) == sorted(name) for _, known in near)):
            return None
        least = min(near)[0]
        return Match(tuple({self.names[known]: None for distance, known in near if distance == least}), guessed=True)

    def nation(self, word: str) -> str | None:
        """A power by its letter, or by the start of its name or adjective."""
        found = {power for name, power in self.nations.items() if len(word) > 1 and name.startswith(word)}
        found.update(power.name for power in self.board.powers.values() if power.letter.lower() == word)
        return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=32)
def gazetteer(board: Board) -> Gazetteer:
    return Gazetteer(board)
