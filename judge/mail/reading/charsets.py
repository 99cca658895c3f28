"""Bytes into text, whatever the label claims."""

import binascii
import re
from contextlib import suppress
from encodings.aliases import aliases

from judge.text import file_text

_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
# Clients name the small character set and write its larger cousin.
_MEANT = {
    **dict.fromkeys(("ascii", "latin_1", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"), ""),
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    **dict.fromkeys(("shift_jis", "sjis", "windows_31j"), "cp932"),
    **dict.fromkeys(("tis_620", "windows_874", "cp874"), "cp874"),
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso8859_9": "cp1254",
    "iso_8859_8_i": "iso8859_8",
    "iso2022_jp": "iso2022_jp_ext",
    "koi8_u": "koi8_u",
}
_CODECS = {name for name in aliases.values() if not name.endswith("_codec")} - {"rot_13", "mbcs", "tactis"}
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_ENCODED_WORD = re.compile(r"=\?([^?\s]*+)\?([bq])\?([^?]*+)\?=(?:\s+(?==\?))?", re.IGNORECASE)


def decoded(data: bytes, label: str = "") -> str:
    """What is valid UTF-8 is UTF-8, since other text all but never is. Stray bytes are Windows-1252."""
    if data.startswith(_MARKS) or data[:64].count(0) > max(1, len(data[:64]) // 3):
        return file_text(data)
    codec = _codec(label)
    seven_bit = codec.startswith(("iso2022", "utf_7", "hz"))
    if data.isascii() and not seven_bit:
        return data.decode()
    if not data.isascii():
        with suppress(UnicodeError):
            return _mended(data.decode("utf-8-sig"))
    if codec:
        with suppress(LookupError, UnicodeError, RuntimeError):
            return data.decode(codec, "replace").encode(errors="replace").decode()
    return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)


def header_words(value: str) -> str:
    """A header's text on one line, with its encoded words (RFC 2047) read."""
    if "=?" in value:
        value = _ENCODED_WORD.sub(_word, value)
    if not value.isprintable():
        value = "".join(letter if letter.isprintable() else " " for letter in value)
    return " ".join(value.split())


def from_base64(data: bytes) -> bytes:
    """Forgives missing padding, and a footer that a relay has put below."""
    data = data.lstrip().partition(b"\n--")[0].partition(b"\n__")[0].translate(None, _NOT_BASE64)
    runs = re.split(rb"=+", data, maxsplit=10_000)
    return b"".join(binascii.a2b_base64(_padded(run.replace(b"=", b""))) for run in runs)


_NOT_BASE64 = bytes(byte for byte in range(256) if not (bytes([byte]).isalnum() or byte in b"+/="))


def _padded(run: bytes) -> bytes:
    return run[:-1] if len(run) % 4 == 1 else run + b"=" * (-len(run) % 4)


def _word(match: re.Match[str]) -> str:
    data = match[3].encode()
    return decoded(from_base64(data) if match[2] in "bB" else binascii.a2b_qp(data, header=True), match[1])


def _codec(label: str) -> str:
    """Only real character sets: Python's other codecs, such as punycode, are no business of a stranger's."""
    name = label.partition("*")[0].strip(" '\"").lower().replace("-", "_").removeprefix("x_")
    name = aliases.get(name, name)
    return _MEANT.get(name, name if name in _CODECS else "")


def _mended(text: str) -> str:
    """Undoes UTF-8 that a gateway took for Windows-1252 and encoded again."""
    if "â€" in text or "Â\xa0" in text or "â†" in text:
        with suppress(UnicodeError):
            return text.encode("cp1252").decode()
    return text
