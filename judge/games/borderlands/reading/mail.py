"""One mail, from line to line: what its headings and second thoughts make of its orders."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate

from judge.games.borderlands.board import continent
from judge.games.borderlands.reading.clauses import Clause
from judge.games.borderlands.reading.headings import CONDITIONAL, Heading, heading, needs_no_colon
from judge.games.borderlands.reading.idioms import plainly
from judge.games.borderlands.reading.lines import LONGEST_LINE, Layout, Line
from judge.games.borderlands.reading.retractions import MARKER, Thread
from judge.games.borderlands.reading.sentences import VERBS, Reader
from judge.games.borderlands.reading.words import STOP
from judge.games.borderlands.reasons import phrase
from judge.text import plain

MOST_LINES = 1000
MOST_CHARACTERS = 30_000
_LABEL = re.compile(r"(?P<before>.*[.!?] )?(?P<label>(?:[^:.!?]|\.(?! )){2,}?)(?::(?![0-9/)(])| -+(?= |$))[*_ ]*")
_ELSE = re.compile(r"(?:else|otherwise)\W*", re.IGNORECASE)
_END_IF = re.compile(r"end ?if\W*", re.IGNORECASE)
_RANKS = re.compile(r"(?:^|(?<= ))(?:[0-9]{1,2}(?:[.)]|(?= [A-Za-z]))|#[0-9]{1,2}) ?|[;>]")
_SENTENCE = re.compile(r"(?:(?! and |, )[^.!?;])*")


@cache
def reader(seats: tuple[str, ...]) -> Reader:
    return Reader(continent(), seats)


class _Mail:
    def __init__(self, seats: tuple[str, ...], seat: str, round: int) -> None:
        self.reader, self.seat, self.round, self.drafting = reader(seats), seat, round, not round
        self.layout, self.thread = Layout(self.reader, seat), Thread()
        self.heading, self.listed = Heading(), list[Line]()  # and the lines under it so far
        self.after_condition = False

    def read(self, typed: list[str]) -> list[Clause]:
        lines = list(self.layout.lines(typed))
        block_ends = max((number for number, line in enumerate(lines) if _END_IF.fullmatch(line.text)), default=0)
        for number, line in enumerate(lines):
            if self.heading == Heading() and self._list_of_names(lines[number : number + 2]):
                self._head(Heading(verb="claim"))
            if line.typed:
                self._line(line)
            elif self.listed and not (self.heading.conditional and number < block_ends):
                self._head(Heading())
        return self.thread.clauses

    def _list_of_names(self, pair: list[Line]) -> bool:
        kinds = ([word.kind for word in self.layout.words(line.text[:40])] for line in pair)
        return self.drafting and list(kinds) == [["REGION"], ["REGION"]]

    def _head(self, new: Heading) -> None:
        self.heading, self.listed = new, []

    def _line(self, line: Line) -> None:
        clauses, text = self.thread.clauses, line.text
        first = len(clauses)
        if len(line.typed) > LONGEST_LINE and not line.copied:
            too_long = phrase("too_long", most=LONGEST_LINE)
            ordered = not all(each.talk for each in self.reader.read(self.seat, text[: LONGEST_LINE + 1]))
            self.thread.add(Clause(line.typed[:LONGEST_LINE], problem=too_long if ordered else None))
            return
        if _END_IF.fullmatch(text):
            self._head(Heading())
        elif self.after_condition and _ELSE.fullmatch(text):
            self._head(CONDITIONAL)
        elif needs_no_colon(text, words := self.layout.words(text)):
            self._govern(heading(text, words, self.seat, self.round), text)
        else:
            self._labelled(line)
        if all(clause.talk for clause in clauses[first:]):
            lost = not self.heading.bar and any(each and self.layout.reads(each) for each in line.swallowed)
            clauses[first:] = [Clause(line.typed, problem=phrase("runs_on") if lost else None)]
        elif len(clauses) == first + 1:
            clauses[first] = replace(clauses[first], typed=line.typed)

    def _govern(self, new: Heading, text: str) -> None:
        """Headings in a row add up: "Next round:" and then "Builds:" are still for the next round."""
        stays = self.heading.bar and not new.bar and (not self.listed or new.verb) and "this " not in text.lower()
        self._head(replace(self.heading, verb=new.verb) if stays else new)
        self.after_condition = self.after_condition or new.conditional

    def _labelled(self, line: Line) -> None:
        """A heading stands at the end of its line, or governs just the rest of it."""
        text, over = line.text, self.heading
        found = _LABEL.match(text)
        ends = text.rstrip("*_ ").endswith(":")
        if ends and not (found and found.end() == len(text)):
            found = re.fullmatch(r"(?P<before>.*[.!?:] )?(?P<label>.*):[*_ ]*", text)
        words = self.layout.words(found["label"]) if found else []
        named = any(word.kind == "REGION" for word in words)
        if not found or (not ends and (named or self.layout.reads(text) or MARKER.search(found["label"]))):
            self._text(line, text, over)
            return
        new = heading(found["label"], words, self.seat, self.round)
        if not ends and found[0].rstrip().endswith("-") and not (new.bar or new.verb):
            self._text(line, text, over)
        elif ends:
            self._text(line, text.rstrip("*_: ") if MARKER.search(text) else found["before"] or "", over)
            self._govern(new, found["label"])
        else:
            self._text(line, found["before"] or "", over)
            if re.search(r"\b(?:this (?:round|turn)|now|my orders)\b", found["label"].lower()) and not new.bar:
                self._head(over := new)
            theirs = new.bar and [word.kind for word in words] == ["SEAT"]
            if not theirs:
                self._text(line, text[found.end() :], replace(new, bar=new.bar or over.bar), labelled=True)

    def _with_verb(self, line: Line, text: str, verb: str, labelled: bool) -> str:
        """Bare names are claims, but a lone Hazel or Rowan may be a signature."""
        if not (verb or self.drafting):
            return text
        ranked = _RANKS.sub(", ", text) if self.drafting else text
        words = plainly(self.layout.words(ranked))
        kinds = [word.kind for word in words if word.kind not in ("JOINT", STOP)]
        if self.drafting and kinds[:1] in (["CLAIM"], ["TAKE"]) and set(kinds[1:]) == {"REGION"}:
            return ranked
        if not kinds or any(kind in VERBS for kind in kinds[:2]):
            return text
        if self.drafting and set(kinds) <= {"REGION", "TO"} and len(kinds) > 2:
            ranked, verb = ranked.replace("-", ","), "claim"
        elif self.drafting and set(kinds) <= {"REGION", "TOKEN"} and kinds[0] == "REGION":
            several = len(kinds) > 1 and len(words) > len(kinds)
            verb = "claim" if several or line.bulleted else verb
        signature = kinds == ["REGION"] and not (line.bulleted or labelled) and self.listed
        if not verb or (signature and (verb != "claim" or self.listed[-1].bulleted)):
            return text
        lent = f"{verb} {ranked}"
        return lent if any(each.requests for each in self.reader.read(self.seat, lent)[:1]) else text

    def _text(self, line: Line, text: str, over: Heading, *, labelled: bool = False) -> None:
        markers = list(MARKER.finditer(text))
        ends = [*(marker.start() for marker in markers), len(text)]
        self._add(line, self._read(line, text[: ends[0]], over, labelled), over)
        for marker, end in zip(markers, ends[1:], strict=True):
            rest = text[marker.end() : end]
            sequel = self._read(line, rest.lstrip(" ,.:;-!"), over, labelled)
            words = self.layout.words(_SENTENCE.findall(rest.lstrip(", "))[0])
            taken = not over.bar and self.thread.retract(marker, words, sequel[0] if sequel else None)
            if marker["named"]:
                unsaid = rest[len(_SENTENCE.findall(rest)[0]) :] if taken else marker[0] + rest
                sequel = self._read(line, unsaid, over, labelled)
            self._add(line, sequel, over)

    def _read(self, line: Line, text: str, over: Heading, labelled: bool) -> list[Clause]:
        text = text.rstrip(" ,-(")
        meant = self._with_verb(line, text, over.verb, labelled)
        clauses = self.reader.read(self.seat, meant)
        return [replace(clauses[0], typed=text)] if len(clauses) == 1 else clauses

    def _add(self, line: Line, clauses: list[Clause], over: Heading) -> None:
        for clause in clauses:
            bar = phrase("hedged") if clause.fallback and self.after_condition else over.bar
            self.thread.add(clause.refused(bar) if bar else clause)
            if not clause.talk:
                self.listed.append(line)
            if clause.conditional or not (clause.talk or bar):
                self.after_condition = clause.conditional
            if clause.conditional and clause.talk and len(clauses) == 1 and line.text[-1] not in ".!?":
                self._head(CONDITIONAL)
        if self.listed and not self.heading.bar and clauses and all(clause.talk for clause in clauses):
            self._head(Heading())


def read_mail(seats: tuple[str, ...], seat: str, text: str, *, round: int) -> list[Clause]:
    """The draft is round 0."""
    typed = text.strip("\r\n").expandtabs().splitlines()
    sizes = accumulate(min(len(line), LONGEST_LINE) for line in typed[:MOST_LINES])
    last = sum(size <= MOST_CHARACTERS for size in sizes)
    clauses = _Mail(seats, seat, round).read(typed[:last])
    if len(typed) > last:
        clauses.append(Clause(typed[last][:LONGEST_LINE], problem=phrase("too_many_lines", most=last)))
    return clauses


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
