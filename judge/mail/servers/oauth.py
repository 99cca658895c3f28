"""OAuth2 access tokens from a refresh token (RFC 6749, section 6), shared by IMAP and SMTP."""

import asyncio
import hashlib
import json
import threading
import time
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
        answer = self._ask(
            grant_type="refresh_token",
            refresh_token=refresh,
            client_id=settings.oauth_client_id,
            client_secret=settings.oauth_client_secret,
            scope=settings.oauth_scope,
        )
        if not isinstance(answer.get("access_token"), str):
            cause = one_line(answer.get("error", "no token in its answer"), refresh, settings.oauth_client_secret)
            raise MailFault(
                f"The OAuth2 server gave no access token ({cause}): "
                "check the oauth_ settings, or authorise the judge again for a new oauth_refresh_token."
            )
        life = str(answer.get("expires_in"))
        self._access = answer["access_token"]
        self._good_until = time.time() + (int(life) if life.isdecimal() else 600) - _MARGIN_SECONDS
        if (renewed := answer.get("refresh_token")) and renewed != refresh:
            try:
                write_private(self._file, json.dumps({self._origin: renewed}), replace=True)
            except OSError as error:
                raise MailFault(f"Cannot keep the new refresh token in {self._file}: {error.strerror}.") from None

    def _refresh_token(self) -> str | None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return str(json.loads(self._file.read_bytes())[self._origin])
        return self._settings.oauth_refresh_token

    def _ask(self, **form: str | None) -> dict[str, Any]:
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import ProxyHandler, build_opener

        url = self._settings.oauth_token_url or ""
        host = urlsplit(url).hostname or ""
        opener = build_opener(ProxyHandler({} if is_loopback(host) else None))
        body = urlencode({name: value for name, value in form.items() if value}).encode()
        try:
            try:
                response = opener.open(url, body, timeout=self._settings.imap_timeout)
            except HTTPError as refusal:
                response = refusal  # its body says why
            with response:
                data = response.read(2**20)
        except (OSError, HTTPException, ValueError) as error:
            cause = one_line(getattr(error, "reason", error))
            raise MailFault(f"Cannot reach the OAuth2 server {host} ({cause}): check oauth_token_url.") from None
        with suppress(ValueError):
            if isinstance(answer := json.loads(data), dict):
                return answer
        return {"error": f"HTTP {response.status}, and no JSON"}
