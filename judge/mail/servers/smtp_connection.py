"""Sending through an SMTP server, one recipient a mail, over a connection that is kept."""

import asyncio
import ssl
from contextlib import suppress

import aiosmtplib

from judge.config import Settings, is_loopback
from judge.mail.addresses import valid
from judge.mail.servers import oauth
from judge.mail.servers.faults import Capped, Interrupted, MailFault, Refused, one_line, unreachable
from judge.mail.servers.refusals import Cause, cause

_COMMANDS = {aiosmtplib.SMTPRecipientRefused: "RCPT", aiosmtplib.SMTPDataError: "DATA"}


class Relay:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._server = settings.smtp()
        self._sender = settings.require_address()
        self._client: aiosmtplib.SMTP | None = None
        self._turn = asyncio.Lock()

    async def send(self, recipient: str, raw: bytes) -> None:
        if not recipient.isascii() or valid(recipient) != recipient.lower():
            raise Refused(f"{one_line(recipient)} is not an address that mail can be sent to.", permanent=True)
        async with self._turn:
            if self._client and self._client.is_connected:
                try:
                    return await self._deliver(self._client, recipient, raw)
                except (Refused, Capped):
                    raise
                except MailFault:
                    pass  # the connection may only have gone stale
            self._client = await self._connect()
            await self._deliver(self._client, recipient, raw)

    async def close(self) -> None:
        client, self._client = self._client, None
        if client and client.is_connected:
            with suppress(aiosmtplib.SMTPException, OSError):
                await client.quit(timeout=2)
            _cut(client)

    async def _deliver(self, client: aiosmtplib.SMTP, recipient: str, raw: bytes) -> None:
        transport = client.transport
        try:
            try:
                await client.sendmail(self._sender, [recipient], raw)
            except aiosmtplib.SMTPRecipientsRefused as refusals:
                raise self._refusal(refusals.recipients[0], recipient) from None
            except aiosmtplib.SMTPResponseException as refusal:
                raise self._refusal(refusal, recipient) from None
            except (aiosmtplib.SMTPException, OSError) as error:
                raise Interrupted(str(unreachable(self._server, error))) from None
        except Refused:
            raise
        except BaseException:
            # The library closes politely, which waits for ever on a server that has stopped reading.
            if isinstance(transport, asyncio.WriteTransport):
                transport.abort()
            client.close()
            raise

    def _refusal(self, error: aiosmtplib.SMTPResponseException, recipient: str) -> MailFault:
        who, words = f"The SMTP server {self._server}", self._words(error)
        match cause(_COMMANDS.get(type(error), "MAIL"), error.code, words):
            case Cause.SERVER:
                return MailFault(f"{who} is not taking mail ({words}): the judge will try again.")
            case Cause.ACCOUNT:
                fix = "check address and the login in smtp_url"
                return MailFault(f"{who} will not send for {self._sender} ({words}): {fix}.")
            case Cause.LIMIT:
                fix = "the mail is kept and tried again. Set send_per_day and send_per_minute to stay below it"
                return Capped(f"{who} says that the provider's limit on sending is reached ({words}): {fix}.")
            case Cause.RELAYING:
                return Refused(f"{who} will not relay to {recipient} ({words}): check the login in smtp_url.")
            case other:
                final = error.code >= 500 and other is not Cause.UNKNOWN
                return Refused(f"{who} refused the mail to {recipient} ({words}).", permanent=final)

    async def _connect(self) -> aiosmtplib.SMTP:
        server = self._server
        client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.scheme == "smtps",
            start_tls=False,  # left to itself, the library goes on in the clear where STARTTLS is not offered
            tls_context=await asyncio.to_thread(ssl.create_default_context) if server.scheme == "smtps" else None,
            local_hostname=self._sender.rpartition("@")[2],
            timeout=self._settings.smtp_timeout,
        )
        try:
            try:
                await client.connect()
                await client.ehlo()
                await self._secure(client)
                if server.user:
                    await self._log_in(client, server.user)
            except aiosmtplib.SMTPResponseException as error:
                words = self._words(error)
                raise MailFault(f"{server} gave no SMTP welcome ({words}): if this lasts, check smtp_url.") from None
            except (aiosmtplib.SMTPException, OSError, UnicodeError) as error:
                raise unreachable(server, error) from None
        except BaseException:
            _cut(client)
            raise
        return client

    async def _secure(self, client: aiosmtplib.SMTP) -> None:
        """On loopback TLS is used only where the login is not to be had without it."""
        server, offered = self._server, client.supports_extension("starttls")
        wanted_for_login = offered and server.user and not client.supports_extension("auth")
        if server.scheme == "smtp" and (wanted_for_login or not is_loopback(server.host)):
            if not offered:
                raise MailFault(f"The SMTP server {server} offers no STARTTLS: use smtps:// and port 465 in smtp_url.")
            await client.starttls(tls_context=await asyncio.to_thread(ssl.create_default_context))
            await client.ehlo()

    async def _log_in(self, client: aiosmtplib.SMTP, user: str) -> None:
        secret, setting = self._server.password, "password in smtp_url"
        if not client.supports_extension("auth"):
            raise MailFault(f"The SMTP server {self._server} takes no login: leave user and password out of smtp_url.")
        try:
            if self._settings.oauth_token_url and not secret:
                tokens, setting = oauth.tokens(self._settings), "oauth_ settings"
                try:
                    await client.auth_xoauth2(user, secret := await tokens.access())
                except aiosmtplib.SMTPAuthenticationError:
                    await client.auth_xoauth2(user, secret := await tokens.access(instead_of=secret))
            else:
                await client.login(user, secret or "")
        except aiosmtplib.SMTPAuthenticationError as error:
            words = one_line(self._words(error), secret)
            raise MailFault(
                f"The SMTP server {self._server} refused the login ({words}). Check the user and the {setting}."
            ) from None

    def _words(self, error: aiosmtplib.SMTPResponseException) -> str:
        return one_line(f"{error.code} {error.message}", self._server.password)


def _cut(client: aiosmtplib.SMTP) -> None:
    if isinstance(client.transport, asyncio.WriteTransport):
        client.transport.abort()
    client.close()
