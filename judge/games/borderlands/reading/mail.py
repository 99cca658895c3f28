"""The lines of one mail: wrapped orders, lines copied from the judge, lists, and other people's plans."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate

from judge.games.borderlands import notation
from judge.games.borderlands.board import continent
from judge.games.borderlands.reading.sentences import THINGS, VERBS, Clause, Reader
from judge.games.borderlands.reading.words import STOP, Word
from judge.games.borderlands.reasons import phrase
from judge.text import plain

LONGEST_LINE = 600
MOST_LINES = 1000
MOST_CHARACTERS = 30_000
MOST_WRAPS = 5
_BULLET = re.compile(r"(?:[-*•·+]|\(?[0-9]{1,2}[.):])\s+")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//)")
_LINKS = ("FROM", "AT", "TO", "VIA", "FOR", "WITH", "AGAINST", "TAKE", "DROP", "BRING", "JOINT")


@cache
def reader(seats: tuple[str, ...]) -> Reader:
    return Reader(continent(), seats)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Lines:
    def __init__(self, seats: tuple[str, ...], seat: str, text: str, drafting: bool) -> None:
        self.reader, self.seat, self.drafting = reader(seats), seat, drafting
        self.typed = text.expandtabs().splitlines()

    def bare(self, number: int) -> str:
        """The line without bullet or comment, and without the plain words beside a line copied from the judge."""
        line = plain(self.typed[number][: LONGEST_LINE + 1]).strip()
        if line.startswith(">"):
            return ""
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        head, _, tail = line.partition("  ")
        if tail and notation.read(head) and not self.adds_to_order(head, tail):
            return head
        return _COMMENT.split(line, maxsplit=1)[0]

    def adds_to_order(self, head: str, tail: str) -> bool:
        """Two spaces may be a slip of the thumb, in the middle of an order."""
        first = self.words(tail)[:1]
        if first and (first[0].kind in (*_LINKS, "HEDGE") and tail.lstrip()[0].islower()):
            return True
        return self.reads(f"{head} {tail}")

    def words(self, text: str) -> list[Word]:
        return self.reader.vocabulary.words(text)

    def reads(self, text: str) -> bool:
        return all(clause.requests for clause in self.reader.read(self.seat, text))

    def unwrapped(self, number: int) -> tuple[str, int]:
        """The line with those that carry on its order, and how many lines that makes."""
        text = self.bare(number)
        best = (text, 1)
        if notation.read(text) and not plain(self.typed[number]).rstrip().endswith(text):
            return best  # words beside it have ended the order
        for count in range(2, min(MOST_WRAPS + 1, len(self.typed) - number) + 1):
            more = self.bare(number + count - 1)
            before, after = self.words(text), self.words(more)
            if not before or not after or len(text) + len(more) >= LONGEST_LINE:
                break
            if any(word.kind in VERBS for word in after[:1]) or not any(word.kind in VERBS for word in before[:3]):
                break
            goes_on = after[0].kind in _LINKS and more[0].islower()
            dangling = before[-1].kind in _LINKS or (text[-1].isdigit() and after[0].kind == "TOKEN")
            if not (goes_on or dangling) and (before[-1].kind == STOP or self.reads(text)):
                break
            text = f"{text} {more}"
            # A faulty second half spoils the first, but "with best wishes" is no second half.
            if self.reads(text) or (goes_on and any(word.kind in THINGS for word in after)):
                best = (text, count)
        return best

    def listed_regions(self, number: int, words: list[Word], in_list: bool) -> bool:
        """Bare names are claims, but a lone Hazel or Rowan may be a signature."""
        if not self.drafting or {word.kind for word in words} - {"JOINT", STOP} != {"REGION"}:
            return False
        several = sum(word.kind == "REGION" for word in words) > 1 and any(word.kind == "JOINT" for word in words)
        return in_list or several or bool(_BULLET.match(self.typed[number].lstrip()))

    def clauses(self) -> Iterator[Clause]:
        sizes = accumulate(min(len(line), LONGEST_LINE) for line in self.typed[:MOST_LINES])
        number, last = 0, sum(size <= MOST_CHARACTERS for size in sizes)
        theirs = in_list = False
        margin = None  # of the last canonical line; the judge's words about it wrap further in
        while number < last:
            line = self.typed[number]
            text, count = self.bare(number), 1
            words = self.words(text)
            if not line.strip():
                theirs, in_list, margin = False, False, None
            elif margin is not None and _indent(line) >= margin + 4 and not self.reads(text):
                yield Clause(line.strip())
            elif words and words[-1].value == ":" and all(word.kind != "REGION" for word in words):
                theirs = any(word.kind == "SEAT" and word.value != self.seat for word in words)
                in_list = any(word.kind == "CLAIM" for word in words)
                yield Clause(line.strip())
            else:
                if self.listed_regions(number, words, in_list):
                    text = f"claim {text}"
                elif not theirs:
                    text, count = self.unwrapped(number)
                    in_list = False
                margin = _indent(line) if notation.read(text) else None
                typed = " ".join(each.strip() for each in self.typed[number : number + count])
                yield from self.judged(typed, text, theirs)
            number += count
        if len(self.typed) > last:
            yield Clause(self.typed[last][:LONGEST_LINE], problem=phrase("too_many_lines", most=last))

    def judged(self, typed: str, text: str, theirs: bool) -> list[Clause]:
        clauses = self.reader.read(self.seat, text)
        typed, too_long = typed[:LONGEST_LINE], len(typed) > LONGEST_LINE and not notation.read(text)
        if all(clause.talk for clause in clauses):
            return [Clause(typed)]
        if theirs or too_long:
            return [Clause(typed, problem=phrase("their_plan") if theirs else phrase("too_long", most=LONGEST_LINE))]
        return [replace(clauses[0], typed=typed)] if len(clauses) == 1 else clauses


def read_mail(seats: tuple[str, ...], seat: str, text: str, *, drafting: bool) -> list[Clause]:
    return list(_Lines(seats, seat, text.strip("\r\n"), drafting).clauses())


def by_speaker(seats: tuple[str, ...], seat: str | None, text: str) -> list[tuple[str | None, str]]:
    """Made-up orders, cut where a line begins with a seat's name. That name holds until the next."""
    parts: list[tuple[str | None, list[str]]] = [(seat, [])]
    for line in text[:MOST_CHARACTERS].splitlines()[:MOST_LINES]:
        head = plain(line[:LONGEST_LINE])
        first = reader(seats).vocabulary.words(head)[:1]
        if first and first[0].kind == "SEAT":
            parts.append((first[0].value, [head[first[0].end :].lstrip(": ")]))
        else:
            parts[-1][1].append(line)
    return [(speaker, "\n".join(lines)) for speaker, lines in parts]
