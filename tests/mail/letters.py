"""Mails for the tests to read."""

import base64

from judge.mail.reading.incoming import Kind, read

HEAD = "From: France <france@players.test>\nTo: judge@judge.test\nSubject: alpha\n"


def letter(body, kind="text/plain; charset=utf-8", head=""):
    return f"{HEAD}{head}Content-Type: {kind}\n\n".encode() + (body if isinstance(body, bytes) else body.encode())


def part(body, kind="text/plain", name=None, disposition="attachment"):
    data = base64.encodebytes(body if isinstance(body, bytes) else body.encode()).decode()
    filed = f'Content-Disposition: {disposition}; filename="{name}"\n' if name else ""
    return f"Content-Type: {kind}\n{filed}Content-Transfer-Encoding: base64\n\n{data}"


def multipart(kind, *parts, boundary="cut"):
    body = "".join(f"--{boundary}\n{one}\n" for one in parts)
    return f'Content-Type: multipart/{kind}; boundary="{boundary}"\n\n{body}--{boundary}--\n'


def whole(entity, head=""):
    return (HEAD + head + entity).encode()


def typed(raw):
    mail = read(raw)
    assert mail.refusal is None
    return [line.text for one in mail.parts for line in one.lines if line.kind is Kind.TYPED and line.text]
