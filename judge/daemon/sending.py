"""Empties the outbox. A mail is marked as sent only after the server has taken it."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime

from judge.host.judge import ClaimedMail, Judge
from judge.mail.servers.faults import Capped, Interrupted, MailFault, Refused
from judge.mail.servers.smtp import transport

log = logging.getLogger(__name__)

_BATCH = 8
"""Small, so that an answer never waits long behind a heap of results."""


class Sender:
    def __init__(self, judge: Judge, clock: Callable[[], datetime]) -> None:
        self.judge, self.clock = judge, clock
        self.transport = transport(judge.settings)
        self.stopping = False

    async def flush(self, most: int | None = None) -> None:
        """Raises MailFault if the server is the trouble."""
        count = 0
        while not self.stopping and (most is None or count < most):
            claimed = await asyncio.to_thread(self.judge.outgoing, self.clock(), _BATCH)
            if not claimed:
                return
            count += len(claimed)
            await self._send(claimed)

    async def _send(self, waiting: list[ClaimedMail]) -> None:
        sent: list[ClaimedMail] = []
        error = None
        try:
            while waiting and not self.stopping:
                mail = waiting[0]
                try:
                    await self.transport.send(mail.recipient, mail.raw)
                except Refused as refusal:
                    log.warning("mail %d to %s was refused: %s", mail.id, mail.recipient, refusal)
                    await asyncio.to_thread(
                        self.judge.refused, mail, self.clock(), str(refusal), permanent=refusal.permanent
                    )
                # Left at the head of the queue, these two could hold up all the rest.
                except Capped as fault:
                    await asyncio.to_thread(self.judge.capped, waiting.pop(0), self.clock(), str(fault))
                    raise
                except Interrupted as fault:
                    await asyncio.to_thread(
                        self.judge.refused, waiting.pop(0), self.clock(), str(fault), permanent=False
                    )
                    raise
                except MailFault as fault:
                    error = str(fault)
                    raise
                else:
                    log.info("mail %d sent to %s", mail.id, mail.recipient)
                    sent.append(mail)
                waiting.pop(0)
        finally:
            if sent:
                await asyncio.to_thread(self.judge.sent, sent, self.clock())
            if waiting:
                await asyncio.to_thread(self.judge.release, waiting, self.clock(), error)
