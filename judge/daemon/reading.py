"""Takes the mailbox's new mail into the judge. The place in each folder moves on only after the commit."""

import asyncio
import json
import logging
import threading
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime, timedelta

from judge.daemon import mailbox_health
from judge.host.core.passwords import Passwords
from judge.host.judge import Judge, Postponed
from judge.mail.reading import incoming
from judge.mail.reading.incoming import Incoming
from judge.mail.servers import imap_upkeep
from judge.mail.servers.faults import MailFault
from judge.mail.servers.imap import Batch, Mailbox, Mark
from judge.store import queries
from judge.store.mails import Fate

log = logging.getLogger(__name__)

_MOST_SET_ASIDE = 16 * 2**20  # bytes
_MOST_IN_TURN = 50  # mails of one sender
_BEFORE_THE_JUDGE = timedelta(hours=1)


@dataclass
class _Item:
    raw: bytes
    mail: Incoming
    passwords: Passwords
    junk: bool


class _Sorter:
    """Mail is run in order of arrival, with two exceptions that keep one sender from delaying the rest.

    A mail whose password must be hashed goes to the back, with all later mail from its sender or to
    its games. So does the mail of a sender who is past the limit for unproven mail, or has had many
    mails run in this pass.
    """

    def __init__(self, judge: Judge, clock: Callable[[], datetime], queued: Callable[[], None]) -> None:
        self.judge, self.clock, self.queued = judge, clock, queued
        self.aside: list[_Item] = []
        self.bytes_aside = 0
        self.senders: set[str | None] = set()
        self.games: set[str] = set()
        self.run = Counter[str | None]()

    def _offer(self, item: _Item, busy: set[str]) -> Fate | None:
        # The mail stays in the mailbox. Storing the place there flushes this commit, and so does claiming its answer.
        fate = self.judge.offer(
            item.raw, item.mail, item.passwords, self.clock(), junk=item.junk, busy=busy, flush_later=True
        )
        log.info("mail from %s: %s", item.mail.sender, fate or "seen before")
        self.run[item.mail.sender] += fate is not None
        self.queued()
        return fate

    def take(self, item: _Item) -> None:
        if item.mail.sender not in self.senders and self.run[item.mail.sender] < _MOST_IN_TURN:
            try:
                if self._offer(item, self.games) is Fate.IGNORED and not item.mail.robot and not item.junk:
                    self.senders.add(item.mail.sender)
                return
            except Postponed as postponed:
                self.senders.add(item.mail.sender)
                self.games.update(postponed.games)
        self.aside.append(item)
        self.bytes_aside += len(item.raw)

    def behind(self) -> "_Sorter":
        """A sorter for later mail, which lets none overtake what is set aside here."""
        later = _Sorter(self.judge, self.clock, self.queued)
        later.senders, later.games = {item.mail.sender for item in self.aside}, set(self.games)
        return later

    def finish(self, stopping: threading.Event) -> None:
        aside, self.aside, self.bytes_aside, self.senders, self.games = self.aside, [], 0, set(), set()
        for item in aside:
            while not stopping.is_set():
                try:
                    self._offer(item, set())
                    break
                except Postponed as postponed:
                    assert postponed.work is not None
                    postponed.work()


class Reader:
    def __init__(self, judge: Judge, clock: Callable[[], datetime], queued: Callable[[], None]) -> None:
        self.judge, self.clock, self.queued = judge, clock, queued
        self.mailbox = Mailbox(judge.settings)
        self.stopping = threading.Event()
        server = judge.settings.imap()
        self._marks_key = f"marks {server.user} {server.host}"
        self._stirred = asyncio.Event()

    async def watch(self, wake: Callable[[], None]) -> None:
        """Calls `wake` whenever there may be something to drain, until cancelled."""

        def stir() -> None:
            self._stirred.set()
            wake()

        await self.mailbox.watch(stir)

    async def drain(self) -> datetime | None:
        """Returns the time up to which all mail has been taken in, by this process or another."""
        with self.judge.database.alone("mailbox") as alone:
            try:
                if alone:
                    await self._drain()
            except MailFault as fault:
                await asyncio.to_thread(mailbox_health.unread, self.judge, self.clock(), fault)
                raise
        with self.judge.database.reading() as session:
            polled = queries.fact(session, "polled")
        return datetime.fromisoformat(polled) if polled else None

    async def tidy(self) -> None:
        """Deletes old mail and looks at the quota. A fault in that holds up nothing."""
        (marks, forgotten), days = self._progress(), self.judge.settings.delete_after_days
        try:
            if days and (mark := marks.get(self.mailbox.inbox)) and not self.judge.doubts_clock(self.clock()):
                since = max(self.judge.created, forgotten or self.judge.created)  # what is older was never stored
                await imap_upkeep.delete(self.mailbox, mark, since, self.clock() - timedelta(days=days))
        except MailFault as fault:
            log.warning("Old mail could not be deleted. %s", fault)
        try:
            percent = await imap_upkeep.percent_full(self.mailbox)
        except MailFault as fault:
            log.warning("The quota could not be read. %s", fault)
        else:
            await asyncio.to_thread(mailbox_health.quota, self.judge, self.clock(), percent)

    def _progress(self) -> tuple[dict[str, Mark], datetime | None]:
        """The place in each folder, and the time before which mail must stay unread."""
        with self.judge.database.reading() as session:
            stored = json.loads(queries.fact(session, self._marks_key) or "{}")
            until = queries.fact(session, "forgotten_until")
        marks = {folder: Mark(*mark) for folder, mark in stored.items()}
        return marks, datetime.fromisoformat(until) if until else None

    async def _drain(self) -> None:
        self._stirred.clear()
        began, sorter, taken = self.clock(), _Sorter(self.judge, self.clock, self.queued), list[Batch]()
        marks, forgotten = self._progress()
        async with aclosing(self.mailbox.drain(dict(marks))) as batches:
            async for batch in batches:
                await asyncio.to_thread(self._take, sorter, batch, forgotten)
                marks[batch.folder] = batch.mark
                for uid, words in batch.withheld.items():
                    await asyncio.to_thread(mailbox_health.set_aside, self.judge, self.clock(), batch, uid, words)
                taken += [] if batch.junk else [batch]
                if not sorter.aside or sorter.bytes_aside > _MOST_SET_ASIDE:
                    await self._commit(sorter, marks, taken, None)
        if sorter.aside:
            await self._read_on(asyncio.to_thread(sorter.finish, self.stopping), sorter.behind(), marks, forgotten)
        await self._commit(sorter, marks, taken, began)

    async def _read_on(
        self, work: Awaitable[None], sorter: _Sorter, marks: dict[str, Mark], forgotten: datetime | None
    ) -> None:
        """Takes in the mail that arrives during slow work, where it need not wait for that work or a hash.

        No place is stored, so the next pass fetches it all again, and runs what was not run here.
        """
        working, reached = asyncio.ensure_future(work), dict(marks)
        working.add_done_callback(lambda _: self._stirred.set())
        try:
            while await self._stirred.wait() and not working.done():
                self._stirred.clear()
                async with aclosing(self.mailbox.drain(dict(reached))) as batches:
                    async for batch in batches:
                        if working.done():
                            break
                        await asyncio.to_thread(self._take, sorter, batch, forgotten)
                        sorter.aside.clear()
                        reached[batch.folder] = batch.mark
        finally:
            await working

    def _take(self, sorter: _Sorter, batch: Batch, forgotten: datetime | None) -> None:
        for fetched in batch.mails:
            if self.stopping.is_set():
                return
            if forgotten and fetched.arrived and fetched.arrived < forgotten:
                continue
            # What lay in the mailbox before there was a judge was not written to it, and gets no answer.
            old = fetched.arrived is not None and fetched.arrived < self.judge.created - _BEFORE_THE_JUDGE
            sorter.take(
                _Item(
                    fetched.raw,
                    incoming.read(fetched.raw, fetched.arrived),
                    Passwords(self.judge.verified),
                    batch.junk or old,
                )
            )

    async def _commit(
        self, sorter: _Sorter, marks: dict[str, Mark], taken: list[Batch], polled: datetime | None
    ) -> None:
        def store() -> None:
            sorter.finish(self.stopping)
            if self.stopping.is_set():
                return
            with self.judge.database.writing() as session:
                places = {folder: [mark.validity, mark.uid, mark.withheld] for folder, mark in marks.items()}
                queries.set_fact(session, self._marks_key, json.dumps(places))
                if polled:
                    inbox = marks.get(self.mailbox.inbox)
                    queries.set_fact(session, "withheld", " ".join(map(str, inbox.withheld if inbox else ())))
                    queries.set_fact(session, "polled", polled.isoformat())

        await asyncio.to_thread(store)
        while taken and not self.stopping.is_set():
            await self.mailbox.done(taken.pop())
