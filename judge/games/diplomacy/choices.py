"""Each legal order with the clicks that make it."""

from collections import Counter
from dataclasses import replace

from judge.contract import Choice, Need, Symbol, Text
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.convoy_routes import shortest_route
from judge.games.diplomacy.legal import legal_orders
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, MOVE, RETREAT, SUPPORT, WAIVE, Order, canonical
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position


def choices(position: Position, power: str) -> list[Choice]:
    lines = dict.fromkeys(line for options in legal_orders(position, power).values() for line in options)
    orders = [canonical(line) for line in lines]
    alike = Counter(repr(_path(order)) for order in orders)
    found = [_choice(position, power, order, alike[repr(_path(order))] > 1) for order in orders]
    if not position.phase.is_adjustment:
        return found
    due = position.adjustments.get(power, 0)
    told = say("pick_builds_due" if due > 0 else "pick_removals_due", count=abs(due))
    return [replace(choice, most=abs(due), due=told) for choice in found]


def _choice(position: Position, power: str, order: Order, asks_coast: bool) -> Choice:
    if order.verb is WAIVE:
        return Choice(str(order), _path(order))
    landing = order.place if order.verb is BUILD else order.target
    by_land_too = order.via and order.target in position.board.reach["A"][order.place]
    start = order.place if order.verb is BUILD else order.province
    return Choice(
        str(order),
        (*_path(order), *([words.coast(landing)] if asks_coast else [])),
        slot=order.province,
        aids=bool(order.other),
        direct=order.verb in (MOVE, RETREAT) and not by_land_too,
        drawn=(start, *filter(None, [order.target])) if "/" in landing else (),
        symbol=_symbol(order),
        effects=_effects(order),
        need=_need(position, power, order),
    )


def _path(order: Order) -> tuple[Text, ...]:
    """Without the coast."""
    if order.verb is WAIVE:
        return (say("pick_waive"),)
    button = order.verb.name.lower()
    if order.verb is BUILD:
        button = "build_army" if order.kind == "A" else "build_fleet"
    elif order.via:
        button = "move_by_sea"
    elif order.verb is SUPPORT and not order.target:
        button = "support_hold"
    return (order.province, say(f"pick_{button}"), *(province_of(at) for at in (order.other, order.target) if at))


def _symbol(order: Order) -> Symbol:
    if order.verb is BUILD:
        return Symbol.SHIELD if order.kind == "A" else Symbol.SHIP
    return Symbol.CROSS if order.verb is DISBAND else Symbol.RING


def _effects(order: Order) -> tuple[str, ...]:
    """`PAR-` is any move from Paris, `PAR-BUR` that move, and `LON~BEL` a convoy."""
    if order.verb is MOVE:
        return f"{order.province}-", f"{order.province}-{province_of(order.target)}"
    return (f"{order.other}~{order.target}",) if order.verb is CONVOY else ()


def _need(position: Position, power: str, order: Order) -> Need | None:
    """What other powers order is unknown, so only the power's own units can fail to match."""
    other, goal = province_of(order.other), province_of(order.target)
    if order.via:
        foreign = {sea for sea in position.lanes.fleets if sea in position.hidden or position.units[sea].power != power}
        if not shortest_route(position.board, order.province, goal, foreign):
            return Need(f"{order.province}~{goal}", say("pick_no_convoy"))
    elif (helped := position.units.get(other)) and helped.power == power:
        return Need(f"{other}-{goal}", say("pick_unmatched" if goal else "pick_unit_moves"), absent=not goal)
    return None
