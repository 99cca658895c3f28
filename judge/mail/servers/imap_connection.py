"""One IMAP connection that cannot hang: aioimaplib's protocol, with time-outs and every answer checked."""

import asyncio
import base64
import logging
import re
import ssl
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from aioimaplib import aioimaplib as library

from judge.config import Server, Settings
from judge.mail.servers import oauth
from judge.mail.servers.faults import MailFault, one_line, unreachable

T = TypeVar("T")

logging.getLogger("aioimaplib").setLevel(logging.WARNING)  # below that it logs mails and passwords

_SLICE = 2048
_MOST_EXTENSIONS = 20  # of the time-out, for a server that keeps talking and never finishes


class Denied(MailFault):
    """The server said NO or BAD. The connection is still good."""


class Withheld(Denied):
    """The server refused a FETCH, or said goodbye in the middle of one, as Dovecot does for a damaged mail."""


class _Protocol(library.IMAP4ClientProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(loop)
        self.greeting: asyncio.Future[bytes] = loop.create_future()
        self.lost: asyncio.Future[Exception | None] = loop.create_future()
        self.received = 0
        self.goodbye: bytes | None = None
        self.on_news: Callable[[], None] | None = None

    def data_received(self, data: bytes) -> None:
        """The library recurses once for each line that it is given at a time."""
        self.received += len(data)
        for at in range(0, len(data), _SLICE):
            super().data_received(data[at : at + _SLICE])

    def connection_lost(self, error: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(error)

    async def welcome(self, line: bytes) -> None:
        """The library's own raises a refusal in a task that nobody awaits."""
        self.state = library.NONAUTH
        if not self.greeting.done():
            self.greeting.set_result(line)

    def _untagged_response(self, line: bytes) -> Any:
        if self.on_news and line.upper().endswith(b" EXISTS"):
            self.on_news()
        elif line.upper().startswith(b"* BYE"):
            self.goodbye = line
        return super()._untagged_response(line)

    def _continuation(self, line: bytes) -> None:
        """Gmail explains a refused token, and waits for an empty line before it says NO."""
        if self.pending_sync_command is not None and self.pending_sync_command.name == "AUTHENTICATE":
            self.send("")
        else:
            super()._continuation(line)


def uid_set(uids: Iterable[int]) -> str:
    return ",".join(map(str, uids))


class Connection:
    """Any fault but `Denied` closes it."""

    def __init__(self, server: Server, timeout: float) -> None:
        self.server = server
        self.folder: str | None = None
        self.validity = 0
        self._timeout = timeout
        self._protocol = _Protocol()

    @classmethod
    async def open(cls, settings: Settings) -> "Connection":
        connection = cls(settings.imap(), settings.imap_timeout)
        try:
            await connection._connect()
            await connection._log_in(settings)
        except BaseException:
            connection.close()
            raise
        return connection

    @property
    def alive(self) -> bool:
        return not self._protocol.lost.done()

    def can(self, capability: str) -> bool:
        return capability in {name.upper() for name in self._protocol.capabilities}

    def close(self) -> None:
        self._protocol.connection_lost(None)
        if self._protocol.transport is not None:
            self._protocol.transport.abort()

    async def command(self, name: str, *arguments: str, by_uid: bool = False) -> list[bytes | bytearray]:
        """The lines of the answer. A literal is a bytearray."""
        tag, prefix = self._protocol.new_tag(), "UID" if by_uid else None
        answered_as = "QUOTA" if name == "GETQUOTAROOT" else None
        command = library.Command(name, tag, *arguments, prefix=prefix, untagged_resp_name=answered_as)
        return self._checked(name, await self._answer(self._protocol.execute(command)))

    async def fetch(self, uids: Iterable[int], what: str) -> list[bytes | bytearray]:
        command = library.FetchCommand(self._protocol.new_tag(), uid_set(uids), what, prefix="UID")
        try:
            return self._checked("FETCH", await self._answer(self._protocol.execute(command)))
        except Denied as denial:
            raise Withheld(str(denial)) from None
        except MailFault:
            if words := self._protocol.goodbye:
                raise Withheld(f"The IMAP server {self.server} hung up ({one_line(words)}).") from None
            raise

    async def select(self, folder: str) -> None:
        self.folder = None
        try:
            lines = await self.command("SELECT", library.quoted(folder))
        except Denied as denial:
            raise Denied(f"{denial} Check the folder {folder}, and imap_url or junk_folders.") from None
        validity = re.search(rb"(?i)\[UIDVALIDITY (\d+)\]", b"\n".join(lines))
        if not validity:
            raise Denied(f"The IMAP server {self.server} gives no UIDVALIDITY for {folder}: use another folder.")
        self._protocol.state, self.folder, self.validity = library.SELECTED, folder, int(validity[1])

    async def idle(self, seconds: float, wake: Callable[[], None]) -> None:
        """One spell of IDLE. Ending it needs an answer, which is how a silent connection is noticed."""
        self._protocol.on_news = wake
        spell = asyncio.ensure_future(self._protocol.execute(library.Command("IDLE", self._protocol.new_tag())))
        begun = asyncio.ensure_future(self._protocol.wait_for_idle_response())
        try:
            await self._answer(asyncio.wait((spell, begun), return_when=asyncio.FIRST_COMPLETED))
            if not spell.done():
                wake()  # not every server announces mail that came just before
                await asyncio.wait((spell, self._protocol.lost), timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if not spell.done() and self.alive:
                self._protocol.idle_done()
            self._checked("IDLE", await self._answer(spell))
        finally:
            spell.cancel()
            begun.cancel()

    async def _connect(self) -> None:
        server, protocol, loop = self.server, self._protocol, asyncio.get_running_loop()
        tls = None if server.scheme == "imap" else await asyncio.to_thread(ssl.create_default_context)
        at_once = tls if server.scheme == "imaps" else None
        await self._answer(loop.create_connection(lambda: protocol, server.host, server.port, ssl=at_once))
        greeting = await self._answer(protocol.greeting)
        if not greeting.upper().startswith(b"* OK"):
            raise MailFault(f"{server} gave no IMAP welcome ({one_line(greeting)}): check the port in imap_url.")
        if tls and not at_once:
            await self.command("STARTTLS")
            protocol.incomplete_line = b""  # nothing sent in the clear may count as sent under TLS
            secured = loop.start_tls(protocol.transport, protocol, tls, server_hostname=server.host)
            protocol.transport = await self._answer(secured)

    async def _log_in(self, settings: Settings) -> None:
        user, password = self.server.user or "", self.server.password
        try:
            if settings.oauth_token_url and not password:
                password = await oauth.tokens(settings).access()
                try:
                    await self._present(user, password)
                except Denied:
                    password = await oauth.tokens(settings).access(instead_of=password)
                    await self._present(user, password)
            else:
                await self.command("LOGIN", library.quoted(user), library.quoted(password or ""))
        except Denied as denial:
            secret = "password in imap_url" if self.server.password or not password else "oauth_ settings"
            raise MailFault(f"{one_line(denial, password)}. Check the user and the {secret}.") from None
        self._protocol.state = library.AUTH
        await self._answer(self._protocol.capability())

    async def _present(self, user: str, token: str) -> None:
        proof = base64.b64encode(f"user={user}\1auth=Bearer {token}\1\1".encode())
        await self.command("AUTHENTICATE", "XOAUTH2", proof.decode())

    def _checked(self, name: str, response: Any) -> list[bytes | bytearray]:
        if response.result != "OK":
            what = "the login" if name in ("LOGIN", "AUTHENTICATE") else name
            words = one_line(response.lines[-1], self.server.password)
            raise Denied(f"The IMAP server {self.server} refused {what} ({words}).")
        return list(response.lines[:-1])

    async def _answer(self, work: Awaitable[T]) -> T:
        """Waits while bytes keep coming, so that a large mail on a slow line is not cut off."""
        task, lost = asyncio.ensure_future(work), self._protocol.lost
        try:
            for _ in range(_MOST_EXTENSIONS):
                received = self._protocol.received
                await asyncio.wait((task, lost), timeout=self._timeout, return_when=asyncio.FIRST_COMPLETED)
                if lost.done() and not task.done():  # a last answer, or a failed handshake, may be on its way up
                    await asyncio.wait((task,), timeout=0.05)
                if task.done():
                    return task.result()
                if lost.done():
                    raise lost.result() or ConnectionResetError("closed by the server")
                if received == self._protocol.received:
                    break
            raise TimeoutError
        except BaseException as error:
            task.cancel()
            self.close()
            if isinstance(error, Exception):
                raise unreachable(self.server, error) from None
            raise
