"""What one power sees of a position and of a played phase, in a game of fog or blindness.

A view is a position like any other, with less in it. Everything that speaks to a reader is handed one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from judge.contract import Orders
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import CONVOY, MOVE, SUPPORT, Order, canonical
from judge.games.diplomacy.position import Dislodged, Hiding, Position, Sight
from judge.games.diplomacy.results import Capture, Dislodgement, Fate, Result
from judge.games.diplomacy.turn import Turn

_KEPT = (Fate.MOVED, Fate.STOPPED_SHORT, Fate.CANAL_SHUT)  # of one's own moves


def view(position: Position, power: str | None) -> Position:
    """For None, what the public sees: the phase, and who is still in the game."""
    if position.terms.hiding is None or position.over or position.sight:
        return position
    board = position.board
    pieces = [*position.units.values(), *(each.unit for each in position.dislodged.values())]
    seen = {unit.province for unit in pieces if unit.power == power}
    seen.update(center for center, owner in position.owners.items() if owner == power)
    if position.terms.hiding == Hiding.FOG:
        seen = seen.union(*(board.neighbours[province] for province in seen))
    hidden = frozenset(code for code in board.provinces if code not in seen and board.neighbours[code])
    return replace(
        position,
        units={code: unit for code, unit in sorted(position.units.items()) if code not in hidden},
        owners={code: owner for code, owner in sorted(position.owners.items()) if code not in hidden},
        dislodged={
            code: each if each.unit.power == power else Dislodged(each.unit, ())
            for code, each in sorted(position.dislodged.items())
            if code not in hidden
        },
        sight=Sight(power, hidden, position.survivors()),
    )


def view_turn(before: Position, orders: Orders, turn: Turn, power: str | None) -> Turn:
    """Another power's order is seen if all the provinces that it names were in sight when it was given.

    Strengths are left out, since they count supports that may be hidden. Reasons name only what was seen.
    """
    before, after = view(before, power), view(turn.position, power)
    hidden = before.hidden
    seen = [result for result in _as_given(before, orders, turn) if result.power == power or _in_sight(before, result)]
    if before.phase.is_movement:
        by_origin = {result.order.province: result for result in seen if result.fate is not Fate.VOID}
        seen = [_explained(result, by_origin, before, after, own=result.power == power) for result in seen]
    else:
        origins = {result.order.province for result in seen}
        seen = [result._replace(by=tuple(other for other in result.by if other in origins)) for result in seen]
    dislodgements = [
        Dislodgement(each.province, "" if each.by in hidden else each.by, 0, 0, each.retreats if own else ())
        for each in turn.dislodgements
        if each.province not in hidden
        and ((own := before.units[each.province].power == power) or each.province not in after.hidden)
    ]
    captures = [
        Capture(each.center, each.power, None if each.center in hidden else each.loser)
        for each in turn.captures
        if (power and power in (each.power, each.loser)) or not (each.center in hidden or each.center in after.hidden)
    ]
    return Turn(after, seen, dislodgements, captures)


def _as_given(before: Position, orders: Orders, turn: Turn) -> Iterator[Result]:
    """Adjudication corrects an order by the real board, or finds it void there, and either would tell."""
    given = {(power, order.province): order for power, lines in orders.items() for order in map(canonical, lines)}
    for result in turn.results:
        order = given.get((result.power, result.order.province))
        if order is None or not before.phase.is_movement:
            yield result
        elif isinstance(legal := vet(before, result.power, order), Order):
            fate = Fate.UNKNOWN if result.fate is Fate.VOID else result.fate
            yield Result(result.power, legal, fate, result.by, route=result.route)
        else:
            yield Result(result.power, order, Fate.VOID, flaw=legal)


def _in_sight(before: Position, result: Result) -> bool:
    order = result.order
    named = {province_of(place) for place in (order.place, order.target, order.other) if place}
    return bool(named) and result.fate is not Fate.VOID and named.isdisjoint(before.hidden)


def _explained(result: Result, seen: Mapping[str, Result], before: Position, after: Position, *, own: bool) -> Result:
    power, order, fate = result.power, result.order, result.fate
    if fate is Fate.VOID:
        return result
    if order.verb is MOVE:
        if fate is Fate.MOVED or (own and fate in _KEPT):
            known = fate is Fate.STOPPED_SHORT or before.hidden.isdisjoint(result.route)
            return Result(power, order, fate, route=result.route if known else ())
        return Result(power, order, Fate.STOPPED, _in_the_way(order, seen, before, after))
    if order.verb not in (SUPPORT, CONVOY):
        return result
    if province_of(order.other) not in seen:
        return Result(power, order, Fate.UNKNOWN)
    by = tuple(attacker for attacker in result.by if attacker in seen)
    exposed = not (own or by or before.hidden.isdisjoint(before.board.neighbours[order.province]))
    return Result(power, order, Fate.UNKNOWN if exposed and fate in (Fate.CUT, Fate.SUPPORTED) else fate, by)


def _in_the_way(move: Order, seen: Mapping[str, Result], before: Position, after: Position) -> tuple[str, ...]:
    """The units that were seen to go for the same province, or to stay in it."""
    goal = province_of(move.target)
    moves = {origin: province_of(each.order.target) for origin, each in seen.items() if each.order.verb is MOVE}
    found = [origin for origin, target in moves.items() if target == goal and origin != move.province]
    left = goal in moves and seen[goal].fate is Fate.MOVED
    if goal in before.units and (moves.get(goal) == move.province or not left):
        stayed = goal in seen or after.units.get(goal) == before.units[goal]
        found += [goal] if stayed else []
    return tuple(sorted(found))
