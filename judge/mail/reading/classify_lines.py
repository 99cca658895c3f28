"""Tells what the sender typed from what was quoted or appended."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.mail.reading import footers, quote_headers
from judge.mail.reading.lines import Hint, Kind, Line
from judge.text import visible

_WRAPPED_AT = 70
_NAMED_MARK = re.compile(r"([^\W\d]{1,12})>+(?: |$)")


@dataclass(frozen=True, slots=True)
class Part:
    """One inline text or text attachment."""

    lines: tuple[Line, ...]
    reply: bool = False  # so it may hold a quoted mail with nothing to introduce it

    def resumed(self, index: int) -> "Part":
        """The lines from `index` on, sorted as if the part began there."""
        if 0 < index <= len(self.lines) and self.lines[index - 1].kind is Kind.TYPED:
            return Part(self.lines[index:], self.reply)  # nothing above reaches down past a typed line
        return sort(self.lines[index:], self.reply)


def folded(text: str) -> str:
    """A line as the patterns see it. Its start and end are enough of a very long one."""
    text = text if len(text) < 2000 else text[:1000] + text[-1000:]
    return " ".join(visible(text).lower().replace("’", "'").split())


def unglued(lines: Sequence[Line]) -> list[Line]:
    """Some clients' plain text runs the opening of the quoted mail into the last typed line."""
    apart: list[Line] = []
    for line in lines:
        if not line.text.lstrip().startswith((">", "|")) and (at := quote_headers.glued(line.text)):
            apart += [Line(line.text[:at].rstrip(), hint=line.hint), Line(line.text[at:])]
        else:
            apart.append(line)
    return apart


def sort(lines: Sequence[Line], reply: bool = False) -> Part:
    texts = [">" if line.text.startswith("> ") else folded(line.text) for line in lines]
    kinds = _kinds(lines, texts, reply)
    last_typed = next((at for at in reversed(range(len(lines))) if kinds[at] is Kind.TYPED and texts[at]), -1)
    tail = next((at for at in range(last_typed + 1, len(lines)) if kinds[at] in (Kind.QUOTE, Kind.TAIL)), len(lines))
    kinds[tail:] = [Kind.TAIL] * (len(lines) - tail)
    pairs = zip(lines, kinds, strict=True)
    return Part(tuple(line if line.kind is kind else Line(line.text, kind, line.hint) for line, kind in pairs), reply)


def _kinds(lines: Sequence[Line], texts: list[str], reply: bool) -> list[Kind]:
    kinds: list[Kind] = []
    below = Kind.TYPED  # what an unremarkable line is: in a signature, more of the signature
    typed = False
    while (at := len(kinds)) < len(lines):
        text, hint = texts[at], lines[at].hint
        if not text:
            kinds.append(below)
        elif _half_marked(lines, at):
            kinds += [Kind.TAIL] * (len(lines) - at)
        elif _marked(texts, at) and not quote_headers.between_marks(text):
            kinds.append(Kind.QUOTE)
            below = Kind.TYPED
        elif _lost_its_mark(lines, kinds, texts):
            kinds.append(Kind.QUOTE)
        elif opening := _opening(texts, at, hint, _date_and_name(lines, at, typed)):
            kind, end = opening
            _claim_rule(kinds, texts, kind)
            kinds += [kind] * (end - at)
        elif hint is Hint.SIGNATURE:
            kinds.append(Kind.SIGNATURE)
            # Markup says where the signature ends.
            below = Kind.QUOTE if reply and typed and footers.tagline(text) else Kind.TYPED
        elif footers.separator(text):
            kinds.append(below := Kind.SIGNATURE)
        elif footers.tagline(text) and below is not Kind.SIGNATURE:
            kinds.append(Kind.SIGNATURE)
            # Some apps put the old mail right below it. One who has typed nothing above it is still to write.
            below = Kind.QUOTE if reply and typed else below
        elif below is Kind.SIGNATURE:
            kinds.append(below)
        elif footers.footer(texts, at):
            _claim_rule(kinds, texts, Kind.SIGNATURE)
            kinds.append(Kind.SIGNATURE)
            # A notice above all typed text is a heading, and takes no more than its own lines.
            below = Kind.SIGNATURE if typed else Kind.TYPED
        elif below is Kind.QUOTE:
            kinds.append(below)
        else:
            kinds.append(Kind.TYPED)
            typed = True
    return kinds


def _opening(texts: list[str], at: int, hint: Hint | None, dated: bool) -> tuple[Kind, int] | None:
    """If quoted mail is introduced here: the kind of that, and where it ends. Unmarked, it runs to the end."""
    if hint is Hint.OLD_MAIL or quote_headers.between_marks(texts[at]) or quote_headers.header_block(texts, at):
        return Kind.TAIL, len(texts)
    if quote_headers.bare_block(texts, at):
        return Kind.TAIL, len(texts)
    end = _next_text(texts, at + 1) if quote_headers.banner(texts[at]) else at
    if end < len(texts) and not _marked(texts, end):
        end += quote_headers.attribution(texts, end) or dated
    if end == at and not quote_headers.introduces(texts[at]):
        return None
    after = _next_text(texts, max(end, at + 1))
    if after < len(texts) and _marked(texts, after):
        return Kind.QUOTE, after
    return (Kind.TAIL, len(texts)) if end > at else None


def _date_and_name(lines: Sequence[Line], at: int, typed: bool) -> bool:
    """Above all typed text it may be the writer's own dateline, unless it has the marks of a mail program."""
    line = lines[at].text.strip()
    if "2" not in line or not (typed or re.search(r"GMT|UTC|@|:$|Judge", line)):
        return False
    return quote_headers.date_and_name(line, lines[at + 1].text.strip() if at + 1 < len(lines) else "")


def _lost_its_mark(lines: Sequence[Line], kinds: list[Kind], texts: list[str]) -> bool:
    """The end of a quoted line that was wrapped again: it stands in a quote, right below a full line."""
    at = len(kinds)
    if not (at and kinds[-1] is Kind.QUOTE and texts[at - 1].startswith(">") and at + 1 < len(lines)):
        return False
    above = lines[at - 1].text
    full = len(above) >= (_WRAPPED_AT if above.endswith((".", "!")) else _WRAPPED_AT - 15) and len(above) <= 80
    return full and not above.endswith("?") and texts[at + 1].startswith(">")


def _marked(texts: list[str], at: int) -> bool:
    text = texts[at]
    if ">" not in text and not text.startswith("|"):
        return False
    neighbours = texts[max(at - 1, 0) : at] + texts[at + 1 : at + 2]
    if text.startswith(">from "):  # a mailbox file's escape, unless it stands in a quote
        return any(other.startswith(">") for other in neighbours)
    if text.startswith("|"):  # as the judge shows press, and unlike a table's row
        return not _table_row(text) or any(other.startswith("|") and not _table_row(other) for other in neighbours)
    if named := _NAMED_MARK.match(text):  # "JD> ", and unlike "Par> Bur"
        return len(named[1]) < 3 or named[1] == "judge" or any(other.startswith(f"{named[1]}>") for other in neighbours)
    return text.startswith(">")


def _half_marked(lines: Sequence[Line], at: int) -> bool:
    return lines[at].text.startswith("> Message") and quote_headers.half_marked(
        [folded(line.text) for line in lines[at : at + 16]]
    )


def _table_row(text: str) -> bool:
    return text.endswith("|") and len(text) > 1


def _next_text(texts: list[str], at: int) -> int:
    while at < len(texts) and not texts[at]:
        at += 1
    return at


def _claim_rule(kinds: list[Kind], texts: list[str], kind: Kind) -> None:
    """A ruled line belongs to what it sets off, and so does a banner in a language that is not listed."""
    above = next((at for at in range(len(kinds) - 1, max(len(kinds) - 4, -1), -1) if texts[at]), None)
    if above is not None and (footers.rule(texts[above]) or re.fullmatch(r"-{4,}+[^-]++-{4,}", texts[above])):
        kinds[above:] = [kind] * (len(kinds) - above)
