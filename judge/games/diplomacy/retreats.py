"""A retreat phase."""

from collections.abc import Iterable, Mapping

from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet_retreat
from judge.games.diplomacy.orders import DISBAND, Order, canonical
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Fate, Flaw, Result


def play(position: Position, lines: Mapping[str, Iterable[str]]) -> tuple[dict[str, Unit], list[Result]]:
    results: list[Result] = []
    orders: dict[str, Order] = {}
    for power, texts in lines.items():
        for order in map(canonical, texts):
            legal = vet_retreat(position, power, order)
            if isinstance(legal, Flaw):
                results.append(Result(power, order, Fate.VOID, flaw=legal))
            else:
                orders[legal.province] = legal
    goals = {origin: province_of(order.target) for origin, order in orders.items()}
    units = dict(position.units)
    for origin, (unit, _) in position.dislodged.items():
        if origin not in orders:
            results.append(Result(unit.power, Order(DISBAND, unit.kind, unit.place), Fate.DISORDER))
            continue
        order, goal = orders[origin], goals[origin]
        if order.verb is DISBAND:
            results.append(Result(unit.power, order, Fate.DISBANDED))
        elif rivals := sorted(other for other in goals if other != origin and goals[other] == goal):
            results.append(Result(unit.power, order, Fate.CLASHED, tuple(rivals)))
        else:
            units[goal] = Unit(unit.power, unit.kind, order.target, goal)
            results.append(Result(unit.power, order, Fate.RETREATED))
    return units, results
