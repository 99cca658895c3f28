"""Times the mail reader on hostile input of growing size: `python -m fuzz.nasty_mail`."""

import time

from judge.mail.reading.incoming import read

PLAIN, HTML = b"From: a@b.test\n\n", b"From: a@b.test\nContent-Type: text/html\n\n"
MIXED = b"From: a@b.test\nContent-Type: multipart/mixed; boundary=b\n\n"
BOUNCE = b"From: mailer-daemon@b.test\n\n"

SHAPES = [
    *((b"%s: " % name, unit) for name in (b"From", b"Subject", b"References") for unit in (b"(", b'"', b"<", b"a@b,")),
    *((b"Content-Type: text/plain", unit) for unit in (b";", b'; a="', b"; ", b" ", b"; name*1=a")),
    *((b"From: a@b.test\nAuthentication-Results: mx.test; ", unit) for unit in (b"a", b"a=", b"(\\", b" ", b";")),
    *((PLAIN, unit) for unit in (b"\n", b"\r", b" ", b">", b"\xff", b"On 2031 a@b.c 12:00\n" + b"<" * 300 + b":\n")),
    *((PLAIN, unit * 70 + b"\n") for unit in (b"2031 ", b"<a@b ", b"a", b"-", b" this message")),
    *((PLAIN, b"%s %s\n" % (label, b"a:" * 30)) for label in (b"From:", b"To:", b"x: a@b.c")),
    (PLAIN, "писал".encode() * 70 + b" :\n"),
    (b"Content-Type: text/plain; format=flowed\n\n", b"word " * 20 + b"\n"),
    *((b"Content-Transfer-Encoding: %s\n\n" % name, b"a= ") for name in (b"base64", b"quoted-printable", b"uuencode")),
    *((HTML, unit) for unit in (b"<", b"<a", b"<a ", b'<a b="', b"<!--", b"&", b"&#1", b"<p>x", b"<tr><td>x<td>y")),
    *((HTML + b"<a ", unit) for unit in (b"= ", b" ", b"='")),
    *((HTML + b"<style>", unit) for unit in (b"{", b"/*", b".a,", b"a", b"color ")),
    *((HTML + b"<p><table>" + b"<i>" * 490, unit) for unit in (b"<hr>      ", b"<s><br></s>    ")),
    (HTML, b"<img " + b"b " * 2000 + b">"),
    *((MIXED, unit) for unit in (b"--b\n", b"--bb\n", b"\n")),
    *((BOUNCE, unit) for unit in (b"a", b" ", b"\n", b"5.1.", b"References: <a>\n ")),
]


def seconds(raw: bytes) -> float:
    start = time.process_time()
    read(raw).authenticated("mx.test")
    return time.process_time() - start


if __name__ == "__main__":
    sizes = (60_000, 240_000, 960_000, 48_000_000)
    print(*(f"{size:>10,}" for size in sizes), " bytes of")
    for start, unit in SHAPES:
        times = [seconds(start + unit * (size // len(unit))) for size in sizes]
        print(*(f"{taken:10.3f}" for taken in times), f" {unit[:24]!r} after {start[-30:]!r}", flush=True)
