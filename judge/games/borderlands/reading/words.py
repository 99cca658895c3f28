"""Typed words into the terminals of the grammar."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from lark import Lark
from rapidfuzz import process
from rapidfuzz.distance import OSA

from judge import resources
from judge.text import plain

UNKNOWN = "UNKNOWN"
STOP = "STOP"
PIECES = ("TOKEN", "HORSE", "WEAPON", "CITY")
_SILENT = ("FILLER", "JOINT", "HEDGE")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|[0-9]+|[-=]*>|-+|[→⇒]|[^\s\"'*_`\[\]]")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME_TOKEN = {"wood": "timber", "lumber": "timber"}
_SHORTEST_ABBREVIATION = 3
_SHORTENED = ("att", "atk", "bld", "wpn", "vs")  # a full stop after one of these ends no sentence
# Everyday words that lie one slip away from one of ours, or begin one.
_EVERYDAY = re.compile(
    "boot|both|built|came|care|coat|cold|done|each|fine|game|gave|goal|gone|good|heat|held|hide|hold|house|lead"
    "|like|line|live|lose|love|made|mail|main|mine|more|much|poor|read|real|rest|rode|role|said|sale"
    "|same|sent|sided|sold|some|sure|talk|tell|than|that|them|time|told|took|tune|wait|want|well|went|were|what|wide"
    "|wine|wish|worse|back|fail|failing|forget|form|get|ready|say|see|sit|start|stop|sorry|try|use|way|win"
)


@dataclass(frozen=True, slots=True)
class Word:
    kind: str
    value: str
    start: int
    end: int
    typed: str  # in lower case
    number: int | None = None  # how many of a piece
    guessed: bool = False  # read from a misspelling


@cache
def parser() -> Lark:
    return resources.parser("borderlands", keep_all_tokens=True, maybe_placeholders=False)


@cache
def keywords() -> dict[str, tuple[str, str]]:
    """Each word of the grammar, with its terminal."""
    words = {}
    for terminal in parser().terminals:
        for escaped in terminal.pattern.value.removeprefix("(?:").removesuffix(")").split("|"):
            word = escaped.replace("\\", "")
            words[word] = terminal.name, _SAME_TOKEN.get(word, word)
    return words


def _singulars(word: str) -> list[str]:
    if not word.endswith("s") or len(word) < 4:
        return []
    return [word.removesuffix("'s"), word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"]


class Vocabulary:
    def __init__(self, regions: Iterable[str], seats: Iterable[str]) -> None:
        names = [("REGION", name) for name in regions] + [("SEAT", name) for name in seats]
        self._names = {tuple(_WORD.findall(plain(name).lower())): (kind, name) for kind, name in names}
        self._longest = max(map(len, self._names))
        initials = {name[0].lower(): (kind, name) for kind, name in names if kind == "SEAT" and name}
        single = {words[0]: meaning for words, meaning in self._names.items() if len(words) == 1}
        self._exact = initials | single | keywords()
        self._guessable = {word: meaning for word, meaning in self._exact.items() if meaning[0] not in _SILENT}
        self._spellings = list(self._guessable)
        self._recall = lru_cache(maxsize=4096)(self._meaning)

    def _only(self, spellings: Iterable[str]) -> tuple[str, str] | None:
        """Their meaning, if they all have the same one."""
        meanings = [self._guessable[each] for each in spellings]
        senses = {(kind, value if kind in ("REGION", "SEAT", "TOKEN") else "") for kind, value in meanings}
        return meanings[0] if len(senses) == 1 else None

    def _meaning(self, word: str) -> tuple[str, str, bool]:
        if word.isascii() and word.isdigit():
            return ("NUMBER", word, False) if len(word) <= 3 else (UNKNOWN, word, False)
        if word in _NUMBERS:
            return "NUMBER", str(_NUMBERS.index(word) + 1), False
        if word in ".;!":
            return STOP, word, False
        if word[-1] in "->→⇒":
            word = "-"
        for spelling in (word, *_singulars(word)):
            if spelling in self._exact:
                return *self._exact[spelling], False
        if len(word) < _SHORTEST_ABBREVIATION or _EVERYDAY.fullmatch(word):
            return UNKNOWN, word, False
        if longer := [each for each in self._spellings if each.startswith(word)]:
            shortest = min(longer, key=len)  # "att" is attack, though attacker starts the same way
            found = self._only([shortest] if all(each.startswith(shortest) for each in longer) else longer)
            found = found or self._only(each for each in longer if self._guessable[each][0] == "REGION")
            return (*found, False) if found else (UNKNOWN, word, False)
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=None)
        found = self._only(each for each, slips, _ in near if slips == near[0][1] and max(len(word), len(each)) > 3)
        return (*found, True) if found else (UNKNOWN, word, False)

    def _name(self, typed: list[str]) -> tuple[int, tuple[str, str]] | None:
        """The longest name that these words begin with. One that is also a keyword must be spelt exactly."""
        for length in range(len(typed), 0, -1):
            key = tuple(word.lower() for word in typed[:length])
            found = self._names.get(key)
            if found and (length > 1 or key[0] not in keywords() or typed[0] == found[1]):
                return length, found
        return None

    def words(self, text: str) -> list[Word]:
        matches = list(_WORD.finditer(text))
        words: list[Word] = []
        here = 0
        while here < len(matches):
            length, guessed = 1, False
            if name := self._name([match[0] for match in matches[here : here + self._longest]]):
                length, (kind, value) = name
            else:
                kind, value, guessed = self._recall(matches[here][0].lower())
            start, end = matches[here].start(), matches[here + length - 1].end()
            words.append(Word(kind, value, start, end, text[start:end].lower(), guessed=guessed))
            here += length
        return _folded(words, text)


def _folded(words: list[Word], text: str) -> list[Word]:
    """Joins what is one word to the grammar: "2 coal", "pick up", and the "r" of "r3", which is no seat."""
    folded: list[Word] = []
    for word in words:
        last = folded[-1] if folded else None
        numbers_reach = len(folded) > 1 and folded[-2].kind == "REACH"
        if last and last.kind == "NUMBER" and word.kind in (*PIECES, "BOAT") and not numbers_reach:
            folded[-1] = replace(word, start=last.start, number=int(last.value))
        elif last and last.kind == "NUMBER" and word.typed in ("x", "×"):
            continue
        elif len(folded) > 1 and (folded[-2].kind, folded[-1].typed, word.kind) == ("TOKEN", "x", "NUMBER"):
            folded[-2:] = [replace(folded[-2], number=int(word.value), end=word.end)]
        elif last and (last.typed, word.kind) == ("all", "NUMBER"):
            folded[-1] = word
        elif last and (last.typed, word.kind) == ("both", "TOKEN"):
            folded[-1] = replace(word, start=last.start, number=2)
        elif last and word.kind == STOP and last.typed in _SHORTENED and word.start == last.end:
            continue
        elif last and (last.value, word.value) == ("pick", "up"):
            folded[-1] = replace(last, kind="TAKE", end=word.end)
        elif last and (last.kind, word.kind) == ("AT", "EXCHANGE"):
            folded.pop()
        elif last and word.kind == "NUMBER" and text[last.start : word.start].lower() == "r":
            folded[-1:] = [replace(last, kind="REACH"), word]
        elif word.kind != "FILLER" and word.value != "#":
            folded.append(word)
    return [word for word in folded if word.typed != "both"]
