"""A clock that several processes share and one of them moves: the real time, plus an offset kept in a file."""

from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self, file):
        self.file = file

    def _offset(self):
        return timedelta(seconds=float(self.file.read_text()) if self.file.exists() else 0)

    def __call__(self):
        return datetime.now(UTC) + self._offset()

    def move(self, span):
        draft = self.file.with_suffix(".new")
        draft.write_text(str((self._offset() + span).total_seconds()))
        draft.replace(self.file)
