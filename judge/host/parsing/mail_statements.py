"""A mail's lines into statements: commands, press with its text, and the rest for the game to read."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from judge.contract import Refusal, say
from judge.host.core.budget import MOST_WORK
from judge.host.parsing import near_commands
from judge.mail.reading.incoming import Kind, Line, Part
from judge.reader import command_parser
from judge.reader.command_parser import Parsed

MOST_COMMANDS = 100
MOST_SIGNONS = 12
MOST_PRESS = 20

_ENDPRESS = re.compile(r"end[ _-]?(press|broadcast)[.!:]*", re.IGNORECASE)
_ENDTRY = re.compile(r"end[ _-]?try[.!:]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Command:
    line: str  # tidy
    parsed: Parsed
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Prose:
    """Orders, talk, or a mistyped command."""

    line: str


@dataclass(frozen=True, slots=True)
class BrokenSignon:
    """What follows was meant for some other seat than the one signed on."""


@dataclass(frozen=True, slots=True)
class Rehearsal:
    text: str


class Flaw(Enum):
    UNCLOSED = "unclosed"  # sent all the same
    NO_READER = "no_reader"
    NO_START = "no_start"
    HOLDS_SIGNON = "holds_signon"
    HOLDS_PRESS = "holds_press"
    UNCLEAR_END = "unclear_end"


@dataclass(frozen=True, slots=True)
class Message:
    """Press. `readers` is None for a broadcast."""

    readers: str | None
    tone: str | None
    text: str
    flaw: Flaw | None = None


@dataclass(frozen=True, slots=True)
class DiaryEntry:
    text: str
    clear: bool  # where it ends is not in doubt


Statement = DiaryEntry | Command | Prose | BrokenSignon | Rehearsal | Message


@dataclass(frozen=True, slots=True)
class Answered:
    """What is known of the judge's mail that this one answers, and may quote without marks."""

    private: bool
    text: Callable[[], str | None]  # its letters only; empty if there is no such mail, None if it is gone

    def may_end_press(self) -> bool:
        """Another player can write ENDPRESS and orders in press, hoping to see them quoted back and run."""
        text = self.text()
        return text is None or "endpress" in text or "endbroadcast" in text


def is_blank(statement: Statement) -> bool:
    return isinstance(statement, Prose) and not statement.line.strip()


def prose(statements: Sequence[Statement]) -> str:
    return "\n".join(statement.line for statement in statements if isinstance(statement, Prose)).strip("\n")


def press_text(lines: Sequence[str]) -> str:
    return "\n".join(line.rstrip() for line in lines).strip("\n")


class _Reader:
    def __init__(self, parts: Sequence[Part], answered: Answered) -> None:
        self.parts = list(parts)
        self.answered = answered
        self.lines: list[Line] = []  # the rest of the mail, last line first
        self.statements: list[Statement] = []
        self.presses = self.length = 0
        self._restack()

    def _count(self, *texts: str) -> None:
        """Press can hold text that looked quoted, and so was not counted as the mail came in."""
        self.length += sum(map(len, texts))
        if self.length > MOST_WORK:
            raise Refusal(say("intake.too_much_work", limit=MOST_WORK))

    def _restack(self) -> None:
        self.lines = [line for part in reversed(self.parts) for line in reversed(part.lines)]

    def _resume(self) -> None:
        """After an ENDPRESS, what a pasted mail or signature inside the press seemed to start is over."""
        left = len(self.lines)
        for index in reversed(range(len(self.parts))):
            part = self.parts[index]
            if left <= len(part.lines):
                self.parts[: index + 1] = [part.resumed(len(part.lines) - left)]
                break
            left -= len(part.lines)
        self._restack()

    def read(self) -> list[Statement]:
        while self.lines:
            line = self.lines.pop()
            if line.kind is not Kind.TYPED:
                continue
            self._count(line.text)
            text = command_parser.tidy(line.text)
            parsed = command_parser.parse(text)
            name = parsed.name if parsed else None
            if name == "signoff":
                break
            if parsed and name in near_commands.OPENERS:
                self._press(parsed, line.text)
            elif near_commands.opens_diary(text):
                self._diary(line.text)
            elif name == "endpress":
                self._stray_end()
            elif name == "rehearse":
                self.statements.append(Rehearsal("\n".join(self._rehearsal())))
            elif parsed:
                self.statements.append(Command(text, parsed, line.text))
            elif near_commands.looks_like_signon(text):
                self.statements.append(BrokenSignon())
            elif text and near_commands.looks_like_opener(text):
                self._press(None, line.text)
            else:
                self.statements.append(Prose(line.text))
        return self.statements

    def _ends_all(self, line: Line) -> bool:
        if line.kind is not Kind.TYPED:
            return False
        parsed = command_parser.parse(command_parser.tidy(line.text))
        return (parsed is not None and parsed.name == "signoff") or (
            near_commands.looks_like_signon(line.text) and not line.text.lstrip().startswith("|")
        )

    def _rehearsal(self) -> Iterator[str]:
        while self.lines and not self._ends_all(self.lines[-1]):
            line = self.lines.pop()
            if line.kind is Kind.TYPED:
                if _ENDTRY.fullmatch(command_parser.tidy(line.text)):
                    return
                self._count(line.text)
                yield line.text

    def _stray_end(self) -> None:
        """The lines above an ENDPRESS were press, whatever became of its first line, so they are no orders."""
        dropped = False
        while self.statements and isinstance(last := self.statements[-1], Prose):
            dropped |= bool(last.line.strip())
            self.statements.pop()
        if dropped:
            self.statements.append(Message(None, None, "", Flaw.NO_START))

    def _closed(self) -> tuple[int, Flaw | None] | None:
        """How many lines lie before the ENDPRESS that belongs to this press."""
        flaw = None
        for count, line in enumerate(reversed(self.lines)):
            text = command_parser.tidy(line.text)
            if _ENDPRESS.fullmatch(text):
                return None if line.kind is Kind.TAIL and self.answered.may_end_press() else (count, flaw)
            if near_commands.opens_press(text):
                if line.kind is Kind.TAIL:  # the sender's own earlier mail, with an ENDPRESS of its own
                    return None
                flaw = Flaw.HOLDS_PRESS
        return None

    def _unclosed(self) -> tuple[list[str], Flaw]:
        block: list[Line] = []
        while self.lines and not self._ends_all(self.lines[-1]):
            block.append(self.lines.pop())
        # Where the mail answers one of ours, any quote may be of the sender's own orders.
        stops = {Kind.SIGNATURE, Kind.TAIL} | ({Kind.QUOTE} if self.answered.private else set())
        block = block[: next((n for n, line in enumerate(block) if line.kind in stops), len(block))]
        while block and (block[-1].kind is Kind.QUOTE or not block[-1].text.strip()):
            block.pop()
        texts = [line.text for line in block]
        if any(map(near_commands.opens_press, texts)):
            return texts, Flaw.HOLDS_PRESS
        return texts, Flaw.UNCLEAR_END if any(map(near_commands.nearly_ends_press, texts[:-1])) else Flaw.UNCLOSED

    def _block(self) -> tuple[list[str], Flaw | None]:
        """Takes the lines up to the ENDPRESS."""
        self.presses += 1
        if self.presses > MOST_PRESS:
            raise Refusal(say("intake.too_much_press", limit=MOST_PRESS))
        if closed := self._closed():
            count, flaw = closed
            lines = [self.lines.pop().text for _ in range(count)]
            if self.lines.pop().kind is not Kind.TYPED:
                self._resume()
        else:
            lines, flaw = self._unclosed()
        self._count(*lines)
        return lines, flaw

    def _diary(self, typed: str) -> None:
        first = re.sub(r"(?i)^\W*diary(\s+record\b)?:?", "", typed).strip()
        lines, flaw = self._block()
        clear = flaw is None or (flaw is Flaw.UNCLOSED and not press_text(lines))
        self.statements.append(DiaryEntry(press_text([first, *lines]), clear))

    def _press(self, opener: Parsed | None, typed: str) -> None:
        lines, flaw = self._block()
        if opener is None:
            self.statements.append(Message(None, None, "", Flaw.NO_READER))
            return
        tone, readers, late_tone, first_line = opener.args
        if first_line:
            lines.insert(0, typed.partition(":")[2].strip() or first_line)
        if any(map(near_commands.may_hold_password, lines)):
            flaw = Flaw.HOLDS_SIGNON
        self.statements.append(Message(readers, tone or late_tone, press_text(lines), flaw))


def opens_seat(statement: Statement) -> bool:
    return isinstance(statement, BrokenSignon) or (
        isinstance(statement, Command) and statement.parsed.name in near_commands.SIGNONS
    )


def read(parts: Sequence[Part], answered: Answered) -> list[Statement]:
    """Raises Refusal past a limit."""
    statements = _Reader(parts, answered).read()
    if sum(map(opens_seat, statements)) > MOST_SIGNONS:
        raise Refusal(say("intake.too_many_signons", limit=MOST_SIGNONS))
    if sum(not isinstance(statement, Prose) for statement in statements) > MOST_COMMANDS:
        raise Refusal(say("intake.too_many_commands", limit=MOST_COMMANDS))
    return statements


def passwords(statements: Sequence[Statement]) -> set[str]:
    return {word for s in statements if isinstance(s, Command) and (word := near_commands.password(s.line, s.parsed))}
