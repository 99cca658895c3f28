"""Writes tests/store/formats/REVISION/, a small judge in today's format. Run it once for each new migration."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from judge.store import backup, migrations
from tests.support.club import Club


def main() -> None:
    folder = Path(__file__).parents[1] / "tests/store/formats" / migrations.revisions()[-1]
    folder.mkdir(parents=True)  # a released sample is never written again
    with tempfile.TemporaryDirectory() as home:
        club = Club(Path(home), secret_key="a key for the sample")
        club.game = "beta"
        club.start("borderlands", "SET PLAYERS 2\nSET DICE", seats=["Red", "Blue"])
        club.send("Master", "PROCESS\n" * 5)
        club.send("Red", "side with Blue")
        club.game = "alpha"
        club.start(setup="SET GAME ZONE Europe/Copenhagen")
        club.send("France", "A Par - Bur")
        (folder / "result.eml").write_bytes(club.send("Master", "PROCESS\nROLLBACK\nPROCESS").to("Italy")[-1].raw)
        lines = "A Mar - Spa\nPRESS TO G\nMeet me in Baden.\nENDPRESS\nPHASE W1901A\nBuild F Bre"
        club.judge.receive(club.signed("France", f"F Bre - MAO\n{lines}"), club.now)
        with club.judge.database.writing() as session:
            session.connection().exec_driver_sql("DELETE FROM outbound WHERE delivery = 'sent'")
        backup.write(club.judge.database, club.settings, folder / "backup.zip")
        with closing(sqlite3.connect(Path(home) / "judge.sqlite")) as database:
            (folder / "judge.sql").write_text("\n".join(database.iterdump()) + "\n")


if __name__ == "__main__":
    main()
