"""The common orders as clicks on the map."""

from collections.abc import Iterator
from dataclasses import replace

from judge.contract import Choice, Text
from judge.games.borderlands import battle, legal_orders, pace
from judge.games.borderlands.orders import Camp, Claim, PartOfRound, Pass, Passage, Rider, Sail, Side
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views.preview import outlook


def spot(place: str | int) -> str:
    """The name of a region's or a reach's spot in the picture."""
    return place if isinstance(place, str) else f"reach {place}"


def _shipments(position: Position, seat: str) -> Iterator[Choice]:
    for carry in legal_orders.carries(position, seat):
        piece = phrase(f"name_{carry.goods.kinds()[0]}")
        yield Choice(str(carry), (carry.start, phrase("button_carry", piece=piece), carry.end))
    for route in legal_orders.routes(position, seat):
        if len(route) == 3 or legal_orders.loaded_ride(position, route).transfers:
            button = phrase("button_ride_far" if len(route) == 3 else "button_ride")
            yield Choice(str(legal_orders.loaded_ride(position, route)), (route[0], button, *route[1:]))
    for start in legal_orders.moorings(position, seat):
        for end in position.board.reaches:
            if end != start:
                yield Choice(str(Sail(start, end)), (spot(start), phrase("button_sail"), spot(end)))


def _attack(named: battle.Battle) -> Choice:
    bringing = named.order.bringing
    path: tuple[Text, ...] = (phrase("button_attack", defender=named.defender),)
    if isinstance(bringing, Rider):
        path = (phrase("button_horse", defender=named.defender, armed=bringing.armed), bringing.region)
    elif bringing is not None:
        path = (phrase("button_boat", defender=named.defender), spot(bringing))
    return Choice(str(named.order), (spot(named.order.target), *path), aids=True)


def _sides(state: State, seat: str) -> Iterator[Choice]:
    named = state.battle
    friends = [named.attacker, named.defender] if named else [other for other in state.survivors if other != seat]
    at = named.order.target if named else None
    for friend in friends:
        yield Choice(
            str(Side(friend, at, once=bool(named))), (phrase("button_side"), phrase("button_seat", seat=friend))
        )
    for camp in [Camp.NEUTRAL] if named else Camp:
        yield Choice(str(Side(camp, at, once=bool(named))), (phrase("button_side"), phrase(f"button_{camp}")))


def _passages(state: State, seat: str) -> Iterator[Choice]:
    for other in state.seats:
        if other != seat and state.position.fleet(other):
            for allowed, key in ((True, "button_allow"), (False, "button_refuse")):
                path = (phrase(key), phrase("button_seat", seat=other))
                yield Choice(str(Passage(other, allowed)), path, slot=f"passage {other}")


def choices(state: State, seat: str) -> list[Choice]:
    position, table = state.position, state.options.table
    if seat not in pace.asked(state):
        return []
    if state.stage is PartOfRound.DRAFT:
        return [Choice(str(Claim((name,))), (name,)) for name in position.lands(None)]
    if state.battle:
        return [replace(choice, slot="side") for choice in _sides(state, seat)]
    found: list[Choice] = []
    if state.stage is PartOfRound.DEVELOPMENT:
        builds = legal_orders.builds(position, seat)
        found += (Choice(str(each), (each.region, phrase("button_build", work=each.work.value))) for each in builds)
    if (
        not table
        or state.stage is PartOfRound.SHIPMENT
        or (state.stage is PartOfRound.WAR and state.war.may_ship(position.cities(seat)))
    ):
        found += _shipments(outlook(state), seat)
    if state.stage is PartOfRound.WAR:
        found += (
            _attack(each) for each in legal_orders.battles(position, seat) if each.prize not in state.war.repulsed
        )
        found += _sides(state, seat) if len(state.survivors) > 2 else ()
    return [*found, *_passages(state, seat), Choice(str(Pass()), (phrase("button_pass"),))]
