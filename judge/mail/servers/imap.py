"""The judge's mailbox. Progress rests on UID and UIDVALIDITY, which the caller stores, and never on flags."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NoReturn

from judge.config import Settings
from judge.mail import limits
from judge.mail.servers import imap_answers as answers
from judge.mail.servers.faults import MailFault
from judge.mail.servers.imap_connection import Connection, Denied, Withheld, uid_set

log = logging.getLogger(__name__)

BATCH_MAILS = 50
BATCH_BYTES = 8 * 2**20
_HEAD_BYTES = 64 * 2**10
_TRIES_AT_JUNK = 5  # a deadline does not wait for that folder, so one broken connection must not hide its orders
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 300.0


@dataclass(frozen=True, slots=True)
class Mark:
    """How far a folder has been read."""

    validity: int
    uid: int
    withheld: Sequence[int] = ()  # mails below `uid` that the server would not hand over; each drain asks again


@dataclass(frozen=True, slots=True)
class Fetched:
    raw: bytes = field(repr=False)
    uid: int
    arrived: datetime | None


@dataclass(frozen=True, slots=True)
class Batch:
    folder: str
    junk: bool
    mails: Sequence[Fetched]  # in order of arrival
    mark: Mark  # for the folder, once these are taken in
    withheld: Mapping[int, str]  # what the server said of each mail that is newly set aside


class Mailbox:
    """Raises MailFault, after which the next call connects afresh. One task may drain while another watches."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.inbox = answers.wire_name(settings.imap().folder)
        self._connection: Connection | None = None

    async def drain(self, marks: Mapping[str, Mark]) -> AsyncGenerator[Batch, None]:
        """All mail past the marks. A folder without one, or with a new UIDVALIDITY, is read from its start."""
        for folder in await self.folders():
            mark = marks.get(folder)
            for tries_left in reversed(range(_TRIES_AT_JUNK)):
                try:
                    async for batch in self._drain(folder, mark):
                        mark = batch.mark
                        yield batch
                    break
                except MailFault as fault:
                    self._hang_up()  # a server that has said NO may say so for the rest of the session
                    if folder == self.inbox:
                        raise
                    if not tries_left:
                        log.warning("%s The folder %s is left for the next poll.", fault, folder)

    async def done(self, batch: Batch) -> None:
        """Marks the mails seen, for an operator who looks in. Nothing depends on it."""
        with suppress(Denied):
            if batch.mails:
                connection = await self.within(batch.folder, batch.mark.validity)
                uids = uid_set(mail.uid for mail in batch.mails)
                await connection.command("STORE", uids, "+FLAGS.SILENT", r"(\Seen)", by_uid=True)

    async def folders(self) -> list[str]:
        """The inbox, and then the Junk folders that the server has."""
        if self._connection and self._connection.alive:
            try:
                await self._connection.command("NOOP")
            except MailFault:  # the session has gone stale, or its token has expired
                self._hang_up()
        connection = await self.connected()
        if not self._settings.read_junk:
            return [self.inbox]
        try:
            listed = answers.folders(await connection.command("LIST", '""', '"*"'))
        except Denied as denial:
            log.warning("%s Junk is left for the next poll.", denial)
            return [self.inbox]
        named = {answers.wire_name(name) for name in self._settings.junk_folders}
        junk = [name for name, is_junk in listed if (name in named if named else is_junk)]
        return list(dict.fromkeys([self.inbox, *junk]))

    async def ends(self) -> dict[str, Mark]:
        """The marks that would skip all the mail now there."""
        found = {folder: await self._new(folder, None) for folder in await self.folders()}
        return {folder: Mark(validity, max(uids, default=0)) for folder, (validity, uids) in found.items()}

    async def watch(self, wake: Callable[[], None]) -> NoReturn:
        """Calls `wake` whenever the inbox may hold something new. Ends only by being cancelled."""
        pause = _FIRST_PAUSE
        while True:
            try:
                connection = await Connection.open(self._settings)
                try:
                    await connection.select(self.inbox)
                    if not connection.can("IDLE"):
                        log.info("The IMAP server has no IDLE, so new mail waits for the next poll.")
                        connection.close()
                        await asyncio.Event().wait()
                    while True:
                        await connection.idle(self._settings.idle_seconds, wake)
                        pause = _FIRST_PAUSE
                        await asyncio.sleep(0.1)  # in case a server ends each IDLE at once
                finally:
                    connection.close()
            except MailFault as fault:
                log.warning("%s Watching again in %g s.", fault, pause)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection and connection.alive:
            with suppress(MailFault, TimeoutError):
                async with asyncio.timeout(2):
                    await connection.command("LOGOUT")
            connection.close()

    async def connected(self) -> Connection:
        if self._connection is None or not self._connection.alive:
            self._connection = await Connection.open(self._settings)
        return self._connection

    async def within(self, folder: str, validity: int) -> Connection:
        connection = await self.connected()
        if connection.folder != folder:
            await connection.select(folder)
        if connection.validity != validity:
            raise Denied(f"The IMAP server renumbered {folder} while it was being read. It will be read again.")
        return connection

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()

    async def _drain(self, folder: str, mark: Mark | None) -> AsyncGenerator[Batch, None]:
        validity, new = await self._new(folder, mark)
        mark = mark if mark and mark.validity == validity else Mark(validity, 0)
        runs = [[uid] for uid in mark.withheld] + [new[at : at + BATCH_MAILS] for at in range(0, len(new), BATCH_MAILS)]
        for run in runs:
            async for uids, found in self._read(folder, validity, run, again=run[0] not in mark.withheld):
                still = tuple(uid for uid in mark.withheld if uid not in uids)
                if not isinstance(found, Withheld):
                    mark = Mark(validity, max(mark.uid, *uids), still)
                    yield Batch(folder, folder != self.inbox, found, mark, {})
                elif uids[0] not in mark.withheld:
                    await self._require_others_readable(folder, validity, (*still, *uids), found)
                    mark = Mark(validity, uids[0], (*still, *uids))
                    yield Batch(folder, folder != self.inbox, [], mark, {uids[0]: str(found)})

    async def _read(
        self, folder: str, validity: int, uids: list[int], *, again: bool
    ) -> AsyncGenerator[tuple[list[int], list[Fetched] | Withheld], None]:
        """Groups of UIDs with their mails. After a refusal, each is asked for `again`, alone and in a new session."""
        done = 0
        try:
            sizes = await self._sizes(folder, validity, uids)
            for group in _groups(sizes):
                yield group, await self._fetch(folder, validity, group, sizes[group[0]] > limits.MAIL_BYTES)
                done += len(group)
        except Withheld as refusal:
            if not again:
                yield uids, refusal
                return
            self._hang_up()
            for uid in uids[done:]:
                async for found in self._read(folder, validity, [uid], again=False):
                    yield found

    async def _require_others_readable(self, folder: str, validity: int, bad: Sequence[int], why: Withheld) -> None:
        """A server that hands over no mail at all is down. Then nothing is set aside, and no deadline passes."""
        connection = await self.within(folder, validity)
        others = [uid for uid in answers.uids(await connection.command("SEARCH", "ALL", by_uid=True)) if uid not in bad]
        for uid in dict.fromkeys([*others[-1:], *others[:1], *others[len(others) // 2 :][:1]]):
            with suppress(Withheld):
                await self._fetch(folder, validity, [uid], oversized=True)
                return
        if others:
            raise MailFault(f"No mail of {folder} can be fetched. {why}")

    async def _new(self, folder: str, mark: Mark | None) -> tuple[int, list[int]]:
        connection = await self.connected()
        await connection.select(folder)
        await connection.command("NOOP")  # or Dovecot's search misses mail that has just come
        first = mark.uid + 1 if mark and mark.validity == connection.validity else 1
        found = answers.uids(await connection.command("SEARCH", "UID", f"{first}:*", by_uid=True))
        return connection.validity, [uid for uid in found if uid >= first]  # `n:*` includes the last mail, however old

    async def _sizes(self, folder: str, validity: int, uids: list[int]) -> dict[int, int]:
        connection = await self.within(folder, validity)
        lines = await connection.fetch(uids, "(UID RFC822.SIZE)")
        sizes = {uid: size for uid, facts, _ in answers.fetched(lines) if (size := answers.size(facts)) is not None}
        return {uid: sizes.get(uid, 0) for uid in uids}

    async def _fetch(self, folder: str, validity: int, uids: list[int], oversized: bool) -> list[Fetched]:
        connection = await self.within(folder, validity)
        body = f"BODY.PEEK[]<0.{_HEAD_BYTES}>" if oversized else "BODY.PEEK[]"
        flag = f"{limits.OVERSIZED}: yes\r\n".encode() if oversized else b""
        lines = await connection.fetch(uids, f"(UID INTERNALDATE {body})")
        mails = {
            uid: Fetched(flag + raw, uid, answers.arrival(facts))
            for uid, facts, raw in answers.fetched(lines)
            if raw is not None
        }
        # A mail deleted meanwhile is no loss. Any other would be, once the mark had moved past it.
        if missing := [uid for uid in uids if uid not in mails]:
            await connection.command("NOOP")
            if answers.uids(await connection.command("SEARCH", "UID", uid_set(missing), by_uid=True)):
                raise Withheld("The IMAP server lists it, and sends no text for it.")
        return [mails[uid] for uid in uids if uid in mails]


def _groups(sizes: Mapping[int, int]) -> Iterator[list[int]]:
    """Runs of mails that fit a batch together. A larger mail is alone."""
    group: list[int] = []
    total = 0
    for uid, size in sizes.items():
        if group and total + size > min(BATCH_BYTES, limits.MAIL_BYTES):
            yield group
            group, total = [], 0
        group.append(uid)
        total += size
    yield group
