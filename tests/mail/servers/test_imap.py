import asyncio
import imaplib
import os
import re
from dataclasses import replace

import pytest

from judge.config import Settings
from judge.mail import limits
from judge.mail.reading.incoming import read
from judge.mail.servers import imap
from judge.mail.servers.faults import MailFault
from judge.mail.servers.imap import Mailbox
from tests.mail.wire import run, wire_to

JUDGE = "judge@judge.test"


def mail(subject, body="A PAR H"):
    return f"From: france@players.test\r\nSubject: {subject}\r\n\r\n{body}\r\n".encode()


async def take(mailbox, marks):
    """Drains as the daemon does, and gives the subjects."""
    subjects = []
    async for batch in mailbox.drain(marks):
        subjects += [("junk " if batch.junk else "") + read(one.raw).subject for one in batch.mails]
        marks[batch.folder] = batch.mark
        await mailbox.done(batch)
    return subjects


def test_each_mail_comes_once_the_inbox_before_junk(servers, tmp_path):
    async def story():
        user, marks = next(servers.spare), {}
        mailbox = Mailbox(Settings(tmp_path, imap_url=servers.imap_url(user)))
        assert await take(mailbox, marks) == []
        servers.deliver(user, mail("one"), "Junk")
        servers.deliver(user, mail("two", "(unmatched {5}\r\n* 1 FETCH (UID 9\r\nA1 OK"))
        assert await take(mailbox, marks) == ["two", "junk one"]
        assert await take(mailbox, marks) == []
        servers.deliver(user, mail("three"))
        assert await take(mailbox, marks) == ["three"]
        again = [one async for batch in mailbox.drain({}) for one in batch.mails]  # all seen by now
        assert [one.raw for one in again] == servers.mails(user) + servers.mails(user, "Junk")
        assert all(one.arrived.tzinfo for one in again)
        await mailbox.close()

    run(story())


def test_mail_is_marked_seen_only_when_done_and_a_new_uidvalidity_starts_over(stack, tmp_path):
    def unseen(user):
        with stack.imap(user) as client:
            client.select()
            return client.search(None, "UNSEEN")[1][0].split()

    async def story():
        user, marks = next(stack.spare), {}
        mailbox = Mailbox(Settings(tmp_path, imap_url=stack.imap_url(user, starttls=True)))
        stack.deliver(user, mail("one"))
        assert len([batch async for batch in mailbox.drain({})]) == len(unseen(user)) == 1
        assert await take(mailbox, marks) == ["one"]
        assert not unseen(user)
        stack.renumber(user, 77)
        assert await take(mailbox, marks) == ["one"]
        assert marks["INBOX"].validity == 77
        await mailbox.close()

    run(story())


def test_thousands_of_mails_come_in_order_and_thousands_of_deletions_do_no_harm(stack, tmp_path):
    async def story():
        user, marks = next(stack.spare), {}
        for number in range(2500):
            path = stack.folder / "boxes" / user / "new" / f"{1_900_000_000 + number}.test"
            path.write_bytes(mail(number))
            os.chmod(path, 0o644)
        mailbox = Mailbox(Settings(tmp_path, imap_url=stack.imap_url(user), read_junk=False))
        assert await take(mailbox, marks) == [str(number) for number in range(2500)]
        connection = mailbox._connection
        with stack.imap(user) as client:
            client.select()
            client.store("1:*", "+FLAGS.SILENT", r"\Deleted")
            client.close()
        assert await take(mailbox, marks) == []
        assert mailbox._connection is connection
        await mailbox.close()

    run(story())


def test_an_oversized_mail_is_fetched_only_far_enough_to_refuse_it(servers, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAIL_BYTES", 500_000)
    monkeypatch.setattr(imap, "BATCH_BYTES", 300_000)

    async def story():
        user = next(servers.spare)
        for lines in (2000, 2000, 6000, 1):
            servers.deliver(user, mail(lines, ("x" * 98 + "\r\n") * lines))
        mailbox = Mailbox(Settings(tmp_path, imap_url=servers.imap_url(user)))
        (first,), (second,), (huge,), (last,) = [batch.mails async for batch in mailbox.drain({})]
        assert len(huge.raw) < 70_000
        assert (read(huge.raw).sender, read(huge.raw).refusal.key) == ("france@players.test", "mail.too_large")
        assert not any(read(one.raw).refusal for one in (first, second, last))
        await mailbox.close()

    run(story())


def test_folders_with_awkward_names(stack, tmp_path):
    async def story():
        user, name = next(stack.spare), "Courrier ind&AOk-sirable"
        with stack.imap(user) as client:
            client.create(f'"{name}"')
        stack.deliver(user, mail("one"), name)
        mailbox = Mailbox(Settings(tmp_path, imap_url=stack.imap_url(user), junk_folders=("Courrier indésirable",)))
        assert await take(mailbox, {}) == ["junk one"]
        await mailbox.close()

    run(story())


@pytest.mark.parametrize("fault", ["cut", "silence"])
def test_a_stale_connection_is_replaced_unnoticed(embedded, tmp_path, fault):
    async def story():
        async with wire_to(embedded.imap_port) as wire:
            mailbox = Mailbox(Settings(tmp_path, imap_url=wire.url(embedded.imap_url(JUDGE)), imap_timeout=2))
            assert await take(mailbox, {}) == []
            getattr(wire, fault)()
            embedded.deliver(JUDGE, mail("one"))
            assert await take(mailbox, {}) == ["one"]
            await mailbox.close()

    run(story())


def test_a_mail_that_the_server_withholds_is_set_aside_and_asked_for_again(embedded, tmp_path):
    async def story():
        embedded.deliver(JUDGE, raw := mail("one"))
        embedded.deliver(JUDGE, mail("second"))
        async with wire_to(embedded.imap_port) as wire:
            wire.edit = lambda data: data.replace(b"{%d}\r\n%s" % (len(raw), raw), b"NIL")
            mailbox, marks = Mailbox(Settings(tmp_path, imap_url=wire.url(embedded.imap_url(JUDGE)))), {}
            assert await take(mailbox, marks) == ["second"] and len(marks["INBOX"].withheld) == 1
            assert await take(mailbox, marks) == []
            wire.edit = bytes
            assert await take(mailbox, marks) == ["one"] and not marks["INBOX"].withheld
            await mailbox.close()

    run(story())


def test_a_file_that_dovecot_cannot_read_holds_up_no_other(stack, tmp_path):
    async def story():
        user, marks = next(stack.spare), {}
        for number in range(3):
            path = stack.folder / "boxes" / user / "new" / f"{1_900_000_000 + number}.test"
            path.write_bytes(mail(number))
            os.chmod(path, 0o600 if number == 1 else 0o644)
        mailbox = Mailbox(Settings(tmp_path, imap_url=stack.imap_url(user)))
        assert await take(mailbox, marks) == ["0", "2"] and marks["INBOX"].withheld == (2,)
        await mailbox.close()

    run(story())


def refusing(command):
    return lambda data: re.sub(rb"OK (?:UID )?%s completed" % command, b"NO Server error", data)


def test_a_server_that_fetches_nothing_has_nothing_set_aside(embedded, tmp_path):
    async def story():
        embedded.deliver(JUDGE, mail("one"))
        embedded.deliver(JUDGE, mail("two"))
        async with wire_to(embedded.imap_port) as wire:
            wire.edit, marks = refusing(b"FETCH"), {}
            with pytest.raises(MailFault, match="No mail of INBOX"):
                await take(Mailbox(Settings(tmp_path, imap_url=wire.url(embedded.imap_url(JUDGE)))), marks)
            assert marks == {}

    run(story())


def test_a_fault_in_junk_blocks_nothing_and_a_refused_noop_gets_a_new_session(embedded, tmp_path):
    async def story():
        embedded.deliver(JUDGE, mail("one"))
        async with wire_to(embedded.imap_port) as wire:
            mailbox, marks = Mailbox(Settings(tmp_path, imap_url=wire.url(embedded.imap_url(JUDGE)))), {}
            wire.edit = lambda data: data.replace(b"Trash", b"Spam")  # which cannot be selected
            assert await take(mailbox, marks) == ["one"]
            wire.edit = bytes
            assert await take(mailbox, marks) == []
            expired = wire.connections
            wire.edit = lambda data: refusing(b"NOOP")(data) if wire.connections == expired else data
            embedded.deliver(JUDGE, mail("two"))
            assert await take(mailbox, marks) == ["two"] and wire.connections == expired + 1
            await mailbox.close()

    run(story())


def test_junk_is_read_in_the_same_pass_after_a_passing_fault(stack, tmp_path):
    async def story():
        user = next(stack.spare)
        stack.deliver(user, mail("one"), "Junk")
        mailbox, faults = Mailbox(Settings(tmp_path, imap_url=stack.imap_url(user))), [MailFault("The line broke.")]
        whole = mailbox._drain

        def breaking_once(folder, mark):
            if folder != mailbox.inbox and faults:
                raise faults.pop()
            return whole(folder, mark)

        mailbox._drain = breaking_once
        assert await take(mailbox, {}) == ["junk one"] and not faults
        await mailbox.close()

    run(story())


def test_the_demos_server_announces_mail_that_came_just_before_idle(embedded):
    with imaplib.IMAP4("127.0.0.1", embedded.imap_port, timeout=10) as client:
        client.login(JUDGE, "secret")
        client.select()
        embedded.deliver(JUDGE, mail("one"))
        client.send(b"a IDLE\r\n")
        assert client.readline().startswith(b"+") and client.readline() == b"* 1 EXISTS\r\n"
        client.send(b"DONE\r\n")
        while not client.readline().startswith(b"a OK"):
            pass


def test_watching_wakes_at_the_start_and_on_news(servers, tmp_path):
    async def story():
        user, woken = next(servers.spare), asyncio.Event()
        watch = asyncio.create_task(Mailbox(Settings(tmp_path, imap_url=servers.imap_url(user))).watch(woken.set))
        await woken.wait()
        woken.clear()
        servers.send("france@players.test", user, mail("one"))
        await woken.wait()
        assert not watch.done()
        watch.cancel()

    run(story())


@pytest.mark.parametrize("fault", ["cut", "silence"])
def test_watching_renews_and_outlives_its_connection(embedded, tmp_path, fault):
    async def story():
        async with wire_to(embedded.imap_port) as wire:
            url, wakes = wire.url(embedded.imap_url(JUDGE)), asyncio.Queue()
            mailbox = Mailbox(Settings(tmp_path, imap_url=url, imap_timeout=2, idle_seconds=0.05))
            watch = asyncio.create_task(mailbox.watch(lambda: wakes.put_nowait(wire.connections)))
            assert [await wakes.get() for _ in range(3)] == [1, 1, 1]
            getattr(wire, fault)()
            while await wakes.get() == 1:
                pass
            assert not watch.done()
            watch.cancel()

    run(story())


def test_each_wrong_setting_gets_one_clear_line(stack, tmp_path, monkeypatch):
    def fault(**changes):
        async def story():
            mailbox = Mailbox(replace(good, **changes))
            try:
                await take(mailbox, {})
            finally:
                await mailbox.close()

        with pytest.raises(MailFault) as caught:
            run(story())
        assert "\n" not in str(caught.value) and "ret/#" not in str(caught.value) and "hunter" not in str(caught.value)
        return str(caught.value)

    url = stack.imap_url(JUDGE)
    good = Settings(tmp_path, imap_url=url)
    assert "password" in fault(imap_password="hunter2")
    assert "folder Nowhere" in fault(imap_url=url.replace("INBOX", "Nowhere"))
    assert "scheme and port" in fault(imap_url=url.replace(str(stack.imaps_port), str(stack.imap_port)))
    assert "no IMAP welcome" in fault(imap_url=url.replace(str(stack.imaps_port), str(stack.smtps_port)))
    assert "No answer in time" in fault(imap_url=url.replace("imaps:", "imap:"), imap_timeout=0.3)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in fault()
    assert "certificate" in fault(imap_url=stack.imap_url(JUDGE, starttls=True))
