"""An operator's slips and misfortunes harm no live game."""

import pytest

from tests.support.running import Installed

MAIL = b"From: ann@players.test\n\nHELP"


@pytest.fixture
def judge(tmp_path):
    judge = Installed(tmp_path / "live")
    judge("deliver", stdin=b"From: ann@players.test\n\nCREATE ?alpha gavel\nFORCE BEGIN")
    return judge


def test_a_backup_overwrites_nothing_but_a_backup(judge, tmp_path):
    (tmp_path / "link").symlink_to(judge.home)
    (tmp_path / "notes.txt").write_text("Keep me.")
    for target in ("link/judge.sqlite", "live/judge.sqlite-wal", "notes.txt"):
        assert "Name a new file" in judge("backup", tmp_path / target, status=1)
    judge("backup", judge.home / "judge.sqlite.zip")
    judge("backup", judge.home / "judge.sqlite.zip")
    assert judge.show()["status"] == "forming"


@pytest.mark.parametrize("left", [None, b""])
def test_a_lost_database_is_not_replaced_by_a_blank_one(judge, tmp_path, left):
    judge("backup", tmp_path / "saved.zip")
    for file in judge.home.glob("judge.sqlite*"):
        file.unlink()
    if left is not None:
        (judge.home / "judge.sqlite").write_bytes(left)
    before = sorted(judge.home.iterdir())
    assert "missing or empty" in judge("status", status=2)
    assert "missing or empty" in judge("deliver", stdin=MAIL, status=75)
    assert sorted(judge.home.iterdir()) == before
    assert "Restored 1 games" in judge("restore", tmp_path / "saved.zip")


def test_a_mistyped_home_is_not_made_and_looking_creates_nothing(tmp_path):
    judge = Installed(tmp_path / "hom")
    assert "no database yet" in judge("backup", tmp_path / "saved.zip", status=1)
    judge.home.rmdir()
    assert "Check JUDGE_HOME" in judge("deliver", stdin=MAIL, status=75)
    assert list(tmp_path.iterdir()) == []


def test_verify_notices_a_damaged_page(judge):
    data = bytearray((judge.home / "judge.sqlite").read_bytes())
    at = data.index(b"queued" if b"queued" in data else b"sent", 4096 * 8) // 4096 * 4096
    data[at : at + 64] = b"\xff" * 64
    (judge.home / "judge.sqlite").write_bytes(data)
    said = judge("verify", status=1)
    assert "damaged" in said or "malformed" in said


def test_a_restore_leaves_the_live_database_alone_and_a_trial_its_mailbox_too(judge, tmp_path):
    (judge.home / "judge.toml").write_text(
        f'JUDGE_DATABASE-URL = "sqlite:///{judge.home}/judge.sqlite"\nimap_url = "imap://me:pw@127.0.0.1:9"\n'
    )
    judge("backup", tmp_path / "saved.zip")
    live = (judge.home / "judge.sqlite").read_bytes()
    copy, trial = Installed(tmp_path / "copy"), Installed(tmp_path / "trial")
    assert "Do not start it" in copy("restore", tmp_path / "saved.zip", "--now", "2040-01-01T00:00Z")
    assert "Do not start it" not in trial("restore", tmp_path / "saved.zip", "--trial")
    trial("tick")
    trial("deliver", stdin=b"From: bob@players.test\n\nSIGNON ?alpha sesame")
    assert trial.show()["joined"] == ["bob@players.test"]
    assert (judge.home / "judge.sqlite").read_bytes() == live
