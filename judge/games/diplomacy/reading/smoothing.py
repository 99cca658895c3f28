"""Brings the many ways to word an order down to the few that the grammar has."""

import re
from typing import NamedTuple

from judge.games.diplomacy.reading import idioms, nouns
from judge.games.diplomacy.reading.nouns import peek
from judge.games.diplomacy.reading.scanner import Scanner
from judge.games.diplomacy.reading.tokens import Token
from judge.games.diplomacy.reading.vocabulary import (
    LINKS,
    NOUNS,
    PLURALS,
    QUESTION_WORDS,
    SEPARATORS,
    SIDES,
    VERBS,
    Tag,
)

_SILENT = (Tag.FILLER, Tag.NOW, Tag.OURS, Tag.CLOSE)
_RIDERS = (Tag.BACKED, Tag.CARRIED, Tag.VIA, Tag.WITH, Tag.BY_SEA, Tag.BY_LAND, Tag.EXCEPT)
_ORDER_WORDS = VERBS | NOUNS | LINKS | {Tag.BY_SEA, Tag.BY_LAND, Tag.KIND}
_DATELINE = re.compile(r" *[A-Z][A-Z. ]{3,30} (?:to|TO) [A-Z][A-Z. ]{3,30}: .*[a-z]")


class Line(NamedTuple):
    tokens: list[Token]
    ours: bool = False  # it names the writer's own power or orders
    now: bool = False  # it names this phase
    bracketed: bool = False
    dateline: bool = False  # it opens as a zine's press does: PARIS to BERLIN: Pack your bags


def tokenize(scanner: Scanner, text: str) -> Line:
    writer = scanner.writer
    tokens = nouns.join_coasts(scanner.scan(text), writer)
    now = any(token.tag is Tag.NOW for token in tokens)
    ours = any(token.tag is Tag.OURS or token.noun.nation == (writer.power or "") for token in tokens)
    enclosed = [at for at, token in enumerate(tokens) if token.tag in (Tag.OPEN, Tag.CLOSE)]
    bracketed = enclosed == [0, len(tokens) - 1] and tokens[0].tag is Tag.OPEN
    tokens = _without_fillers(_set_remarks_aside(idioms.retagged(tokens[1:-1] if bracketed else tokens)))
    return Line(_smooth(_changes(nouns.join_nouns(tokens, writer))), ours, now, bracketed, bool(_DATELINE.match(text)))


def _set_remarks_aside(tokens: list[Token]) -> list[Token]:
    """Hangs each comment on the word beside it. Brackets around a part of the order are just dropped."""
    done: list[Token] = []
    early: list[Token] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if token.tag in (Tag.OPEN, Tag.REMARK):
            while end < len(tokens) and (token.tag is Tag.REMARK or tokens[end].tag is not Tag.CLOSE):
                end += 1
            inner = [each for each in tokens[at + 1 : end] if each.tag not in (*_SILENT, Tag.OPEN)]
            if token.tag is Tag.OPEN and _belongs(inner, peek(done, len(done) - 1)):
                done += inner
            elif token.tag is Tag.OPEN and _names_a_helper(inner):
                done += [Token(Tag.COMMA, ",", token.start, token.end), *inner]  # (Marseilles supports)
            else:
                solid = (each for each in reversed(done[-4:]) if each.tag not in (*_SILENT, *SEPARATORS))
                host = next(solid, None)
                (host.remark if host else early).extend(inner)
        else:
            done.append(token)
            if early and token.tag not in _SILENT:
                token.remark, early = early, []
        at = end
    return done


def _names_a_helper(inner: list[Token]) -> bool:
    tags = [token.tag for token in inner if token.tag not in (Tag.KIND, Tag.AT, Tag.IT)]
    return tags in ([Tag.PLACE, Tag.SUPPORT], [Tag.PLACE, Tag.CONVOY])


def _belongs(inner: list[Token], before: Token) -> bool:
    tags = [token.tag for token in inner]
    if not tags or not _ORDER_WORDS.union((Tag.AND, Tag.COMMA)).issuperset(tags):
        return False
    if before.tag in (Tag.KIND, Tag.SUPPORT, Tag.CONVOY, Tag.TO):
        return True
    return tags[0] in _RIDERS or tags in ([Tag.KIND], [Tag.HOLD], [Tag.SUPPORT], [Tag.CONVOY])


def _without_fillers(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    for at, token in enumerate(tokens):
        before, after, last = peek(tokens, at - 1), peek(tokens, at + 1), peek(done, len(done) - 1)
        asked = after.tag in (Tag.PLACE, Tag.KIND, Tag.NATION) or after.text in ("i", "we", "you", "my", "it")
        if token.text in QUESTION_WORDS and before.tag in (Tag.STOP, Tag.QUERY) and asked:
            token.tag = Tag.ASK
        elif _is_colour(token, before, after):
            token.tag = Tag.FILLER
        elif token.text == "back" and before.tag in SEPARATORS and after.tag is not Tag.TO:
            token.tag = Tag.SUPPORT
        elif token.text == "following" and before.tag in (Tag.PLACE, Tag.KIND) and after.tag is Tag.TO:
            token.tag = Tag.MOVE
        elif token.tag is Tag.ALL and before.tag is Tag.BE and after.tag in VERBS:
            token.tag = Tag.FILLER  # the others are all holding
        elif token.text == "." and _abbreviates(before, after):
            token.tag = Tag.FILLER
        elif token.text in (":", "-") and before.tag is Tag.PLACE and after.tag is Tag.KIND and len(after.text) > 1:
            token.tag = Tag.FILLER if peek(tokens, at + 2).tag in SEPARATORS else token.tag  # Warsaw: army
        elif token.text == "this" and after.tag in SEPARATORS:
            token.tag = Tag.THESE
        elif token.tag is Tag.COMMA and before.text in PLURALS and after.tag is Tag.AT:
            token.tag = Tag.FILLER  # two fleets, in London and Edinburgh
        token.after_now = before.tag is Tag.NOW or (before.after_now and before.tag in _SILENT)
        if token.tag in _SILENT:
            last.remark += token.remark if done else []
        else:
            done.append(token)
    return done


def _is_colour(word: Token, before: Token, after: Token) -> bool:
    """ "My brave army" and "marches boldly" say no more than "army" and "marches"."""
    if word.tag is Tag.WORD and before.text in ("my", "our") and after.tag is Tag.KIND:
        return True
    adverb = word.text in SIDES or (word.tag is Tag.WORD and word.text.endswith("ly") and len(word.text) > 5)
    return adverb and before.tag is Tag.MOVE and after.tag is Tag.TO


def _abbreviates(before: Token, after: Token) -> bool:
    if before.tag is Tag.KIND or before.text in ("s", "c", "sup", "supp", "conv", "ret", "rem"):
        return len(before.text) < 5 and after.tag in (Tag.PLACE, Tag.KIND, Tag.NATION) and before.text != "army"
    terse = after.tag in VERBS and (len(after.text) == 1 or after.text.endswith("s"))
    return before.tag is Tag.PLACE and len(before.text) < 6 and (terse or after.tag is Tag.TO)


def _changes(tokens: list[Token]) -> list[Token]:
    """Of "change A Par - Bur to A Par - Pic" only the new order is left."""
    done: list[Token] = []
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if token.tag is not Tag.CHANGE:
            done.append(token)
            continue
        old = peek(tokens, at).noun.places
        if not old:
            done.append(Token(Tag.BECAUSE, token.text, token.start, token.end))
        for end in range(at + 1, min(at + 10, len(tokens)) if old else 0):
            if tokens[end].tag in (Tag.TO, Tag.WITH, Tag.FOR) and peek(tokens, end + 1).noun.places == old:
                at = end + 1
                break
    return done


def _smooth(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    for at, token in enumerate(tokens):
        last = peek(done, len(done) - 1)
        tag = _retag(token, last, tokens[at + 1 : at + 8], peek(done, len(done) - 2))
        if tag is None:
            last.remark += token.remark if done else []
            continue
        token.tag = tag
        if tag is Tag.DISBAND and last.tag is Tag.RETREAT:  # retreats off the board
            done.pop()
        done.append(token)
    return done


def _retag(token: Token, last: Token, ahead: list[Token], earlier: Token) -> Tag | None:
    """A word's tag in the light of its neighbours, or None if it adds nothing."""
    tag, after = token.tag, peek(ahead, 0)
    if tag is Tag.TO:
        return _retag_to(token, last, ahead, earlier)
    if tag in VERBS:
        return _retag_verb(token, last, ahead, earlier)
    if tag in SEPARATORS:
        return _retag_separator(token, last, ahead, earlier)
    if tag is Tag.BE:
        helps = after.tag in (*VERBS, Tag.BACKED, Tag.CARRIED, Tag.TO) or after.text == "convoyed"
        return None if helps or last.tag in SEPARATORS else tag
    if token.text == "convoyed" and (last.tag in NOUNS or last.tag is Tag.COMMA):
        return Tag.BY_SEA
    if tag is Tag.VIA and after.tag not in NOUNS:
        if token.text == "via" and after.tag is not Tag.WORD:
            return Tag.BY_SEA
        return None if after.tag is Tag.TO else tag  # over to Denmark
    if tag is Tag.FOR:
        if last.tag in (Tag.SUPPORT, Tag.SAME) or (last.tag is Tag.STOP and after.tag in NOUNS):
            return None
        return Tag.TO if last.tag in (Tag.MOVE, Tag.RETREAT) and after.tag is Tag.PLACE else tag
    if token.text == "in" and earlier.tag is Tag.SUPPORT and last.noun.word is Tag.IT and after.tag in SEPARATORS:
        return None  # helps it in
    if tag is Tag.AT and (after.tag in VERBS or (last.tag is Tag.AND and after.tag in NOUNS)):
        return None
    if tag is Tag.WITH and last.tag not in VERBS and _opens_gerund(ahead):  # with Marseilles supporting
        return Tag.AND
    if tag is Tag.WORD and last.tag in NOUNS:
        if token.text.endswith("s") and after.text in ("to", "into") and earlier.tag in SEPARATORS:
            return Tag.MOVE  # Paris trudges into Burgundy
        return Tag.BECAUSE if token.text.endswith("ing") else tag
    return tag


def _retag_verb(token: Token, last: Token, ahead: list[Token], earlier: Token) -> Tag | None:
    tag, after, beyond = token.tag, peek(ahead, 0), peek(ahead, 1)
    if tag is last.tag and tag is not Tag.WAIVE:  # holds in place
        return None
    if tag is Tag.MOVE and after.text == "to" and beyond.tag in VERBS:  # is going to hold
        return None if token.text == "going" or last.tag in NOUNS else tag
    if tag is Tag.MOVE and after.tag in NOUNS and beyond.text.startswith("off "):  # take it off the board
        return None
    if tag is Tag.CONVOY and earlier.tag is Tag.TO and last.tag is Tag.PLACE and after.tag in SEPARATORS:
        return Tag.BY_SEA  # A Lon - Bel (convoy)
    return Tag.MOVE if tag is Tag.CONVOY and last.tag is Tag.SUPPORT else tag


def _retag_separator(token: Token, last: Token, ahead: list[Token], earlier: Token) -> Tag | None:
    tag, after = token.tag, peek(ahead, 0)
    if tag is Tag.COMMA and (after.tag in _RIDERS or (token.text in ("|", "/") and last.tag in (*VERBS, Tag.TO))):
        return None
    if tag is Tag.COLON and last.tag is Tag.PLACE and after.tag in (Tag.BACKED, Tag.CARRIED):
        return None
    if token.text in ("|", ":") and last.tag in NOUNS and earlier.tag in SEPARATORS:  # A Par: hold
        return None if after.tag in (*VERBS, Tag.TO, Tag.PLACE) else tag
    if token.text == "/" and earlier.tag is Tag.TO and after.tag is Tag.PLACE and peek(ahead, 1).tag in SEPARATORS:
        return Tag.OR  # A Par - Bur/Pic
    addressed = last.tag in NOUNS and earlier.tag in (Tag.STOP, Tag.SEMI) and last.noun.places
    if tag is Tag.COMMA and addressed and after.tag in (Tag.HOLD, Tag.MOVE, Tag.SUPPORT, Tag.CONVOY, Tag.RETREAT):
        return None  # Munich, move to Ruhr
    passive = peek(ahead, after.tag is Tag.BE)
    if tag is Tag.AND and passive.tag in (Tag.BACKED, Tag.CARRIED) and not passive.text.startswith("with"):
        return None
    return Tag.EXCEPT if tag is Tag.BUT and last.noun.word and after.tag in NOUNS else tag  # all but Paris


def _retag_to(token: Token, last: Token, ahead: list[Token], earlier: Token) -> Tag | None:
    after = peek(ahead, 0)
    if last.tag is Tag.TO or (last.tag in SEPARATORS and token.is_symbol and after.tag is not Tag.PLACE):
        return None
    if last.tag in (Tag.SUPPORT, Tag.CONVOY) and (after.tag is Tag.UNIT or peek(ahead, 1).tag is Tag.TO):
        return None  # gives support to the army in Paris
    if last.tag is Tag.SUPPORT and last.text.startswith(("giv", "lend", "provid")) and token.text == "to":
        return None  # gives support to Paris
    if (earlier.tag, last.tag, token.text) == (Tag.SUPPORT, Tag.HOLD, "to") and after.tag in NOUNS:
        return None  # webDiplomacy's "support hold to Paris"
    if token.is_symbol and last.tag in (Tag.SUPPORT, Tag.BUILD, Tag.DISBAND, Tag.HOLD) and after.tag in NOUNS:
        return None if last.tag is not Tag.HOLD or earlier.tag in SEPARATORS else Tag.COMMA
    if after.tag in VERBS:
        if not token.is_symbol:
            return None if last.tag in SEPARATORS else Tag.INF
        return Tag.COMMA if earlier.tag is Tag.TO else None  # A Par - H
    if token.is_symbol and last.tag not in _ORDER_WORDS:
        lead_in = after.tag is not Tag.PLACE or last.tag is not Tag.WORD or earlier.tag is Tag.WORD
        if lead_in and last.tag not in SEPARATORS:
            return Tag.COLON  # Spring orders - A Par - Bur
        return None if last.tag in SEPARATORS and peek(ahead, 1).tag in (*VERBS, Tag.TO) else Tag.TO
    return Tag.TO


def _opens_gerund(ahead: list[Token]) -> bool:
    verb = next((token for token in ahead if token.tag not in (*NOUNS, Tag.AND)), None)
    named = peek(ahead, 0).tag in NOUNS
    return named and verb is not None and verb.tag in VERBS and verb.text.endswith(("ing", "support", "help"))
