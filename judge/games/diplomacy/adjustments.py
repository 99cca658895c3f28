"""A winter: builds, removals, and the removals of a power that orders too few."""

from collections.abc import Iterable, Mapping

from judge.games.diplomacy.legality import vet_adjustment
from judge.games.diplomacy.orders import BUILD, DISBAND, WAIVE, Order, canonical, made
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Fate, Flaw, Result

_BUILT = Fate.BUILT  # an enum's attributes are slow to look up


def play(position: Position, lines: Mapping[str, Iterable[str]]) -> tuple[dict[str, Unit], list[Result]]:
    """Orders count in the order given, until the power has had its due (DATC 6.I.1, 6.J.1)."""
    units = dict(position.units)
    results: list[Result] = []
    for power, due in position.adjustments.items():
        if not (due or power in lines):
            continue
        left = abs(due)
        for text in lines.get(power, ()):
            order = canonical(text)
            legal = vet_adjustment(position, power, order)
            if isinstance(legal, Order):
                result = _carry_out(power, legal, left, units)
            else:
                result = Result(power, order, Fate.VOID, flaw=legal)
            left -= result.flaw is None
            results.append(result)
        if due < 0 and left:
            for unit in [unit for unit in farthest_first(position, power) if unit.province in units][:left]:
                del units[unit.province]
                results.append(Result(power, Order(DISBAND, unit.kind, unit.place), Fate.DISORDER))
    return units, results


def _carry_out(power: str, order: Order, left: int, units: dict[str, Unit]) -> Result:
    if not left:
        return Result(power, order, Fate.VOID, flaw=Flaw.TOO_MANY)
    if order.verb is WAIVE:
        return Result(power, order, Fate.WAIVED)
    province = order.province
    if order.verb is BUILD:
        if province in units:
            return Result(power, order, Fate.VOID, flaw=Flaw.OCCUPIED)
        units[province] = Unit(power, order.kind, order.place, province)
        return made(Result, (power, order, _BUILT, (), 0, 0, (), None))
    if units.pop(province, None) is None:
        return Result(power, order, Fate.VOID, flaw=Flaw.NO_UNIT)
    return Result(power, order, Fate.DISBANDED)


def farthest_first(position: Position, power: str) -> list[Unit]:
    """Civil disorder (DATC 4.D.8): farthest from an owned centre, then fleets, then by the province's name."""
    board = position.board
    distances = board.distances(position.centers_of(power))
    return sorted(
        position.units_of(power),
        key=lambda unit: (
            -distances.get(unit.province, len(board.provinces)),
            unit.kind != "F",
            board.provinces[unit.province].name,
        ),
    )
