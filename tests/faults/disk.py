"""A place for the judge's home that can run out of space."""

import os
import resource
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress


class Disk:
    """A small tmpfs where one can be mounted. Elsewhere the daemon's files may be little larger than its log."""

    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        self.folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=64m,mode=700", "tmpfs", self.folder]
        self.mounted = subprocess.run(mount, capture_output=True).returncode == 0
        return self

    def __exit__(self, *_):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    def full(self, daemon, log):
        return self._filled() if self.mounted else _limited(daemon.pid, len(log) + 2**15)

    @contextmanager
    def _filled(self):
        # SQLite writes over its old log, which takes no new space.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.folder / "judge.sqlite", timeout=2)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        filler = self.folder / "filler"
        with filler.open("wb", buffering=0) as file, suppress(OSError):
            while os.write(file.fileno(), bytes(2**20)):
                pass
        try:
            yield
        finally:
            filler.unlink()


@contextmanager
def _limited(pid, most):
    def limit(size):
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(most)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)
