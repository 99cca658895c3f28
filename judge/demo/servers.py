"""An SMTP and an IMAP server in the running event loop, on loopback, with their mail in memory."""

import asyncio
import logging
import re
import ssl
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from typing import Any, Self
from urllib.parse import quote

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Identity, Login
from pymap.backend.dict.mailbox import MailboxData
from pymap.concurrent import Event
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials import FetchRequirement
from pymap.selected import SelectedMailbox
from pymap.user import UserMetadata
from pysasl.hashing import Cleartext

HOST = "127.0.0.1"
FOLDERS = ("Sent", "Drafts", "Junk", "Trash")


_update_selected = MailboxData.update_selected


async def _update_at_once(
    self: MailboxData, selected: SelectedMailbox, *, wait_on: Event | None = None
) -> SelectedMailbox:
    """pymap 0.36.7 begins IDLE by waiting for the next change, even if the client has not heard of the last one."""
    behind = selected.mod_sequence != self._mod_sequences.highest
    return await _update_selected(self, selected, wait_on=None if behind else wait_on)


MailboxData.update_selected = _update_at_once  # type: ignore[method-assign]


class Servers:
    """`users` are whole addresses, and log in as such. Mail to `name+anything@domain` reaches `name@domain`.

    `on_mail` is called with the user and the mail after each delivery.
    """

    def __init__(
        self,
        users: Sequence[str],
        password: str,
        imap_port: int = 0,
        smtp_port: int = 0,
        on_mail: Callable[[str, bytes], None] | None = None,
    ) -> None:
        self.users = [user.lower() for user in users]
        self.password = password
        self.imap_port = imap_port
        self.smtp_port = smtp_port
        self.on_mail = on_mail
        self._running = AsyncExitStack()
        self._imap_clients: dict[asyncio.Task[Any], asyncio.StreamWriter] = {}
        self._smtp_clients: set[SMTP] = set()

    def imap_url(self, address: str) -> str:
        return f"imap://{self._account(address)}:{self.imap_port}/INBOX"

    def smtp_url(self, address: str) -> str:
        return f"smtp://{self._account(address)}:{self.smtp_port}"

    async def __aenter__(self) -> Self:
        """Raises OSError if a port is taken."""
        logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd's, which warns of itself at each login
        config = Config(
            Namespace(proxy_protocol=None),
            host=HOST,
            port=self.imap_port,
            demo_data=False,
            demo_user="",
            demo_password="",
            tls_enabled=False,
            ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),  # unused, but making one loads the system's store
            hash_context=Cleartext(),  # the default takes seconds
            reject_dnsbl=False,
        )
        self._login = Login(config)
        self._imap = IMAPServer(self._login, config)
        for user in self.users:
            await self._identity(user).set(UserMetadata(config, user, password=self.password))
            async with self._identity(user).new_session() as session:
                for folder in FOLDERS:
                    await session.create_mailbox(folder)
                    await session.subscribe(folder)
        async with AsyncExitStack() as starting:
            starting.push_async_callback(self.hang_up)
            imap = await asyncio.start_server(self._serve_imap, HOST, self.imap_port)
            starting.callback(imap.close)
            smtp = await asyncio.get_running_loop().create_server(self._serve_smtp, HOST, self.smtp_port)
            starting.callback(smtp.close)
            self.imap_port, self.smtp_port = (server.sockets[0].getsockname()[1] for server in (imap, smtp))
            self._running = starting.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def deliver(self, user: str, raw: bytes, folder: str = "INBOX") -> None:
        async with self._identity(user).new_session() as session:
            await session.append_messages(folder, [AppendMessage(raw, datetime.now(UTC))])
        if self.on_mail:
            self.on_mail(user, raw)

    async def mails(self, user: str, folder: str = "INBOX") -> list[bytes]:
        async with self._identity(user).new_session() as session:
            mailbox = await session.mailbox_set.get_mailbox(folder)
            loaded = [await message.load_content(FetchRequirement.CONTENT) async for message in mailbox.messages()]
            return [bytes(message.get_body(None)) for message in loaded]

    async def hang_up(self) -> None:
        """Drops every client's connection."""
        for client in self._smtp_clients:
            if isinstance(client.transport, asyncio.WriteTransport):
                client.transport.abort()
        for task, writer in self._imap_clients.items():
            writer.transport.abort()
            task.cancel()
        await asyncio.gather(*self._imap_clients, asyncio.sleep(0), return_exceptions=True)

    async def handle_RCPT(self, _: SMTP, __: object, envelope: Envelope, address: str, ___: object) -> str:
        if _user(address) not in self.users:
            return "550 5.1.1 No such user here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: object, envelope: Envelope) -> str:
        for address in envelope.rcpt_tos:
            trace = f"Return-Path: <{(envelope.mail_from or '').strip('<>')}>\r\nDelivered-To: {address}\r\n"
            await self.deliver(_user(address), trace.encode() + (envelope.original_content or b""))
        return "250 OK"

    def _account(self, address: str) -> str:
        return f"{quote(address, safe='')}:{quote(self.password, safe='')}@{HOST}"

    def _identity(self, user: str) -> Identity:
        return Identity(user, self._login, None, frozenset())

    async def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._imap_clients[task] = writer
        try:
            with suppress(ConnectionError, EOFError, asyncio.CancelledError):
                await self._imap(reader, writer, SocketInfoLocal(writer))
        finally:
            del self._imap_clients[task]
            writer.close()

    def _serve_smtp(self) -> SMTP:
        client = SMTP(self, hostname="localhost", authenticator=self._authenticate, auth_require_tls=False)
        self._smtp_clients = {client, *(other for other in self._smtp_clients if other.transport or not other.session)}
        return client

    def _authenticate(self, _: SMTP, __: object, ___: Envelope, ____: str, given: LoginPassword) -> AuthResult:
        known = given.login.decode(errors="replace").lower() in self.users
        return AuthResult(success=known and given.password == self.password.encode(), handled=False)


def _user(address: str) -> str:
    return re.sub(r"\+[^@]*", "", address.lower())
