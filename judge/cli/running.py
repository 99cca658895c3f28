"""`judge run`, `judge tick` and `judge deliver`."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from judge.cli import home
from judge.daemon.sending import Sender
from judge.host.judge import Judge
from judge.mail.servers.faults import MailFault
from judge.store.database import Unavailable

MOST_SENT_BY_DELIVER = 1000
"""A mail server waits for `deliver`, so a long queue is left to the daemon."""


def settle_in() -> None:
    """A long run makes garbage, but none of it is among what has been loaded so far."""
    gc.freeze()
    gc.set_threshold(10_000)


def run() -> None:
    from judge.daemon.service import Daemon

    async def serve(judge: Judge) -> None:
        daemon = Daemon(judge)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, daemon.stop)
        await daemon.run()

    home.log_from(logging.INFO)
    with home.opened(mails=True, create=True) as judge:
        settle_in()
        asyncio.run(serve(judge))


def tick(now: str | None) -> None:
    from judge.daemon.service import Daemon

    async def once(judge: Judge) -> None:
        await Daemon(judge, clock).tick()

    clock = home.clock(now)
    home.log_from(logging.WARNING)
    with home.opened(mails=True, create=True) as judge:
        asyncio.run(once(judge))


def send(judge: Judge, clock: Callable[[], datetime]) -> None:
    """What cannot be sent stays queued, which is no reason to fail."""

    async def flush() -> None:
        sender = Sender(judge, clock)
        try:
            await sender.flush(MOST_SENT_BY_DELIVER)
        finally:
            await sender.transport.close()

    try:
        asyncio.run(flush())
    except (MailFault, Unavailable) as fault:
        print(f"judge: {fault} The mail stays queued.", file=sys.stderr)


def deliver(files: Sequence[Path], now: str | None) -> None:
    clock = home.clock(now)
    home.log_from(logging.WARNING)
    with home.opened(mails=True, create=True, status=home.TRY_AGAIN) as judge:
        for raw in (file.read_bytes() for file in files) if files else [sys.stdin.buffer.read()]:
            judge.receive(raw, clock())
        send(judge, clock)
