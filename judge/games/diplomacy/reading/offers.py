"""The legal orders nearest to one that was refused."""

from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legal import legal_orders
from judge.games.diplomacy.orders import MOVE, RETREAT, Order, canonical
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Flaw

MOST_OFFERS = 3


def nearest(position: Position, power: str, wanted: Order, flaw: Flaw | None = None) -> tuple[str, ...]:
    legal = legal_orders(position, power)
    lines = legal.get(wanted.province)
    if lines is None and position.phase.is_movement:  # perhaps the unit was misnamed
        same_aim = (canonical(line) for options in legal.values() for line in options if wanted.target)
        return tuple(
            str(order)
            for order in same_aim
            if (order.verb, order.target, order.other) == (wanted.verb, wanted.target, wanted.other)
        )[:MOST_OFFERS]
    orders = [canonical(line) for line in lines or dict.fromkeys(line for each in legal.values() for line in each)]
    goal = province_of(wanted.target or wanted.other or wanted.place)
    verbs = (MOVE, RETREAT) if wanted.verb in (MOVE, RETREAT) else (wanted.verb,)
    alike = [order for order in orders if order.verb in verbs] or orders
    if flaw in (Flaw.WHICH_COAST, Flaw.WRONG_COAST):
        coasts = [order for order in alike if province_of(order.target or order.place) == goal]
        alike = [order for order in coasts if order.kind == "F"] or alike
    distances = position.board.distances([goal] if goal in position.board.provinces else [])

    def remoteness(order: Order) -> tuple[bool, int, bool, int]:
        aim = province_of(order.target or order.other or order.place)
        slip = aim[:2] == goal[:2]
        return (
            order.other != wanted.other and aim != goal,
            0 if slip else distances.get(aim, 0),
            order.via,
            len(order.other),
        )

    return tuple(str(order) for order in sorted(alike, key=remoteness)[:MOST_OFFERS])
