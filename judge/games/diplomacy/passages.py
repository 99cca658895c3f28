"""A movement phase on a board with straits, railways or canals. `docs/boards.md` gives their rules."""

from collections.abc import Collection, Iterable, Mapping

from judge.games.diplomacy.board import Canal, province_of
from judge.games.diplomacy.movement import Movement
from judge.games.diplomacy.orders import MOVE, SUPPORT, Order
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Fate, Result
from judge.games.diplomacy.strengths import Strengths


def play(position: Position, orders: Mapping[str, Iterable[str]]) -> Movement:
    """A canal whose keeper leaves was never open, so the phase is then played again without it."""
    lines = {power: list(texts) for power, texts in orders.items()}
    kept = [canal for canal in position.board.canals if canal.keeper in position.units]
    while True:
        movement = _WithTrains(_WithPassages(position, lines, kept))
        still = [canal for canal in kept if canal.keeper not in movement.arrivals.values()]
        if still == kept:
            return movement
        kept = still


class _WithPassages(Strengths):
    def __init__(self, position: Position, lines: Mapping[str, Iterable[str]], kept: Collection[Canal]) -> None:
        self._kept = kept
        self._halted: list[str] = []  # ordered to move, and so not to be supported where they stand
        self.trains: dict[str, tuple[Order, list[str]]] = {}  # each one's order as given, and the stations open to it
        super().__init__(position, lines)
        crossing = (origin for origin, goal in self.goals.items() if origin not in self.carriers)
        straits = [set(shores) for shores in position.board.straits]
        self._weak = {origin for origin in crossing if {origin, self.goals[origin]} in straits}

    def _sort(self) -> None:
        for canal in self.position.board.canals:
            self._use_canal(canal)
        for origin, order in list(self.orders.items()):
            if order.verb is MOVE and order.kind == "A" and not order.via:
                self._take_train(origin, order)
        super()._sort()
        for origin in self._halted:
            for backer in self.backers.pop(origin, ()):
                del self.aims[backer]

    def _settle(self, origin: str, fate: Fate, by: tuple[str, ...] = ()) -> None:
        """The order takes no further part in the phase."""
        order = self.orders.pop(origin)
        self.void[origin] = Result(self.units[origin].power, order, fate, by)
        if order.verb is MOVE:
            self._halted.append(origin)

    def _use_canal(self, canal: Canal) -> None:
        keeper, leave = self.units.get(canal.keeper), self.orders.get(canal.keeper)
        allowed = None
        if keeper and leave and leave.verb is SUPPORT and leave.other in canal.ends:
            allowed = (leave.other, leave.target)
            if province_of(leave.target or leave.other) not in self.position.board.reach[keeper.kind][keeper.place]:
                self._settle(canal.keeper, Fate.PERMITTED)
        for near, far in (canal.ends, canal.ends[::-1]):
            order = self.orders.get(near)
            if order is None or order.verb not in (MOVE, SUPPORT) or (order.target or order.other) != far:
                continue
            own = keeper is not None and keeper.power == self.units[near].power
            if not (canal in self._kept and (own or allowed == (near, far if order.verb is MOVE else ""))):
                self._settle(near, Fate.CANAL_SHUT)

    def _take_train(self, origin: str, order: Order) -> None:
        board, power = self.position.board, self.units[origin].power
        lines = (stations for owner, stations in board.railways if owner == power)
        line = next((list(stations) for stations in lines if {origin, order.target} <= set(stations)), None)
        if line is None or order.target in board.borders["A"][origin]:
            return
        if line.index(origin) > line.index(order.target):
            line.reverse()
        way = line[line.index(origin) + 1 : line.index(order.target) + 1]
        foreign = [stop for stop in way[:-1] if stop in self.units and self.units[stop].power != power]
        if clear := way[: way.index(foreign[0])] if foreign else way:
            self.trains[origin] = (order, clear)
            self.orders[origin] = order._replace(target=clear[-1])
        else:
            self._settle(origin, Fate.LINE_BLOCKED, (foreign[0],))

    def cuts(self, stranded: Collection[str]) -> dict[str, list[str]]:
        return super().cuts({*stranded, *(origin for origin in self._weak if origin not in self.backers)})

    def totals(self, cut: Collection[str]) -> dict[str, int]:
        return super().totals(cut) | {origin: self.strength(origin, cut) for origin in self._weak}

    def strength(self, origin: str, cut: Collection[str], sparing: str | None = None) -> int:
        return max(super().strength(origin, cut, sparing) - (origin in self._weak), 0)


class _WithTrains(Movement):
    """A train that does not get through stops at the last station that is left empty and was not fought over."""

    def __init__(self, strengths: _WithPassages) -> None:
        super().__init__(strengths)
        staying = strengths.units.keys() - self.arrivals.values()
        for origin, (order, way) in sorted(strengths.trains.items()):
            result = self._moves[origin]._replace(order=order)
            if result.fate is not Fate.MOVED and origin not in self.arrivals:
                taken = staying | strengths.attackers.keys() | self.arrivals.keys()
                if stop := next((stop for stop in reversed(way) if stop not in taken), None):
                    strengths.orders[origin] = order._replace(target=stop)
                    self.arrivals[stop] = origin
            stop = strengths.orders[origin].target
            if stop != order.target and self.arrivals.get(stop) == origin:
                result = result._replace(fate=Fate.STOPPED_SHORT, route=(stop,))
            self._moves[origin] = result
