"""The daemon: one loop drains the mailbox and then advances what is due, another sends, and a third
writes the web pages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from judge.config import ConfigError
from judge.daemon import publishing
from judge.daemon.reading import Reader
from judge.daemon.sending import Sender
from judge.host.admin import maintenance
from judge.host.judge import Judge
from judge.mail.servers.faults import MailFault
from judge.store.database import Unavailable

log = logging.getLogger(__name__)

_GAMES_BETWEEN_LOOKS = 5
_BETWEEN_TIDYING = timedelta(hours=1)
_SECONDS_TO_STOP = 10
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.05, 300.0


def real_time() -> datetime:
    return datetime.now(UTC)


class Daemon:
    def __init__(self, judge: Judge, clock: Callable[[], datetime] = real_time) -> None:
        self.judge, self.clock = judge, clock
        self._news, self._queued, self._stop = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._tidied: datetime | None = None
        self.reader = Reader(judge, clock, self._wake_sender) if judge.settings.imap_url else None
        self.sender = Sender(judge, clock)
        self.archive = publishing.archive_of(judge)

    def _wake_sender(self) -> None:
        self._loop.call_soon_threadsafe(self._queued.set)

    def stop(self) -> None:
        self._stop.set()

    async def _play(self) -> float | None:
        """Returns the seconds until the next game is due."""
        read_until = await self.reader.drain() if self.reader else self.clock()
        while read_until and not self._stop.is_set():
            count = await asyncio.to_thread(self.judge.advance, self.clock(), _GAMES_BETWEEN_LOOKS, read_until)
            self._queued.set()
            if count < _GAMES_BETWEEN_LOOKS or self._news.is_set():
                break
        if self._tidied is None or abs(self.clock() - self._tidied) > _BETWEEN_TIDYING:
            await asyncio.to_thread(maintenance.tidy, self.judge, self.clock())
            if self.reader:
                await self.reader.tidy()
            self._tidied = self.clock()
            self._queued.set()
        due = await asyncio.to_thread(self.judge.next_due)
        if due is None or await asyncio.to_thread(self.judge.doubts_clock, self.clock()):
            return None
        return (due - self.clock()).total_seconds()

    async def _send(self) -> float | None:
        await self.sender.flush()
        self._changed.set()  # only now, so that mail goes first and its pictures are drawn already
        return None

    async def _publish(self) -> float | None:
        return 0 if self.judge.settings.archive and await publishing.refresh_and_rest(self.archive) else None

    async def tick(self) -> None:
        """One pass. What is queued is sent even if the mailbox cannot be read."""
        try:
            try:
                await self._play()
            finally:
                await self.sender.flush()
        finally:
            await self._close()
            publishing.refresh(self.archive)

    async def _keep_at(self, work: Callable[[], Awaitable[float | None]], wake: asyncio.Event) -> None:
        """Does the work whenever woken, and when it says that more is due. After a fault it backs off."""
        pause = 0.0
        while not self._stop.is_set():
            wake.clear()
            try:
                wait, pause = await work(), 0
            except Exception as error:
                expected = isinstance(error, MailFault | Unavailable | ConfigError)
                pause = min(max(2 * pause, 0.5), self.judge.settings.poll_seconds, _LONGEST_PAUSE)
                log.error(
                    "%s Trying again in %g s.",
                    str(error).rstrip(".") + "." if expected else "A fault.",
                    pause,
                    exc_info=not expected,
                )
                await _until(self._stop, pause)
            else:
                await _until(wake, None if wait is None else max(wait, _SHORTEST_PAUSE))

    async def _poll(self) -> None:
        self._news.set()
        self._queued.set()
        self._changed.set()

    async def run(self) -> None:
        """Until `stop`."""
        if self.judge.database.file is None:
            return await self._serve()
        with self.judge.database.alone("daemon") as alone:
            if not alone:
                raise ConfigError("Another `judge run` is using this SQLite database. For several, use PostgreSQL.")
            return await self._serve()

    async def _serve(self) -> None:
        from apscheduler.schedulers.asyncio import AsyncIOScheduler

        scheduler = AsyncIOScheduler(timezone=UTC)
        seconds = self.judge.settings.poll_seconds
        scheduler.add_job(self._poll, "interval", seconds=seconds, misfire_grace_time=None, coalesce=True)
        scheduler.start()
        work = ((self._play, self._news), (self._send, self._queued), (self._publish, self._changed))
        loops = [asyncio.create_task(self._keep_at(*pair)) for pair in work]
        watchers = [asyncio.create_task(self.reader.watch(self._news.set))] if self.reader else []
        log.info("the judge %s is running", self.judge.settings.address)
        try:
            await self._stop.wait()
        finally:
            self._stop.set()
            self.sender.stopping = True
            self.archive.stopping.set()
            if self.reader:
                self.reader.stopping.set()
            scheduler.shutdown(wait=False)
            await self._poll()
            await asyncio.wait(loops, timeout=_SECONDS_TO_STOP)
            await _cancel({*loops, *watchers})
            await self._close()
            log.info("stopped")

    async def _close(self) -> None:
        await self.sender.transport.close()
        if self.reader:
            await self.reader.mailbox.close()


async def _until(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def _cancel(tasks: set[asyncio.Task[None]]) -> None:
    """Cancels until all have ended. The mail libraries use `asyncio.wait_for`, which on Python 3.11
    swallows a cancellation that coincides with a result."""
    while tasks:
        for task in tasks:
            task.cancel()
        _, tasks = await asyncio.wait(tasks, timeout=1)
