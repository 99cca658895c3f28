"""Which marks tell of a row of orders, played or pending."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from judge.games.canvas import Point, along, length
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT, Order, canonical
from judge.games.diplomacy.picture import curves
from judge.games.diplomacy.picture.marks import Marks, Way
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import SUCCESSES, Fate, Result

_HOPES = {
    HOLD: Fate.HELD,
    MOVE: Fate.MOVED,
    SUPPORT: Fate.SUPPORTED,
    CONVOY: Fate.CONVOYED,
    RETREAT: Fate.RETREATED,
    DISBAND: Fate.DISBANDED,
    BUILD: Fate.BUILT,
}


def hoped(power: str, lines: Sequence[str]) -> Iterator[Result]:
    """Pending orders, as if each came off."""
    for line in lines:
        with suppress(ValueError):
            order = canonical(line)
            if order.verb in _HOPES:
                yield Result(power, order, _HOPES[order.verb])


class Story:
    """Orders given in `before`, drawn among the units of `shown`. `ousted` names where units were dislodged."""

    def __init__(
        self, marks: Marks, before: Position, shown: Position, results: Sequence[Result], ousted: Collection[str] = ()
    ) -> None:
        self._marks, self._chart = marks, marks.chart
        self._before, self._shown, self._results, self._ousted = before, shown, results, ousted
        self._moves = {
            result.order.province: result
            for result in results
            if result.order.verb is MOVE and result.fate is not Fate.VOID and self._on_board(result.order)
        }

    def tell(self, holds: bool = False) -> None:
        self._marks.aside += [self._stand(self._before.units[code]) for code in self._ousted]
        for result in self._results:
            if unit := self._unit(result):
                if result.fate is Fate.VOID or not self._on_board(result.order):
                    if result.order.verb is not BUILD:
                        self._marks.void(self._stand(unit))
                elif holds or result.order.verb is not HOLD:
                    self._order(unit, result)
        for code in self._ousted:
            if code not in self._shown.dislodged:
                self._marks.loss(self._before.units[code], dislodged=True)

    def _on_board(self, order: Order) -> bool:
        return all(place in self._chart.stations for place in (order.place, order.target, order.other) if place)

    def _unit(self, result: Result) -> Unit | None:
        order = result.order
        if order.verb is BUILD:
            return Unit(result.power, order.kind, order.place, order.province)
        unit = self._before.units.get(order.province)
        if self._before.phase.is_retreat:
            unit = waiting.unit if (waiting := self._before.dislodged.get(order.province)) else None
        return unit if unit and unit.power == result.power else None

    def _stand(self, unit: Unit) -> Point:
        aside = unit.province in self._ousted or self._before.phase.is_retreat
        return (self._chart.refuges if aside else self._chart.stations)[unit.place]

    def _order(self, unit: Unit, result: Result) -> None:
        marks, order, failed = self._marks, result.order, result.fate not in SUCCESSES
        if order.verb is MOVE:
            (marks.failure if failed else marks.move)(unit.power, self._march(result))
        elif order.verb is SUPPORT:
            marks.support(unit.power, self._help(unit, order), failed)
        elif order.verb is CONVOY:
            sails = order.other in self._moves and self._moves[order.other].order.target == order.target
            line = (
                ()
                if sails
                else self._chart.line(order.other, *self._seas(order.other, order.target, unit), order.target)
            )
            marks.convoy(self._stand(unit), line, failed)
        elif order.verb is RETREAT:
            marks.retreat(unit.power, self._way(unit, order.target), failed)
            if failed:
                marks.loss(unit, dislodged=True)
        elif order.verb is DISBAND:
            marks.loss(unit, dislodged=self._before.phase.is_retreat)
        elif order.verb is BUILD:
            marks.build(unit)
        else:
            marks.hold(self._stand(unit))

    def _way(self, unit: Unit, target: str, seas: Sequence[str] = ()) -> Way:
        line, start = self._chart.line(unit.place, *seas, target), self._stand(unit)
        if start != line[0]:
            line = curves.rounded(
                [start, *curves.stretch(line, min(length(line) / 2, 70), length(line))[:-1:3], line[-1]]
            )
        there = self._shown.units.get(province_of(target))
        return Way(line, there is not None and self._chart.stations[there.place] == self._chart.stations[target])

    def _march(self, result: Result) -> Way:
        order = result.order
        unit, target = self._before.units[order.province], province_of(order.target)
        overland = target in self._before.board.reach[unit.kind][unit.place] and not order.via
        way = self._way(unit, order.target, result.route or (() if overland else self._seas(unit.province, target)))
        facing = self._moves.get(target)
        if (
            overland
            and not result.route
            and facing
            and (facing.order.place, facing.order.target) == (order.target, unit.place)
        ):
            if result.fate is not Fate.MOVED and facing.fate is not Fate.MOVED:
                return Way(curves.stretch(way.line, 0, length(way.line) / 2), False)
            if result.fate is not Fate.MOVED:  # beaten head on: keep off the winner's arrow
                beside = curves.banks(curves.stretch(way.line, 0, length(way.line) / 2), 0, 44)[0]
                return Way(beside, False)
        return way

    def _help(self, unit: Unit, order: Order) -> Way:
        """To the unit that holds, or to the shaft of the move's arrow."""
        other, target = province_of(order.other), province_of(order.target)
        helped = self._before.units.get(other)
        if not target:
            return self._way(unit, helped.place if helped else order.other)
        move = self._moves.get(other)
        if move and province_of(move.order.target) == target:
            line = self._march(move).line
        else:
            line = self._chart.line(helped.place if helped else order.other, order.target)
            self._marks.expected(line)
        start, end = self._stand(unit), along(line, max(0.45, 1 - 56 / (length(line) or 1)))
        return Way(curves.arc(start, curves.clear(start, end, line[-1]), end), False)

    def _seas(self, start: str, end: str, through: Unit | None = None) -> tuple[str, ...]:
        """A short chain of fleets: those ordered to carry the army if they are enough, or else any."""
        board = self._before.board
        orders = (result.order for result in self._results)
        asked = {
            order.place for order in orders if order.verb is CONVOY and (order.other, order.target) == (start, end)
        }
        for fleets in (asked, board.seas.intersection(self._before.units)):
            chains: list[tuple[str, ...]] = [(sea,) for sea in sorted(board.waters.get(start, frozenset()) & fleets)]
            seen = set()
            for chain in chains:
                passed = through is None or through.place in chain
                if (chain[-1], passed) in seen:
                    continue
                seen.add((chain[-1], passed))
                if passed and end in board.shores[chain[-1]]:
                    return chain
                chains.extend((*chain, sea) for sea in sorted(board.waters[chain[-1]] & fleets) if sea not in chain)
        return (through.place,) if through else ()
