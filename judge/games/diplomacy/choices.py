"""Each legal order with the clicks that make it."""

from judge.contract import Choice, Text
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legal import legal_orders
from judge.games.diplomacy.orders import BUILD, SUPPORT, WAIVE, Order, canonical
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position


def choices(position: Position, power: str) -> list[Choice]:
    lines = dict.fromkeys(line for options in legal_orders(position, power).values() for line in options)
    most = abs(position.adjustments.get(power, 0)) if position.phase.is_adjustment else None
    return [_choice(line, most) for line in lines]


def _choice(line: str, most: int | None) -> Choice:
    order = canonical(line)
    return Choice(line, _path(order), None if order.verb is WAIVE else order.province, most, aids=bool(order.other))


def _path(order: Order) -> tuple[Text, ...]:
    if order.verb is WAIVE:
        return (say("pick_waive"),)
    button = order.verb.name.lower()
    if order.verb is BUILD:
        button = "build_army" if order.kind == "A" else "build_fleet"
    elif order.via:
        button = "move_by_sea"
    elif order.verb is SUPPORT and not order.target:
        button = "support_hold"
    landing = order.place if order.verb is BUILD else order.target
    return (
        order.province,
        say(f"pick_{button}"),
        *(province_of(place) for place in (order.other, order.target) if place),
        *([words.coast(landing)] if "/" in landing else []),
    )
