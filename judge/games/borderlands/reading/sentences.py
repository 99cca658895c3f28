"""One line of mail: which parts of it are orders, which are failed orders, and which are talk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.contract import Refusal
from judge.games.borderlands.board import Board
from judge.games.borderlands.orders import Attack, Build, Claim, Give, Order, Passage, Side, Stable
from judge.games.borderlands.reading import remarks
from judge.games.borderlands.reading.clauses import Clause, all_read
from judge.games.borderlands.reading.idioms import plainly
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
_POLITE = re.compile(r"^(?:could|can|would|will) you (?=[^.?!]*\bplease\b)([^.?!]+)\??", re.IGNORECASE)
_DENIALS = ("not", "don't", "dont", "won't", "wont", "never")
_CONDITIONS = ("if", "unless", "when")
_REPORTED = re.compile(r"\b(?:sa(?:id|ys?)|told|wrote|writes|suggest\w*|ask\w*|was|were|example)\b", re.IGNORECASE)
_QUESTION = re.compile(r"(?:will|shall|can|do) (?:i|we) ", re.IGNORECASE)
_PARTIES = ("SEAT", "ATTACKER", "DEFENDER", "PASSAGE", "WITH")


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
            follows = word.kind in _PLAIN_VERBS and len(clauses[-1]) > 1 and clauses[-1][0].kind in VERBS
            if word.kind in VERBS and not fronted and (parted or (follows and clauses[-1][-1].kind == "REGION")):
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


def _adds(words: list[Word], before: Clause) -> bool:
    said = [word for word in plainly(words) if word.kind != "JOINT"]
    if before.verb == "CLAIM":
        return bool(said) and all(word.kind == "REGION" for word in said) and len(words) > 1
    leads = said and (said[0].kind in ("BRING", "WITH", "TAKE", "DROP", "VIA") or said[0].typed in ("use", "pay"))
    return bool(leads) and any(word.kind in (*PIECES, "BOAT", "CARGO") for word in said[:4])


def _is_ranked(request: Request) -> bool:
    """Whether "or" between two of these just lists them from first choice to last."""
    if isinstance(request, Attack):
        return request.bringing is None
    return isinstance(request, Claim | Stable | Side) or (isinstance(request, Passage) and not request.allowed)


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
            if any(word.kind in ("EVERYONE", "CARGO") for word in words) and verb in ("CARRY", "RIDE", "SAIL", "GIVE"):
                return Clause(typed, problem=phrase("how_many"), verb=verb)
            unknown = [text[word.start : word.end][:30] for word in words if word.kind == UNKNOWN][:3]
            return Clause(
                typed, problem=phrase("unknown_words", words=unknown) if unknown else phrase("unreadable"), verb=verb
            )
        guesses = [word for word in words if word.guessed]
        if len(guesses) == len(words) and verb != "ATTACK":  # Clair Moore signs her name
            return Clause(typed)
        notes = tuple(phrase("corrected", typed=text[each.start : each.end], meant=each.value) for each in guesses)
        return Clause(typed, tuple(found), notes=notes, verb=verb)

    def _hedged(self, seat: str, text: str, whole: str, words: list[Word]) -> Clause:
        """Talk, unless the writer seems to have meant an order."""
        parts, first = _clauses(words), words[0].typed
        if words[-1].value == "?" or not parts:
            return Clause(whole)
        denial = next((place for place, word in enumerate(words[:2], 1) if word.typed in _DENIALS), 0)
        denied = self._clause(seat, text, whole, parts[0][denial:]) if denial and parts[0][denial:] else Clause(whole)
        to_another = any(word.typed in ("you", "your") for word in words)
        leads_on = (first in _CONDITIONS or denial) and not to_another
        opens = parts[0][0].kind in (*_PLAIN_VERBS, "GIVE", "CARRY", "SIDE") and _looks_like_order(parts[0])
        meant = opens or (leads_on and any(self._clause(seat, text, whole, part).requests for part in parts[1:]))
        return Clause(
            whole,
            problem=phrase("hedged") if meant else None,
            denies=denied.requests,
            conditional=(first in _CONDITIONS or (opens and any(each.typed in _CONDITIONS for each in words)))
            and not to_another,
        )

    def _orders(self, seat: str, text: str, whole: str, words: list[Word]) -> list[Clause]:
        if any(word.kind == "HEDGE" for word in words):
            return [self._hedged(seat, text, whole, words)]
        parts, choices = _clauses(words), [word.start for word in words if word.value == "or"]
        clauses = []
        for part in parts:
            start, end = min(word.start for word in part), max(word.end for word in part)
            clause = self._clause(seat, text, text[start:end] if len(parts) > 1 else whole, part)
            if any(start < place < end for place in choices) and not all(map(_is_ranked, clause.requests)):
                clause = clause.refused(phrase("either_or"))
            clauses.append(clause)
        if any(clause.talk for clause in clauses):
            reported = clauses[0].talk and (_REPORTED.search(whole) or any(word.kind == "SEAT" for word in parts[0]))
            silent = reported or not any(clause.requests or clause.problem for clause in clauses)
            return [Clause(whole, problem=None if silent else phrase("mixed_with_talk"))]
        return clauses

    def _remarked(self, seat: str, text: str, whole: str, words: list[Word]) -> list[Clause]:
        """The sentence's orders, with a remark after them left out if that is all that spoils them."""
        clauses = self._orders(seat, text, whole, words)
        for cut in () if all_read(clauses) else remarks.cuts(words):
            head = words[: cut - (words[cut - 1].value == "-")]
            if all_read(found := self._orders(seat, text, whole, head)):
                note = phrase("remark_left_out", words=text[words[cut].start : words[-1].end].rstrip(")")[:60])
                return [*found[:-1], replace(found[-1], notes=(*found[-1].notes, note))]
        return clauses

    def _sentence(self, seat: str, text: str, typed: list[Word]) -> list[Clause]:
        whole = text[typed[0].start : typed[-1].end]
        words = plainly(typed)
        if words and words[0].kind == "SEAT":
            words = plainly(words[1:]) if words[0].value == seat else []
        said = [word for word in words if word.kind != "JOINT"]
        if not said or (said[0].kind == "SIDE" and [word.value for word in words[1:2]] == [","]):  # "Help, Blue!"
            return [Clause(whole)]
        instead = [word for word in (said[0], said[-1]) if word.typed == "instead"]
        clauses = self._remarked(seat, text, whole, [word for word in words if word not in instead] or words)
        ranked = any(word.value in ("otherwise", "else", "or") for word in words)
        if ranked and isinstance(next(iter(clauses[-1].requests), None), Attack | Build | Give):
            clauses[-1] = replace(clauses[-1], notes=(*clauses[-1].notes, phrase("fallback_also_tried")))
        if instead and not ranked:
            clauses[0] = replace(clauses[0], replaces=True)
        return [replace(each, fallback=words[0].value in ("otherwise", "else")) for each in clauses]

    def read(self, seat: str, line: str) -> list[Clause]:
        """A sentence that only adds to the order before it, as "Bring the horse." does, is read with that order."""
        text = _POLITE.sub(r"\1.", plain(line).strip())
        if _QUESTION.match(text) and "?" not in text:
            return [Clause(line)]
        read: list[list[Clause]] = []
        last: list[Word] = []
        for words in _sentences(self.vocabulary.words(text)):
            clauses = self._sentence(seat, text, words)
            if read and all_read(read[-1]) and not all_read(clauses) and _adds(words, read[-1][-1]):
                words = [*last, *words]
                whole, clauses = text[words[0].start : words[-1].end], self._sentence(seat, text, words)
                read[-1] = [Clause(whole, problem=phrase("unreadable"))] if clauses[-1].talk else clauses
            else:
                read.append(clauses)
            last = words
        return [clause for clauses in read for clause in clauses]

    def orders(self, seat: str, line: str) -> list[Order]:
        """The line's orders as they stand, with nothing filled in from the position."""
        found = (request for clause in self.read(seat, line) for request in clause.requests)
        return [request for request in found if not isinstance(request, Cancel)]
