"""The ways in which a writer takes back an order of the same mail."""

import re
from collections.abc import Sequence

from judge.games.borderlands.orders import Attack, kind_of
from judge.games.borderlands.reading.clauses import Clause
from judge.games.borderlands.reading.meaning import Cancel, Request
from judge.games.borderlands.reading.words import Word
from judge.games.borderlands.reasons import phrase

_UNDO = r"(?<!n't )(?<!not )(?<!never )(?:scratch|scrap|strike|ignore|disregard|forget|cancel|delete)(?: about)?"
_ENDS = r"(?= *(?:$|[-,.;:!)]|and\b|please\b))"
_ALL = (
    rf"{_UNDO} (?:(?:all|everything)(?: of)?(?: (?:that|this|those|these|(?:the )?above|I (?:just )?(?:said|wrote)))?"
    rf"|(?:the |those |these )?(?:orders |lines )?above|those|these(?!:)){_ENDS}|start(?:ing)? (?:again|over){_ENDS}"
)
_LAST = (
    rf"{_UNDO} (?:that|it|this|(?:that|the) last)(?: (?:one|line|order|bit))?{_ENDS}|never ?mind{_ENDS}"
    rf"|(?:actually|wait|oops|sorry|hm+|thoughts?),? (?:no|don't)\b(?: wait)?{_ENDS}|no,? wait\b"
    r"|(?:just|only) (?:kidding|joking)|I take (?:that|it) back|(?:I meant?|make that|should (?:be|read))(?= \w)"
)
_NAMED = rf"{_UNDO}(?= (?:the|that|my) )"
_PERHAPS = (
    r"actually|on second thoughts?|(?:I've |I have |I )?changed my mind|change of plans?|correction|I meant?|oops"
)
MARKER = re.compile(
    rf"\b(?:(?:actually|no|wait|oops|sorry|hm+|please|on second thoughts?)[, ]+){{0,3}}"
    rf"(?:(?P<all>{_ALL})|(?P<last>{_LAST})|(?P<named>{_NAMED})|(?P<perhaps>(?:{_PERHAPS})\b(?!,? (?:no|don't)\b)))",
    re.IGNORECASE,
)
_NAMING = ("REGION", "WEAPON", "CITY", "BOAT", "ATTACK", "GIVE", "SHIPMENT", "RIDE", "SAIL", "BUILD")
_SAID_AS = {"GIVE": "give", "SHIPMENT": "carry|ride|sail"}


def _same_kind(one: Request, other: Request) -> bool:
    return not isinstance(one, Cancel) and not isinstance(other, Cancel) and kind_of(one) is kind_of(other)


def _denied(request: Request, denial: Request) -> bool:
    if isinstance(request, Attack) and isinstance(denial, Attack) and denial.bringing is None:
        return request.target == denial.target
    return request == denial


class Thread:
    """The clauses of a mail so far."""

    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self._orders: list[int] = []  # the places of those that still hold orders

    def _withdraw(self, places: Sequence[int], words: str) -> bool:
        for place in places:
            self.clauses[place] = self.clauses[place].refused(phrase("taken_back", words=words.strip()[:60]))
        self._orders = [place for place in self._orders if place not in places]
        return bool(places)

    def _alike(self, clause: Clause) -> list[int]:
        first = clause.requests[0]
        return [place for place in self._orders if _same_kind(self.clauses[place].requests[0], first)][-1:]

    def add(self, clause: Clause) -> None:
        if clause.denies:
            places = [
                place
                for place in self._orders
                if any(_denied(each, denial) for each in self.clauses[place].requests for denial in clause.denies)
            ]
            self._withdraw(places, clause.typed)
        if clause.requests:
            if clause.replaces:
                self._withdraw(self._alike(clause), "instead")
            self._orders.append(len(self.clauses))
        self.clauses.append(clause)

    def _naming(self, words: Sequence[Word]) -> list[int]:
        """The last order that has the most of these words."""
        names = {_SAID_AS.get(word.kind, word.value) for word in words if word.kind in _NAMING and not word.guessed}

        def likeness(place: int) -> int:
            said = " ".join(map(str, self.clauses[place].requests))
            return sum(bool(re.search(rf"\b(?:{name})\b", said)) for name in names)

        regions = [word.value for word in words if word.kind == "REGION"]
        there = [
            place
            for place in reversed(self._orders)
            if not regions or any(name in str(each) for name in regions for each in self.clauses[place].requests)
        ]
        best = max(there, key=likeness, default=None)
        return [] if best is None or not likeness(best) else [best]

    def _just_above(self) -> list[int]:
        """The last order, unless a whole sentence of talk has come since."""
        since = self.clauses[self._orders[-1] + 1 :] if self._orders else []
        return self._orders[-1:] if all(each.talk and each.typed.count(" ") < 3 for each in since) else []

    def retract(self, marker: re.Match[str], words: Sequence[Word], sequel: Clause | None) -> bool:
        """`words` are the rest of the marker's sentence, and `sequel` what they come to."""
        ordered = sequel if sequel and sequel.requests else None
        if marker["all"]:
            places = self._orders
        elif marker["named"]:
            places = self._naming(words)
        elif marker["last"]:
            places = (self._alike(ordered) if ordered else self._naming(words)) or self._just_above()
        elif ordered:
            adds = re.search(r"\b(?:also|too|as well)\b", ordered.typed, re.IGNORECASE)
            places = [] if adds or ordered.replaces else self._alike(ordered)
        else:
            places = self._naming(words) or (self._just_above() if not words or words[0].kind == "REGION" else [])
        return self._withdraw(places, marker[0])
