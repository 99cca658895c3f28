"""Moving goods on foot, by horse and by boat."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from judge.games.borderlands import river
from judge.games.borderlands.events import Blockade, Shipped
from judge.games.borderlands.orders import Carry, Ride, Sail, Shipment, Transfer
from judge.games.borderlands.pieces import HORSE, NOTHING, Goods
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import refusal


def _schedule(transfers: Sequence[Transfer], stops: Sequence[Collection[str]]) -> list[list[Transfer]]:
    """For each stop its transfers: in the order written, each at the earliest point left on the route."""
    plan: list[list[Transfer]] = [[] for _ in stops]
    here = 0
    for transfer in transfers:
        if transfer.goods.city:
            raise refusal("city_moves")
        while transfer.region not in stops[here]:
            here += 1
            if here == len(stops):
                passed = any(transfer.region in stop for stop in stops)
                raise refusal("left_behind" if passed else "off_route", region=transfer.region)
        plan[here].append(transfer)
    return plan


def _ride_plan(order: Ride) -> list[list[Transfer]]:
    if len(order.route) not in (2, 3) or len(set(order.route)) < len(order.route):
        raise refusal("ride_length")
    if any(transfer.goods.horse for transfer in order.transfers):
        raise refusal("horse_on_horse")
    return _schedule(order.transfers, [(name,) for name in order.route])


def _sail_plan(position: Position, order: Sail) -> list[list[Transfer]]:
    for reach in (order.start, order.end):
        if reach not in position.board.reaches:
            raise refusal("no_such_reach", reach=reach, last=len(position.board.river))
    return _schedule(order.transfers, [position.board.banks(reach) for reach in river.route(order.start, order.end)])


def check_form(position: Position, order: Shipment) -> None:
    """Refuses what could not work whoever held what."""
    if isinstance(order, Sail):
        _sail_plan(position, order)
        return
    if isinstance(order, Ride):
        _ride_plan(order)
    elif order.goods.city:
        raise refusal("city_moves")
    elif order.goods.size != 1:
        raise refusal("one_on_foot")
    for one, other in pairwise(order.route if isinstance(order, Ride) else (order.start, order.end)):
        if other not in position.board.neighbours.get(one, ()):
            raise refusal("not_adjacent", one=one, other=other)


def _handle(position: Position, seat: str, load: Goods, transfers: Sequence[Transfer]) -> tuple[Position, Goods]:
    for transfer in transfers:
        position.own(seat, transfer.region)
        if transfer.taking:
            position, load = position.take(transfer.region, transfer.goods), load.plus(transfer.goods)
            if piece := load.doubled():
                raise refusal("load_full", piece=piece.value)
        elif load.covers(transfer.goods):
            position, load = position.put(transfer.region, transfer.goods), load.minus(transfer.goods)
        else:
            raise refusal("load_lacks", goods=str(transfer.goods.minus(load)), region=transfer.region)
    return position, load


def _carry(position: Position, seat: str, order: Carry) -> Position:
    position.own(seat, order.start)
    position.own(seat, order.end)
    return position.take(order.start, order.goods).put(order.end, order.goods)


def _ride(position: Position, seat: str, order: Ride) -> Position:
    for name in order.route:
        position.own(seat, name)
    position, load = _handle(position.take(order.route[0], HORSE), seat, NOTHING, order.transfers)
    return position.put(order.route[-1], load.plus(HORSE))


def _sail(
    position: Position, seat: str, order: Sail, leave: Collection[str]
) -> tuple[Position, Blockade | None, set[str]]:
    number = position.own_boat(seat, order.start, order.rank)
    boat = position.boats[number]
    _handle(position, seat, boat.holds, order.transfers)  # judged as if nothing blocked the river
    blockade, let_by = None, set()
    for reach, transfers in zip(river.route(order.start, order.end), _sail_plan(position, order), strict=True):
        position, load = _handle(position, seat, boat.holds, transfers)
        boat = replace(boat, reach=reach, holds=load)
        if reach not in (order.start, order.end):
            if blockade := river.blockade(position, boat, reach, leave):
                break
            let_by |= river.let_by(position, boat, reach, leave)
    return position.with_boat(number, boat), blockade, let_by


def ship(position: Position, seat: str, order: Shipment, leave: Collection[str] = ()) -> tuple[Position, Shipped]:
    check_form(position, order)
    blockade = None
    let_by: set[str] = set()
    if isinstance(order, Carry):
        position = _carry(position, seat, order)
    elif isinstance(order, Ride):
        position = _ride(position, seat, order)
    else:
        position, blockade, let_by = _sail(position, seat, order, leave)
    return position, Shipped(kind="shipped", seat=seat, order=str(order), blockade=blockade, let_by=sorted(let_by))
