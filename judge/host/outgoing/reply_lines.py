"""The line-by-line part of an answer: what was done, what was not and why, and what was only talk."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from judge.contract import Entry, Heading, Listing, Notice, Paragraph, Phrase, Reading, Tone, Verdict, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue
from judge.text import plain, visible
from judge.wording.blocks import Piece

MOST_SHOWN = 60
MOST_TALK_SHOWN = 6
_LONGEST_ECHO = 140
_SPEAKS_OF_A_PASSWORD = re.compile(r"\b(pas+\s?w\w{0,4}|pwd?)\b", re.IGNORECASE)


def _squeezed(text: str) -> str:
    return "".join(text.split()).lower()


@dataclass
class ReplyLines:
    passwords: Collection[str] = ()
    warnings: list[Piece] = field(default_factory=list)
    refused: list[Entry] = field(default_factory=list)
    done: list[Entry] = field(default_factory=list)
    talk: list[Entry] = field(default_factory=list)

    def holds_password(self, text: str) -> bool:
        """A short password counts only as a whole word."""
        text = plain(text) if self.passwords else ""
        return any(
            word in text and (len(word) >= 6 or re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))
            for word in self.passwords
        )

    def unsafe(self, text: str) -> bool:
        return self.holds_password(text) or bool(_SPEAKS_OF_A_PASSWORD.search(text))

    def echo(self, typed: str) -> str:
        if self.unsafe(typed):
            return "(...)"
        line = " ".join(visible(typed).split())
        return line if len(line) <= _LONGEST_ECHO else line[: _LONGEST_ECHO - 3] + "..."

    def warn(self, note: Phrase, tone: Tone = Tone.WARNING) -> None:
        if (paragraph := Paragraph(note, tone)) not in self.warnings:
            self.warnings.append(paragraph)

    def with_verdicts(self, verdicts: Iterable[Verdict]) -> "ReplyLines":
        for verdict in verdicts:
            typed, hidden = self.echo(verdict.typed), self.unsafe(verdict.typed)
            notes = (say("answer.line_hidden"),) if hidden else verdict.notes
            if verdict.reading is Reading.REFUSED:
                self.refused.append(Entry(typed, notes, Tone.BAD))
            elif verdict.reading is Reading.TALK:
                self.talk += [Entry(typed, notes)] if typed else []
            elif not verdict.orders:
                self.done.append(Entry(typed, notes, Tone.GOOD))
            for order in verdict.orders if verdict.reading is Reading.FILED else ():
                same = hidden or order != verdict.orders[0] or _squeezed(order) == _squeezed(typed)
                words = [] if same else [say("answer.read_from", typed=typed)]
                first = order == verdict.orders[0] and not hidden
                self.done.append(Entry(order, [*words, *(notes if first else ())], Tone.GOOD))
            self.refused += [Entry(offer, [say("answer.offer")]) for offer in verdict.offers]
        return self

    def pieces(self) -> list[Piece]:
        pieces = list(self.warnings)
        for heading, entries, most in (
            ("answer.refused", self.refused, MOST_SHOWN),
            ("answer.done", self.done, MOST_SHOWN),
            ("answer.talk", self.talk, MOST_TALK_SHOWN),
        ):
            if entries:
                pieces += [Heading(say(heading), minor=True), Listing(entries[:most])]
            if len(entries) > most:
                pieces.append(Paragraph(say("answer.more_lines", count=len(entries) - most)))
        return pieces


@dataclass
class Reply(ReplyLines):
    """The lines, and what else the reply is to show."""

    powers: list[str] = field(default_factory=list)  # whose orders on file
    extras: list[Piece] = field(default_factory=list)  # what was asked for, such as a map
    briefed: bool = False  # it repeats the open step's news
    receipt: bool = False  # it is only a receipt for press
    shows_terms: bool = False
    awaits_password: bool = False  # the mail answers RESET PASSWORD, and has not yet set one


def pass_on(match: LockedGame, notices: Iterable[Notice]) -> None:
    """Mails other seats what an order means for them, such as a trade offer."""
    for notice in notices:
        if member := match.holder(notice.seat):
            enqueue.tell(match, [member], say("orders.subject_notice", game=match.name), notice.blocks)
