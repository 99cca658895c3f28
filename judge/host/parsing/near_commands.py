"""What a line looks like when it is not quite a command: a sign-on, or the start or end of press."""

import re

from rapidfuzz.distance import DamerauLevenshtein

from judge.reader import command_parser
from judge.reader.command_parser import Parsed
from judge.text import letters_only

SIGNONS = frozenset({"signon", "create", "join", "observe", "takeover"})
OPENERS = frozenset({"press", "broadcast"})
_SIGNON = re.compile(
    r"(?i:sign[ _-]?on\b:?( \S+){0,2}|signon .*|takeover \S+ \S+)|(?i:signin|log[oi]n):? (\S+@\S+|[A-Z]\S+) \S+"
)
_URGES = {"on", "onward", "onwards", "ahead", "forward", "home", "hard", "the"}


def _near(word: str, keyword: str) -> bool:
    return DamerauLevenshtein.distance(word.lower().rstrip(":"), keyword, score_cutoff=1) <= 1


def looks_like_signon(line: str) -> bool:
    """Mistyped or quoted too: such a line may hold a password."""
    line = command_parser.tidy(line).lstrip(">| ")
    words = line.split(maxsplit=3)
    return bool(_SIGNON.fullmatch(line)) or (len(words) == 3 and _near(words[0], "signon"))


def looks_like_opener(line: str) -> bool:
    """`PRESS`, `Press for Germany` and `PRES TO G`, though not `Press on to Berlin with all we have`."""
    first, *rest = line.split(maxsplit=4)
    if first.lower().rstrip(":") == "press":
        return first.isupper() or (len(rest) <= 3 and letters_only("".join(rest[:1])) not in _URGES)
    return (first[0] in "Pp" and _near(first, "press") and [word.lower() for word in rest[:1]] == ["to"]) or (
        _near(first, "broadcast") and (len(rest) <= 2 or first.isupper())
    )


def may_hold_password(line: str) -> bool:
    text = command_parser.tidy(line).lstrip(">| ")
    parsed = command_parser.parse(text)
    return looks_like_signon(line) or (parsed is not None and password(text, parsed) is not None)


def opens_diary(line: str) -> bool:
    """`line` is tidy."""
    return bool(re.match(r"DIARY\b(?! (?i:list)\W*$)|(?i:diary( record)?(:|$))", line))


def opens_press(line: str) -> bool:
    """Within press, where prose is the rule: `PRESS TO G`, `PRES TO G` and `PRESS England`."""
    text = command_parser.tidy(line)
    if opens_diary(text):
        return True
    words = text.split(maxsplit=6)
    if not words or not (_near(words[0], "press") or _near(words[0], "broadcast")):
        return False
    parsed = command_parser.parse(text)
    slip = words[0].isupper() or (len(words) <= 4 and words[0][0] in "Pp" and words[1:2] in (["to"], ["TO"]))
    return (parsed is not None and parsed.name in OPENERS) or (slip and len(words) <= 6)


def nearly_ends_press(line: str) -> bool:
    letters = letters_only(line[-200:])
    near = any(DamerauLevenshtein.distance(letters, end, score_cutoff=2) <= 2 for end in ("endpress", "endbroadcast"))
    return (near and letters[:3] not in ("emp", "exp")) or letters == "end" or letters.endswith("endpress")


def password(line: str, parsed: Parsed) -> str | None:
    name, args = parsed.name, parsed.args
    if name in ("join", "observe") and not line[:4].isupper():
        return None  # most likely talk, as in "Watch your back"; it counts once the game is found
    return args[0] if name == "password" else args[1] if name in SIGNONS else None
