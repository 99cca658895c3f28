"""The players' lists while a step is played, and the log of what they did."""

from collections.abc import Iterable, Mapping

from judge.contract import Refusal
from judge.games.borderlands.battle import Battle, camp_chosen
from judge.games.borderlands.events import Event, Skipped
from judge.games.borderlands.orders import Camp, Claim, Kind, Order, PartOfRound, Pass, Passage, Side, kind_of
from judge.games.borderlands.position import Position


def skipped(seat: str, order: Order, failure: Refusal) -> Skipped:
    reason = failure.reason
    return Skipped(kind="skipped", seat=seat, order=str(order), reason=reason.key, args=dict(reason.args))


class OrderLists:
    def __init__(self, seats: Iterable[str], lists: Mapping[str, Iterable[Order]]) -> None:
        self.by_seat = {seat: list(lists.get(seat, ())) for seat in seats}
        self.log: list[Event] = []

    def has(self, seat: str, *kinds: Kind) -> bool:
        return any(kind_of(order) in kinds for order in self.by_seat[seat])

    def passes(self, seat: str, stage: PartOfRound) -> bool:
        return Pass(stage) in self.by_seat[seat]

    def next(self, seat: str, *kinds: Kind) -> Order | None:
        """Takes the top line of these kinds off the list: no line is tried twice."""
        for place, order in enumerate(self.by_seat[seat]):
            if kind_of(order) in kinds and not isinstance(order, Pass):
                return self.by_seat[seat].pop(place)
        return None

    def clear(self, seat: str, *kinds: Kind) -> list[Order]:
        """Takes all lines of these kinds off the list."""
        taken = [order for order in self.by_seat[seat] if kind_of(order) in kinds]
        self.by_seat[seat] = [order for order in self.by_seat[seat] if kind_of(order) not in kinds]
        return taken

    def claims(self, seat: str, position: Position) -> list[str]:
        """The regions on the seat's list that are still free."""
        names = (name for order in self.by_seat[seat] if isinstance(order, Claim) for name in order.regions)
        return [name for name in dict.fromkeys(names) if position.regions[name].owner is None]

    def leave(self, seat: str) -> set[str]:
        """Who allows this seat's boats passage. The latest line counts."""
        latest = {
            other: order.allowed
            for other, orders in self.by_seat.items()
            for order in orders
            if isinstance(order, Passage) and order.seat == seat
        }
        return {other for other, allowed in latest.items() if allowed}

    def side(self, seat: str, battle: Battle) -> tuple[Side, Camp] | None:
        """The first line that fits the battle. Those for one battle come first, and those that stand last."""
        lines = [order for order in self.by_seat[seat] if isinstance(order, Side)]
        lines.sort(key=lambda line: (not line.once, line.stands, not line.stands and line.at is None))
        return next(((line, camp) for line in lines if (camp := camp_chosen(line, battle))), None)

    def end_round(self) -> None:
        for seat, orders in self.by_seat.items():
            self.by_seat[seat] = [order for order in orders if not (isinstance(order, Side) and order.round)]

    def carried(self, position: Position) -> dict[str, tuple[str, ...]]:
        """What stays on file for the next step."""
        lists = {}
        for seat, orders in self.by_seat.items():
            lines: list[Order] = [Claim(tuple(free))] if (free := self.claims(seat, position)) else []
            for order in orders:
                spent = isinstance(order, Claim) or (isinstance(order, Passage) and not order.allowed)
                if not spent and order != Pass():
                    lines.append(order)
            if lines:
                lists[seat] = tuple(map(str, lines))
        return lists
