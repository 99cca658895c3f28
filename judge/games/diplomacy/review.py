"""A power's orders on file: in plain words, with what does not fit and what is missing."""

from collections.abc import Iterator, Mapping, Sequence

from judge.contract import Block, Entry, Listing, Paragraph, Phrase, Tone
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.convoy_routes import shortest_route
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import CONVOY, MOVE, RETREAT, SUPPORT, Order, canonical
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Flaw


def standing_orders(position: Position, power: str, lines: Sequence[str]) -> list[Order]:
    """The lines that are legal. A master's edit can leave others on file."""
    vetted = (vet(position, power, canonical(line)) for line in lines)
    return [order for order in vetted if isinstance(order, Order)]


def orderable(position: Position, power: str) -> list[Unit]:
    if position.phase.is_retreat:
        return [each.unit for each in position.dislodged_of(power)]
    return position.units_of(power)


def _unordered(position: Position, power: str, orders: Sequence[Order]) -> list[Unit]:
    ordered = {order.province for order in orders}
    return [unit for unit in orderable(position, power) if unit.province not in ordered]


def complete(position: Position, power: str, lines: Sequence[str]) -> bool:
    orders = standing_orders(position, power, lines)
    if position.phase.is_adjustment:
        return len(orders) >= abs(position.adjustments[power])
    return position.over or not _unordered(position, power, orders)


def review(position: Position, power: str, lines: Sequence[str]) -> list[Block]:
    if power not in position.to_order():
        return [Paragraph(say("nothing_to_order"))]
    entries = [_entry(position, power, line) for line in lines]
    return [
        *([Listing(entries)] if entries else ()),
        *(Paragraph(warning, Tone.WARNING) for warning in misfits(position, power, lines)),
        *_missing(position, power, standing_orders(position, power, lines)),
    ]


def _entry(position: Position, power: str, line: str) -> Entry:
    order = canonical(line)
    plain, legal = words.order(position.board, order), vet(position, power, order)
    if isinstance(legal, Flaw):
        return Entry(line, (plain, words.flaw(position, order, legal)), Tone.BAD)
    return Entry(line, (plain,))


def _missing(position: Position, power: str, orders: Sequence[Order]) -> Iterator[Paragraph]:
    if position.phase.is_adjustment:
        due = position.adjustments[power]
        if (left := abs(due) - len(orders)) > 0:
            yield Paragraph(say("missing_builds" if due > 0 else "missing_removals", count=left), Tone.WARNING)
    elif units := _unordered(position, power, orders):
        key = "missing_retreats" if position.phase.is_retreat else "missing_moves"
        yield Paragraph(say(key, units=[str(unit) for unit in units]), Tone.WARNING)


def misfits(position: Position, power: str, lines: Sequence[str]) -> list[Phrase]:
    """Warnings about legal orders that do not fit together."""
    if position.phase.is_adjustment:
        return []
    orders = {order.province: order for order in standing_orders(position, power, lines)}
    found = list(_crowds(position, orders))
    for order in orders.values():
        if order.verb is MOVE:
            found += _blocked(position, power, order, orders)
        elif order.verb in (SUPPORT, CONVOY):
            found += _unmatched(position, power, order, orders)
    return found


def _crowds(position: Position, orders: Mapping[str, Order]) -> Iterator[Phrase]:
    going: dict[str, list[str]] = {}
    for order in orders.values():
        if order.verb in (MOVE, RETREAT):
            going.setdefault(province_of(order.target), []).append(str(order))
    for goal, lines in going.items():
        if len(lines) > 1:
            key = "misfit_clash" if position.phase.is_retreat else "misfit_bounce"
            yield say(key, orders=lines, place=words.place(position.board, goal))


def _blocked(position: Position, power: str, move: Order, orders: Mapping[str, Order]) -> Iterator[Phrase]:
    goal = province_of(move.target)
    carriers = {sea for sea, order in orders.items() if order.verb is CONVOY and order.other == move.place}
    foreign = {sea for sea in position.lanes.fleets if sea in position.hidden or position.units[sea].power != power}
    if move.via and not shortest_route(position.board, move.province, goal, carriers | foreign):
        yield say("misfit_no_convoy", order=str(move))
    if (ahead := orders.get(goal)) is None:
        return
    if ahead.verb is not MOVE:
        yield say("misfit_own_unit", order=str(move), other=str(ahead))
    elif province_of(ahead.target) == move.province and move.place < ahead.place:
        convoyed = any(order.verb is CONVOY and order.other in (goal, move.place) for order in orders.values())
        if not (convoyed or move.via or ahead.via):
            yield say("misfit_swap", order=str(move), other=str(ahead))


def _unmatched(position: Position, power: str, help: Order, orders: Mapping[str, Order]) -> Iterator[Phrase]:
    other = position.units.get(province_of(help.other))
    if other is None or other.power != power:
        return
    given = orders.get(other.province)
    target = given.target if given and given.verb is MOVE else ""
    if help.target not in (target, province_of(target)):
        if given:
            yield say("misfit_unmatched", order=str(help), other=str(given))
        else:
            yield say("misfit_unordered", order=str(help), unit=str(other))
