"""Whether one order can be given in a position. A legal one comes back as the board would spell it."""

from collections.abc import Callable

from judge.games.diplomacy.board import Terrain, province_of
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT, WAIVE, Order, made
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Flaw


def vet(position: Position, power: str, order: Order) -> Order | Flaw:
    if position.phase.is_adjustment:
        return vet_adjustment(position, power, order)
    if position.phase.is_retreat:
        return vet_retreat(position, power, order)
    if order.verb not in (HOLD, MOVE, SUPPORT, CONVOY):
        return Flaw.WRONG_PHASE
    unit = position.units.get(order.province)
    if unit is None:
        return Flaw.NO_UNIT
    return vet_movement(position, unit, order) if unit.power == power else Flaw.FOREIGN_UNIT


def vet_movement(position: Position, unit: Unit, order: Order) -> Order | Flaw:
    if order.place != unit.place or order.kind != unit.kind:  # DATC 6.B.10: the unit is where it is
        order = order._replace(kind=unit.kind, place=unit.place)
    verb = order.verb
    if position.board.ice and verb is not HOLD and position.frozen & {unit.province, province_of(order.target)}:
        return Flaw.FROZEN
    if verb is MOVE:
        return _move(position, unit, order)
    if verb is SUPPORT:
        return _help(position, unit, order, _support)
    if verb is CONVOY:
        return _help(position, unit, order, _convoy) if unit.place in position.board.convoy_waters else Flaw.NOT_AT_SEA
    return order if verb is HOLD else Flaw.WRONG_PHASE


def _move(position: Position, unit: Unit, order: Order) -> Order | Flaw:
    if not order.via and order.target in position.board.borders[unit.kind][unit.place]:
        return order
    goal = province_of(order.target)
    landings = position.board.reach[unit.kind][unit.place].get(goal, ()) or _passage(position, unit, goal)
    if unit.kind == "F":
        if order.via:
            return Flaw.NOT_AN_ARMY
        place = _landing(order.target, landings) if landings else _unreachable(position, unit, goal)
        return place if isinstance(place, Flaw) else order._replace(target=place)
    if landings and not order.via:
        return order._replace(target=goal)
    if not position.lanes.joins(unit.province, goal):
        return _unreachable(position, unit, goal)
    return order if order.via and goal == order.target else order._replace(target=goal, via=True)


def _passage(position: Position, unit: Unit, goal: str) -> tuple[str, ...]:
    board = position.board
    return (goal,) if board.has_passages and goal in board.passages(unit.power, unit.kind, unit.place) else ()


def _by_canal(position: Position, unit: Unit, other: Unit, goal: str) -> bool:
    """A support through a canal, or its keeper's leave for another fleet to use it."""
    return any(
        goal in ends and (unit.place in ends or (unit.province == keeper and other.place in ends))
        for keeper, ends in position.board.canals
        if goal != unit.province
    )


def _landing(target: str, places: tuple[str, ...]) -> str | Flaw:
    """The one of a province's `places` that `target` means."""
    if target in places:
        return target
    if "/" in target and "/" in places[0]:
        return Flaw.WRONG_COAST
    return places[0] if len(places) == 1 else Flaw.WHICH_COAST


def _unreachable(position: Position, unit: Unit, goal: str) -> Flaw:
    board = position.board
    if goal not in board.provinces:
        return Flaw.NO_PLACE
    if goal == unit.province:
        return Flaw.SAME_PLACE
    if board.provinces[goal].terrain is Terrain.IMPASSABLE:
        return Flaw.IMPASSABLE
    if not board.places(unit.kind, goal):
        return Flaw.ARMY_AT_SEA if unit.kind == "A" else Flaw.FLEET_INLAND
    return Flaw.NO_FLEETS if unit.kind == "A" and board.waters[goal] and board.waters[unit.province] else Flaw.TOO_FAR


def _help(
    position: Position, unit: Unit, order: Order, check: Callable[[Position, Unit, Order, Unit], Order | Flaw]
) -> Order | Flaw:
    """Help for a hidden province is legal if some unit there could use it: the one named, or else another."""
    province = province_of(order.other)
    if other := position.units.get(province):
        return check(position, unit, order, other)
    others = position.possible_units(province)
    others.sort(key=lambda other: (other.kind != order.other_kind, other.place != order.other))
    found = [check(position, unit, order, other) for other in others]
    return next((legal for legal in found if isinstance(legal, Order)), found[0] if found else Flaw.NOBODY_THERE)


def _support(position: Position, unit: Unit, order: Order, other: Unit) -> Order | Flaw:
    if other is unit:
        return Flaw.SUPPORTS_ITSELF
    reach, target = position.board.reach, order.target
    goal = province_of(target) if "/" in target else target or other.province
    if goal not in reach[unit.kind][unit.place] and not _by_canal(position, unit, other, goal):
        return Flaw.SUPPORT_TOO_FAR
    if target:
        landings = reach[other.kind][other.place].get(goal, ()) or _passage(position, other, goal)
        if other.kind == "F":
            if not landings or (target != goal and "/" in landings[0] and target not in landings):
                return Flaw.OTHER_TOO_FAR
        elif not landings and not position.lanes.joins(other.place, goal, without=unit.place):
            return Flaw.OTHER_TOO_FAR  # DATC 6.D.31: no fleet both convoys and supports
        if target not in landings:
            target = goal
    if order.other == other.place and order.other_kind == other.kind and order.target == target:
        return order
    return Order(SUPPORT, unit.kind, unit.place, target, other.kind, other.place)


def _convoy(position: Position, unit: Unit, order: Order, army: Unit) -> Order | Flaw:
    if army.kind != "A":
        return Flaw.NOT_AN_ARMY
    goal, lanes = province_of(order.target), position.lanes
    if unit.place in lanes.direct(army.place, goal) or any(
        unit.place in route for route in lanes.routes(army.place).get(goal, ())
    ):
        return made(Order, (CONVOY, "F", unit.place, goal, "A", army.place, False))
    return Flaw.OFF_ROUTE


def vet_retreat(position: Position, power: str, order: Order) -> Order | Flaw:
    if order.verb not in (RETREAT, MOVE, DISBAND) or order.via:
        return Flaw.WRONG_PHASE
    dislodged = position.dislodged.get(order.province)
    if dislodged is None or dislodged.unit.power != power:
        return Flaw.NOT_DISLODGED
    unit = dislodged.unit
    if order.verb is DISBAND:
        return Order(DISBAND, unit.kind, unit.place)
    goal = province_of(order.target)
    landings = tuple(place for place in dislodged.retreats if province_of(place) == goal)
    if not landings:
        beside = goal in position.board.reach[unit.kind][unit.place]
        return Flaw.NO_RETREAT if beside else Flaw.TOO_FAR if goal in position.board.provinces else Flaw.NO_PLACE
    place = _landing(order.target, landings)
    return place if isinstance(place, Flaw) else Order(RETREAT, unit.kind, unit.place, place)


def vet_adjustment(position: Position, power: str, order: Order) -> Order | Flaw:
    due = position.adjustments[power]
    if order.verb is DISBAND:
        unit = position.units.get(order.province)
        if due >= 0:
            return Flaw.NO_REMOVALS
        if unit is None:
            return Flaw.NO_UNIT
        return Order(DISBAND, unit.kind, unit.place) if unit.power == power else Flaw.FOREIGN_UNIT
    if order.verb not in (BUILD, WAIVE):
        return Flaw.WRONG_PHASE
    if due <= 0:
        return Flaw.NO_BUILDS
    return order if order.verb is WAIVE else _build(position, power, order)


def _build(position: Position, power: str, order: Order) -> Order | Flaw:
    board, site = position.board, order.province
    if not position.terms.any_center and site not in board.powers[power].homes:
        return Flaw.NOT_HOME
    if position.owners.get(site) != power:
        return Flaw.NOT_OWNED
    if site in position.units:
        return Flaw.OCCUPIED
    places = board.places(order.kind, site)
    if not places:
        return Flaw.FLEET_INLAND
    place = _landing(order.place, places)
    return place if isinstance(place, Flaw) else Order(BUILD, order.kind, place)
