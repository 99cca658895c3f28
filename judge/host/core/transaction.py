"""One transaction's view of the judge: the time, the games that it has locked, and its rate limits."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, inspect, text
from sqlmodel import Session, select
from sqlmodel.sql.expression import SelectOfScalar

from judge.config import Settings
from judge.contract import Json, Registry
from judge.host.core.keys import Keys
from judge.host.core.locked_game import Match
from judge.store.games import Game, Member
from judge.store.mails import Tally
from judge.store.terms import Terms
from judge.wording.layout import Layout

# Every mail runs these, and building a statement costs more than running it.
_LOCKED = select(Game).with_for_update()
_NAMED = _LOCKED.where(Game.name == bindparam("key"))
_NUMBERED = _LOCKED.where(Game.id == bindparam("key"))
_OF_MEMBER = _LOCKED.where(Game.id == select(Member.game_id).where(Member.id == bindparam("key")).scalar_subquery())

# A window also ends if the clock is put back by its length.
_CURRENT = "tally.since > :start AND tally.since < :end"
_TIMES = [bindparam(name, type_=inspect(Tally).c.since.type) for name in ("start", "end", "now")]
_COUNTED = text(f"SELECT count FROM tally WHERE key = :key AND {_CURRENT}").bindparams(*_TIMES[:2])
_COUNT = text(
    "INSERT INTO tally (key, since, count) VALUES (:key, :now, 1) ON CONFLICT (key) DO UPDATE SET"
    f" count = CASE WHEN {_CURRENT} THEN tally.count + 1 ELSE 1 END,"
    f" since = CASE WHEN {_CURRENT} THEN tally.since ELSE :now END RETURNING count"
).bindparams(*_TIMES)


class Busy(Exception):
    """An earlier mail to the same game is still waiting for its password to be checked."""


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    window: timedelta = timedelta(hours=1)


@dataclass
class Desk:
    session: Session
    now: datetime
    settings: Settings
    registry: Registry
    keys: Keys
    layout: Layout
    busy: Collection[str] = ()
    touched: set[str] = field(default_factory=set)  # the names of the games asked for, found or not
    matches: dict[int, Match] = field(default_factory=dict)

    def named(self, name: str) -> Match | None:
        self._touch(name.lower())
        return self._locked(_NAMED, name.lower())

    def numbered(self, game_id: int) -> Match | None:
        return self.matches.get(game_id) or self._locked(_NUMBERED, game_id)

    def of_member(self, member_id: int) -> Match | None:
        return self._locked(_OF_MEMBER, member_id)

    def create(self, name: str, kind: str, options: Json, terms: Terms, *, private: bool = False) -> Match:
        game = Game(
            name=name,
            kind=kind,
            options=options,
            terms=terms.model_dump(mode="json"),
            private=private,
            seed=secrets.token_hex(16),
            created_at=self.now,
        )
        self.session.add(game)
        self.session.flush()
        return self.adopt(game)

    def adopt(self, game: Game) -> Match:
        self._touch(game.name)
        if game.id not in self.matches:
            self.matches[game.id] = Match(self, game)
        return self.matches[game.id]

    def _touch(self, name: str) -> None:
        self.touched.add(name)
        if name in self.busy:
            raise Busy

    def _locked(self, query: SelectOfScalar[Game], key: int | str) -> Match | None:
        game = self.session.exec(query, params={"key": key}).first()
        return self.adopt(game) if game else None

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
