"""One line of mail: which parts of it are orders, which are failed orders, and which are talk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.contract import Phrase, Refusal
from judge.games.borderlands.board import Board
from judge.games.borderlands.orders import Order, Passage
from judge.games.borderlands.reading.meaning import Cancel, Request, Unreadable, requests
from judge.games.borderlands.reading.words import PIECES, STOP, UNKNOWN, Vocabulary, Word
from judge.games.borderlands.reasons import phrase
from judge.text import plain

_PLAIN_VERBS = ("CLAIM", "BUILD", "STABLE", "RIDE", "SAIL", "ATTACK")
_SOCIAL_VERBS = ("SIDE", "STAY", "NEUTRAL", "ALLOW", "REFUSE", "PASS", "CANCEL")
VERBS = (*_PLAIN_VERBS, *_SOCIAL_VERBS, "GIVE", "CARRY")
_OPENERS = (*VERBS, "TAKE", "BRING")
THINGS = ("REGION", "REACH", "BOAT", *PIECES)
_IMPLIED_VERBS = {"WEAPON": "BUILD", "CITY": "BUILD", "BOAT": "BUILD", "DEFENDER": "SIDE"}
_WISH = re.compile(r"^(?:i|we)(?: want| wish| would like|'d like| am going|'m going) to ", re.IGNORECASE)
_QUESTION = re.compile(r"(?:will|shall|can|do) (?:i|we) ", re.IGNORECASE)
_PARTIES = ("SEAT", "ATTACKER", "DEFENDER", "PASSAGE", "WITH")


@dataclass(frozen=True, slots=True)
class Clause:
    """Orders, or a problem, or with neither, talk."""

    typed: str
    requests: tuple[Request, ...] = ()
    problem: Phrase | None = None
    notes: tuple[Phrase, ...] = ()
    verb: str = ""

    @property
    def talk(self) -> bool:
        return not self.requests and self.problem is None


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if word.kind != STOP:
            sentence.append(word)
        if sentence and (word.kind == STOP or word.value == "?"):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _clauses(sentence: list[Word]) -> list[list[Word]]:
    """Cut before each verb that follows a comma or "and". "In Ash: build a city" stays in one piece."""
    clauses: list[list[Word]] = [[]]
    parted = False
    for word in sentence:
        if word.kind != "JOINT":
            fronted = all(each.kind in ("AT", "FROM", "REGION") for each in clauses[-1][:3])
            if parted and word.kind in VERBS and not fronted:
                clauses.append([])
            clauses[-1].append(word)
        parted = word.kind == "JOINT"
    return [clause for clause in clauses if clause]


def _verb_first(words: list[Word]) -> list[Word]:
    """ "Ash builds a city" as "build a city in Ash", and "coal Ash - Birch" as "move coal Ash - Birch"."""
    kinds = [word.kind for word in words]
    place = next((place for place, kind in enumerate(kinds) if kind in VERBS), None)
    if place is None and kinds[0] in (*PIECES, "BOAT") and "TO" in kinds:
        return [replace(words[0], kind="CARRY", value="move", guessed=False), *words]
    if not place or kinds[:place] not in (["REGION"], ["AT", "REGION"], ["FROM", "REGION"]):
        return words
    region, verb = words[place - 1], words[place]
    if verb.kind in ("SIDE", "STAY", "NEUTRAL"):
        return [*words[place:], *words[:place]]
    preposition = replace(region, kind="AT" if verb.kind == "BUILD" else "FROM", guessed=False)
    return [verb, preposition, region, *words[place + 1 :]]


def _looks_like_order(words: Sequence[Word]) -> bool:
    kinds = [word.kind for word in words]
    unknown = kinds.count(UNKNOWN)
    things = any(word.kind in THINGS and not word.guessed for word in words)
    if kinds[:2] == ["BUILD", "NUMBER"]:  # an address
        return False
    if kinds[0] in _IMPLIED_VERBS and not unknown and "REGION" in kinds:
        return True
    if kinds[0] not in _OPENERS or words[0].guessed:
        return things and unknown <= 1 and any(kind in VERBS for kind in kinds[:2])
    if kinds[0] in _SOCIAL_VERBS:
        return unknown <= 1 and len(kinds) > 1 and (things or any(kind in _PARTIES for kind in kinds))
    if things:
        return unknown <= max(3, len(kinds) // 2)
    return kinds[0] in _PLAIN_VERBS and len(kinds) > 1 and unknown <= 1


class Reader:
    def __init__(self, board: Board, seats: Sequence[str]) -> None:
        self.seats = seats
        self.vocabulary = Vocabulary(board.regions, seats)

    def _spelled_out(self, seat: str, request: Request) -> list[Request]:
        if isinstance(request, Passage) and not request.seat:
            return [replace(request, seat=other) for other in self.seats if other != seat]
        return [request]

    def _clause(self, seat: str, text: str, typed: str, words: list[Word]) -> Clause:
        words = _verb_first(words)
        verb = _IMPLIED_VERBS.get(words[0].kind, words[0].kind)
        try:
            found = [each for request in requests(words) for each in self._spelled_out(seat, request)]
        except Refusal as failure:
            return Clause(typed, problem=failure.reason, verb=verb)
        except Unreadable:
            if not _looks_like_order(words):
                return Clause(typed)
            unknown = [text[word.start : word.end][:30] for word in words if word.kind == UNKNOWN][:3]
            return Clause(
                typed, problem=phrase("unknown_words", words=unknown) if unknown else phrase("unreadable"), verb=verb
            )
        guesses = [word for word in words if word.guessed]
        if len(guesses) == len(words):
            return Clause(typed)
        notes = tuple(phrase("corrected", typed=text[each.start : each.end], meant=each.value) for each in guesses)
        return Clause(typed, tuple(found), notes=notes, verb=verb)

    def _sentence(self, seat: str, text: str, words: list[Word]) -> list[Clause]:
        whole = text[words[0].start : words[-1].end]
        if words[0].kind == "SEAT":
            if words[0].value != seat:
                return [Clause(whole)]
            words = words[1:]
        parts = _clauses(words)
        if any(word.kind == "HEDGE" for word in words):
            meant = words[-1].value != "?" and parts[0][0].kind in _PLAIN_VERBS and _looks_like_order(parts[0])
            return [Clause(whole, problem=phrase("hedged") if meant else None)]
        clauses = [self._clause(seat, text, text[part[0].start : part[-1].end], part) for part in parts]
        if any(clause.talk for clause in clauses):
            return [Clause(whole, problem=None if clauses[0].talk else phrase("mixed_with_talk"))]
        return clauses

    def read(self, seat: str, line: str) -> list[Clause]:
        text = _WISH.sub("", plain(line).strip())
        if _QUESTION.match(text):
            return [Clause(line)]
        sentences = _sentences(self.vocabulary.words(text))
        clauses = [clause for words in sentences for clause in self._sentence(seat, text, words)]
        if all(clause.talk for clause in clauses):
            return [Clause(line)]
        return [replace(clauses[0], typed=line)] if len(clauses) == 1 else clauses

    def orders(self, seat: str, line: str) -> list[Order]:
        """The line's orders as they stand, with nothing filled in from the position."""
        found = (request for clause in self.read(seat, line) for request in clause.requests)
        return [request for request in found if not isinstance(request, Cancel)]
