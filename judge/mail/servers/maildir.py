"""Mail into a Maildir, for a judge without an SMTP server."""

import os
import threading
import time
from pathlib import Path

from judge.config import sync_folder

_naming = threading.Lock()
_last = 0


def drop(folder: Path, raw: bytes) -> None:
    """On disk for good when this returns. File names sort in the order of writing. Raises OSError."""
    if not (folder / "new").is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("tmp", "cur", "new"):
            (folder / name).mkdir(exist_ok=True)
        sync_folder(folder)
        sync_folder(folder.parent)
    draft = folder / "tmp" / _name()
    try:
        with open(draft, "xb") as file:
            file.write(raw.replace(b"\r\n", b"\n"))
            file.flush()
            os.fsync(file.fileno())
        draft.rename(folder / "new" / draft.name)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    sync_folder(folder / "new")


def _name() -> str:
    global _last
    with _naming:
        _last = max(_last + 1, time.time_ns())
        seconds, nanoseconds = divmod(_last, 10**9)
    return f"{seconds}.N{nanoseconds:09}P{os.getpid()}.judge"
