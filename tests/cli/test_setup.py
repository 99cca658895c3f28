import os
import socket

import pytest

from judge import config
from judge.cli import check, setup
from tests.support.embedded import Embedded
from tests.support.mailstack import MailStack

JUDGE = "judge@judge.test"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("JUDGE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_from_nothing_to_a_working_judge(home, capsys):
    with Embedded([JUDGE]) as servers:
        assert setup.init(JUDGE, servers.imap_url(JUDGE), servers.smtp_url(JUDGE), "*") == 0
        assert check.check() == 0
    said = capsys.readouterr().out
    assert "Replies will be recognised" in said and "Plus addresses arrive" in said and "authserv_id is not set" in said
    assert (home / "judge.toml").stat().st_mode & 0o777 == 0o600


def test_init_writes_nothing_wrong_and_never_overwrites(home):
    assert setup.init(None, None, None, None) == 1
    assert setup.init(JUDGE, "imap.judge.test", None, None) == 1
    assert not home.exists()
    assert setup.init(JUDGE, None, None, None) == 0
    assert setup.init("other@judge.test", None, None, None) == 1
    assert config.load().address == JUDGE


def test_init_asks_on_a_terminal_and_quotes_the_password(monkeypatch):
    answers, passwords = iter([JUDGE, "", "", "mx.judge.test:587", "", "me@players.test"]), iter(['p@/#"ß%41', ""])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    monkeypatch.setattr(setup, "getpass", lambda _: next(passwords))
    assert setup.init(None, None, None, None) == 0
    imap, smtp = config.load().imap(), config.load().smtp()
    assert (imap.scheme, str(imap), smtp.scheme, str(smtp)) == (
        "imaps",
        "imap.judge.test:993",
        "smtp",
        "mx.judge.test:587",
    )
    assert {(server.user, server.password) for server in (imap, smtp)} == {(JUDGE, 'p@/#"ß%41')}


def test_check_tells_of_both_servers_in_one_run(capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"me:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        setup.init(JUDGE, f"imaps://{place}", f"smtps://{place}", "*")
        assert check.check() == 1
    imap, smtp = capsys.readouterr().err.splitlines()
    assert imap.startswith("Nothing listens at the IMAP") and smtp.startswith("Nothing listens at the SMTP")
    assert "hunter2" not in imap + smtp


def test_check_notices_someone_elses_mailbox(capsys, monkeypatch):
    monkeypatch.setattr(check, "PATIENCE_SECONDS", 0.2)
    with Embedded([JUDGE, "other@judge.test"]) as servers:
        setup.init(JUDGE, servers.imap_url("other@judge.test"), servers.smtp_url(JUDGE), "*")
        assert check.check() == 1
    assert "did not arrive" in capsys.readouterr().err


def test_check_learns_what_a_relay_does_to_mail(capsys, monkeypatch):
    verdict = "Authentication-Results: mx.judge.test; spf=pass smtp.mailfrom=judge.test"
    rules = f"{{/^Message-ID:/ REPLACE Message-ID: <new@relay>}}, {{/^To:/ PREPEND {verdict}}}"
    with MailStack(postfix={"header_checks": f"regexp:{{ {rules} }}", "recipient_delimiter": ""}) as stack:
        for name, value in stack.environment().items():
            monkeypatch.setenv(name, value)
        assert check.check() == 0
        said = capsys.readouterr().out
        for words in (
            "Message-ID is rewritten",
            "References survives",
            "do not arrive",
            'authserv_id = "mx.judge.test"',
        ):
            assert words in said
        for name, value in (("JUDGE_AUTHSERV_ID", "other.test"), ("JUDGE_PLUS_ADDRESSES", "true")):
            with monkeypatch.context() as wrong:
                wrong.setenv(name, value)
                assert check.check() == 1


def test_check_advises_only_a_name_that_it_has_seen_pass(capsys):
    with Embedded([JUDGE]) as servers:
        setup.init(JUDGE, servers.imap_url(JUDGE), servers.smtp_url(JUDGE), "*")
        for verdict, advised in (("none", False), ("pass", True)):
            head = f"Authentication-Results: atlas216.mail.yahoo.com; dmarc={verdict} header.from=players.test"
            servers.deliver(JUDGE, f"{head}\nFrom: ann@players.test\n\nHello".encode())
            assert check.check() == 0
            assert ('authserv_id = "yahoo.com"' in capsys.readouterr().out) is advised


@pytest.mark.parametrize(
    ("address", "smtp", "step"),
    [("j@gmail.com", "smtp.gmail.com:465", "app password"), ("j@hotmail.dk", "smtp-mail.outlook.com:587", "login")],
)
def test_init_knows_a_provider_by_the_address(capsys, address, smtp, step):
    assert setup.init(address, None, None, "*") == 0
    settings = config.load()
    assert (str(settings.smtp()), settings.imap().user, settings.delete_after_days) == (smtp, address, 30)
    assert step in capsys.readouterr().out
