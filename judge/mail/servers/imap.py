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
from judge.mail.servers.imap_connection import Connection, Denied

log = logging.getLogger(__name__)

BATCH_MAILS = 50
BATCH_BYTES = 8 * 2**20
_HEAD_BYTES = 64 * 2**10
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 300.0


@dataclass(frozen=True, slots=True)
class Mark:
    """How far a folder has been read."""

    validity: int
    uid: int


@dataclass(frozen=True, slots=True)
class Fetched:
    raw: bytes = field(repr=False)
    mark: Mark
    arrived: datetime | None


@dataclass(frozen=True, slots=True)
class Batch:
    folder: str
    junk: bool
    mails: Sequence[Fetched]  # never empty, and in order of arrival


class Mailbox:
    """Raises MailFault, after which the next call connects afresh. One task may drain while another watches."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._inbox = answers.wire_name(settings.imap().folder)
        self._connection: Connection | None = None

    async def drain(self, marks: Mapping[str, Mark]) -> AsyncGenerator[Batch, None]:
        """All mail past the marks. A folder without one, or with a new UIDVALIDITY, is read from its start."""
        for folder in await self.folders():
            validity, uids = await self._new(folder, marks.get(folder))
            for at in range(0, len(uids), BATCH_MAILS):
                sizes = await self._sizes(folder, validity, uids[at : at + BATCH_MAILS])
                for group in _groups(sizes):
                    if mails := await self._fetch(folder, validity, group, sizes[group[0]] > limits.MAIL_BYTES):
                        yield Batch(folder, folder != self._inbox, mails)

    async def done(self, batch: Batch) -> None:
        """Marks the mails seen, for an operator who looks in. Nothing depends on it."""
        with suppress(Denied):
            connection = await self._within(batch.folder, batch.mails[0].mark.validity)
            uids = _set([mail.mark.uid for mail in batch.mails])
            await connection.command("STORE", uids, "+FLAGS.SILENT", r"(\Seen)", by_uid=True)

    async def folders(self) -> list[str]:
        """The inbox, and then the Junk folders that the server has."""
        if self._connection and self._connection.alive:
            with suppress(MailFault):  # a connection that has gone stale closes here, and is replaced below
                await self._connection.command("NOOP")
        connection = await self._connected()
        if not self._settings.read_junk:
            return [self._inbox]
        named = {answers.wire_name(name) for name in self._settings.junk_folders}
        listed = answers.folders(await connection.command("LIST", '""', '"*"'))
        junk = [name for name, is_junk in listed if (name in named if named else is_junk)]
        return list(dict.fromkeys([self._inbox, *junk]))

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
                    await connection.select(self._inbox)
                    if not connection.can_idle:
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

    async def _connected(self) -> Connection:
        if self._connection is None or not self._connection.alive:
            self._connection = await Connection.open(self._settings)
        return self._connection

    async def _within(self, folder: str, validity: int) -> Connection:
        connection = await self._connected()
        if connection.folder != folder:
            await connection.select(folder)
        if connection.validity != validity:
            raise Denied(f"The IMAP server renumbered {folder} while it was being read. It will be read again.")
        return connection

    async def _new(self, folder: str, mark: Mark | None) -> tuple[int, list[int]]:
        connection = await self._connected()
        await connection.select(folder)
        await connection.command("NOOP")  # or Dovecot's search misses mail that has just come
        first = mark.uid + 1 if mark and mark.validity == connection.validity else 1
        found = answers.uids(await connection.command("SEARCH", "UID", f"{first}:*", by_uid=True))
        return connection.validity, [uid for uid in found if uid >= first]  # `n:*` includes the last mail, however old

    async def _sizes(self, folder: str, validity: int, uids: list[int]) -> dict[int, int]:
        connection = await self._within(folder, validity)
        lines = await connection.command("FETCH", _set(uids), "(UID RFC822.SIZE)", by_uid=True)
        sizes = {uid: size for uid, facts, _ in answers.fetched(lines) if (size := answers.size(facts)) is not None}
        return {uid: sizes.get(uid, 0) for uid in uids}

    async def _fetch(self, folder: str, validity: int, uids: list[int], oversized: bool) -> list[Fetched]:
        connection = await self._within(folder, validity)
        body = f"BODY.PEEK[]<0.{_HEAD_BYTES}>" if oversized else "BODY.PEEK[]"
        flag = f"{limits.OVERSIZED}: yes\r\n".encode() if oversized else b""
        lines = await connection.command("FETCH", _set(uids), f"(UID INTERNALDATE {body})", by_uid=True)
        mails = {
            uid: Fetched(flag + raw, Mark(validity, uid), answers.arrival(facts))
            for uid, facts, raw in answers.fetched(lines)
            if raw is not None
        }
        # A mail deleted meanwhile is no loss. Any other would be, once the mark had moved past it.
        if missing := [uid for uid in uids if uid not in mails]:
            await connection.command("NOOP")
            if kept := answers.uids(await connection.command("SEARCH", "UID", _set(missing), by_uid=True)):
                raise MailFault(f"The IMAP server withholds mail {kept[0]} of {folder}: if this lasts, move it away.")
        return [mails[uid] for uid in uids if uid in mails]


def _set(uids: list[int]) -> str:
    return ",".join(map(str, uids))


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
