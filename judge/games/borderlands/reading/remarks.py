"""What a writer adds after an order without changing it: a reason, an apology, a contrast."""

import re

from judge.games.borderlands.reading.words import UNKNOWN, Word

_REASONS = ("because", "since", "cos", "coz")
_OPENERS = (*_REASONS, "as", "so", "sorry", "it", "it's", "that", "that's", "which", "need", "hopefully", "fingers")
_CONTRASTS = ("not", "instead", "rather")
_PAUSES = ("-", ",", "(")
_UNSAFE = re.compile(
    r"\b(?:if|unless|when|once|until|long as|soon as|after|before|assuming|provid\w+|depend\w+|maybe|perhaps|probably"
    r"|next|later|tomorrow|example|e\.g|kidding|jok\w+|jk|idea|option|thinking|considering|tempt\w+|unsure|tbc|or"
    r"|sa(?:id|ys)|told|wrote|suggest\w+|ask\w+|order(?:ed)?|did|done|sent|cancel\w*|otherwise|dream\w*|wish)\b"
)
_ORDER_WORDS = ("REGION", "REACH", "NUMBER", "HORSE", "WEAPON", "BOAT", "CITY", "BRING", "TAKE", "DROP")


def _harmless(tail: list[Word], after_pause: bool) -> bool:
    first, kinds = tail[0], [word.kind for word in tail]
    if _UNSAFE.search(" ".join(word.typed for word in tail)) or tail[-1].value == "?":
        return False
    if first.typed in _REASONS:
        return True
    if first.typed in _CONTRASTS:  # "..., not in Alder"
        rest = {word.kind for word in tail[1:] if word.typed != "than"} - {"AT", "FROM", "TO", "JOINT"}
        return rest in ({"REGION"}, {"WEAPON"}, {"CITY"}, {"BOAT"})
    if any(word.kind == "HEDGE" and word.typed not in ("he", "she", "they", "should", "can't") for word in tail):
        return False
    if first.typed == "so" or (first.typed == "to" and kinds[1:2] == [UNKNOWN] and len(tail) > 2):
        return True
    if any(kind in _ORDER_WORDS for kind in kinds):
        return False
    return after_pause and (first.typed in _OPENERS or (first.kind in (UNKNOWN, "SEAT") and kinds.count(UNKNOWN) > 1))


def cuts(words: list[Word]) -> list[int]:
    """The first few places from which the rest of the sentence may be a remark."""
    places = [
        place
        for place, word in enumerate(words)
        if place > 1 and (words[place - 1].value in _PAUSES or word.typed in (*_REASONS, *_CONTRASTS, "so", "to"))
        if word.kind != "JOINT" and word.kind != "REGION"
    ]
    return [place for place in places[-8:] if _harmless(words[place:], words[place - 1].value in _PAUSES)]
