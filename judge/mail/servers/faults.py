"""What goes wrong on the way to a mail server, as one line for the operator."""

import errno
import socket
import ssl

from judge.config import Server


class MailFault(Exception):
    """One line that names the cause and the fix, and never a secret. The work can be tried again."""


class Refused(MailFault):
    """The server works, and will not take this recipient or this mail."""

    def __init__(self, reason: str, permanent: bool = False) -> None:
        super().__init__(reason)
        self.permanent = permanent


class Interrupted(MailFault):
    """The server was reached, and then hung up or fell silent during one mail. Either can be the cause."""


class Capped(MailFault):
    """The provider's limit on sending is reached. It is no fault of the recipient or the mail."""


def one_line(words: object, *secrets: str | None) -> str:
    """A server's own words, fit for a log."""
    text = words.decode(errors="replace") if isinstance(words, bytes | bytearray) else str(words)
    for secret in filter(None, secrets):
        text = text.replace(secret, "***")
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:300].rstrip(".")


def unreachable(server: Server, error: BaseException) -> MailFault:
    protocol = server.scheme[:4]
    who, setting = f"the {protocol.upper()} server {server}", f"{protocol}_url"
    while error.__cause__ is not None and not isinstance(error, TimeoutError):
        error = error.__cause__
    if isinstance(error, ssl.SSLCertVerificationError):
        return MailFault(
            f"The certificate of {who} is not trusted ({one_line(error.verify_message)}): "
            f"use the host name that it carries in {setting}, or name its authority's file in SSL_CERT_FILE."
        )
    if isinstance(error, ssl.SSLError):
        return MailFault(f"TLS with {who} failed ({error.reason}): check that scheme and port in {setting} agree.")
    if isinstance(error, socket.gaierror | UnicodeError):
        return MailFault(f"The host name of {who} is not known: check the host in {setting}.")
    if isinstance(error, TimeoutError):
        return MailFault(f"No answer in time from {who}: check scheme, host and port in {setting}, and any firewall.")
    # Where a name has several addresses, asyncio joins their errors into one text.
    if isinstance(error, ConnectionRefusedError) or f"[Errno {errno.ECONNREFUSED}]" in str(error):
        return MailFault(f"Nothing listens at {who}: check the host and port in {setting}.")
    cause = one_line(error, server.password) or type(error).__name__
    return MailFault(f"The connection to {who} broke ({cause}): if this lasts, check {setting}.")
