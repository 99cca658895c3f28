"""Files that a web server may be reading while they change."""

import hashlib
import os
from pathlib import Path

_MARK = b"<!-- judge "


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def write(path: Path, data: bytes) -> None:
    """Whole or not at all. Only one process writes at a time, so a folder needs one draft."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    draft.write_bytes(data)
    os.replace(draft, path)


def write_page(path: Path, html: str, mark: str = "") -> None:
    """The first line holds `mark`, a digest of what the page was made from."""
    write(path, b"%s%s -->\n%s" % (_MARK, mark.encode(), html.encode(errors="replace")))


def mark_of(path: Path) -> str | None:
    """None unless it is one of the judge's pages."""
    try:
        with path.open("rb") as file:
            line = file.readline(100)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return line.removeprefix(_MARK).partition(b" ")[0].decode() if line.startswith(_MARK) else None
