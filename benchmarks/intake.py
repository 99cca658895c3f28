"""Taking in order mails from Dovecot, beside a bare loop; and the time that one answer takes.

    python -m benchmarks.intake [MAILS]

The bare loop fetches with the same IMAP code, parses with the standard library, and commits one row
for each mail to SQLite with the judge's own settings. Each seat writes once.
"""

import asyncio
import email
import email.policy
import os
import sqlite3
import sys
import time
from datetime import UTC, datetime
from statistics import median

from sqlmodel import func, select

from benchmarks.world import OPENING, agree, judge_with, orders_mail, players, row, seconds
from judge.cli.running import settle_in
from judge.daemon.reading import Reader
from judge.daemon.service import Daemon
from judge.mail.servers.imap import Mailbox
from judge.store.games import Seat
from judge.store.mails import Delivery, Outbound
from tests.support.club import JUDGE, POWERS, Club, address
from tests.support.mailstack import MailStack

USERS = [JUDGE, *map(address, ["Master", *POWERS])]


def servers(stack: MailStack) -> dict[str, str]:
    os.environ["SSL_CERT_FILE"] = str(stack.certificate)
    return {"imap_url": stack.imap_url(JUDGE), "smtp_url": stack.smtp_url(JUDGE)}


async def bare_loop(club: Club, name: str) -> int:
    database = sqlite3.connect(club.settings.home / name)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE mail (id, sender, text)")
    mailbox = Mailbox(club.settings)
    async for batch in mailbox.drain({}):
        for fetched in batch.mails:
            mail = email.message_from_bytes(fetched.raw, policy=email.policy.default)
            values = str(mail["Message-ID"]), str(mail["From"]), mail.get_body().get_content()
            database.execute("INSERT INTO mail VALUES (?, ?, ?)", values)
            database.commit()
        await mailbox.done(batch)
    await mailbox.close()
    return database.execute("SELECT count(*) FROM mail").fetchone()[0]


async def judges_loop(club: Club) -> None:
    reader = Reader(club.judge, lambda: datetime.now(UTC), lambda: None)
    await reader.drain()
    await reader.mailbox.close()


def throughput(mails: int) -> None:
    with MailStack(USERS) as stack, judge_with(-(-mails // 7), **servers(stack)) as club:
        box = stack.folder / "boxes" / JUDGE / "new"
        for number, player in enumerate(players(club)[:mails]):
            (path := box / f"{number:09}.bench").write_bytes(orders_mail(club, *player))
            os.chown(path, box.stat().st_uid, box.stat().st_gid)
        agree("mails fetched", asyncio.run(bare_loop(club, "warming")), mails)
        settle_in()  # as `judge run` does; it holds for the bare loop too
        before = seconds(lambda: asyncio.run(bare_loop(club, "before")))
        ours = seconds(lambda: asyncio.run(judges_loop(club)))
        bare = (before + seconds(lambda: asyncio.run(bare_loop(club, "after")))) / 2
        with club.judge.database.reading() as session:
            right = sum(sorted(seat.orders) == sorted(OPENING[seat.power]) for seat in session.exec(select(Seat)))
            answers = session.exec(select(func.count()).where(Outbound.delivery == Delivery.QUEUED)).one()
        agree("seats with their orders, and answers", (right, answers), (mails, mails))
    row(f"Taking in {mails:,} order mails", f"{ours:.1f} s", f"bare loop {bare:.1f} s", f"{ours / bare:.1f} times")


async def answer_times(club: Club, stack: MailStack, count: int) -> list[float]:
    daemon, noticed, sent = Daemon(club.judge), [], asyncio.Queue()
    watch, send = daemon.reader.mailbox.watch, daemon.sender.transport.send

    async def timed_send(recipient: str, raw: bytes) -> None:
        await send(recipient, raw)
        sent.put_nowait(time.perf_counter())

    daemon.reader.mailbox.watch = lambda wake: watch(lambda: (noticed.append(time.perf_counter()), wake()))
    daemon.sender.transport.send = timed_send
    running, times = asyncio.create_task(daemon.run()), []
    for player in players(club)[:count]:
        await asyncio.sleep(1.5)
        noticed.clear()
        await asyncio.to_thread(stack.send, player[0].address, JUDGE, orders_mail(club, *player))
        times.append(await sent.get() - noticed[0])
    daemon.stop()
    await running
    return times


def latency(count: int = 14) -> None:
    with MailStack(USERS) as stack, judge_with(2, **servers(stack), poll_seconds=3600) as club:
        times = asyncio.run(answer_times(club, stack, count))
        agree("answers with a map", sum(b"image/png" in raw for user in USERS for raw in stack.mails(user)), count)
    row(
        "One answer with its map, from IDLE to SMTP", f"median {median(times):.2f} s", "", f"slowest {max(times):.2f} s"
    )


if __name__ == "__main__":
    throughput(int(sys.argv[1]) if sys.argv[1:] else 10_000)
    latency()
