"""A mail's lines, unwrapped, and without bullets, comments or the judge's own words beside a copied order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.games.borderlands import notation
from judge.games.borderlands.reading.clauses import all_read
from judge.games.borderlands.reading.sentences import THINGS, VERBS, Reader
from judge.games.borderlands.reading.words import STOP, Word
from judge.text import plain

LONGEST_LINE = 600
MOST_WRAPS = 5
_WRAPPED_AT = 55  # no mail client breaks a paragraph's lines much shorter
_BULLET = re.compile(r"(?:[-*•·+]|\(?(?:[0-9]{1,2}[.):]|[a-h]\)))\s+|[0-9]{1,2}[.)](?=[A-Za-z])|[-•](?=[A-Za-z])")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//)")
_LINKS = ("FROM", "AT", "TO", "VIA", "FOR", "WITH", "AGAINST", "TAKE", "DROP", "BRING", "JOINT")
_DANGLING = re.compile(
    r"(?:\b(?:to|not|never|will|would|should|shall|might|could|may|can|cannot|must|i|we|you|he|she|they|if|unless|that"
    r"|whether|maybe|perhaps|probably|said|says|of|than|the|my|an?)|n't|'ll|'d)$",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?:(?:but |only )*(?:if|unless|when|provided|assuming|as long as)|next round|later)\b")
_SENTENCE_END = re.compile(r"[.!?;]\s")


@dataclass(frozen=True, slots=True)
class Line:
    typed: str
    text: str
    bulleted: bool = False
    copied: bool = False  # the judge's words beside it have ended the order
    swallowed: tuple[str, ...] = ()  # the lines that were joined to it as prose


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class Layout:
    def __init__(self, reader: Reader, seat: str) -> None:
        self.reader, self.seat = reader, seat

    def words(self, text: str) -> list[Word]:
        return self.reader.vocabulary.words(text)

    def reads(self, text: str) -> bool:
        return all_read(self.reader.read(self.seat, text))

    def _adds_to_order(self, head: str, tail: str) -> bool:
        """Two spaces may be a slip of the thumb, in the middle of an order."""
        first = self.words(tail)[:1]
        if first and (first[0].kind in (*_LINKS, "HEDGE") and tail.lstrip()[0].islower()):
            return True
        return self.reads(f"{head} {tail}")

    def _bare(self, typed: str) -> Line:
        typed = typed.strip()
        text = plain(typed[: LONGEST_LINE + 1]).strip()
        if text.startswith(">"):
            return Line(typed, "")
        bullet = _BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        head, _, tail = text.partition("  ")
        if tail and notation.read(head) and not self._adds_to_order(head, tail):
            return Line(typed, head, bool(bullet), copied=True)
        return Line(typed, _COMMENT.split(text, maxsplit=1)[0].strip(), bool(bullet))

    def _bared(self, typed: list[str]) -> Iterator[Line]:
        margin = None  # of the last canonical line; the judge's words about it wrap further in
        for each in typed:
            line = self._bare(each)
            goes_on = _CONDITION.match(line.text) or line.text.startswith(("bringing", "taking", "dropping"))
            if margin is not None and _indent(each) >= margin + 4 and not (goes_on or self.reads(line.text)):
                yield replace(line, text="")
            else:
                margin = _indent(each) if notation.read(line.text) else None
                yield line

    def _prose_runs_on(self, last: Line, line: Line) -> bool:
        if not last.text or not line.text or last.copied or line.bulleted or last.text[-1] in ".!?:;":
            return False
        ending = _SENTENCE_END.split(last.text)[-1]
        if _CONDITION.match(line.text):
            own_order = any(word.kind in VERBS for word in self.words(line.text.partition(",")[2]))
            return not own_order and " you" not in line.text and line.text[-1] != ":"
        if _DANGLING.search(ending[-20:]) and " " in last.text and not last.text.lower().endswith("thank you"):
            return not self.reads(ending) or line.text[0].islower()
        if re.search(r"(?:\b(?:from|into|in|at|reach)|[a-z] [0-9])$", ending) and not self.reads(ending):
            return any(word.kind in (*THINGS, "NUMBER") for word in self.words(line.text[:20])[:1])
        wrapped = len(last.typed) >= _WRAPPED_AT and line.text[0].isalnum() and not ending.lower().endswith("orders")
        return wrapped and not self.reads(ending)

    def _paragraphs(self, typed: list[str]) -> Iterator[Line]:
        """Joins the lines that a mail client broke in the middle of a sentence."""
        held: list[Line] = []
        for line in (*self._bared(typed), Line("", "")):
            if held and not self._prose_runs_on(held[-1], line):
                texts = tuple(each.text for each in held)
                whole = " ".join(each.typed for each in held)
                yield replace(held[0], typed=whole, text=" ".join(texts), swallowed=texts[1:])
                held = []
            held.append(line)

    def _order_at(self, lines: list[Line], number: int) -> tuple[str, int]:
        """The line with those that carry on its last order, and how many lines that makes."""
        text = lines[number].text
        best = (text, 1)
        for count, line in enumerate(lines[number + 1 : number + MOST_WRAPS], 2):
            if lines[number].copied or len(text) + len(line.text) >= LONGEST_LINE or text.endswith(":"):
                break
            ending, start = _SENTENCE_END.split(text)[-1], _SENTENCE_END.split(line.text)[0]
            before, after = self.words(ending), self.words(start)
            if not before or not after or after[0].kind in VERBS or not any(word.kind in VERBS for word in before[:5]):
                break
            adds = after[0].kind in _LINKS and any(word.kind in THINGS for word in after) and not self.reads(start)
            goes_on = adds or (after[0].kind in _LINKS and start[0].islower() and before[-1].kind != STOP)
            dangling = before[-1].kind in (*_LINKS, "REACH") or (text[-1].isdigit() and after[0].kind == "TOKEN")
            wrapped = len(text) >= _WRAPPED_AT and any(word.kind in THINGS for word in after[:1]) and start[0].islower()
            if not (goes_on or dangling or wrapped) and (before[-1].kind == STOP or self.reads(ending)):
                break
            if line.bulleted and not adds:
                break
            text = f"{text} {line.text}"
            # A faulty second half spoils the first, but "with best wishes" is no second half.
            if self.reads(f"{ending} {start}") or (adds and start[0].islower()):
                best = (text, count)
        return best

    def lines(self, typed: list[str]) -> Iterator[Line]:
        lines, number = list(self._paragraphs(typed)), 0
        while number < len(lines):
            text, count = self._order_at(lines, number)
            whole = " ".join(each.typed for each in lines[number : number + count])
            yield replace(lines[number], typed=whole, text=text)
            number += count
