"""The operator's commands, run as the operator would."""

import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import SQLModel, select, text

from judge.host.admin import maintenance
from judge.store.games import Step
from judge.store.mails import Inbound
from tests.support.club import POWERS, Club, Mail, address
from tests.support.embedded import eventually
from tests.support.running import Installed


@pytest.fixture
def judge(alpha, database_url):
    """The command, in the home of a game whose first spring has been played."""
    alpha.send("France", "A Par - Bur\nPRESS TO G\nMeet me in Baden.\nENDPRESS")
    alpha.pass_deadline()
    alpha.send("France", "A Bur - Bel")
    return Installed(alpha.settings.home, database_url)


def outbox(home):
    return [Mail(None, path.read_bytes()) for path in sorted(home.glob("outbox/new/*"))]


def test_deliver_tick_and_show(judge, alpha):
    judge("deliver", "--now", alpha.now.isoformat(), stdin=alpha.signed("Germany", "A Mun - Ruh"))
    assert "A MUN - RUH" in outbox(judge.home)[0] and "A MUN - RUH" in judge("show", "ALPHA")
    judge("tick", "--now", (alpha.deadline + timedelta(minutes=1)).isoformat())
    assert "A RUH" in judge.show()["units"]["Germany"]
    assert "no game named beta" in judge("show", "beta", status=1)
    assert "with a zone" in judge("tick", "--now", "2031-01-06T12:00", status=2)


def test_deliver_asks_for_the_mail_again_if_it_cannot_be_stored(tmp_path):
    (tmp_path / "judge.sqlite").write_text("This is no database. " * 100)
    assert "database cannot be used" in Installed(tmp_path)("deliver", stdin=b"From: a@b.test\n\nHELP", status=75)
    assert "has no address" in Installed(tmp_path, JUDGE_ADDRESS="")(
        "deliver", stdin=b"From: a@b.test\n\nHELP", status=75
    )


def test_on_sqlite_a_second_daemon_is_refused_while_deliver_and_show_work(tmp_path):
    judge = Installed(tmp_path)
    with judge.daemon():
        eventually(lambda: "is running" in judge.log, 60)
        assert "Another `judge run`" in judge("run", status=1)
        judge("deliver", stdin=b"From: ann@players.test\n\nCREATE ?alpha pw1")
        assert judge.show()["status"] == "forming"
    assert judge.log.endswith("stopped\n")


def test_status_has_an_exit_code_and_metrics(judge, alpha):
    report = judge("status", "--now", alpha.now.isoformat())
    assert "1 playing" in report and "alpha, 2031-01-12 12:02 UTC" in report and "all is well" in report
    metrics = judge("status", "--prometheus", "--now", (alpha.now + timedelta(days=5)).isoformat(), status=1)
    assert {'judge_games{status="playing"} 1', "judge_games_overdue 1", "judge_healthy 0"} <= set(metrics.splitlines())


def test_quarantined_and_failed_mail_is_listed_and_retried(judge, alpha, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr("judge.host.turns.pending_orders.amend", None)
        alpha.judge.receive(alpha.signed("Italy", "A Ven - Pie"), alpha.now)
    alpha.judge.refused(*alpha.judge.outgoing(alpha.now), alpha.now, "550 mailbox closed", permanent=True)
    caplog.clear()
    assert "italy@players.test  TypeError" in judge("quarantine") and "550 mailbox closed" in judge("failed")
    assert "queued again" in judge("failed", "--retry", "all")
    assert "has the number 999" in judge("quarantine", "--retry", "999", status=1)
    [row] = maintenance.quarantined(alpha.judge)
    assert maintenance.retry_quarantined(alpha.judge, row, alpha.now)
    assert alpha.orders("Italy") == ["A VEN - PIE"] and judge("quarantine", "--retry", "all") == ""


def test_a_backup_is_restored_and_played_on(judge, alpha, tmp_path, request):
    (judge.home / "judge.toml").write_text("poll_seconds = 5\n")
    with judge.daemon():
        eventually(lambda: alpha.deadline.year < 2031, 60)  # by the daemon's clock, the step began in the future
        judge("backup", tmp_path / "saved.zip")
    assert (tmp_path / "saved.zip").stat().st_mode & 0o077 == 0
    assert "not empty" in judge("restore", tmp_path / "saved.zip", status=1)

    # Into the other kind of database, where there is one.
    url = request.getfixturevalue("postgres").new_database() if request.config.getoption("--postgres") else None
    for name, target in {"sqlite": None, "same": url}.items():
        assert "Restored 1 games" in Installed(tmp_path / name, target)("restore", tmp_path / "saved.zip")
        restored = Club(tmp_path / name, datetime.now(UTC).isoformat(), database_url=target)
        assert restored.show() == alpha.show() and (tmp_path / name / "judge.toml").exists()
        restored.reply(alpha.latest("Germany"), "A Mun - Ruh")
        restored.send("Italy", "A Ven - Pie")
        restored.pass_deadline()
        units = restored.show()["units"]
        assert "A BEL" in units["France"] and "A RUH" in units["Germany"] and "A PIE" in units["Italy"]
        restored.judge.close()


def test_a_broken_backup_restores_nothing(judge, tmp_path):
    judge("backup", tmp_path / "saved.zip")
    with zipfile.ZipFile(tmp_path / "saved.zip") as whole, zipfile.ZipFile(tmp_path / "part.zip", "w") as part:
        for name in set(whole.namelist()) - {"tables/step.jsonl"}:
            part.writestr(name, whole.read(name))
    fresh = Installed(tmp_path / "fresh")
    assert "not a whole backup" in fresh("restore", tmp_path / "part.zip", status=1)
    assert "Restored 1 games" in fresh("restore", tmp_path / "saved.zip")


def test_verify_finds_a_step_that_was_tampered_with(judge, alpha):
    assert "1 steps played again, 0 differ" in judge("verify")
    with alpha.judge.database.writing() as session:
        session.exec(select(Step)).one().orders = {"France": ["A PAR - PIC"]}
    assert "alpha: S1901M gives another position" in judge("verify", status=1)


def test_erasing_a_person(judge, alpha):
    alpha.send("Master", "SET DENY PLAYER france@players.test")
    assert "from 1 seats" in judge("erase", "France@players.test")
    assert alpha.player("France") is None and "A BUR" in alpha.show()["units"]["France"]
    assert "Baden" not in alpha.send("Germany", "HISTORY PRESS\nLIST alpha")
    with alpha.judge.database.reading() as session:
        rows = repr(
            [row for table in SQLModel.metadata.sorted_tables for row in session.connection().execute(table.select())]
        )
    files = b"".join(path.read_bytes() for path in judge.home.glob("judge.sqlite*"))
    for trace in ("france@players.test", "Baden"):
        assert trace not in rows and trace.encode() not in files


def test_raw_mail_is_kept_for_a_time_and_never_counts_twice(new_club):
    club = new_club(keep_mail_days=10)
    mail = club.letter("Ann", "CREATE ?alpha pw1")
    club.deliver(mail)
    for days, kept in ((9, [mail]), (11, [])):
        maintenance.tidy(club.judge, club.now + timedelta(days=days))
        with club.judge.database.reading() as session:
            assert [club.judge.keys.unseal(raw) for raw in session.exec(select(Inbound.raw)) if raw] == kept
    assert not club.deliver(mail)


def test_an_invitation_that_lapses_frees_its_seat(club):
    club.create("race", "INVITE ann@players.test")
    maintenance.tidy(club.judge, club.now + timedelta(days=31))
    assert "has lapsed" in club.collect().to("Master") and "3 seats free" in club.write("Bob", "LIST")


def test_another_secret_key_is_refused_until_the_operator_adopts_it(judge, alpha, database_url):
    (judge.home / "secret.key").unlink()
    assert "not the one that this database was made with" in judge("show", "alpha", status=1)
    judge("new-key")
    judge("deliver", "--now", alpha.now.isoformat(), stdin=alpha.signed("Italy", "A Ven - Pie"))
    assert judge.show()["seats"]["Italy"]["orders"] == ["A VEN - PIE"]


def test_a_database_from_a_newer_release_is_refused_untouched(judge, alpha):
    with alpha.judge.database.writing() as session:
        session.connection().execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = alpha.show()
    assert "from a newer release" in judge("tick", "--now", "2032-01-01T00:00Z", status=1)
    assert alpha.show() == before and not (judge.home / "backups").exists()


def test_a_game_is_exported_imported_and_played_on(judge, alpha, tmp_path):
    alpha.send("Master", "PLACE France A SIL")
    judge("export", "alpha", tmp_path / "alpha.json")
    saved = (tmp_path / "alpha.json").read_text()
    assert json.loads(saved)["phases"][0]["orders"]["FRANCE"].count("A PAR - BUR") == 1 and "BUR - BEL" not in saved
    assert "no saved game" in judge("import", judge.home / "secret.key", "beta", "--master", address("Max"), status=1)
    judge("import", tmp_path / "alpha.json", "beta", "--master", address("Max"))
    assert "0 differ" in judge("verify")
    units, alpha.game = alpha.show()["units"], "beta"
    assert (alpha.status, alpha.phase, alpha.show()["units"]) == ("paused", "F1901M", units)
    cards = alpha.reply(outbox(judge.home)[-1], "INVITE " + " ".join(map(address, POWERS)), sender="Max")
    alpha.reply(cards.to("France")[0], "Yes\nA Bur - Ruh")
    alpha.reply(alpha.latest("Max"), "RESUME\nPROCESS")
    assert "A RUH" in alpha.show()["units"]["France"] and "A PAR - BUR" in alpha.write("Ann", "HISTORY beta")
