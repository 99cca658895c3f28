"""A computer player. It takes the nearest centres in force, and picks on the weak, so its games end."""

from dataclasses import replace
from random import Random

from judge.games.diplomacy.adjustments import farthest_first
from judge.games.diplomacy.board import KINDS, Kind, province_of
from judge.games.diplomacy.fog import view
from judge.games.diplomacy.position import Position, Unit

_FAR = 20


def suggest(position: Position, power: str, *, cautious: bool = False) -> list[str]:
    """The same position and seed always give the same orders. A cautious player only guards what it has."""
    if power not in position.to_order():
        return []
    plan = _Plan(replace(view(position, power), sight=None), power, cautious)  # it takes what is hidden for empty
    if position.phase.is_adjustment:
        return plan.adjustments()
    return plan.retreats() if position.phase.is_retreat else plan.moves()


class _Plan:
    def __init__(self, position: Position, power: str, cautious: bool) -> None:
        self.position, self.board, self.power, self.cautious = position, position.board, power, cautious
        self.random = Random(f"{position.seed} {position.phase} {power}")
        self.free = position.units_of(power)
        self.orders: list[str] = []
        self.claimed: dict[str, str] = {}  # each province that will be ours, and the move or unit to support there
        self.threats: dict[str, int] = {}
        for unit in position.units.values():
            if unit.power != power:
                for province in self._reach(unit):
                    self.threats[province] = self.threats.get(province, 0) + 1
        own = set(position.centers_of(power))
        self.wanted = own if cautious else self._prey(own)
        self.steps = {kind: self._steps(kind) for kind in KINDS}

    def _prey(self, own: set[str]) -> set[str]:
        """All other centres, but a leader who is halfway to winning is left alone while there are others."""
        scores, owners = self.position.scores(), self.position.owners
        leader = max(scores, key=scores.__getitem__)
        others = set(self.board.centers) - own
        if scores[leader] <= max(scores[self.power], self.position.terms.victory // 2 - 1):
            return others
        return {center for center in others if owners.get(center) != leader} or others

    def _reach(self, unit: Unit) -> list[str]:
        frozen = self.position.frozen
        return (
            []
            if unit.province in frozen
            else [to for to in self.board.reach[unit.kind][unit.place] if to not in frozen]
        )

    def _steps(self, kind: Kind) -> dict[str, int]:
        """From each place, the moves to the nearest wanted centre."""
        steps = {place: 0 for center in self.wanted for place in self.board.places(kind, center)}
        queue = list(steps)
        for place in queue:
            for other in self.board.borders[kind][place]:
                if other not in steps:
                    steps[other] = steps[place] + 1
                    queue.append(other)
        return steps

    def _distance(self, kind: Kind, place: str) -> float:
        return self.steps[kind].get(place, _FAR) + self.random.random()

    def _give(self, unit: Unit, order: str) -> None:
        self.free.remove(unit)
        self.orders.append(f"{unit} {order}")

    def _stay(self, unit: Unit) -> None:
        """Kept for supporting, which it can do without leaving."""
        self.claimed[unit.province] = str(unit)

    def _move(self, unit: Unit, place: str, suffix: str = "") -> None:
        self.claimed[province_of(place)] = f"{unit} - {province_of(place)}"
        self._give(unit, f"- {place}{suffix}")

    def _movers(self) -> list[Unit]:
        return [unit for unit in self.free if self.claimed.get(unit.province) != str(unit)]

    def _open(self, province: str) -> bool:
        closed = province in self.claimed or province in self.position.frozen
        return not closed and all(unit.province != province for unit in self.free)

    def moves(self) -> list[str]:
        if len(self.free) == 1 and not self.cautious and (order := self._gamble(self.free[0])):
            return [order]
        for unit in self.free:
            guards = unit.province in self.board.centers and self.threats.get(unit.province, 0) > 0
            stays = unit.province in self.wanted or unit.province in self.position.frozen
            if stays or (guards and (self.cautious or self.random.random() < 0.3)):
                self._stay(unit)
        for goal in sorted(sorted(self.wanted), key=self._difficulty):
            self._attack(goal)
        if not self.cautious:
            self._convoy()
            for unit in sorted(self._movers(), key=lambda unit: self._distance(unit.kind, unit.place)):
                if unit in self.free:
                    self._advance(unit)
        for unit in list(self.free):
            self._stay(unit)
        for unit in list(self.free):
            self._support(unit)
        return self.orders

    def _gamble(self, unit: Unit) -> str | None:
        """A lone unit dislodges no one, so where all are alone nothing would happen. It may roam, or back a guess."""
        units, near, luck = self.position.units, self._reach(unit), self.random.random()
        if any(goal in self.wanted and goal not in units for goal in near) or unit.province in self.wanted:
            return None
        if luck < 0.3:
            lines = [f"- {self.board.reach[unit.kind][unit.place][goal][0]}" for goal in near if goal not in units]
        else:
            others = sorted(other for other in units.values() if other is not unit)
            goals = [goal for goal in near if goal in self.wanted and luck < 0.6]
            lines = [f"S {other} - {goal}" for other in others for goal in goals if goal in self._reach(other)]
        return f"{unit} {self.random.choice(lines)}" if lines else None

    def _difficulty(self, goal: str) -> float:
        return (goal in self.position.units) + self.threats.get(goal, 0) / 2 + 2 * self.random.random()

    def _attack(self, goal: str) -> None:
        holder = self.position.units.get(goal)
        if not self._open(goal) or (self.cautious and (holder or goal not in self.threats)):
            return
        near = [unit for unit in self.free if goal in self._reach(unit)]
        movers = [unit for unit in self._movers() if unit in near]
        if not movers or (holder and len(near) < 2 and self.random.random() < 0.5):
            return
        mover = min(movers, key=lambda unit: (unit.province in self.board.centers) + self.random.random())
        self._move(mover, self.random.choice(self.board.reach[mover.kind][mover.place][goal]))
        near.remove(mover)
        for unit in near[: (holder is not None) + self.threats.get(goal, 0)]:
            self._stay(unit)
            self._give(unit, f"S {self.claimed[goal]}")

    def _convoy(self) -> None:
        """Ships the armies that are far from any fight."""
        for army in self._movers():
            if army.kind != "A" or (here := self.steps["A"].get(army.place, _FAR)) < 3:
                continue
            idle = {unit.place: unit for unit in self.free}
            trips = [
                (self._distance("A", goal), goal, route)
                for goal, routes in sorted(self.position.lanes.routes(army.place).items())
                for route in routes
                if self._open(goal) and goal not in self.position.units and idle.keys() >= set(route)
            ]
            if trips and (trip := min(trips))[0] < here - 1:
                _, goal, route = trip
                self._move(army, goal, " VIA")
                for sea in route:
                    self._stay(idle[sea])
                    self._give(idle[sea], f"C {army} - {goal}")

    def _advance(self, unit: Unit) -> None:
        places = [place for place in self.board.borders[unit.kind][unit.place] if self._open(province_of(place))]
        best = min([*places, unit.place], key=lambda place: self._distance(unit.kind, place))
        if best == unit.place:
            self._stay(unit)
        else:
            self._move(unit, best)

    def _support(self, unit: Unit) -> None:
        def need(province: str) -> float:
            attack = " - " in self.claimed[province] and province in self.position.units
            return self.threats.get(province, 0) + 2 * attack + (province in self.board.centers) + self.random.random()

        contested = self.threats.keys() | (self.position.units.keys() - {own.province for own in self.free})
        options = [province for province in self._reach(unit) if province in self.claimed and province in contested]
        self._give(unit, f"S {self.claimed[max(options, key=need)]}" if options else "H")

    def retreats(self) -> list[str]:
        for unit, retreats in self.position.dislodged_of(self.power):
            places = [place for place in retreats if province_of(place) not in self.claimed]
            if self.cautious:
                places = [p for p in places if self.position.owners.get(province_of(p), self.power) == self.power]
            if places:
                _, place = min((self._distance(unit.kind, place), place) for place in places)
                self.claimed[province_of(place)] = str(unit)
            self.orders.append(f"{unit} R {place}" if places else f"{unit} D")
        return self.orders

    def adjustments(self) -> list[str]:
        due = self.position.adjustments[self.power]
        if due < 0:
            return [f"{unit} D" for unit in farthest_first(self.position, self.power)[:-due]]
        fleets = sum(unit.kind == "F" for unit in self.free) / len(self.free) if self.free else 0.4
        crowding = {"A": 1 - fleets, "F": fleets + 0.2}
        builds = [
            min(
                (min(self._distance(kind, place), 6) + 6 * crowding[kind], f"{kind} {place} B")
                for kind in KINDS
                for place in self.board.places(kind, site)
            )
            for site in self.position.sites(self.power)
        ]
        return [line for _, line in sorted(builds)[:due]]
