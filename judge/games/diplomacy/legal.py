"""Every legal order in a position, as canonical text."""

from collections import defaultdict

from judge.games.diplomacy.board import KINDS
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import Order, canonical
from judge.games.diplomacy.position import Position


def legal_orders(position: Position, power: str | None = None) -> dict[str, list[str]]:
    """By the province of the unit or building site, for one power or for all. `WAIVE` is listed at each site.

    A support is listed without a coast, which makes it good for either. In a view, help is listed for each unit
    that a hidden province could hold.
    """
    if position.over:
        return {}
    powers = set(position.board.powers) if power is None else {power}
    if position.phase.is_adjustment:
        return _adjustments(position, powers)
    if position.phase.is_retreat:
        return {
            province: [*(f"{unit} R {place}" for place in retreats), f"{unit} D"]
            for province, (unit, retreats) in position.dislodged.items()
            if unit.power in powers
        }
    orders = _movements(position, powers)
    if position.frozen or position.board.canals:
        return {origin: _vetted(position, origin, lines) for origin, lines in orders.items()}
    return orders


def _vetted(position: Position, origin: str, lines: list[str]) -> list[str]:
    power = position.units[origin].power
    return [line for line in dict.fromkeys(lines) if isinstance(vet(position, power, canonical(line)), Order)]


def _movements(position: Position, powers: set[str]) -> dict[str, list[str]]:
    board, units = position.board, position.units
    possible = (unit for province in sorted(position.hidden) for unit in position.possible_units(province))
    names = {unit: f"{unit.kind} {unit.place}" for unit in (*units.values(), *possible)}
    orders: defaultdict[str, list[str]] = defaultdict(list)
    # For each province: what could be supported there, and the units that could not give that support.
    supportable: dict[str, list[tuple[str, tuple[str, ...]]]] = {code: [] for code in board.provinces}
    for (power, kind, place, origin), name in names.items():
        itself = (origin,)
        orders[origin] = [f"{name} H", *[f"{name} - {other}" for other in board.borders[kind][place]]]
        supportable[origin].append((name, itself))
        for goal in board.reach[kind][place]:
            supportable[goal].append((f"{name} - {goal}", itself))
        for goal in board.passages(power, kind, place) if board.has_passages else ():
            orders[origin].append(f"{name} - {goal}")
            supportable[goal].append((f"{name} - {goal}", itself))
    for (power, kind, _, origin), name in names.items():
        if kind == "A" and board.waters[origin]:
            near = board.reach["A"][origin]
            for goal, routes in sorted(position.lanes.routes(origin).items()):
                move = f"{name} - {goal}"
                orders[origin].append(f"{move} VIA")
                for fleet in routes[0] if len(routes) == 1 else set().union(*routes):
                    orders[fleet].append(f"F {fleet} C {move}")
                if goal not in near and not (board.has_passages and goal in board.passages(power, kind, origin)):
                    needed = routes[0] if len(routes) == 1 else set(routes[0]).intersection(*routes)
                    supportable[goal].append((move, (origin, *needed)))
    for keeper, ends in board.canals:  # more than is legal, for `_vetted` to thin out
        for origin in units.keys() & {keeper, *ends}:
            orders[origin] += [f"{units[origin]} S {action}" for end in ends for action, _ in supportable[end]]
    return {
        origin: orders[origin]
        + [
            f"{name} S {action}"
            for goal in board.reach[kind][place]
            for action, busy in supportable[goal]
            if origin not in busy
        ]
        for (power, kind, place, origin), name in names.items()
        if power in powers
    }


def _adjustments(position: Position, powers: set[str]) -> dict[str, list[str]]:
    orders: dict[str, list[str]] = {}
    for power, due in position.adjustments.items():
        if power in powers and due < 0:
            orders |= {unit.province: [f"{unit} D"] for unit in position.units_of(power)}
        elif power in powers and due > 0:
            for site in position.sites(power):
                builds = [f"{kind} {place} B" for kind in KINDS for place in position.board.places(kind, site)]
                orders[site] = [*builds, "WAIVE"]
    return orders
