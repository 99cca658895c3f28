"""What a released judge stored opens in this one."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from judge.config import Settings
from judge.host.admin import maintenance
from judge.store import backup, migrations
from tests.support.club import Club, Mail

FORMATS = sorted(path for path in (Path(__file__).parent / "formats").iterdir() if path.is_dir())
THEN = "2031-02-01T12:00:00+00:00"


def test_the_migrations_make_the_tables_that_the_models_describe(club):
    with club.judge.database.reading() as session:
        context = MigrationContext.configure(session.connection(), opts={"compare_type": False})
        assert compare_metadata(context, SQLModel.metadata) == []


def test_every_format_has_a_sample():
    assert [path.name for path in FORMATS] == migrations.revisions()


def plays_on(club, sample):
    assert all(steps and not faults for _, steps, faults in maintenance.verify(club.judge))
    assert "| Meet me in Baden." in club.collect().to("Germany")  # it was waiting in the outbox
    assert club.orders("France") == ["A MAR - SPA", "F BRE - MAO"]
    club.reply(Mail("italy@players.test", (sample / "result.eml").read_bytes()), "A Ven - Pie")
    assert "Meet me in Baden." in club.send("Germany", "HISTORY PRESS")
    [history] = club.write("Ann", "HISTORY alpha")
    assert "A PAR - BUR" in history and "rolled the game back" in history
    club.send("Master", "PROCESS")
    assert "A PIE" in club.show()["units"]["Italy"] and club.orders("France") == ["F BRE B"]
    club.game = "beta"
    assert club.orders("Red") == ["side with Blue"]
    assert "Results of" in club.send("Master", "PROCESS").to("Blue")
    club.judge.close()


@pytest.mark.parametrize("sample", FORMATS, ids=lambda path: path.name)
def test_a_released_database_plays_on(sample, tmp_path):
    with closing(sqlite3.connect(tmp_path / "judge.sqlite")) as database:
        database.executescript((sample / "judge.sql").read_text())
    plays_on(Club(tmp_path, THEN, secret_key="a key for the sample"), sample)


@pytest.mark.parametrize("sample", FORMATS, ids=lambda path: path.name)
def test_a_released_backup_plays_on(sample, tmp_path, database_url):
    backup.restore(Settings(home=tmp_path, database_url=database_url), sample / "backup.zip")
    plays_on(Club(tmp_path, THEN, database_url=database_url), sample)


LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{}"

def upgrade():
    op.add_column("game", sa.Column("motto", sa.String()))
    {}
"""


@pytest.mark.parametrize("last_line", ["pass", "raise RuntimeError"])
def test_a_migration_runs_at_start_after_a_backup_and_whole_or_not_at_all(new_club, tmp_path, monkeypatch, last_line):
    old, current = new_club(), migrations.revisions()[-1]
    old.start("race")
    shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    (tmp_path / "migrations/versions/9000_later.py").write_text(LATER.format(current, last_line))
    monkeypatch.setattr(migrations, "FOLDER", tmp_path / "migrations")
    if last_line == "pass":
        assert new_club().phase == "L1"
    else:
        with pytest.raises(RuntimeError):
            new_club()
    with old.judge.database.reading() as session:
        columns = session.connection().exec_driver_sql("SELECT * FROM game").keys()
        assert (migrations.revision(session), "motto" in columns) == (
            ("9000", True) if last_line == "pass" else (current, False)
        )
    [saved] = (old.settings.home / "backups").iterdir()
    with zipfile.ZipFile(saved) as bundle:
        assert b'"alpha"' in bundle.read("tables/game.jsonl") and b"motto" not in bundle.read("tables/game.jsonl")
