"""OAuth2 access tokens from a refresh token (RFC 6749, section 6), shared by IMAP and SMTP."""

import asyncio
import hashlib
import json
import re
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from judge.config import Settings, is_loopback, write_private
from judge.mail.servers.faults import MailFault, one_line

_MARGIN_SECONDS = 60


@cache
def tokens(settings: Settings) -> "Tokens":
    return Tokens(settings)


class Tokens:
    """A provider may hand out a new refresh token. It is kept in the home, until the operator sets another."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._file = settings.home / "oauth.json"
        self._origin = hashlib.sha256((settings.oauth_refresh_token or "").encode()).hexdigest()
        self._lock = threading.Lock()
        self._access = ""
        self._good_until = 0.0

    async def access(self, *, instead_of: str | None = None) -> str:
        """`instead_of` is a token that a server has just refused."""
        return await asyncio.to_thread(self._current, instead_of)

    def _current(self, refused: str | None) -> str:
        with self._lock:
            if self._access == refused or time.time() >= self._good_until:
                self._refresh()
            return self._access

    def _refresh(self) -> None:
        settings, refresh = self._settings, self._refresh_token()
        if not refresh:
            raise MailFault("The judge has no OAuth2 token yet: run `judge login`.")
        form = {"grant_type": "refresh_token", "refresh_token": refresh, "scope": settings.oauth_scope}
        answer = ask(settings, settings.oauth_token_url or "", **form)
        if not isinstance(answer.get("access_token"), str):
            raise MailFault(
                f"The OAuth2 server gave no access token ({explained(answer, refresh, settings.oauth_client_secret)}): "
                "check the oauth_ settings, or run `judge login` for a new oauth_refresh_token."
            )
        self._access = answer["access_token"]
        self._good_until = time.time() + seconds(answer.get("expires_in"), 600) - _MARGIN_SECONDS
        if (renewed := answer.get("refresh_token")) and renewed != refresh:
            self.keep(renewed)

    def keep(self, refresh_token: str) -> None:
        try:
            write_private(self._file, json.dumps({self._origin: refresh_token}), replace=True)
        except OSError as error:
            raise MailFault(f"Cannot keep the new refresh token in {self._file}: {error.strerror}.") from None

    def _refresh_token(self) -> str | None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return str(json.loads(self._file.read_bytes())[self._origin])
        return self._settings.oauth_refresh_token


def seconds(value: object, usual: int) -> int:
    return int(str(value)) if re.fullmatch(r"[0-9]{1,9}", str(value)) else usual


def explained(answer: Mapping[str, object], *secrets: str | None) -> str:
    """An error answer (section 5.2) in the server's own words."""
    words = ": ".join(str(answer[name]) for name in ("error", "error_description") if answer.get(name))
    return one_line(words or "no token in its answer", *secrets)


def ask(settings: Settings, url: str, /, **form: str | None) -> dict[str, Any]:
    """Posts the form in the name of the operator's application."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import ProxyHandler, build_opener

    host = urlsplit(url).hostname or ""
    opener = build_opener(ProxyHandler({} if is_loopback(host) else None))
    form |= {"client_id": settings.oauth_client_id, "client_secret": settings.oauth_client_secret}
    body = urlencode({name: value for name, value in form.items() if value}).encode()
    try:
        try:
            response = opener.open(url, body, timeout=settings.imap_timeout)
        except HTTPError as refusal:
            response = refusal  # its body says why
        with response:
            data = response.read(2**20)
    except (OSError, HTTPException, ValueError) as error:
        cause = one_line(getattr(error, "reason", error))
        raise MailFault(f"Cannot reach the OAuth2 server {host} ({cause}): check the oauth_ settings.") from None
    with suppress(ValueError):
        if isinstance(answer := json.loads(data), dict):
            return answer
    return {"error": f"HTTP {response.status}, and no JSON"}
