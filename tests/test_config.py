import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.config import ConfigError, Settings, load

CLEAN = 'address = "Judge@judge.test"\ncreators = "A@b.test, c@d.test"\npoll_seconds = 5\nplus_addresses = true\n'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("JUDGE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path))
    return tmp_path


def test_an_empty_home_gives_the_defaults(home):
    assert load() == Settings(home)
    with pytest.raises(ConfigError, match="judge init"):
        load().require_address()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        CLEAN.replace(" = ", "\xa0=\xa0").replace("\n", " \xa0\n\t").replace('test"', 'test "').encode(),
        CLEAN.replace('"A@b.test, c@d.test"', '[\n"A@b.test",\n"c@d.test"]').replace("= 5", '= "5"').encode(),
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(home, data):
    (home / "judge.toml").write_bytes(data)
    creators = ("a@b.test", "c@d.test")
    assert load() == Settings(home, "judge@judge.test", creators=creators, poll_seconds=5, plus_addresses=True)


def test_the_environment_wins_and_secrets_can_be_files(home, monkeypatch):
    (home / "judge.toml").write_text(CLEAN + 'imap_url = "imaps://me%40x.test@mx.test"\nimap_password = "old"')
    (home / "password").write_text("p/#ss word\n")
    monkeypatch.setenv("JUDGE_IMAP_PASSWORD_FILE", "password")
    monkeypatch.setenv("JUDGE_PLUS_ADDRESSES", "no")
    monkeypatch.setenv("JUDGE_CREATORS", "")
    settings = load()
    server = settings.imap()
    assert (server.user, server.password, server.port, server.folder) == ("me@x.test", "p/#ss word", 993, "INBOX")
    assert (settings.plus_addresses, settings.creators) == (False, ())
    assert "p/#ss" not in repr(settings) + repr(server) + str(server)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('adress = "a@b.test"', "Did you mean address?"),
        ('address = "judge"', "address should be an address"),
        ("poll_seconds = 0", "above 0"),
        ("poll_seconds = 1e20", "at most"),
        ("keep_mail_days = 999999", "to 100000"),
        ('archive_dir = "~nosuchuser/judge"', "whole path"),
        ("send_per_day = -1", "whole number"),
        ('plus_addresses = "maybe"', "true or false"),
        ("\nimap_url = imaps://me:hunter2@mx.test", "line 2"),
        ('imap_url = "imaps://me:hunter2/x@mx.test"', "%2F"),
        ('imap_url = "imaps://me:12#hunter2@mx.test"', "%23"),
        ('imap_url = "imap://me:hunter2@mx.test"', "loopback only"),
        ('smtp_url = "imaps://me:hunter2@mx.test"', "smtps://"),
        ('database_url = "hunter2"', "postgresql"),
        ('secret_key_file = "missing"', "cannot be read"),
        ('oauth_refresh_token = "hunter2"', "oauth_token_url"),
        ('oauth_token_url = "http://login.test/token"', "https://"),
    ],
)
def test_a_mistake_gets_one_line_without_the_password(home, line, words):
    (home / "judge.toml").write_text(line + "\n")
    with pytest.raises(ConfigError) as caught:
        load()
    assert words in str(caught.value)
    assert "hunter2" not in str(caught.value) and "\n" not in str(caught.value)


def test_all_who_race_for_the_first_key_get_the_same(home):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(lambda _: Settings(home / "new").secret(), range(8)))
    (file,) = (home / "new").iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert len(key) >= 32
    assert Settings(home, secret_key=file.read_text().strip()).secret() == key
