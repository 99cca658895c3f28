"""The first refresh token: by a redirect to this machine (RFC 8252), or by a code typed on any device (RFC 8628)."""

import base64
import hashlib
import secrets
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from judge.config import ConfigError, Settings
from judge.mail.servers import oauth, providers
from judge.mail.servers.faults import MailFault, one_line

_PATIENCE = 900  # seconds
_SLOW_DOWN = 5


def log_in(settings: Settings, port: int, tell: Callable[[str], None]) -> None:
    """Keeps the token in the home, where a running judge finds it too."""
    if not (token_url := settings.oauth_token_url):
        raise ConfigError("Set oauth_token_url and oauth_client_id first. docs/settings.md shows how.")
    login_url = settings.oauth_login_url or _usual_login_url(token_url)
    if urlsplit(login_url).path.endswith(("/devicecode", "/device/code", "/device")):
        answer = _by_device_code(settings, login_url, token_url, tell)
    else:
        answer = _by_redirect(settings, login_url, token_url, port, tell)
    if not isinstance(token := answer.get("refresh_token"), str) or not token:
        why = "oauth_scope may lack offline_access" if "access_token" in answer else _why(settings, answer)
        raise MailFault(f"The OAuth2 server gave no refresh token ({why}).")
    oauth.tokens(settings).keep(token)


def _why(settings: Settings, answer: dict[str, Any]) -> str:
    return oauth.explained(answer, settings.oauth_client_secret)


def _usual_login_url(token_url: str) -> str:
    if urlsplit(token_url).hostname in ("oauth2.googleapis.com", "accounts.google.com", "www.googleapis.com"):
        return providers.GOOGLE_LOGIN
    if token_url.endswith("/oauth2/v2.0/token"):
        return token_url.removesuffix("token") + "devicecode"
    raise ConfigError("The provider of oauth_token_url is not known: set oauth_login_url and oauth_scope too.")


def _by_device_code(settings: Settings, login_url: str, token_url: str, tell: Callable[[str], None]) -> dict[str, Any]:
    offer = oauth.ask(settings, login_url, scope=settings.oauth_scope or providers.MICROSOFT_SCOPE)
    if not all(isinstance(offer.get(name), str) for name in ("device_code", "user_code", "verification_uri")):
        raise MailFault(f"The OAuth2 server gave no code ({_why(settings, offer)}): check oauth_client_id.")
    page, code = one_line(offer["verification_uri"]), one_line(offer["user_code"])
    tell(f"On any device, open {page} and enter the code {code}\nThen sign in as {settings.address}.")
    pause, end = oauth.seconds(offer.get("interval"), _SLOW_DOWN), time.monotonic() + _PATIENCE
    while time.monotonic() + pause < end:
        time.sleep(max(pause, 0.1))
        grant = "urn:ietf:params:oauth:grant-type:device_code"
        answer = oauth.ask(settings, token_url, grant_type=grant, device_code=offer["device_code"])
        if answer.get("error") not in ("authorization_pending", "slow_down"):
            return answer
        pause += _SLOW_DOWN * (answer["error"] == "slow_down")
    raise MailFault("No one signed in in time: run `judge login` again.")


def _by_redirect(
    settings: Settings, login_url: str, token_url: str, port: int, tell: Callable[[str], None]
) -> dict[str, Any]:
    state, verifier, found = secrets.token_urlsafe(24), secrets.token_urlsafe(48), dict[str, str]()

    class Redirect(BaseHTTPRequestHandler):
        timeout = 2  # browsers open connections that they never use

        def do_GET(self) -> None:
            query = dict(parse_qsl(urlsplit(self.path).query))
            ours = secrets.compare_digest(query.get("state", "").encode(), state.encode())
            found.update(query if ours else {})
            self.send_response(200 if ours else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can close this page, and go back to the terminal." if ours else b"")

        def log_message(self, format: str, *args: object) -> None:
            """The request holds the code."""

    try:
        server = HTTPServer(("127.0.0.1", port), Redirect)
    except OSError as error:
        raise ConfigError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
    with server:
        port, server.timeout, end = server.server_port, 1, time.monotonic() + _PATIENCE
        back = f"http://127.0.0.1:{port}"
        query = {
            "client_id": settings.oauth_client_id,
            "redirect_uri": back,
            "response_type": "code",
            "scope": settings.oauth_scope or providers.GOOGLE_SCOPE,
            "state": state,
            "code_challenge": base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"="),
            "code_challenge_method": "S256",
            "login_hint": settings.address,
            "access_type": "offline",
            "prompt": "consent",  # without it, Google gives a refresh token only the first time
        }
        tell(
            f"Open this page, and sign in as {settings.address}:\n\n{login_url}{'&' if '?' in login_url else '?'}"
            f"{urlencode(query)}\n\nIf your browser is on another machine, first run there: "
            f"ssh -N -L {port}:127.0.0.1:{port} THIS-MACHINE"
        )
        while not found and time.monotonic() < end:
            server.handle_request()
    if not found:
        raise MailFault("No one signed in in time: run `judge login` again.")
    if "code" not in found:
        return found
    form = {"code": found["code"], "code_verifier": verifier, "redirect_uri": back}
    return oauth.ask(settings, token_url, grant_type="authorization_code", **form)
