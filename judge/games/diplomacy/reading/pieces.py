"""Cuts a line into orders and the asides between them."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.games.diplomacy.reading.nouns import peek
from judge.games.diplomacy.reading.sketch import Sketch, sketches
from judge.games.diplomacy.reading.tokens import Token
from judge.games.diplomacy.reading.vocabulary import LINKS, NOUNS, SEPARATORS, VERBS, Tag

LONGEST_ORDER = 48  # tokens; it keeps the time linear
_STARTERS = NOUNS | VERBS | {Tag.FROM, Tag.TO, Tag.BACKED, Tag.SAME}
_WITHIN_AN_ORDER = NOUNS | VERBS | LINKS | {Tag.BY_SEA, Tag.BY_LAND, Tag.MUTUAL, Tag.EACH_OTHER, Tag.SAME}


class Piece(NamedTuple):
    tokens: list[Token]
    sketch: Sketch | None = None  # None for an aside, and for a separator

    @property
    def separator(self) -> Tag | None:
        tag = self.tokens[0].tag
        return tag if tag in SEPARATORS else None


def pieces(tokens: list[Token], *, winter: bool) -> Iterator[Piece]:
    at, fresh = 0, True
    while at < len(tokens):
        token = tokens[at]
        if not fresh and (token.tag is Tag.EXCEPT or (token.tag is Tag.TO and token.is_symbol)):
            token.tag = Tag.COMMA
        if token.tag in SEPARATORS or (token.tag is Tag.AMEND and _starts_full_order(tokens, at + 1, winter)):
            piece = Piece([token])
        elif found := order_at(tokens, at, winter=winter):
            piece = Piece(tokens[at : at + found[1]], found[0])
        else:
            piece = Piece(tokens[at : _clause_end(tokens, at)])
        yield piece
        at, fresh = at + len(piece.tokens), piece.sketch is None


def _clause_end(tokens: list[Token], at: int) -> int:
    while peek(tokens, at).tag not in SEPARATORS:
        at += 1
    return at


def order_at(tokens: list[Token], at: int, *, winter: bool) -> tuple[Sketch, int] | None:
    """The longest order from here that ends where an order can end."""
    return next((found for found in _from(tokens, at) if _ends(found[0], tokens, at + found[1], winter)), None)


def order_within(tokens: list[Token]) -> Sketch | None:
    """The order in an aside such as "maybe Paris to Burgundy"."""
    found = filter(None, (order_at(tokens, at, winter=False) for at in range(1, min(len(tokens), 12))))
    return next((sketch for sketch, _ in found if sketch.subjects and sketch.verb), None)


def _from(tokens: list[Token], at: int) -> Iterator[tuple[Sketch, int]]:
    if peek(tokens, at).tag in _STARTERS:
        yield from sketches(tokens[at : at + LONGEST_ORDER])


def _ends(sketch: Sketch, tokens: list[Token], end: int, winter: bool) -> bool:
    after, beyond = peek(tokens, end), peek(tokens, end + 1)
    if after.tag in SEPARATORS:
        return True
    if sketch.verb is None and not winter:
        return False
    if sketch.follows and sketch.other is None and after.tag in NOUNS:
        return False
    if after.tag in VERBS and peek(tokens, end - 2).tag in (Tag.AND, Tag.COMMA) and not winter:
        return False  # the last of a list is the subject of that verb
    if after.tag is Tag.INF:  # to hold the line
        return not (sketch.is_open and beyond.tag is Tag.MOVE)
    if after.tag is Tag.EXCEPT:
        return _starts_order(tokens, end + 1, winter)
    if after.tag is Tag.TO and after.is_symbol:  # a dash between orders, or before a comment
        if beyond.tag in NOUNS:
            return (beyond.tag is Tag.UNIT or (not sketch.target and not sketch.is_open)) and _starts_order(
                tokens, end + 1, winter
            )
        return not sketch.is_open or beyond.tag is Tag.BECAUSE or _clause_end(tokens[end : end + 5], 0) > 3
    if after.tag in LINKS and beyond.tag not in NOUNS:  # to block Germany, for luck
        return not sketch.is_open and after.tag not in (Tag.BACKED, Tag.CARRIED, Tag.VIA)
    return after.tag not in _WITHIN_AN_ORDER or _starts_order(tokens, end, winter)


def _starts_full_order(tokens: list[Token], at: int, winter: bool) -> bool:
    """Not just the place of "make that Picardy"."""
    return _starts_order(tokens, at, winter and peek(tokens, at).tag is Tag.UNIT)


def _starts_order(tokens: list[Token], at: int, winter: bool) -> bool:
    if peek(tokens, at).tag is Tag.WAIVE:
        return True
    return any(sketch.subjects and (winter or sketch.verb is not None) for sketch, _ in _from(tokens, at))
