"""The MIME structure of a mail (RFC 2045, 2046, 2231).

Parts are spans of the mail's bytes, so a photo costs one search for the next boundary. The standard library's
parser handles every line of it at every level of nesting, and has no bound on either.
"""

import binascii
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from judge.mail import limits
from judge.mail.reading.charsets import decoded, from_base64, header_words

_FIELD = re.compile(rb"([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)\n?")
_PARAMETER = re.compile(r';\s*+([^\s=;*]++)(\*\d*+\*?)?\s*+=\s*+(?:"((?:\\.|[^"\\])*+)"?|([^;]*+))')
_KEYWORD = re.compile(r"[^\s;(]*")


@dataclass(frozen=True, slots=True)
class Entity:
    """A mail or one of its parts."""

    headers: dict[str, list[str]]  # by lower-case name, the topmost first
    raw: bytes
    start: int  # of the body
    end: int
    head_length: int
    default_type: str = "text/plain"
    order: Sequence[str] = ()  # the headers' names, from the top

    def get(self, name: str) -> str:
        return self.headers[name][0] if name in self.headers else ""

    def keyword(self, name: str) -> str:
        """A header's first word in lower case, without parameters or comments."""
        word = _KEYWORD.match(self.get(name))
        return word[0].lower().strip('"') if word else ""

    @property
    def type(self) -> str:
        named = self.keyword("content-type")
        return named if "/" in named else self.default_type

    def parameter(self, name: str, header: str = "content-type") -> str:
        pieces = [found for found in _PARAMETER.findall(self.get(header)) if found[0].lower() == name]
        if not any(star for _, star, _, _ in pieces):
            return str(pieces[0][2] or pieces[0][3].partition(" (")[0].strip()) if pieces else ""
        value = "".join(quoted or bare.strip() for _, star, quoted, bare in pieces if star)
        if value.count("'") < 2:
            return value
        from urllib.parse import unquote_to_bytes

        label, _, value = value.split("'", 2)
        return decoded(unquote_to_bytes(value), label)

    @property
    def filename(self) -> str:
        return header_words(self.parameter("filename", "content-disposition") or self.parameter("name"))

    def data(self, most: int | None = None) -> bytes:
        """The body, or its start, without its transfer encoding."""
        body = self.raw[self.start : self.end if most is None else min(self.end, self.start + most)]
        encoding = self.keyword("content-transfer-encoding")
        if encoding == "base64":
            return from_base64(body)
        if encoding == "quoted-printable":
            return binascii.a2b_qp(re.sub(rb"=[ \t]++(?=\r?\n)", b"=", body))
        return b"".join(_from_uu(body)) if "uue" in encoding else body

    def children(self) -> list["Entity"]:
        """The parts of a multipart. The closing boundary may be missing."""
        boundary = self.parameter("boundary").encode()
        rule = b"\n--" + boundary
        default = "message/rfc822" if self.type == "multipart/digest" else "text/plain"
        spans: list[tuple[int, int]] = []
        opened, at, tries = None, max(self.start - 1, 0), 0
        while boundary and (found := self.raw.find(rule, at, self.end)) >= 0:
            at, tries = found + len(rule), tries + 1
            limits.within(max(len(spans), tries // 4), limits.MIME_PARTS, "too_many_parts")
            line_end = self.raw.find(b"\n", at, self.end)
            line_end = self.end if line_end < 0 else line_end
            rest = self.raw[at:line_end].strip()
            if rest in (b"", b"--"):
                if opened is not None:
                    spans.append((opened, max(opened, found - (self.raw[found - 1] == ord("\r")))))
                opened = None if rest else min(line_end + 1, self.end)
                if rest:
                    break
        if opened is not None:
            spans.append((opened, self.end))
        return [_entity(self.raw, start, end, limits.PART_HEADER_BYTES, default) for start, end in spans]


def parse(raw: bytes) -> Entity:
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    lead = re.match(rb"(?:\xef\xbb\xbf)?[\r\n]*+(?:>?From (?! *:).*+\n)?", raw)  # as a mailbox file has it
    return _entity(raw, lead.end() if lead else 0, len(raw), limits.HEADER_BYTES, "text/plain")


def _entity(raw: bytes, start: int, end: int, most: int, default_type: str) -> Entity:
    """Headers are read to just past `most` bytes, so that `head_length` tells when there are too many."""
    headers: dict[str, list[str]] = {}
    order: list[str] = []
    at, stop = start, min(end, start + most + 1000)
    while field := _FIELD.match(raw, at, stop):
        value = field[2].replace(b"\r", b"").replace(b"\n", b"").strip()
        order.append(name := field[1].decode().lower())
        headers.setdefault(name, []).append(value.decode() if value.isascii() else decoded(value))
        at = field.end()
    gap = 2 if raw.startswith(b"\r\n", at, end) else 1 if raw.startswith(b"\n", at, end) else 0
    return Entity(headers, raw, at + gap, end, at - start, default_type, order)


def _from_uu(body: bytes) -> Iterator[bytes]:
    for line in body.split(b"\n", limits.LINES)[: limits.LINES]:
        if line.strip() and not line.startswith((b"begin ", b"end")):
            with suppress(binascii.Error):
                yield binascii.a2b_uu(line)
