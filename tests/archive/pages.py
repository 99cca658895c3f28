"""A club's archive, as the tests look at it."""

import html
import re

from judge.daemon.publishing import archive_of
from judge.store.queries import game_named


class Pages:
    def __init__(self, club):
        self.club, self.archive = club, archive_of(club.judge)
        self.folder, self.drawn = self.archive.folder, []
        draw = self.archive.draw
        self.archive.draw = lambda subject, language: self.drawn.append(subject["kind"]) or draw(subject, language)

    def _files(self):
        return {
            path.relative_to(self.folder).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in self.folder.rglob("*")
            if path.is_file()
        }

    def refresh(self, **how):
        """The files that it wrote."""
        before = self._files()
        self.drawn.clear()
        assert self.archive.refresh(**how)
        return {name for name, stamp in self._files().items() if before.get(name) != stamp}

    def url(self, page="games/alpha/index.html"):
        self.archive.refresh()
        return (self.folder / page).as_uri()

    def text(self, page="games/alpha/index.html"):
        self.archive.refresh()
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", (self.folder / page).read_text())).split())

    def everything(self):
        """Every file's name and bytes."""
        self.archive.refresh()
        return "\n".join(f"{name}\n{(self.folder / name).read_text('latin-1')}" for name in self._files())


def play(club, steps=1):
    """The computer's orders are mailed for every seat, and the master has them played."""
    for _ in range(steps):
        with club.judge.transaction(club.now, reading=True) as tx:
            match = tx.adopt(game_named(tx.session, club.game))
            if not match.running:
                return
            orders = {seat: match.rules.suggest(match.state, seat) for seat in match.prompt.seats}
        club.deliver(*(club.signed(seat, "\n".join(lines)) for seat, lines in orders.items()))
        club.send("Master", "PROCESS")
