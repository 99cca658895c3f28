"""Headings, which govern the lines under them: "Builds:", "Blue's plan:", "Last round I sent:"."""

import re
from dataclasses import dataclass

from judge.contract import Phrase
from judge.games.borderlands.reading.words import UNKNOWN, Word
from judge.games.borderlands.reasons import phrase

_LENT = {
    "CLAIM": "claim",
    "BUILD": "build",
    "DEVELOPMENT": "build",
    "STABLE": "stable",
    "GIVE": "give",
    "ATTACK": "attack",
    "SHIPMENT": "move",
    "DRAFT": "claim",
}
_CONDITION = re.compile(r"\b(?:if|unless|in case|when|suppose|assuming)\b")
_FALLBACK = re.compile(r"\bif (?:that|this|it|those|these|they)\b.{0,20}\b(?:fails?|work|taken|gone|possible)\b")
_OTHER_TIME = r"(?:next|last|previous|following|later|future|coming) (?:round|turn|time|year|week|game)s?"
_NOT_ORDERS = re.compile(
    rf"\b(?:{_OTHER_TIME}|later|eventually|earlier|previous(?:ly)?|old|originally|were|was|had|did|sent|wrote|said|says"
    r"|told|suggest\w*|propos\w+|wants|example|e\.g|syntax|manual|help file|options?|ideas?|weighing|consider\w+"
    r"|thinking|thought|maybe|might|could|should|would(?! like)|possible|possibilities|either|not|never|\w+n't"
    r"|decided against|(?:ignore|disregard) (?:these|the following)$|rejected"
    r"|you|your|his|her|their|on file|long.term)\b"
)
_THESE_COUNT = re.compile(
    r"\b(?:here (?:are|is|they|goes)|here's|(?:new|real|actual|final|revised|corrected|updated) (?:orders|list|set)"
    r"|(?:this|current) (?:round|turn|time)|(?:use|file|with|take) (?:these|the following))\b"
)
_BARE = re.compile(rf"(?:\w+ ){{0,3}}(?:{_OTHER_TIME}|round [0-9]+|example|options|ideas)(?:'s)?(?: \w+){{0,2}}")


@dataclass(frozen=True, slots=True)
class Heading:
    bar: Phrase | None = None  # why the orders under it are not filed
    verb: str = ""  # lent to lines that have none
    conditional: bool = False


CONDITIONAL = Heading(phrase("hedged"), conditional=True)


def _bars(text: str) -> bool:
    """In "Last round went badly, so here are my orders", only the last part heads the list."""
    text = re.sub(r", not (?!orders|yet|now)\w+$", "", text)
    last = re.split(r"[,;] | - ", text)[-1]
    if _THESE_COUNT.search(last):
        text = re.sub(r"\b(?:replac\w+|instead of|supersed\w+|rather than)\b.*|\b(?:could|would|can) you\b", "", last)
    return bool(_NOT_ORDERS.search(text))


def heading(text: str, words: list[Word], seat: str, round: int) -> Heading:
    """`text` is the sentence before a colon."""
    lower = text.lower()
    fallback = _FALLBACK.search(lower)
    if _CONDITION.search(lower) and not fallback:
        return CONDITIONAL
    if re.search(r"[,;-] (?:so|therefore|hence)$", lower.strip()):
        return Heading()
    for place, word in enumerate(words):
        partner = any(each.kind in ("WITH", "TO", "AGAINST") for each in words[max(place - 3, 0) : place])
        if word.kind == "SEAT" and word.value != seat and not partner:
            return Heading(phrase("their_plan"))
    rounds = re.findall(r"\bround ([0-9]+)", lower)
    if (round and rounds and str(round) not in rounds) or (_bars(lower) and not fallback):
        return Heading(phrase("not_for_now", heading=text.strip()[:60]))
    verbs = {_LENT[word.kind] for word in words if word.kind in _LENT and not word.guessed}
    if re.search(r"\b(?:choices?|preferences?|wish ?list)\b", lower):
        verbs = verbs or {"claim"}
    return Heading(verb=verbs.pop() if len(verbs) == 1 else "")


def needs_no_colon(text: str, words: list[Word]) -> bool:
    """ "BUILDS", "Blue's plan" and "Next round" are headings as they stand."""
    lower = text.lower().strip(" *_=-")
    known = [word for word in words if word.kind not in (UNKNOWN, "TO", "JOINT")]
    if len(known) == 1 and known[0].kind == "SEAT":
        return bool(re.fullmatch(r"\w+'s (?:plans?|orders|moves|list)", lower))
    if any(word.kind == "REGION" for word in known):
        return False
    topic = len(known) == 1 and known[0].kind in (*_LENT, "WAR") and not known[0].guessed and lower.count(" ") < 2
    plural = topic and (known[0].typed.endswith("s") or known[0].typed.endswith(("ment", "war", "draft", "trade")))
    return plural or (bool(_BARE.fullmatch(lower)) and not lower.startswith(("see ", "until ", "till ", "more ")))
