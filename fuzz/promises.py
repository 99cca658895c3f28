"""What `read` promises of any bytes at all. Both fuzzers hold it to this."""

import re

from judge.mail import limits
from judge.mail.addresses import valid
from judge.mail.reading.incoming import Kind, read


def hold(raw: bytes) -> None:
    mail = read(raw)
    mail.authenticated("mx.test")
    assert mail.sender is None or valid(mail.sender) == mail.sender
    assert mail.subject.isprintable()
    assert mail.date is None or mail.date.utcoffset() is not None
    ids = (*mail.in_reply_to, *mail.references, *filter(None, [mail.message_id]))
    assert all(re.fullmatch(r"<[!-~]+>", found) for found in ids)
    assert not (mail.refusal and mail.parts)
    for part in mail.parts:
        kinds = [line.kind for line in part.lines]
        assert Kind.TAIL not in kinds or set(kinds[kinds.index(Kind.TAIL) :]) == {Kind.TAIL}
        for line in part.lines:
            assert len(line.text) <= limits.LINE_LENGTH
            assert not re.search("[\0\r\n\ud800-\udfff]", line.text)
            assert not (line.kind is Kind.TYPED and line.text.startswith("> "))
        half = len(kinds) // 2
        assert [line.text for line in part.resumed(half).lines] == [line.text for line in part.lines[half:]]
