"""SET SIDES AFTER: the war lists are made known at one deadline, and played with the sides of the next."""

from dataclasses import replace

from judge.games.borderlands import battle
from judge.games.borderlands.events import Announced
from judge.games.borderlands.order_lists import OrderLists
from judge.games.borderlands.orders import Attack, Kind, Shipment
from judge.games.borderlands.state import State


def attacks(state: State) -> list[tuple[str, Attack]]:
    """In the order of play."""
    lines = ((seat, order) for seat in state.turn_order for order in state.announced.get(seat, ()))
    return [(seat, order) for seat, order in lines if isinstance(order, Attack)]


def defender(state: State, attacker: str, order: Attack) -> str | None:
    """As the board stands."""
    if isinstance(order.target, str):
        return state.position.regions[order.target].owner
    owners = (boat.owner for boat in state.position.boats if boat.reach == order.target and boat.owner != attacker)
    return order.against or next(owners, None)


def beside(state: State, seat: str) -> list[tuple[str, Attack]]:
    """The others' attacks in which the seat may have a say, counting what its own list may win it."""
    position, own = state.position, state.announced.get(seat, ())
    lands = {*position.lands(seat), *(order.target for order in own if isinstance(order, Attack))}
    waters = {position.boats[number].reach for number in position.fleet(seat)}
    found = []
    for attacker, order in attacks(state):
        regions, reaches = battle.surroundings(position, order.target)
        near = not (lands.isdisjoint(regions) and waters.isdisjoint(reaches))
        if near and seat not in (attacker, defender(state, attacker, order)):
            found.append((attacker, order))
    return found


def neighbours(state: State) -> tuple[str, ...]:
    return tuple(seat for seat in state.survivors if beside(state, seat))


def announce(state: State, lists: OrderLists) -> State | None:
    """None if nobody would have a side to take, so that the lists can be played at once."""
    lines = {
        seat: tuple(order for order in lists.by_seat[seat] if isinstance(order, Attack | Shipment))
        for seat in state.turn_order
    }
    state = replace(state, announced={seat: orders for seat, orders in lines.items() if orders})
    if not neighbours(state):
        return None
    for seat, orders in lines.items():
        lists.clear(seat, Kind.SHIPMENTS, Kind.ATTACKS)
        lists.log += (Announced(kind="announced", seat=seat, order=str(order)) for order in orders)
    return state


def resumed(state: State, lists: OrderLists) -> State:
    """Puts the announced lines back on the lists."""
    for seat, orders in state.announced.items():
        lists.by_seat[seat] += orders
    return replace(state, announced={})
