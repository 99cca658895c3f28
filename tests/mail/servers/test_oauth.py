"""Dovecot takes its users' password as their token, so the token server hands out that or a stale one."""

import base64
import hashlib
import json
import threading
from dataclasses import replace
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from judge.config import Settings
from judge.mail.servers import oauth, oauth_login
from judge.mail.servers.faults import MailFault
from judge.mail.servers.imap import Mailbox
from tests.mail.servers.test_smtp import send_one
from tests.mail.wire import run


class Issuer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
        answer = self.server.answers.pop(0)
        self.send_response(400 if "error" in answer else 200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def issuer():
    with HTTPServer(("127.0.0.1", 0), Issuer) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def settings(stack, issuer, tmp_path):
    user = next(stack.spare)
    return Settings(
        tmp_path,
        user,
        imap_url=f"imaps://{user}@localhost:{stack.imaps_port}",
        smtp_url=f"smtps://{user}@localhost:{stack.smtps_port}",
        oauth_token_url=f"http://127.0.0.1:{issuer.server_port}/token",
        oauth_client_id="client",
        oauth_refresh_token="first-refresh",
    )


async def log_in(settings):
    mailbox = Mailbox(settings)
    assert "INBOX" in await mailbox.ends()
    await mailbox.close()


def test_one_token_serves_both_servers(stack, issuer, settings):
    issuer.answers = [{"access_token": stack.password, "expires_in": 3600}]
    run(log_in(settings))
    run(send_one(settings, settings.address))
    assert stack.wait_for(settings.address)
    assert issuer.asked == [{"grant_type": "refresh_token", "refresh_token": "first-refresh", "client_id": "client"}]


@pytest.mark.parametrize("use", [log_in, send_one])
def test_a_refused_token_is_replaced(stack, issuer, settings, use):
    issuer.answers = [{"access_token": token, "expires_in": 3600} for token in ("revoked", stack.password)]
    run(use(settings))
    assert not issuer.answers


def test_an_expired_token_is_refreshed_and_a_new_refresh_token_outlasts_a_restart(stack, issuer, settings):
    issuer.answers = [{"access_token": stack.password, "expires_in": 1, "refresh_token": "second-refresh"}] * 3
    run(log_in(settings))
    run(log_in(settings))
    oauth.tokens.cache_clear()
    run(log_in(settings))
    assert [form["refresh_token"] for form in issuer.asked] == ["first-refresh", "second-refresh", "second-refresh"]


def test_a_revoked_grant_says_what_to_do(issuer, settings):
    issuer.answers = [{"error": "invalid_grant", "error_description": "first-refresh has expired"}]
    with pytest.raises(MailFault, match=r"invalid_grant: \*\*\* has expired.*judge login"):
        run(log_in(settings))


def test_login_by_device_code_as_microsoft_does_it(stack, issuer, settings):
    url = settings.oauth_token_url.replace("/token", "/consumers/oauth2/v2.0/token")
    settings, said = replace(settings, oauth_token_url=url, oauth_refresh_token=None), []
    with pytest.raises(MailFault, match="judge login"):
        run(log_in(settings))
    offer = {"device_code": "long", "user_code": "AB12", "verification_uri": "https://login.test/device", "interval": 0}
    granted = {"access_token": stack.password, "refresh_token": "granted"}
    issuer.answers = [offer, {"error": "authorization_pending"}, granted, granted]
    oauth_login.log_in(settings, 0, said.append)
    run(log_in(settings))
    first, _, polled, refreshed = issuer.asked
    assert "https://login.test/device and enter the code AB12" in said[0] and "offline_access" in first["scope"]
    assert (polled["device_code"], refreshed["refresh_token"]) == ("long", "granted")


@pytest.mark.parametrize("outcome", ["code=earned", "error=access_denied&error_description=Not+a+test+user"])
def test_login_by_redirect_as_google_does_it(stack, issuer, settings, outcome):
    settings, asked = replace(settings, oauth_login_url=f"http://127.0.0.1:{issuer.server_port}/auth"), {}

    def browse():
        for query in ("state=guessed&code=planted", f"state={asked['state']}&{outcome}"):
            browser = HTTPConnection(urlsplit(asked["redirect_uri"]).netloc, timeout=30)
            browser.request("GET", f"/?{query}")
            browser.getresponse().read()

    def tell(line):
        asked.update(parse_qsl(urlsplit(line.split("\n")[2]).query))
        threading.Thread(target=browse, daemon=True).start()

    issuer.answers = [{"access_token": stack.password, "refresh_token": "granted"}] * 2
    if "error" in outcome:
        with pytest.raises(MailFault, match="access_denied: Not a test user"):
            oauth_login.log_in(settings, 0, tell)
        return
    oauth_login.log_in(settings, 0, tell)
    run(log_in(settings))
    exchange, refreshed = issuer.asked
    proof = base64.urlsafe_b64encode(hashlib.sha256(exchange["code_verifier"].encode()).digest()).decode()
    assert (exchange["code"], proof, refreshed["refresh_token"]) == ("earned", asked["code_challenge"] + "=", "granted")
