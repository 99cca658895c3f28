"""Brings the folder up to date with the games that have changed."""

import logging
import shutil
import threading
import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from sqlmodel import col, select, update

from judge.archive import edition, files
from judge.archive.edition import Edition
from judge.config import Settings
from judge.contract import Json, Registry
from judge.store import queries
from judge.store.database import Database, Unavailable
from judge.store.games import Game
from judge.wording.layout import Layout
from judge.wording.phrases import Phrasebook

if TYPE_CHECKING:
    from judge.archive.site import Site

log = logging.getLogger(__name__)

GAMES_AT_A_TIME = 25
_SECONDS_BEFORE_RETRY = 600


class Archive:
    """`draw` makes the picture that a figure names, or None. The mail's own serves, so the two share their work."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        registry: Registry,
        phrasebook: Phrasebook,
        draw: Callable[[Json, str], bytes | None],
    ) -> None:
        self.settings, self.database, self.registry = settings, database, registry
        self.phrasebook, self.draw = phrasebook, draw
        self.folder = settings.archive_folder
        self.stopping = threading.Event()
        self.failed: dict[int, float] = {}  # when each game's pages last could not be written

    def refresh(self, *, everything: bool = False) -> bool:
        """Writes all that is due. False if another process is at it."""
        with self.database.alone("archive") as alone:
            if alone and everything:
                (self.folder / edition.FILE).unlink(missing_ok=True)
            while alone and self._write_some():
                pass
            return alone

    def refresh_some(self) -> bool:
        """Writes a few games. Whether more are due."""
        with self.database.alone("archive") as alone:
            return alone and self._write_some()

    def _write_some(self) -> bool:
        current = Edition.found(self.folder)
        if current is None or current.pages != self._templates:
            current = self._begin_edition(Edition.after(current, self._templates))
        due = self._due()
        if not due:
            return False

        from judge.archive import listing

        site, written = self._site(current), {}
        for game_id, changes in due.items():
            if not self.stopping.is_set() and self._write_game(site, game_id):
                written[game_id] = changes
        listing.write(site, due)
        with self.database.writing() as session:
            for game_id, changes in written.items():  # what came in meanwhile stays due
                session.exec(update(Game).where(col(Game.id) == game_id).values(unpublished=Game.unpublished - changes))
        return len(due) == GAMES_AT_A_TIME and not self.stopping.is_set()

    def _due(self) -> dict[int, int]:
        """The games that are furthest behind, and by how much."""
        self.failed = {game: at for game, at in self.failed.items() if time.monotonic() - at < _SECONDS_BEFORE_RETRY}
        query = select(Game.id, Game.unpublished).where(Game.unpublished > 0, col(Game.id).not_in(self.failed))
        with self.database.reading() as session:
            return dict(session.exec(query.order_by(col(Game.unpublished).desc()).limit(GAMES_AT_A_TIME)).all())

    def _write_game(self, site: "Site", game_id: int) -> bool:
        from judge.archive import game

        try:
            return game.write(site, game_id, self.stopping)
        except Unavailable:
            raise
        except Exception:
            log.exception("the web pages of game %d could not be written", game_id)
            self.failed[game_id] = time.monotonic()
            return False

    @cached_property
    def _templates(self) -> str:
        with self.database.reading() as session:
            created = queries.fact(session, "created")
        return edition.of_templates(self.phrasebook, self.settings.address, self.settings.language, created)

    def _begin_edition(self, new: Edition) -> Edition:
        """For a new or lost folder, other templates or another database: every game is due."""
        from judge.archive import listing

        site = self._site(new)
        site.write_assets()
        with self.database.reading() as session:
            public = set(session.exec(select(Game.name).where(~col(Game.private))))
        for page in self.folder.glob("games/*/index.html"):
            if page.parent.name not in public and files.mark_of(page) is not None:
                shutil.rmtree(page.parent)
        listing.start_afresh(site)
        with self.database.writing() as session:
            session.exec(update(Game).where(col(Game.unpublished) <= 0).values(unpublished=1))
        new.save(self.folder)
        return new

    def _site(self, current: Edition) -> "Site":
        from judge.archive.site import Site

        return Site(self.folder, self.settings.address, current, self.database, self.registry, self._layout, self.draw)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.phrasebook.in_language(self.settings.language))
