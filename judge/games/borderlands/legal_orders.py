"""The plain orders that a seat could carry out in a position."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from judge.contract import Refusal
from judge.games.borderlands import battle, development
from judge.games.borderlands.orders import BOAT_RANKS, Attack, Build, Carry, Ride, Rider, Sail, Shipment, Transfer, Work
from judge.games.borderlands.pieces import MOVABLE, TOKENS, TRADED, Goods, Piece
from judge.games.borderlands.position import Position


def builds(position: Position, seat: str) -> Iterator[Build]:
    for name in position.lands(seat):
        if position.regions[name].holds.size < 2:
            continue
        for work in (Work.CITY, Work.WEAPON, Work.BOAT):
            with suppress(Refusal):
                development.build(position, seat, order := Build(work, name))
                yield order


def traders(position: Position, seats: Collection[str]) -> tuple[str, ...]:
    """A trade needs something each way, so one player with goods has nobody to trade with."""
    found = tuple(seat for seat in seats if position.stock(seat).only(TRADED).size)
    return found if len(found) > 1 else ()


def carries(position: Position, seat: str) -> Iterator[Carry]:
    for start in position.lands(seat):
        for piece in position.regions[start].holds.only(MOVABLE).kinds():
            for end in position.own_neighbours(start, seat):
                if piece in TOKENS or not position.regions[end].holds.number(piece):
                    yield Carry(Goods.of(piece), start, end)


def routes(position: Position, seat: str) -> Iterator[tuple[str, ...]]:
    """Where each horse can go."""
    for start in position.lands(seat):
        if position.regions[start].holds.horse:
            for middle in position.own_neighbours(start, seat):
                for route in (
                    (start, middle),
                    *((start, middle, end) for end in position.own_neighbours(middle, seat)),
                ):
                    if not position.regions[route[-1]].holds.horse:
                        yield route


def loaded_ride(position: Position, route: tuple[str, ...]) -> Ride:
    """A ride that takes every token on its way."""
    loads = ((position.regions[name].holds.only(TOKENS), name) for name in route[:-1])
    return Ride(route, tuple(Transfer(True, goods, name) for goods, name in loads if goods.size))


def moorings(position: Position, seat: str) -> list[int]:
    return sorted({position.boats[number].reach for number in position.fleet(seat)})


def shipments(position: Position, seat: str) -> Iterator[Shipment]:
    yield from carries(position, seat)
    yield from (loaded_ride(position, route) for route in routes(position, seat))
    for start in moorings(position, seat):
        yield from (Sail(start, end) for end in position.board.reaches if end != start)


def reinforcements(position: Position, seat: str, target: str | int) -> Iterator[Rider | int | None]:
    yield None
    regions, reaches = battle.surroundings(position, target)
    if isinstance(target, str):
        front = [name for name in regions if position.regions[name].owner == seat]
        for name in sorted({*front, *(behind for each in front for behind in position.own_neighbours(each, seat))}):
            holds = position.regions[name].holds
            if holds.horse:
                yield Rider(name)
                if holds.number(Piece.WEAPON):
                    yield Rider(name, armed=True)
    if reaches:
        yield from (reach for reach in moorings(position, seat) if reach not in reaches)


def ranks(position: Position, seat: str, reach: int) -> list[int]:
    """Those by which the seat's boats in a reach can be named."""
    return list(BOAT_RANKS)[: len(position.moored(seat, reach))]


def battles(position: Position, seat: str, leave: Collection[str] = ()) -> Iterator[battle.Battle]:
    targets = [Attack(name) for name in position.board.regions if position.regions[name].owner != seat]
    for owner, reach in dict.fromkeys((boat.owner, boat.reach) for boat in position.boats if boat.owner != seat):
        targets += (Attack(reach, owner, target_rank=rank) for rank in ranks(position, owner, reach))
    for plain in targets:
        for bringing in reinforcements(position, seat, plain.target):
            for rank in ranks(position, seat, bringing) if isinstance(bringing, int) else [1]:
                with suppress(Refusal):
                    yield battle.declare(position, seat, replace(plain, bringing=bringing, brought_rank=rank), leave)
