from dataclasses import replace

import pytest

from judge.config import Settings
from judge.mail.reading.incoming import read
from judge.mail.servers import smtp_connection
from judge.mail.servers.faults import MailFault, Refused
from judge.mail.servers.smtp import transport
from tests.mail.wire import run, wire_to
from tests.support.mailstack import GONE, LIST

JUDGE, FRANCE = "judge@judge.test", "france@players.test"
RAW = b"From: judge@judge.test\r\nMessage-ID: <1@judge.test>\r\n\r\n.\r\n.a dot\r\n"


async def send_one(settings, recipient=FRANCE):
    carrier = transport(settings)
    try:
        await carrier.send(recipient, RAW)
    finally:
        await carrier.close()


def test_a_bad_recipient_holds_up_no_one(servers, tmp_path):
    async def story():
        user, carrier = next(servers.spare), transport(Settings(tmp_path, JUDGE, smtp_url=servers.smtp_url(JUDGE)))
        for nobody in ("nobody@players.test", "zoë@players.test", "a@b.test\r\nDATA"):
            with pytest.raises(Refused) as caught:
                await carrier.send(nobody, RAW)
            assert caught.value.permanent
        await carrier.send(user.replace("@", "+tag@"), RAW)
        await carrier.close()
        assert servers.wait_for(user)[0].endswith(b"\r\n\r\n.\r\n.a dot\r\n")

    run(story())


@pytest.mark.parametrize(
    ("answer", "permanent"),
    [
        (b"450 4.2.0 Greylisted", False),
        (b"552 5.2.2 Mailbox over quota", True),
        (b"554 5.7.1 Relay access denied", False),
        (b"553 5.7.1 Sender address rejected: not owned by user", None),
        (b"550 5.4.5 Daily user sending limit exceeded", None),
        (b"530 5.7.0 Authentication required", None),
        (b"421 4.3.2 Shutting down", None),
    ],
)
def test_only_a_refusal_of_the_recipient_is_final(embedded, tmp_path, answer, permanent):
    async def story():
        async with wire_to(embedded.smtp_port) as wire:
            wire.edit = lambda data: data.replace(b"550 5.1.1 No such user here", answer)
            await send_one(Settings(tmp_path, JUDGE, smtp_url=wire.url(embedded.smtp_url(JUDGE))), "x@players.test")

    with pytest.raises(MailFault, match=answer.decode()) as caught:
        run(story())
    assert getattr(caught.value, "permanent", None) is permanent


@pytest.mark.parametrize("fault", ["cut", "silence"])
def test_the_connection_is_kept_and_replaced_when_stale(embedded, tmp_path, fault):
    async def story():
        async with wire_to(embedded.smtp_port) as wire:
            carrier = transport(Settings(tmp_path, JUDGE, smtp_url=wire.url(embedded.smtp_url(JUDGE)), smtp_timeout=2))
            await carrier.send(FRANCE, RAW)
            await carrier.send(FRANCE, RAW)
            getattr(wire, fault)()
            await carrier.send(FRANCE, RAW)
            await carrier.close()
            assert (wire.connections, len(embedded.mails(FRANCE))) == (2, 3)

    run(story())


def test_beyond_loopback_nothing_is_sent_without_starttls(embedded, tmp_path, monkeypatch):
    monkeypatch.setattr(smtp_connection, "is_loopback", lambda host: False)
    with pytest.raises(MailFault, match="no STARTTLS"):
        run(send_one(Settings(tmp_path, JUDGE, smtp_url=embedded.smtp_url(JUDGE))))
    assert embedded.mails(FRANCE) == []


def test_list_traffic_and_a_real_bounce_are_known_as_robots(stack, tmp_path):
    user = next(stack.spare)
    settings = Settings(tmp_path, user, smtp_url=stack.smtp_url(user, starttls=True))
    run(send_one(settings, GONE))
    bounce = read(stack.wait_for(user)[0]).bounce
    assert (bounce.recipient, bounce.permanent) == (GONE, True)
    assert "<1@judge.test>" in bounce.message_ids
    stack.send(FRANCE, LIST, f"From: {FRANCE}\nTo: {LIST}\nSubject: hello\n\nA PAR H\n".encode())
    assert read(stack.wait_for("watcher@players.test")[0]).robot == "list"


def test_each_wrong_setting_gets_one_clear_line(stack, tmp_path, monkeypatch):
    def fault(**changes):
        with pytest.raises(MailFault) as caught:
            run(send_one(replace(good, **changes)))
        assert not isinstance(caught.value, Refused)
        assert "\n" not in str(caught.value) and "ret/#" not in str(caught.value) and "hunter" not in str(caught.value)
        return str(caught.value)

    url = stack.smtp_url(JUDGE)
    good = Settings(tmp_path, JUDGE, smtp_url=url)
    assert "password" in fault(smtp_password="hunter2")
    assert "scheme and port" in fault(smtp_url=url.replace(str(stack.smtps_port), str(stack.smtp_port)))
    assert "No answer in time" in fault(smtp_url=url.replace("smtps:", "smtp:"), smtp_timeout=0.3)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in fault()
    assert "certificate" in fault(smtp_url=stack.smtp_url(JUDGE, starttls=True))


def test_without_a_server_mail_goes_to_the_outbox_folder(tmp_path):
    run(send_one(Settings(tmp_path, JUDGE)))
    (file,) = (tmp_path / "outbox" / "new").iterdir()
    assert read(file.read_bytes()).message_id == "<1@judge.test>"
    with pytest.raises(MailFault, match="Cannot write"):
        run(send_one(Settings(file, JUDGE)))
