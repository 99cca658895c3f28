"""One transaction, and the games that it has locked."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import bindparam
from sqlmodel import select
from sqlmodel.sql.expression import SelectOfScalar

from judge.contract import Json
from judge.host.core.environment import Environment
from judge.host.core.locked_game import LockedGame
from judge.store.games import Game, Member
from judge.store.terms import Terms

# Every mail runs these, and building a statement costs more than running it.
_LOCKED = select(Game).with_for_update()
_NAMED = _LOCKED.where(Game.name == bindparam("key"))
_NUMBERED = _LOCKED.where(Game.id == bindparam("key"))
_OF_MEMBER = _LOCKED.where(Game.id == select(Member.game_id).where(Member.id == bindparam("key")).scalar_subquery())


class Busy(Exception):
    """An earlier mail to the same game is still waiting for its password to be checked."""


@dataclass
class Transaction(Environment):
    busy: Collection[str] = ()
    touched: set[str] = field(default_factory=set)  # the names of the games asked for, found or not
    matches: dict[int, LockedGame] = field(default_factory=dict)

    def named(self, name: str) -> LockedGame | None:
        self._touch(name.lower())
        return self._locked(_NAMED, name.lower())

    def numbered(self, game_id: int) -> LockedGame | None:
        return self.matches.get(game_id) or self._locked(_NUMBERED, game_id)

    def of_member(self, member_id: int) -> LockedGame | None:
        return self._locked(_OF_MEMBER, member_id)

    def create(self, name: str, kind: str, options: Json, terms: Terms, *, private: bool = False) -> LockedGame:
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

    def adopt(self, game: Game) -> LockedGame:
        self._touch(game.name)
        if game.id not in self.matches:
            self.matches[game.id] = LockedGame(self, game)
        return self.matches[game.id]

    def _touch(self, name: str) -> None:
        self.touched.add(name)
        if name in self.busy:
            raise Busy

    def _locked(self, query: SelectOfScalar[Game], key: int | str) -> LockedGame | None:
        game = self.session.exec(query, params={"key": key}).first()
        return self.adopt(game) if game else None
