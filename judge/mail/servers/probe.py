"""A mail from the judge to itself, to learn what the way there does to it."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import aclosing
from dataclasses import dataclass
from datetime import UTC, datetime

from judge.config import Settings
from judge.mail.reading.incoming import Incoming, read
from judge.mail.servers.imap import Mailbox, Mark
from judge.mail.servers.smtp import Transport
from judge.mail.writing.compose import Outgoing, compose
from judge.mail.writing.signing import signer


@dataclass(frozen=True, slots=True)
class ProbeResult:
    sent: Outgoing
    mail: Incoming
    junk: bool

    @property
    def kept_id(self) -> bool:
        return self.mail.message_id == self.sent.message_id

    @property
    def kept_references(self) -> bool:
        return set(self.sent.references) <= set(self.mail.references)


async def send(settings: Settings, transport: Transport, recipient: str) -> Outgoing:
    """It is marked as automatic, so a running judge leaves it unanswered."""
    address, code = settings.require_address(), secrets.token_hex(12)
    domain = address.rpartition("@")[2]
    probe = Outgoing(
        sender=address,
        sender_name="Judge",
        recipient=recipient,
        subject=f"judge check {code}",
        date=datetime.now(UTC),
        message_id=f"<check.{code}@{domain}>",
        references=[f"<thread.{code}@{domain}>"],
        text=f"judge check {code}",
    )
    await transport.send(recipient, signer(settings)(compose(probe)))
    return probe


async def arrival(mailbox: Mailbox, marks: Mapping[str, Mark], probe: Outgoing, seconds: float) -> ProbeResult | None:
    """None if the probe bounces, or does not come in time."""
    loop, reached = asyncio.get_running_loop(), dict(marks)
    deadline, pause = loop.time() + seconds, 0.1
    while True:
        async with aclosing(mailbox.drain(reached)) as batches:
            async for batch in batches:
                reached[batch.folder] = batch.mark
                for mail in (read(fetched.raw) for fetched in batch.mails):
                    if mail.bounce and probe.references[0] in mail.bounce.message_ids:
                        return None
                    if probe.subject in mail.subject and not mail.bounce:
                        return ProbeResult(probe, mail, batch.junk)
        if loop.time() >= deadline:
            return None
        await asyncio.sleep(pause := min(pause * 1.5, 2))


async def latest(mailbox: Mailbox, ends: Mapping[str, Mark], count: int) -> list[Incoming]:
    """The newest mails of the inbox, which show what the server does to mail from elsewhere."""
    end = ends[mailbox.inbox]
    async with aclosing(mailbox.drain({**ends, mailbox.inbox: Mark(end.validity, max(end.uid - count, 0))})) as batches:
        return [read(fetched.raw) async for batch in batches if not batch.junk for fetched in batch.mails][::-1]
