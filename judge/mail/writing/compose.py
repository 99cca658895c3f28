"""A mail to send, as bytes. Written directly, since the standard library folds long Message-IDs, and slowly."""

import binascii
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime
from urllib.parse import quote

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_WIDTH = 78
_LONGEST_LINE = 998  # RFC 5322, 2.1.1
_MOST_REFERENCES = 20


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content_type: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Outgoing:
    sender: str
    sender_name: str
    recipient: str
    subject: str
    date: datetime
    message_id: str
    text: str
    html: str | None = None
    images: Sequence[Attachment] = ()  # the HTML shows each as `cid:NAME`
    attachments: Sequence[Attachment] = ()
    reply_to: str | None = None
    in_reply_to: str | None = None
    references: Sequence[str] = ()
    headers: Mapping[str, str] = field(default_factory=dict)


def compose(mail: Outgoing) -> bytes:
    """Seven-bit, with CRLF line ends. The same mail always gives the same bytes."""
    references = list(mail.references)
    del references[1 : 1 - _MOST_REFERENCES]  # the thread's first mail and its latest ones
    headers = {
        "From": f"{_name(mail.sender_name)} <{_word(mail.sender)}>".strip(),
        "To": _word(mail.recipient),
        "Reply-To": _word(mail.reply_to or ""),
        "Subject": _words(mail.subject),
        "Date": format_datetime(mail.date),
        "Message-ID": _word(mail.message_id),
        "In-Reply-To": _word(mail.in_reply_to or ""),
        "References": " ".join(map(_word, references)),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # not All, which would hold back bounces too
        "MIME-Version": "1.0",
    }
    spelling = {name.lower(): name for name in headers}
    for name, value in mail.headers.items():
        headers[spelling.get(name.lower()) or re.sub(r"[^A-Za-z0-9-]", "", name)] = _words(value)
    return "".join(_folded(name, value) for name, value in headers.items() if value).encode() + _body(mail)


def _body(mail: Outgoing) -> bytes:
    body = _text(mail.text, "plain")
    files = list(mail.attachments)
    if mail.html is None:
        files[:0] = mail.images
    else:
        page = _text(mail.html, "html")
        if mail.images:
            page = _multipart('related; type="text/html"', [page, *(_file(i, inline=True) for i in mail.images)], mail)
        body = _multipart("alternative", [body, page], mail)
    return _multipart("mixed", [body, *map(_file, files)], mail) if files else body


def _multipart(kind: str, parts: Sequence[bytes], mail: Outgoing) -> bytes:
    salt = f"{kind} {mail.date}".encode()
    while True:
        salt = hashlib.sha256(salt).digest()
        boundary = f"=_{salt.hex()[:24]}"
        rule = f"--{boundary}".encode()
        if not any(rule in part for part in parts):
            break
    head = f'Content-Type: multipart/{kind};\r\n boundary="{boundary}"\r\n\r\n'.encode()
    return b"".join([head, *(b"%s\r\n%s\r\n" % (rule, part) for part in parts), rule, b"--\r\n"])


def _text(text: str, subtype: str) -> bytes:
    data = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").encode(errors="replace") + b"\n"
    encoding = "7bit"
    if not data.isascii() or b"\0" in data or max(map(len, data.split(b"\n"))) > _LONGEST_LINE:
        data, encoding = binascii.b2a_qp(data), "quoted-printable"
    head = f"Content-Type: text/{subtype}; charset=utf-8\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n"
    return head.encode() + data.replace(b"\n", b"\r\n")


def _file(file: Attachment, inline: bool = False) -> bytes:
    name = _CONTROLS.sub(" ", file.name)[:100]
    simple = re.fullmatch(r"[\w .+@-]*", name, re.ASCII)
    parameter = f'="{name}"' if simple else f"*=utf-8''{quote(name, safe='')}"
    head = [
        _folded("Content-Type", f"{_words(file.content_type)}; name{parameter}"),
        _folded("Content-Disposition", f"{'inline' if inline else 'attachment'}; filename{parameter}"),
        _folded("Content-ID", f"<{_word(name)}>") if inline else "",
        "Content-Transfer-Encoding: base64\r\n\r\n",
    ]
    data = binascii.b2a_base64(file.data, newline=False)
    return "".join(head).encode() + b"\r\n".join([data[at : at + 76] for at in range(0, len(data), 76)]) + b"\r\n"


def _word(text: str) -> str:
    """An address or an id, which may be neither folded nor encoded."""
    return re.sub(r"[^!-~]", "", text)[: _LONGEST_LINE - 20]


def _words(text: str) -> str:
    text = " ".join(_CONTROLS.sub(" ", text).split())
    if text.isascii() and "=?" not in text and not re.search(r"\S{900}", text):
        return text
    chunks = [b""]
    for letter in map(str.encode, text):
        if len(chunks[-1]) + len(letter) > 39:  # an encoded word holds whole characters and fits a line
            chunks.append(b"")
        chunks[-1] += letter
    return " ".join(f"=?utf-8?b?{binascii.b2a_base64(chunk, newline=False).decode()}?=" for chunk in chunks)


def _name(name: str) -> str:
    words = _words(name)
    if words.startswith("=?") or re.fullmatch(r"[A-Za-z0-9 -]*", words):
        return words
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _folded(name: str, value: str) -> str:
    first, *rest = value.split(" ")
    lines = [f"{name}: {first}"]
    for word in rest:
        if len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {word}"
    return "\r\n".join(lines) + "\r\n"
