"""A deadline as an iCalendar entry (RFC 5545)."""

from datetime import UTC, datetime

_LONGEST_LINE = 74  # octets, leaving room for the space that marks a fold


def _stamp(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _folded(line: str) -> str:
    parts = [""]
    for character in line:
        if len((parts[-1] + character).encode()) > _LONGEST_LINE:
            parts.append("")
        parts[-1] += character
    return "\r\n ".join(parts)


def entry(uid: str, sequence: int, at: datetime, made: datetime, summary: str) -> bytes:
    text = " ".join(summary.split()).replace("\\", "\\\\").replace(";", "\\;").replace(",", "\\,")
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//pbem-judge//EN",
        "BEGIN:VEVENT",
        f"UID:{uid}",
        f"SEQUENCE:{max(sequence, 0)}",
        f"DTSTAMP:{_stamp(made)}",
        f"DTSTART:{_stamp(at)}",
        f"SUMMARY:{text}",
        "TRANSP:TRANSPARENT",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines).encode()
