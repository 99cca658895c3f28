"""Plain text into lines: flowed text (RFC 3676), struck-out letters, and clear-signed PGP (RFC 9580)."""

import re
from collections.abc import Iterator

from judge.mail import limits
from judge.mail.reading.lines import Hint, Line
from judge.text import harmless

_BREAK = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")


def cleaned(text: str) -> str:
    """Without control characters, and without letters struck out by a combining stroke."""
    text = harmless(text)
    return re.sub(".[\u0335\u0336]", "", text) if "\u0336" in text or "\u0335" in text else text


def split(text: str) -> list[str]:
    return _BREAK.split(text)


def lines(text: str, flowed: bool = False, delete_space: bool = False) -> list[Line]:
    limits.within(len(text), limits.TEXT_LENGTH, "too_much_text")
    rows = split(cleaned(text))
    if not rows[-1]:
        rows.pop()
    limits.within(len(rows), limits.LINES, "too_many_lines")
    return [Line(row.rstrip()) for row in (_joined(rows, delete_space) if flowed else rows)]


def _joined(rows: list[str], delete_space: bool) -> Iterator[str]:
    pieces: list[str] = []
    depth = 0
    for row in rows:
        text = row.lstrip(">")
        marks, text = len(row) - len(text), text.removeprefix(" ")
        separator = text in ("-- ", "- -- ")
        if pieces and (marks != depth or separator):
            yield "".join(pieces)
            pieces = []
        if not pieces and marks:
            pieces.append(">" * marks + " ")
        depth, flows = marks, text.endswith(" ") and not separator
        pieces.append(text[:-1] if flows and delete_space else text)
        if not flows:
            yield "".join(pieces)
            pieces = []
    if pieces:
        yield "".join(pieces)


def unarmoured(rows: list[Line]) -> Iterator[Line]:
    """Marks PGP's own lines, and takes its escapes off the signed ones. Signatures are not verified."""
    signed = heading = armour = False
    for line in rows:
        text = line.text
        if text.startswith("-----BEGIN PGP "):
            signed = heading = "SIGNED MESSAGE" in text
            armour = not signed
        elif heading:
            heading = text.startswith(("Hash:", "Charset:", "Comment:", "NotDashEscaped:"))
        if heading or armour:
            line = Line(text, hint=Hint.SIGNATURE)
            armour = armour and not text.startswith("-----END PGP ")
        elif signed and text.startswith("- "):
            line = Line(text[2:], hint=line.hint)
        yield line
