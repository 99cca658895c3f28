"""What keeping the web pages costs: `python -m benchmarks.archive`. Times are processor time."""

import tempfile
import time
from pathlib import Path

from sqlmodel import select

from judge.daemon.publishing import archive_of
from judge.host.core import passwords
from judge.store.games import Game
from tests.support.club import Club

YEARS, GAMES = 40, 10_000


def timed(what, archive, change=lambda: None):
    times = []
    for _ in range(5):
        change()
        began = time.process_time()
        archive.refresh()
        times.append(time.process_time() - began)
    print(f"{what:<52}{1000 * sorted(times)[2]:7.1f} ms")


def crowd(club):
    """Copies of the first game, whose pages count as written."""
    with club.judge.database.writing() as session:
        row = session.exec(select(Game)).one().model_dump(exclude={"id", "name", "status", "unpublished"})
        session.add_all(Game(name=f"game{n}", status="finished", unpublished=0, **row) for n in range(GAMES - 1))


def main(home):
    passwords.COST = 4
    club = Club(home, pictures=True)
    archive = archive_of(club.judge)
    draw, club.judge.pictures.get = club.judge.pictures.get, lambda subject, language: None
    club.start()

    def step():
        club.send("Master", "PROCESS")
        club.judge.pictures.get = draw  # from here on, the result's mail draws its map first

    archive.refresh()
    timed("nothing has changed", archive)
    while int(club.phase[1:5]) < 1900 + YEARS:
        club.send("Master", "PROCESS")
    step()
    archive.refresh()
    timed(f"a step after {YEARS} years", archive, step)
    timed("a broadcast", archive, lambda: club.send("France", "BROADCAST\nHello.\nENDPRESS"))
    crowd(club)
    timed(f"nothing has changed, among {GAMES:,} games", archive)
    timed(f"a step, among {GAMES:,} games", archive, step)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
