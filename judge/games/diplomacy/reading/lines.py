"""A mail's lines, unwrapped and without their bullets."""

import re
from collections.abc import Iterator

from judge.games.diplomacy.board import Board
from judge.games.diplomacy.orders import Order, canonical
from judge.text import plain, visible

MOST_CHARACTERS = 100_000
MOST_LINES = 2_000
MOST_ORDERS = 1_000
LONGEST_LINE = 5_000

_BULLET = re.compile(
    r"(?:[-*+•·◦▪‣●○■□☐☑✓✔➤→_=\s]|\[[ xX]?\]|\(?\#?[0-9]{1,2}(?:[.):]|\s)|\(?[a-z]\)|[a-z]\.(?= [AF] )|o(?=\s))*"
)
_PLACE = r"[A-Z0-9]{2,8}(?:/[NSEW]C)?"
_CANONICAL = re.compile(
    rf"(?:WAIVE|[AF] {_PLACE} (?:[SC] [AF] {_PLACE} - {_PLACE}|S [AF] {_PLACE}|- {_PLACE}(?: VIA)?|R {_PLACE}|[HDB]))"
    r"(?![^ ])"
)
_DANGLING = re.compile(
    r"(?:\b(?:to|into|from|by|with|the|my|of|in|an|not|never|that|will|would|should|might|could|may|move|play|order"
    r"|if|unless|i|said|says|want|wants|suggests|suggested|maybe|perhaps)|n't)$",
    re.IGNORECASE,
)
_CONTINUING = re.compile(r"(?:to|into|supported|convoyed|via|with support|unless|only if)\b")
_ROW = re.compile(
    r"""(?:"?(?:a|f|army|fleet)"?[,;]|"?[\w ./()]{3,30}"?[,;]"?(?:move|hold|support|convoy)s?"?(?:[,;]|$))(?! )""",
    re.IGNORECASE,
)
_VALEDICTION = re.compile(
    r"(?:with )?(?:\w+ )?regards|(?:yours )?(?:sincerely|faithfully)|best wishes|(?:mit \w+|viele|beste) gr\w+en?"
    r"|(?:bien )?cordialement|saludos|met vriendelijke groet",
    re.IGNORECASE,
)
_OFFICES = re.compile(r"[A-Z][a-z]{3,}(?: [-|/•·] [A-Z][a-z]{3,})+")
_NOTATION = re.compile(r"[AFaf][ (]|\S+ ?(?:-|[HSC]\b)")


def unwrapped(text: str) -> Iterator[str]:
    """Joins the lines that a mail client broke in the middle of a sentence."""
    held = last = ""
    for line in visible(text).splitlines():
        line = line.strip()
        if held and line and len(held) < LONGEST_LINE // 2 and _runs_on(plain(last), line):
            held = f"{held} {line}"
        else:
            if held:
                yield held
            if not (held := line):
                yield ""
        last = line
    if held:
        yield held


def _runs_on(last: str, line: str) -> bool:
    if last[-1] in ".!?:;)" or last[0] in ">#" or _CANONICAL.match(last):
        return False
    if _CONTINUING.match(line) or (last.count(" ") > 2 and _DANGLING.search(last[-20:])):
        return True
    return len(last) >= 60 and line[0].isalpha() and not _NOTATION.match(line) and not _NOTATION.match(last)


def unbulleted(line: str) -> str:
    """The same length as the line, so that offsets hold."""
    found = _BULLET.match(line)
    size = found.end() if found else 0
    return " " * size + line[size:]


def uncelled(line: str) -> str:
    """A spreadsheet's row, `A,Ven,move,Tyr`, with spaces between its cells. The same length, too."""
    return re.sub('[,;"]', " ", line) if _ROW.match(line) else line


def signs_off(line: str) -> bool:
    return bool(_VALEDICTION.fullmatch(line.strip(" ,.!")))


def lists_offices(line: str) -> bool:
    """`Paris - London - Berlin`, in the signature below a formal close."""
    return bool(_OFFICES.fullmatch(line.strip()))


def as_canonical(board: Board, line: str) -> Order | None:
    """A line that is one canonical order, perhaps with the judge's own plain words beside it."""
    line = line.strip().replace("\t", "  ")
    found = _CANONICAL.match(line)
    if found is None:
        return None
    order, beside = canonical(found[0]), line[found.end() :]
    if any(
        place and place.partition("/")[0] not in board.provinces for place in (order.place, order.other, order.target)
    ):
        return None
    name = plain(board.provinces[order.province].name) if order.place else "build"
    words = beside.lstrip(" -:(")
    if (
        beside.startswith("  ")
        and words[:1].isupper()
        and not words.startswith(("If ", "Unless ", "Or ", "Not ", "Maybe "))
    ):
        return order if name in words else None
    return (
        order
        if not beside or (words.startswith(("The army in", "The fleet in", "A new ", "One ")) and name in words)
        else None
    )
