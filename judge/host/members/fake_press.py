"""njudge's FAKE options, which forge the list of readers that press shows. The sender is never forged."""

import re
from typing import NamedTuple

from judge.contract import Refusal, say

_FAKE = re.compile(r"(?P<real>.*?),? ?\b(?P<no>no ?)?fake\b ?(?P<how>.*?)[.!]?", re.IGNORECASE)
_AS_BROADCAST = re.compile(r"(?:broadcast(?: to (.+))?)?", re.IGNORECASE)
_AS_PARTIAL = re.compile(r"(?:partial )?to (.+)", re.IGNORECASE)


class Lists(NamedTuple):
    real: str | None  # None for everyone
    shown: str | None = None  # None if nothing is faked


def lists(text: str | None) -> Lists:
    """From what follows PRESS TO, or from what follows PRESS or BROADCAST if that starts with FAKE."""
    found = _FAKE.fullmatch(text or "")
    if found is None:
        return Lists(text)
    real = found["real"]
    if as_broadcast := _AS_BROADCAST.fullmatch(found["how"]):
        if bool(real) != bool(as_broadcast[1]):
            return Lists(real or as_broadcast[1], None if found["no"] else "all")
    elif (as_partial := _AS_PARTIAL.fullmatch(found["how"])) and not found["no"]:
        return Lists(real or None, as_partial[1])
    raise Refusal(say("fake_press.unclear"))
