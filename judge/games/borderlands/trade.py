"""Matching `give` lines, and moving what they swap."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from judge.contract import Refusal
from judge.games.borderlands.events import Event, Traded
from judge.games.borderlands.order_lists import skipped
from judge.games.borderlands.orders import Give, Lot
from judge.games.borderlands.pieces import HORSE, TOKENS, TRADED, Goods
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import refusal

Line: TypeAlias = tuple[str, int]
"""A seat, and a place in its list."""


def check_terms(seat: str, order: Give) -> None:
    if order.partner == seat:
        raise refusal("trade_with_self")
    for goods in (order.given, order.got):
        if goods != goods.only(TRADED):
            raise refusal("not_traded")
        if not goods.size:
            raise refusal("one_each_way")


def _swap(position: Position, *sides: tuple[str, Give]) -> Position:
    """All goes out before anything comes in, so that a horse may take the place of a horse."""
    for seat, order in sides:
        for lot in order.gives:
            position.own(seat, lot.region)
            position = position.take(lot.region, lot.goods)
    for seat, order in sides:
        for lot in order.gets:
            position.own(seat, lot.region)
            position = position.put(lot.region, lot.goods)
    return position


def _match(position: Position, seat: str, order: Give, unused: Mapping[Line, Give]) -> tuple[Position, Line]:
    check_terms(seat, order)
    _swap(position, (seat, order))
    failure = refusal("unmatched", partner=order.partner)
    for line, answer in unused.items():
        if (line[0], answer.partner, answer.given, answer.got) == (order.partner, seat, order.got, order.given):
            try:
                return _swap(position, (seat, order), (order.partner, answer)), line
            except Refusal as reason:
                failure = reason
    raise failure


def trade(position: Position, lists: Mapping[str, Sequence[Give]]) -> tuple[Position, list[Event]]:
    """`lists` is in turn order."""
    unused = {(seat, place): order for seat, orders in lists.items() for place, order in enumerate(orders)}
    failures: dict[Line, Event] = {}
    log: list[Event] = []
    for line, order in list(unused.items()):
        if line not in unused:
            continue
        seat = line[0]
        try:
            position, answer = _match(position, seat, order, unused)
        except Refusal as failure:
            failures[line] = skipped(seat, order, failure)
        else:
            del unused[line]
            reply = str(unused.pop(answer))
            log.append(Traded(kind="traded", seat=seat, order=str(order), partner=order.partner, answer=reply))
    return position, log + [failures[line] for line in unused]


def sourced(position: Position, seat: str, goods: Goods) -> tuple[Lot, ...] | None:
    """Where the seat could find these goods, if it has them."""
    lots = []
    for name in position.lands(seat):
        missing = goods.minus(position.regions[name].holds)
        if missing != goods:
            lots.append(Lot(goods.minus(missing), name))
            goods = missing
    return None if goods.size else tuple(lots)


def housed(position: Position, seat: str, goods: Goods) -> tuple[Lot, ...] | None:
    """Where the seat could put these goods: tokens on its largest heap, and each horse where there is none."""
    lands = sorted(position.lands(seat), key=lambda name: -position.regions[name].holds.only(TOKENS).size)
    stables = [name for name in lands if not position.regions[name].holds.horse][: goods.horse]
    if not lands or len(stables) < goods.horse:
        return None
    tokens = goods.only(TOKENS)
    return (*([Lot(tokens, lands[0])] if tokens.size else []), *(Lot(HORSE, name) for name in stables))


def acceptance(position: Position, seat: str, order: Give) -> Give | None:
    """The partner's line that answers `order`, if the partner can deliver and receive."""
    gives = sourced(position, order.partner, order.got)
    if gives is None:
        return None
    for lot in gives:
        position = position.take(lot.region, lot.goods)
    gets = housed(position, order.partner, order.given)
    return None if gets is None else Give(seat, gives, gets)
