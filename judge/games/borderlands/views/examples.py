"""Lines that show an order's form with the player's own regions."""

from collections.abc import Sequence
from itertools import islice

from judge.games.borderlands import battle, draft, legal_orders, trade
from judge.games.borderlands.orders import (
    Attack,
    Build,
    Camp,
    Carry,
    Claim,
    Give,
    Order,
    Passage,
    Sail,
    Shipment,
    Side,
    Stable,
    Transfer,
    Work,
)
from judge.games.borderlands.pieces import TOKENS, TRADED, Goods
from judge.games.borderlands.position import Position


def trades(position: Position, seats: Sequence[str], seat: str) -> list[Give]:
    """For each partner, the player's commonest piece for the one that the player has least of."""
    stock = position.stock(seat)
    found = []
    for partner in seats:
        mine, theirs = stock.only(TRADED).kinds(), position.stock(partner).only(TOKENS).kinds()
        if partner != seat and mine and theirs:
            gives = trade.sourced(position, seat, Goods.of(max(mine, key=stock.number)))
            gets = trade.housed(position, seat, Goods.of(min(theirs, key=stock.number)))
            found += [Give(partner, gives, gets)] if gives and gets else []
    return found


def shipments(position: Position, seat: str) -> list[Shipment]:
    """One of each kind that the player can make."""

    def heap(order: Carry) -> tuple[bool, int]:
        return bool(order.goods.only(TOKENS).size), position.regions[order.end].holds.only(TOKENS).size

    found: list[Shipment] = [*sorted(legal_orders.carries(position, seat), key=heap, reverse=True)[:1]]
    rides = [legal_orders.loaded_ride(position, route) for route in legal_orders.routes(position, seat)]
    found += sorted(rides, key=lambda ride: (len(ride.transfers), len(ride.route)), reverse=True)[:1]
    for reach in legal_orders.moorings(position, seat)[:1]:
        banks = [name for name in position.board.banks(reach) if position.regions[name].owner == seat]
        loads = [Transfer(True, position.regions[name].holds.only(TOKENS), name) for name in banks]
        end = reach + 1 if reach + 1 in position.board.reaches else reach - 1
        found.append(Sail(reach, end, tuple(load for load in loads if load.goods.size)))
    return found


def battles(position: Position, seat: str) -> list[battle.Battle]:
    """For each target the plainest attack that wins, or else the strongest. The richest wins come first."""

    def merit(each: battle.Battle) -> tuple[int, bool]:
        return min(battle.margin(position, each), 0), each.order.bringing is None

    def wealth(each: battle.Battle) -> tuple[int, int, int]:
        if isinstance(each.prize, int):
            return merit(each)[0], 0, 1 + position.boats[each.prize].holds.size
        region = position.regions[each.prize]
        return merit(each)[0], region.holds.city, region.holds.size + bool(region.source)

    best = {each.prize: each for each in sorted(legal_orders.battles(position, seat), key=merit)}
    return sorted(best.values(), key=wealth, reverse=True)


def like(position: Position, seats: Sequence[str], seat: str, verb: str) -> tuple[str, ...]:
    """For a line that began with this terminal of the grammar, and could not be read."""
    lands, rivals = position.lands(seat), [other for other in seats if other != seat]
    found: Sequence[Order] = ()
    match verb:
        case "CLAIM" if position.lands(None):
            found = [Claim(tuple(draft.ranking(position, seat)[:3]))]
        case "BUILD":
            found = [*islice(legal_orders.builds(position, seat), 1)] or [
                Build(Work.WEAPON, name) for name in lands[:1]
            ]
        case "STABLE":
            found = [Stable(name) for name in lands[:1]]
        case "GIVE":
            found = trades(position, seats, seat)[:1]
        case "CARRY" | "RIDE" | "SAIL" | "TAKE" | "BRING":
            found = shipments(position, seat)
        case "ATTACK":
            front = (other for name in lands for other in position.board.neighbours[name] if other not in lands)
            found = [Attack(name) for name in islice(front, 1)]
        case "SIDE" | "STAY" | "NEUTRAL":
            found = [Side(rivals[0]), Side(Camp.NEUTRAL)]
        case "ALLOW" | "REFUSE":
            found = [Passage(rivals[0], verb == "ALLOW")]
    return tuple(map(str, found))
