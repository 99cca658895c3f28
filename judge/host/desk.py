"""One transaction's view of the judge: the time, the games that it has locked, and its rate limits."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from judge.config import Settings
from judge.contract import Registry
from judge.host.keys import Keys
from judge.host.match import Match
from judge.store.games import Game
from judge.store.mails import Tally
from judge.wording.layout import Layout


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
        return self._locked(col(Game.name) == name.lower())

    def numbered(self, game_id: int) -> Match | None:
        return self.matches.get(game_id) or self._locked(col(Game.id) == game_id)

    def adopt(self, game: Game) -> Match:
        self._touch(game.name)
        if game.id not in self.matches:
            self.matches[game.id] = Match(self, game)
        return self.matches[game.id]

    def _touch(self, name: str) -> None:
        self.touched.add(name)
        if name in self.busy:
            raise Busy

    def _locked(self, which: ColumnElement[bool]) -> Match | None:
        game = self.session.exec(select(Game).where(which).with_for_update()).first()
        return self.adopt(game) if game else None

    def _tally(self, limit: Limit, subject: object) -> tuple[str, Tally | None]:
        key = self.keys.digest("tally", f"{limit.name} {subject}".encode())
        tally = self.session.get(Tally, key)
        if tally and abs(self.now - tally.since) >= limit.window:
            tally.since, tally.count = self.now, 0
        return key, tally

    def spent(self, limit: Limit, subject: object) -> bool:
        _, tally = self._tally(limit, subject)
        return tally is not None and tally.count >= limit.most

    def count(self, limit: Limit, subject: object) -> int:
        """Counts one more, and returns how many the window now holds."""
        key, tally = self._tally(limit, subject)
        if tally is None:
            self.session.add(tally := Tally(key=key, since=self.now))
        tally.count += 1
        return tally.count

    def allows(self, limit: Limit, subject: object) -> bool:
        return self.count(limit, subject) <= limit.most
