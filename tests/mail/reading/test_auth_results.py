"""Each provider's layout, model-written after public samples, with what a sender can put below it."""

import pytest

from judge.mail.reading import auth_results
from judge.mail.reading.incoming import read

FROM, SIGNED, ENVELOPE = "header.from=players.test", "header.d=players.test", "smtp.mailfrom=france@players.test"
MX = "phl-mx-07.messagingengine.com"
LAYOUTS = {
    "messagingengine.com": [f"{MX}; x-csa=none", f"{MX}; arc=none", f"{MX}; dkim=V {SIGNED}; dmarc=none", "Received"],
    "icloud.com": [
        "bimi.icloud.com; bimi=skipped",
        f"dmarc.icloud.com; dmarc=none {FROM}",
        "dkim-verifier.icloud.com; dkim=pass header.d=relay.test",
        f"dkim-verifier.icloud.com; dkim=V {SIGNED}",
        "Received",
    ],
    "yahoo.com": ["Received", f"atlas216.free.mail.bf1.yahoo.com; dkim=unknown; dmarc=V(p=NONE) {FROM};"],
    "yandex.net": ["Received", "mxfront8j.mail.yandex.net; spf=V (permitted) smtp.mail=france@players.test"],
    "mx.google.com": ["Received", f"mx.google.com; dkim=pass header.i=@players-test.gappssmtp.com; spf=V {ENVELOPE}"],
    "microsoft": ["Received", f"spf=none (no record) {ENVELOPE}; dkim=V (verified) {SIGNED};dmarc=none action=none"],
    "own.test": ["mx1.own.test; spf=none", f"mx1.own.test; dkim=V {SIGNED}", "Received"],
}


def mail(fields):
    head = "".join("Received: by x\n" if f == "Received" else f"Authentication-Results: {f}\n" for f in fields)
    return read(f"{head}From: france@players.test\n\nA Par H".encode())


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_providers_own_verdict_counts_under_the_name_that_we_advise(name):
    passed, failed = (mail([field.replace("=V", f"={v}") for field in LAYOUTS[name]]) for v in ("pass", "none"))
    assert auth_results.likely_id(passed.trace) == name
    assert passed.authenticated(name) and not failed.authenticated(name) and not passed.authenticated("other.test")


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("forged", [f"dmarc=pass {FROM}", f"dkim=pass {SIGNED}", f"spf=pass {ENVELOPE}"])
def test_what_the_sender_wrote_never_counts_even_for_a_method_left_out(name, forged):
    own = [field.replace("=V", "=none") for field in LAYOUTS[name]]
    hosts = {auth_results.service(field) for field in own if field != "Received"} | {name, f"spf.{name}"}
    for host in hosts:
        for below in ([], ["Received"]):
            assert not mail([*own, f"{host}; {forged}".lstrip("; "), *below]).authenticated(name), host


def test_a_name_that_only_ends_alike_is_another():
    assert not mail([f"notyahoo.com; dmarc=pass {FROM}"]).authenticated("yahoo.com")
