"""What all work in a transaction shares: the session, the time, the settings, the keys and the rate limits."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, inspect, text
from sqlmodel import Session

from judge.config import Settings
from judge.contract import Registry
from judge.host.core.budget import Budget
from judge.host.core.keys import Keys
from judge.store.mails import Tally
from judge.wording.layout import Layout

# A window also ends if the clock is put back by its length.
_CURRENT = "tally.since > :start AND tally.since < :end"
_TIMES = [bindparam(name, type_=inspect(Tally).c.since.type) for name in ("start", "end", "now")]
_COUNTED = text(f"SELECT count FROM tally WHERE key = :key AND {_CURRENT}").bindparams(*_TIMES[:2])
_COUNT = text(
    "INSERT INTO tally (key, since, count) VALUES (:key, :now, 1) ON CONFLICT (key) DO UPDATE SET"
    f" count = CASE WHEN {_CURRENT} THEN tally.count + 1 ELSE 1 END,"
    f" since = CASE WHEN {_CURRENT} THEN tally.since ELSE :now END RETURNING count"
).bindparams(*_TIMES)


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    window: timedelta = timedelta(hours=1)


@dataclass
class Environment:
    session: Session
    now: datetime
    settings: Settings
    registry: Registry
    keys: Keys
    layout: Layout
    budget: Budget | None = field(default=None, kw_only=True)  # while a mail is being run

    def _tally(self, limit: Limit, subject: object) -> dict[str, object]:
        key = self.keys.digest("tally", f"{limit.name} {subject}".encode())
        return {"key": key, "now": self.now, "start": self.now - limit.window, "end": self.now + limit.window}

    def spent(self, limit: Limit, subject: object) -> bool:
        return int(self.session.connection().scalar(_COUNTED, self._tally(limit, subject)) or 0) >= limit.most

    def count(self, limit: Limit, subject: object) -> int:
        """Counts one more, and returns how many the window now holds."""
        return int(self.session.connection().execute(_COUNT, self._tally(limit, subject)).scalar_one())

    def allows(self, limit: Limit, subject: object) -> bool:
        return self.count(limit, subject) <= limit.most
