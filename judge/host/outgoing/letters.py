"""A mail as it waits in the outbox: blocks and phrases, not yet words."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from judge.contract import Json, Text
from judge.resources import BASE_LANGUAGE
from judge.wording import blocks
from judge.wording.blocks import Piece


@dataclass(frozen=True)
class Letter:
    subject: Text
    pieces: Sequence[Piece]
    html: bool = True
    in_reply_to: str | None = None
    references: Sequence[str] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    calendar: Json | None = None
    to_list: bool = False  # so it must fit a mailing list's limit
    map_url: str | None = None  # stands in for its picture, if that does not fit
    language: str = ""  # settled as it is queued

    def pack(self) -> bytes:
        return zlib.compress(blocks.dumps(vars(self)).encode(), 3)

    @classmethod
    def unpack(cls, data: bytes) -> "Letter":
        return cls(**{"language": BASE_LANGUAGE} | blocks.loads(zlib.decompress(data)))
