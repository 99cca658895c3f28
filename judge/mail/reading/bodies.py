"""Which parts of a mail hold the sender's text, and what to say of the others."""

import re
from dataclasses import dataclass, field

from judge.contract import Phrase, Refusal, say
from judge.mail import limits
from judge.mail.reading import plaintext
from judge.mail.reading.charsets import decoded
from judge.mail.reading.lines import Line
from judge.mail.reading.mime import Entity

_ENCRYPTED = ("multipart/encrypted", "/pgp-encrypted", "pkcs7-mime", "rpmsg-message")
_UNREMARKABLE = ("-signature", "/pgp-keys", "vcard", "/directory", "/rfc822-headers", "/applefile")
_MOST_NOTES = 5


@dataclass(slots=True)
class Bodies:
    texts: list[list[Line]] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    pictures: bool = False

    @property
    def blank(self) -> bool:
        return not any(line.text for text in self.texts for line in text)

    def add(self, other: "Bodies") -> None:
        self.texts += other.texts
        self.notes += other.notes
        self.pictures |= other.pictures


def bodies(mail: Entity) -> Bodies:
    """Raises Refusal for a mail that cannot be read."""
    found = _Walk().through(mail, 0)
    if found.blank and (found.notes or found.pictures):
        raise Refusal(say("mail.no_text"))
    del found.notes[_MOST_NOTES:]
    return found


class _Walk:
    """Limits hold for the whole mail, so the walk keeps count."""

    def __init__(self) -> None:
        self.parts = self.lines = self.length = self.tags = self.html = 0

    def through(self, part: Entity, depth: int) -> Bodies:
        limits.within(depth, limits.MIME_DEPTH, "mime_too_deep")
        limits.within(part.head_length, limits.PART_HEADER_BYTES if depth else limits.HEADER_BYTES, "head_too_large")
        kind = part.type
        if kind.endswith(_ENCRYPTED):
            opaque = part.parameter("smime-type").lower() == "signed-data"
            raise Refusal(say("mail.opaque_signature" if opaque else "mail.encrypted"))
        if not kind.startswith("multipart/"):
            return self._leaf(part, kind)
        children = part.children()
        self.parts += len(children)
        limits.within(self.parts, limits.MIME_PARTS, "too_many_parts")
        if not children:
            if b"content-type:" in part.data().lower():
                raise Refusal(say("mail.damaged"))
            return self._text(part, html=False)
        if kind == "multipart/alternative":
            return self._best(children, depth + 1)
        found = Bodies()
        for child in children:
            found.add(self.through(child, depth + 1))
        return found

    def _best(self, alternatives: list[Entity], depth: int) -> Bodies:
        """HTML outranks its plain alternative, which some clients mangle, and which shows struck-out text."""
        richest_first = sorted(alternatives, key=lambda part: part.type != "text/plain")[::-1]
        found = Bodies()
        for part in richest_first:
            if part.type in ("text/plain", "text/html") or part.type.startswith("multipart/"):
                found = self.through(part, depth)
                if not found.blank or (found.texts and _strikes(part)):
                    break
        return found

    def _leaf(self, part: Entity, kind: str) -> Bodies:
        name, attached = part.filename, part.keyword("content-disposition") == "attachment"
        extension = name.rpartition(".")[2].lower() if "." in name else ""
        if kind.startswith("message/") or extension in ("eml", "msg", "mbox"):
            return Bodies(notes=[say("mail.attached_mail")])
        if extension in ("txt", "text") or (kind == "text/plain" and not (attached and extension)):
            return self._text(part, html=kind == "text/html")
        # Exchange turns the text below an inline photo into an attachment with such a name.
        if kind == "text/html" and (not (attached and name) or re.fullmatch(r"ATT\d+\.html?", name)):
            return self._text(part, html=True)
        if kind.endswith(_UNREMARKABLE):
            return Bodies()
        if kind.startswith("image/") and (not attached or "content-id" in part.headers):
            return Bodies(pictures=True)
        return Bodies(notes=[say("mail.attachment_unread", name=(name or kind)[:60])])

    def _text(self, part: Entity, html: bool) -> Bodies:
        if not html:  # no encoding takes more than a dozen bytes for a character
            limits.within((part.end - part.start) // 12, limits.TEXT_LENGTH, "too_much_text")
        data, label = part.data(), part.parameter("charset")
        if html:
            from judge.mail.reading import html_text

            meta = None if label else re.search(rb"""(?i)charset=["']?([\w-]+)""", data[:2000])
            data = re.sub(rb";base64,[\w+/=\r\n]{200,}+", b"", data) if b";base64," in data else data
            self.html += len(data)
            limits.within(self.html, limits.HTML_LENGTH, "too_much_html")
            source = decoded(data, meta[1].decode() if meta else label)
            self.tags += source.count("<")
            limits.within(self.tags, limits.HTML_TAGS, "too_many_tags")
            lines = html_text.lines(source)
        else:
            flowed, delete_space = part.parameter("format").lower(), part.parameter("delsp").lower()
            lines = plaintext.lines(decoded(data, label), flowed == "flowed", delete_space == "yes")
        lengths = [len(line.text) for line in lines]
        self.lines += len(lines)
        self.length += sum(lengths)
        limits.within(self.lines, limits.LINES, "too_many_lines")
        limits.within(self.length, limits.TEXT_LENGTH, "too_much_text")
        limits.within(max(lengths, default=0), limits.LINE_LENGTH, "line_too_long")
        return Bodies([list(plaintext.unarmoured(lines))])


def _strikes(part: Entity) -> bool:
    """HTML that is blank because all of it is struck out or hidden must not give way to its plain copy."""
    return bool(re.search(rb"(?i)<(?:s|strike|del)[\s>]|line-through|display: ?none", part.data()))
