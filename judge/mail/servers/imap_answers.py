"""What an IMAP server's answers say (RFC 3501). A literal stands among the lines as a bytearray."""

import base64
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from email.utils import parsedate_to_datetime

Lines = Sequence[bytes | bytearray]

_LISTED = re.compile(rb'\((.*?)\) (?:"\\?(.)"|NIL) (.*)')
_JUNK_NAMES = {"junk", "spam", "junk mail", "junk e-mail", "junk email", "bulk", "bulk mail", "spamverdacht"}


def wire_name(folder: str) -> str:
    """A folder's name in modified UTF-7."""

    def encoded(run: re.Match[str]) -> str:
        return "&" + base64.b64encode(run[0].encode("utf-16-be"), b"+,").decode().rstrip("=") + "-"

    return re.sub(r"[^ -~]+", encoded, folder.replace("&", "&-"))


def folders(lines: Lines) -> Iterator[tuple[str, bool]]:
    """Each folder that can be opened, and whether it is for junk, by its flag (RFC 6154) or its name."""
    for name, flags, separator in _listed(lines):
        *above, last = name.lower().split(separator)
        yield name, b"\\junk" in flags or (last in _JUNK_NAMES and above in ([], ["inbox"], ["[gmail]"]))


def trash(lines: Lines) -> str | None:
    return next((name for name, flags, _ in _listed(lines) if b"\\trash" in flags), None)


def percent_full(lines: Lines) -> int | None:
    """Of the fullest quota (RFC 9208). None where there is no limit."""
    pairs = re.findall(rb"(?i)[( ](?:STORAGE|MESSAGE) (\d{1,19}) (\d{1,19})", b" ".join(lines))
    return max((100 * int(used) // int(most) for used, most in pairs if int(most)), default=None)


def _listed(lines: Lines) -> Iterator[tuple[str, bytes, str]]:
    for line, following in zip(lines, [*lines[1:], b""], strict=False):
        listed = _LISTED.match(line) if isinstance(line, bytes) else None
        if listed and not re.search(rb"(?i)\\(noselect|nonexistent)", listed[1]):
            name = (following if isinstance(following, bytearray) else listed[3]).decode(errors="replace")
            if name.startswith('"'):
                name = re.sub(r"\\(.)", r"\1", name[1:-1])
            yield name, listed[1].lower(), (listed[2] or b"/").decode("latin-1")


def uids(lines: Lines) -> list[int]:
    return sorted({int(word) for line in lines for word in line.split() if word.isdigit()})


def fetched(lines: Lines) -> Iterator[tuple[int, bytes, bytes | None]]:
    """Each mail's UID, its other facts as text, and its literal. The facts come in any order, on either side of it."""
    mails: list[list[bytes | bytearray]] = []
    for line in lines:
        if isinstance(line, bytes) and re.match(rb"\d+ FETCH ", line):
            mails.append([])
        if mails:
            mails[-1].append(line)
    for mail in mails:
        facts = b" ".join(line for line in mail if isinstance(line, bytes))
        literal = next((bytes(line) for line in mail if isinstance(line, bytearray)), None)
        if uid := re.search(rb"\bUID (\d+)", facts):
            yield int(uid[1]), facts, b"" if re.search(rb'BODY\[\](<0>)? ""', facts) else literal


def size(facts: bytes) -> int | None:
    found = re.search(rb"RFC822\.SIZE (\d+)", facts)
    return int(found[1]) if found else None


def arrival(facts: bytes) -> datetime | None:
    found = re.search(rb'INTERNALDATE " ?(\d+)-(\w+)-([^"]+)"', facts)
    try:
        when = parsedate_to_datetime(b" ".join(found.groups()).decode().replace("-0000", "+0000")) if found else None
    except ValueError:
        return None
    return when if when and when.tzinfo else None
