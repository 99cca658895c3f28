"""What a player left unsaid, filled in from the position."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from judge.games.borderlands import legal_orders, trade
from judge.games.borderlands.orders import Attack, Build, Carry, Give, Lot, Order, Ride, Rider, Sail, Transfer
from judge.games.borderlands.pieces import NOTHING, Goods
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import refusal

T = TypeVar("T", str, int)


def _only(candidates: Sequence[T], question: str) -> T:
    if len(candidates) != 1:
        raise refusal(question, candidates=list(candidates))
    return candidates[0]


def _holding(position: Position, names: Sequence[str], goods: Goods) -> list[str]:
    return [name for name in names if position.regions[name].holds.covers(goods)]


def _by_region(lots: Sequence[Lot]) -> tuple[Lot, ...]:
    """One spelling for each trade."""
    names = dict.fromkeys(lot.region for lot in lots)
    return tuple(Lot(Goods.total(lot.goods for lot in lots if lot.region == name), name) for name in names)


def _joined(transfers: Iterable[Transfer]) -> tuple[Transfer, ...]:
    runs = groupby(transfers, key=lambda each: (each.taking, each.region))
    return tuple(Transfer(taking, Goods.total(each.goods for each in run), region) for (taking, region), run in runs)


def _give(position: Position, seat: str, order: Give) -> Give:
    gives: list[Lot] = []
    gets: list[Lot] = []
    for lot in order.gives:
        gives += [lot] if lot.region else trade.sourced(position, seat, lot.goods) or [lot]
    for lot in order.gets:
        gets += [lot] if lot.region else trade.housed(position, seat, lot.goods) or [lot]
    if not all(lot.region for lot in gives + gets):
        raise refusal("which_region", candidates=[])
    return Give(order.partner, _by_region(gives), _by_region(gets))


def _unloaded(load: Goods, transfers: Iterable[Transfer]) -> Iterator[Transfer]:
    for transfer in transfers:
        if not transfer.goods.size and not load.size:
            raise refusal("how_many")
        goods = transfer.goods if transfer.goods.size else load
        load = load.plus(goods) if transfer.taking else load.minus(goods)
        yield replace(transfer, goods=goods)


def _found_on_route(position: Position, route: Sequence[str], transfers: Sequence[Transfer]) -> list[Transfer]:
    """What is only said to be carried, and does not lie at the start, is taken at the one place that has some."""
    found = []
    for transfer in transfers:
        for piece in transfer.goods.kinds() if not transfer.placed else ():
            sites = _holding(position, route[:-1], Goods.of(piece))
            found.append(Transfer(True, transfer.goods.only([piece]), sites[0] if len(sites) == 1 else route[0]))
        found += [transfer] if transfer.placed else []
    if any(not each.placed for each in transfers) and all(each.region in route for each in found):
        found.sort(key=lambda each: route.index(each.region))
    return found


def _ride(position: Position, seat: str, order: Ride, supplied: Collection[str]) -> Ride:
    route = order.route
    if not route[0]:
        starts = {way[0] for way in legal_orders.routes(position, seat) if way[-1] == route[-1]}
        route = (_only(sorted(starts), "which_region"), *route[1:])
    if len(route) == 2 and route[0] != route[1] and not position.board.adjacent(*route):
        middles = [name for name in position.own_neighbours(route[0], seat) if position.board.adjacent(name, route[1])]
        named = [name for name in middles if any(transfer.region == name for transfer in order.transfers)]
        if middles:
            route = (route[0], _only(named or middles, "which_way"), route[1])
    loads = [replace(each, region=each.region or route[0]) for each in _unloaded(NOTHING, order.transfers)]
    transfers = _joined(loads if route[0] in supplied else _found_on_route(position, route, loads))
    # A horse leaves its load where it stops, whether or not the order says so.
    return Ride(route, tuple(each for each in transfers if each.taking or each.region != route[-1]))


def _nearest_reach(position: Position, region: str, start: int) -> int:
    reaches = [reach for reach in position.board.reaches if region in position.board.banks(reach)]
    if not reaches:
        raise refusal("which_reach")
    return min(reaches, key=lambda reach: abs(reach - start))


def _sail(position: Position, seat: str, order: Sail) -> Sail:
    start = order.start or _only(legal_orders.moorings(position, seat), "which_boat")
    end = order.end or _nearest_reach(position, order.transfers[-1].region, start)
    cargoes = {boat.holds for boat in position.boats if (boat.owner, boat.reach) == (seat, start)}
    if len(cargoes) > 1 and not all(transfer.goods.size for transfer in order.transfers):
        raise refusal("how_many")

    def placed(transfer: Transfer) -> Transfer:
        reach = start if transfer.taking else end
        if transfer.region or reach not in position.board.reaches:
            return transfer
        banks = [name for name in position.board.banks(reach) if position.regions[name].owner == seat]
        return replace(transfer, region=_only(banks, "which_region"))

    return Sail(start, end, _joined(map(placed, _unloaded(min(cargoes, default=NOTHING), order.transfers))), order.rank)


def _attack(position: Position, seat: str, order: Attack) -> Attack:
    if order.bringing == 0:
        return replace(order, bringing=_only(legal_orders.moorings(position, seat), "which_boat"))
    if isinstance(order.bringing, Rider) and not order.bringing.region and isinstance(order.target, str):
        near = {
            each.region for each in legal_orders.reinforcements(position, seat, order.target) if isinstance(each, Rider)
        }
        stables = _holding(position, sorted(near), order.bringing.goods)
        return replace(order, bringing=replace(order.bringing, region=_only(stables, "which_region")))
    return order


def is_whole(order: Order) -> bool:
    """Whether no region and no reach is left unsaid."""
    return not re.search(r"  | ,| $|reach 0\b|(taking|dropping)  ?at", str(order))


def filled(now: Position, outlook: Position, seat: str, order: Order, supplied: Collection[str] = ()) -> Order:
    """`outlook` is the position once this round's sources have yielded. The seat's trades go into `supplied`."""
    match order:
        case Build(region=""):
            sites = [each.region for each in legal_orders.builds(now, seat) if each.work is order.work]
            return replace(order, region=_only(sites, "which_region"))
        case Carry(start=""):
            starts = _holding(outlook, outlook.own_neighbours(order.end, seat), order.goods)
            return replace(order, start=_only(starts, "which_region"))
        case Give():
            return _give(outlook, seat, order)
        case Ride():
            return _ride(outlook, seat, order, supplied)
        case Sail():
            return _sail(outlook, seat, order)
        case Attack():
            return _attack(outlook, seat, order)
    return order
