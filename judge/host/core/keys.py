"""What the secret key is for: reply tokens, digests of mail, and raw mail at rest."""

import base64
import hmac
import os
import re
import struct
import zlib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

_HEAD = struct.Struct(">BII")
_MAC_BYTES = 11
_LARGEST_PACKED = 2**21  # a larger mail is mostly pictures, which take long to pack and gain little
_MESSAGE_ID = re.compile(r"<(?:(?P<token>[a-z2-7]{32})|j)\.(?P<key>[0-9a-f]{24})(?:\.r)?@", re.IGNORECASE)
_PLUS_ADDRESS = re.compile(r"\+([a-z2-7]{32})@")


class Purpose(IntEnum):
    STEP = 1  # about: the game's serial
    PRESS = 2  # about: the press
    CONFIRM = 3  # holder: the confirmation
    RECEIPT = 4  # allows nothing, but says whose mail it was
    QUESTION = 5  # as STEP, in a mail that shows a question; about: the question's number


@dataclass(frozen=True, slots=True)
class Token:
    """A claim, until `Keys.genuine` says otherwise."""

    purpose: Purpose
    holder: int
    about: int
    text: str

    @classmethod
    def read(cls, text: str) -> "Token | None":
        purpose, holder, about = _HEAD.unpack_from(base64.b32decode(text.upper()))
        known = purpose in tuple(Purpose) and max(holder, about) < 2**31
        return cls(Purpose(purpose), holder, about, text.lower()) if known else None


def message_id(token: str | None, key: str, domain: str, *, echo: bool = False) -> str:
    """The echo stands in References, which relays leave alone when they rewrite Message-ID."""
    return f"<{token or 'j'}.{key}{'.r' if echo else ''}@{domain}>"


def in_message_id(text: str) -> tuple[Token | None, str] | None:
    """The token and the outbox key, if the Message-ID is one of ours."""
    found = _MESSAGE_ID.match(text)
    return (Token.read(found["token"]) if found["token"] else None, found["key"].lower()) if found else None


def in_address(address: str) -> Token | None:
    found = _PLUS_ADDRESS.search(address)
    return Token.read(found[1]) if found else None


class Keys:
    def __init__(self, secret: bytes) -> None:
        self._key_for = cache(lambda use: hmac.digest(secret, use.encode(), "sha256"))

    def _mac(self, use: str, *parts: bytes) -> bytes:
        return hmac.digest(self._key_for(use), b"\0".join(parts), "sha256")

    def digest(self, use: str, *parts: bytes) -> str:
        return self._mac(use, *parts)[:20].hex()

    def token(self, purpose: Purpose, holder: int, about: int, salt: object) -> str:
        """Good for as long as `salt` stays the same."""
        head = _HEAD.pack(purpose, holder, about)
        return base64.b32encode(head + self._mac("token", head, str(salt).encode())[:_MAC_BYTES]).decode().lower()

    def genuine(self, token: Token, salt: object) -> bool:
        return hmac.compare_digest(token.text, self.token(token.purpose, token.holder, token.about, salt))

    def seal(self, raw: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        nonce = os.urandom(12)
        return nonce + AESGCM(self._mac("raw mail")).encrypt(
            nonce, zlib.compress(raw, int(len(raw) < _LARGEST_PACKED)), None
        )

    def unseal(self, sealed: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return zlib.decompress(AESGCM(self._mac("raw mail")).decrypt(sealed[:12], sealed[12:], None))
