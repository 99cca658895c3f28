"""Whoever carries the judge's mail: an SMTP server, or else a Maildir in the home."""

import asyncio
from pathlib import Path
from typing import Protocol

from judge.config import Settings
from judge.mail.servers import maildir
from judge.mail.servers.faults import MailFault


class Transport(Protocol):
    async def send(self, recipient: str, raw: bytes) -> None:
        """Raises Refused where this recipient or mail is the trouble, and MailFault where any mail would fail."""

    async def close(self) -> None: ...


def transport(settings: Settings) -> Transport:
    if not settings.smtp_url:
        return _Folder(settings.home / "outbox")
    from judge.mail.servers.smtp_connection import Relay

    return Relay(settings)


class _Folder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def send(self, recipient: str, raw: bytes) -> None:
        try:
            await asyncio.to_thread(maildir.drop, self._folder, raw)
        except OSError as error:
            raise MailFault(f"Cannot write to {self._folder} ({error.strerror}): check its space and owner.") from None

    async def close(self) -> None:
        """Holds nothing open."""
