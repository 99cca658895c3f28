import json
import re
from datetime import UTC, datetime

import pytest

from judge.mail import limits
from judge.mail.reading.incoming import Bounce, read
from judge.text import plain
from judge.wording.phrases import Phrasebook
from tests.mail.letters import letter, multipart, part, typed, whole
from tests.support.outside import outside

NEW, OLD = "A PAR - BUR", "A PAR - PIC"


def test_the_outside_cases_show_no_order_but_those_expected():
    folder = outside("mail")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        mail = read((folder / name).read_bytes())
        assert bool(mail.robot) == (expected["reply"] is False), name
        if not mail.robot and not mail.refusal and not name.startswith(("press", "thunderbird")):
            text = plain("\n".join(typed((folder / name).read_bytes()))).upper().replace("->", "-")
            found = re.findall(r"(?m)^(?:- )?([AF] \w{3} [-S] .*)", text)
            assert sorted(found) == sorted(order for order in expected["orders"] if not order.endswith(" H")), name


@pytest.mark.parametrize(
    ("text", "written", "label"),
    [
        ("A PAR – BUR", "cp1252", "iso-8859-1"),
        ("A PAR – BUR", "cp1252", "utf-8"),
        ("A PAR → BUR", "utf-8", "us-ascii"),
        ("A PAR → BUR", "utf-8", "windows-1251"),
        ("A PAR → BUR", "utf-8", "no-such-set"),
        ("A PAR → BUR", "utf-16", "utf-8"),
        ("A PAR → BUR", "utf-16-be", "utf-16"),
        ("A PAR → BUR", "utf-7", "unicode-1-1-utf-7"),
        ("Ａ ＰＡＲ → ＢＵＲ", "iso2022_jp", "ISO-2022-JP"),
        ("Ａ ＰＡＲ → ＢＵＲ", "cp932", "Shift_JIS"),
        ("巴黎 → 勃艮第", "gbk", "gb2312"),
        ("파리 → BUR", "cp949", "ks_c_5601-1987"),
        ("Париж - BUR", "cp1251", "windows-1251"),
        ("A PAR – BUR", "mac_roman", "macintosh"),
        (NEW, "ascii", "utf-16"),
        (NEW, "ascii", "punycode"),
    ],
)
def test_character_sets_whatever_their_label(text, written, label):
    assert typed(letter(text.encode(written), f'text/plain; charset="{label}"')) == [text]


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("BASE64", "QSBQQVIgLSBCVVI"),
        ("base64", "QSBQQQ==\nUiAtIEJVUg==\n\n-- \nA relay's footer"),
        ("Quoted-Printable", "A PAR =2d= \r\n BUR"),
        ("x-uuencode", 'begin 644 o.txt\n+02!005(@+2!"55(`\n`\nend\n'),
        ("8-bit", NEW),
    ],
)
def test_transfer_encodings(encoding, body):
    assert typed(letter(body, head=f"Content-Transfer-Encoding: {encoding}\n")) == [NEW]


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_other_line_ends(end):
    assert typed(whole(multipart("mixed", f"\n{NEW}\nF BRE H")).replace(b"\n", end)) == [NEW, "F BRE H"]


@pytest.mark.parametrize(
    "entity",
    [
        multipart("alternative", part(OLD), part(NEW, "text/html")),
        multipart("alternative", part(NEW, "text/html"), part(OLD), part(OLD, "text/watch-html")),
        multipart("alternative", part(NEW), part("<p> </p>", "text/html")),
        multipart(
            "alternative",
            part(OLD),
            multipart("related", part(NEW, "text/html"), part(b"GIF", "image/gif"), boundary="cut-2"),
        ),
        multipart("mixed", part(b"GIF", "image/gif"), part(NEW, "application/octet-stream", "Orders.TXT")),
        multipart("mixed", part(NEW, "text/html", "ATT00001.htm"), part(OLD, "text/html", "page.html")),
        multipart("mixed", part(NEW), part(f"From: a@b.test\n\n{OLD}", "text/plain", "old.eml")),
        multipart("mixed", part(NEW), multipart("digest", f"\nFrom: a@b.test\n\n{OLD}", boundary="d")),
        multipart("signed", part(NEW), part(b"0", "application/pkcs7-signature", "smime.p7s")),
        multipart("mixed", part(NEW)).replace("--cut--\n", ""),
        multipart("mixed", part(NEW)).replace("\n\n--cut", f"\n\n{OLD}\n--cut", 1) + OLD,
        multipart("mixed", part(NEW, "application/x-unknown; name*0*=utf-8''%C3%A9t; name*1*=%C3%A9.txt")),
        f"Content-Type: multipart/mixed\n\n{NEW}",
    ],
)
def test_which_parts_are_read(entity):
    assert typed(whole(entity)) == [NEW]


def test_what_is_all_struck_out_does_not_come_back_as_plain_text():
    assert typed(whole(multipart("alternative", part(OLD), part(f"<s>{OLD}</s>", "text/html")))) == []


def test_a_large_photo_costs_no_orders_and_a_document_gets_a_note():
    photo = part(bytes(20 * 2**20), "image/jpeg", "board.jpg", "inline")
    raw = whole(multipart("mixed", photo, part(NEW), part(b"%PDF", "application/pdf", "orders.pdf")))
    assert typed(raw) == [NEW]
    (note,) = read(raw).notes
    assert "orders.pdf was not read" in Phrasebook().words(note)


def nested(depth):
    entity = part(NEW)
    for level in range(depth):
        entity = multipart("mixed", entity, boundary=f"b{level}x")
    return whole(entity)


REFUSED = {
    "50 MB": lambda: letter(bytes(limits.MAIL_BYTES)),
    "256 KB": lambda: letter(NEW, head="X-Filler: x\n" * 30_000),
    "20 levels": lambda: nested(21),
    "parts than the limit of 500": lambda: whole(multipart("mixed", *[part(NEW)] * 501)),
    "500 levels": lambda: letter("<div>" * 501, "text/html"),
    "5,000,000": lambda: letter(" " * 5_000_001, "text/html"),
    "100,000,": lambda: letter("<b></b>" * 50_001, "text/html"),
    "1,000,000 characters": lambda: letter(("word " * 100 + "\n") * 2000),
    "20,000": lambda: whole(multipart("mixed", part("x\n" * 10_001), part("x\n" * 10_001))),
    "100,000 characters": lambda: letter("x" * 100_001),
    "encrypted": lambda: letter("-----BEGIN PGP MESSAGE-----\n\nhQ\n-----END PGP MESSAGE-----"),
    "without encryption": lambda: letter("MIAG", "application/pkcs7-mime; smime-type=enveloped-data"),
    "S/MIME": lambda: letter("MIAG", "application/x-pkcs7-mime; smime-type=signed-data"),
    "no text": lambda: whole(multipart("mixed", part(""), part(b"PK", "application/msword", "orders.doc"))),
    "damaged": lambda: whole(multipart("mixed", part(NEW)).replace('"cut"', "other")),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause_and_can_be_answered(words):
    mail = read(REFUSED[words]())
    assert words in Phrasebook().words(mail.refusal)
    assert (mail.sender, mail.parts) == ("france@players.test", ())


def test_mail_at_the_limits_is_read():
    assert typed(nested(20)) == [NEW]
    assert len(typed(letter("x\n" * 19_999 + "y" * 100_000))) == 20_000


@pytest.mark.parametrize(
    ("value", "sender"),
    [
        ('"France, <boss@evil.test>" <France@Players.TEST>', "france@players.test"),
        ("france@players.test (Marianne <x@y.test>)", "france@players.test"),
        ("Republic, Third <france@players.test>", "france@players.test"),
        ("italy@players.test <france@players.test>", "france@players.test"),
        ("=?utf-8?q?italy=40players=2Etest?=\n <france@players.test>", "france@players.test"),
        ("Zoë <zoe@bücher.test>", "zoe@xn--bcher-kva.test"),
        ("france@players.test, italy@players.test", None),
        ("france@players.test\nFrom: italy@players.test", None),
        ("<france@players.test> <italy@players.test>", None),
        ("france@players.test@evil.test", None),
        ('"open <france@players.test>', None),
        ("France", None),
    ],
)
def test_the_sender_is_one_address_or_none(value, sender):
    assert read(f"From: {value}\n\nx".encode()).sender == sender


def test_headers_come_out_safe_to_use():
    mail = read(
        b"From: a@b.test\nTo: Judge <Judge+Tok@judge.test>, friends: c@d.test;\nDelivered-To: judge@judge.test\n"
        b"Subject: =?iso-8859-1?q?caf=E9=0D=0ABcc:?=\n =?utf-8?b?IHg=?=\nDate: Tue, 4 Mar 2031 09:15:00 -0000\n"
        b"Message-ID: bare@b.test\nIn-Reply-To: <long\n token@judge.test> (Judge's mail)\nReferences: <1@x>,<2@x>\n\n"
    )
    assert mail.recipients == ("judge+tok@judge.test", "c@d.test", "judge@judge.test")
    assert (mail.subject, mail.date) == ("café Bcc: x", datetime(2031, 3, 4, 9, 15, tzinfo=UTC))
    assert (mail.message_id, mail.in_reply_to) == ("<bare@b.test>", ("<longtoken@judge.test>",))
    assert mail.references == ("<1@x>", "<2@x>")


def test_content_is_the_same_by_any_route():
    date = "Date: Tue, 4 Mar 2031 09:15:00 +0000\n"
    direct = read(letter(f"{NEW}\n", head=date)).content
    assert read(whole(part(f"{NEW}\r\n\r\n"), head=f"Received: by relay\n{date}")).content == direct
    assert read(letter(OLD, head=date)).content != direct
    assert read(letter(NEW, head=date.replace("15", "16"))).content != direct


@pytest.mark.parametrize(
    ("head", "robot"),
    [
        ("Auto-Submitted: Auto-Replied; owner-email=x", "vacation"),
        ("Auto-Submitted: auto-generated", "automatic"),
        ("X-Autoreply: yes", "vacation"),
        ("Precedence: bulk", "list"),
        ("List-Id: <club.lists.test>", "list"),
        ("Return-Path: <>", "automatic"),
        ("Subject: Automatische Antwort: alpha", "vacation"),
        ("Subject: Read: alpha\nIn-Reply-To: <1@x>", "receipt"),
        ("X-Failed-Recipients: x@y.test", "bounce"),
        ("Auto-Submitted: no (a person)", None),
        ("Precedence: normal", None),
        ("X-Auto-Response-Suppress: DR, OOF, AutoReply", None),
        ("Disposition-Notification-To: a@b.test", None),
        ("Subject: Out of office next week, so orders early", None),
        ("Subject: Re: Automatic reply: alpha", None),
    ],
)
def test_robots(head, robot):
    assert read(f"From: a@b.test\n{head}\n\n{NEW}".encode()).robot == robot


@pytest.mark.parametrize(("action", "status"), [("failed", "5.1.1"), ("delayed", "4.4.1"), ("relayed", "2.0.0")])
def test_a_delivery_report(action, status):
    report = (
        f"Reporting-MTA: dns; mx\n\nFinal-Recipient: rfc822; <Italy@players.test>\nAction: {action}\nStatus: {status}"
    )
    returned = part("Message-ID: <1@x>\nReferences: <2@x>\n", "text/rfc822-headers")
    mail = read(whole(multipart("report", part("Sorry"), part(report, "message/delivery-status"), returned)))
    bounce = Bounce("italy@players.test", action == "failed", status, ("<1@x>", "<2@x>"))
    assert (mail.robot, mail.bounce) == (("receipt", None) if action == "relayed" else ("bounce", bounce))


def test_a_bounce_in_plain_words():
    raw = b"From: MAILER-DAEMON\n\nI gave up.\n\n<italy@players.test>:\nNo mailbox (#5.1.1)\n\nMessage-ID: <1@x>\n"
    assert read(raw).bounce == Bounce("italy@players.test", True, "5.1.1", ("<1@x>",))


@pytest.mark.parametrize(
    ("results", "proven"),
    [
        (["mx.test; dmarc=pass header.from=players.test"], True),
        (["(ours) MX.test 1;\n spf=fail;\n dkim/1 = pass (good; key) header.d=Players.test header.s=a"], True),
        (['"mx.test"; dkim=fail header.d=x.test; dkim=pass header.i=@players.test'], True),
        (["other.test; dmarc=fail", "mx.test; dmarc=pass header.from=players.test"], True),
        ([], False),
        (["mx.test; none", "mx.test; dmarc=pass header.from=players.test"], False),
        (["mx.test; spf=fail (open", "mx.test; dmarc=pass header.from=players.test"], False),
        (["mx.test.evil.test; dmarc=pass header.from=players.test"], False),
        (["mx.test; dmarc=pass header.from=evil.test"], False),
        (["mx.test; dkim=pass header.d=evilplayers.test"], False),
        (["mx.test; dkim=pass header.d=test"], False),
        (["mx.test; dkim=pass header.d=evil.test header.i=@players.test"], False),
        (["mx.test; spf=pass smtp.mailfrom=players.test"], True),
        (["mx.test; spf=fail (a (b) \\); dmarc=pass header.from=players.test )"], False),
        (['mx.test; spf=pass smtp.mailfrom="\\"; dmarc=pass header.from=players.test "@evil.test'], False),
        (['mx.test; dkim=pass reason="header.d=players.test" header.d=evil.test'], False),
    ],
)
def test_only_our_servers_topmost_word_counts(results, proven):
    head = "".join(f"Authentication-Results: {result}\n" for result in results)
    assert read(letter(NEW, head=head)).authenticated("mx.test") is proven


def test_words_arrows_and_faces_are_not_read_as_letters():
    html = 'Par<span style="font-family:Wingdings">à</span>Bur <font face="Wingdings">J</font> à J'
    assert typed(letter(html, "text/html; charset=utf-8")) == ["Par→Bur 🙂 à J"]


@pytest.mark.parametrize("writer", ["Judge <judge@judge.test>", "The Judge/Games/ACME"])
def test_a_header_block_without_colons_starts_the_quoted_mail(writer):
    block = f"{writer}\n06/01/2031 13:00\n\nTo\nfrance@players.test\ncc\n\nSubject\nalpha"
    assert typed(letter(f"A Par - Pic\n\n{block}\n\nA Par - Gas")) == ["A Par - Pic"]
    assert len(typed(letter("A Par - Pic\n06/01/2031 13:00\nA Mar - Spa"))) == 3


@pytest.mark.parametrize(
    ("head", "robot"),
    [
        ("From: Postmaster@mobile.test\nSubject: Your mail came back", True),
        ("From: post_master@mobile.test", True),
        ("From: Mail System <MAILER-DAEMON>", True),
        ("From: system@mobile.test\nReturn-Path: <MAILER-DAEMON>", True),
        ("From: staff@mail.test\nSubject: complaint about message from 192.0.2.1", True),
        ("From: club-admin@lists.test\nX-MLServer: fml", True),
        ("From: club-request@lists.test", True),
        ("From: owner-club@lists.test", True),
        ("From: postmasterson@players.test", False),
        ("From: it-admin@players.test", False),
    ],
)
def test_mail_systems_complaint_desks_and_list_servers_are_robots(head, robot):
    assert bool(read(f"{head}\n\nA Par H".encode()).robot) is robot
