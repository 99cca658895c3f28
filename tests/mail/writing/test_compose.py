import email
import email.policy
import mailbox
import subprocess
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.config import ConfigError, Settings
from judge.mail.addresses import valid
from judge.mail.reading.incoming import read
from judge.mail.servers.maildir import drop
from judge.mail.writing.compose import Attachment, Outgoing, compose
from judge.mail.writing.signing import signer

WHEN = datetime(2031, 3, 4, 9, 15, tzinfo=UTC)
MAIL = Outgoing("judge@judge.test", "Judge", "france@players.test", "alpha", WHEN, "<1@judge.test>", "A PAR H\n")
MAP = Attachment("map.png", "image/png", bytes(range(256)))


def parsed(mail):
    raw = compose(mail)
    assert raw.isascii() and b"\n" not in raw.replace(b"\r\n", b"")
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    message = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def test_a_full_mail_reads_back_through_the_standard_library():
    notes = Attachment("résumé.txt", "text/plain", b"notes")
    message = parsed(replace(MAIL, html='<img src="cid:map.png">', images=[MAP], attachments=[notes]))
    parts = list(message.walk())
    assert [part.get_content_subtype() for part in parts] == [
        "mixed",
        "alternative",
        "plain",
        "related",
        "html",
        "png",
        "plain",
    ]
    assert (parts[5]["Content-ID"], parts[5].get_content()) == ("<map.png>", MAP.data)
    assert (parts[2].get_content(), parts[6].get_filename()) == (MAIL.text, "résumé.txt")
    assert message["Date"].datetime == WHEN


def test_without_html_a_picture_is_attached():
    assert [part.get_filename() for part in parsed(replace(MAIL, images=[MAP])).iter_attachments()] == ["map.png"]


def test_every_mail_says_that_a_robot_sent_it():
    assert parsed(MAIL)["Auto-Submitted"] == "auto-generated"
    assert parsed(replace(MAIL, in_reply_to="<0@x>"))["Auto-Submitted"] == "auto-replied"
    assert parsed(replace(MAIL, headers={"auto-submitted": "no"})).get_all("Auto-Submitted") == ["no"]
    assert read(compose(MAIL)).robot


def test_long_ids_stay_whole_and_a_long_thread_keeps_its_ends():
    ids = [f"<{number}.{'t' * 120}@judge.test>" for number in range(40)]
    raw = compose(replace(MAIL, message_id=ids[0], references=ids))
    assert f"\r\nMessage-ID: {ids[0]}\r\n".encode() in raw
    assert read(raw).references == (ids[0], *ids[-19:])


def test_line_breaks_reach_no_header():
    bad = "x\r\nBcc: spy@players.test\n\u2028"
    fields = dict.fromkeys(("sender_name", "subject", "reply_to", "in_reply_to", "message_id", "recipient"), bad)
    raw = compose(
        replace(MAIL, **fields, references=[bad], headers={bad: bad}, attachments=[Attachment(bad, bad, b"")])
    )
    assert b"\nBcc" not in raw


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), st.text(), st.sampled_from([1, 400]))
def test_any_words_come_back(subject, text, times):
    text = text.replace("\r", "") * times + "\n"
    message = parsed(replace(MAIL, subject=subject, sender_name=subject, text=text))
    assert (message["Subject"], message.get_content()) == (subject, text)
    assert [address.addr_spec for address in message["From"].addresses] == [MAIL.sender]


@pytest.mark.parametrize("text", ["", "a", "a@", "a b@c.test", "a..b@c.test", "a@c.test\nBcc: d", "<a@c.test>", "K@c"])
def test_what_is_no_address(text):
    assert valid(text.replace("K", "\u212a")) is None


def test_a_maildir_keeps_the_order_of_writing(tmp_path):
    for number in range(12):
        drop(tmp_path / "outbox", compose(replace(MAIL, subject=str(number))))
    box = mailbox.Maildir(tmp_path / "outbox")
    assert [box[key]["Subject"] for key in sorted(box.keys())] == [str(number) for number in range(12)]


def test_a_dkim_signature_verifies(tmp_path):
    dkim = pytest.importorskip("dkim")
    key = subprocess.check_output(["openssl", "genrsa", "2048"])
    public = subprocess.run(["openssl", "pkey", "-pubout"], input=key, capture_output=True, check=True).stdout
    records = {b"one._domainkey.judge.test.": b"v=DKIM1; p=" + b"".join(public.splitlines()[1:-1])}
    plain = Settings(tmp_path, "judge@judge.test")
    signed = signer(replace(plain, dkim_selector="one", dkim_key=key.decode().strip()))(compose(MAIL))
    assert dkim.verify(signed, dnsfunc=lambda name, timeout: records[name])
    assert not dkim.verify(signed.replace(b"PAR", b"MAR"), dnsfunc=lambda name, timeout: records[name])
    assert signer(plain)(b"as it is") == b"as it is"
    with pytest.raises(ConfigError, match="dkim_key"):
        signer(replace(plain, dkim_selector="one", dkim_key="no key"))
