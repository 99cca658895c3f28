"""A movement phase's orders, sorted by what they do, and the strengths that follow from them."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from judge.games.diplomacy.board import Board, Kind, province_of
from judge.games.diplomacy.legality import vet_movement
from judge.games.diplomacy.orders import HOLD, MOVE, SUPPORT, Order, canonical
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Fate, Flaw, Result


@lru_cache(maxsize=64)
def _simple_orders(board: Board) -> dict[str, tuple[Order, str, Kind, str]]:
    """By their text, the holds and moves that a unit can always be given, with its province, kind and place."""
    return {
        str(order): (order, province_of(place), kind, place)
        for kind, borders in board.borders.items()
        for place, others in borders.items()
        for order in (Order(HOLD, kind, place), *(Order(MOVE, kind, place, other) for other in others))
        if board.ice.isdisjoint((order.province, province_of(order.target)))
    }


class Strengths:
    """A unit is known by the province in which it starts."""

    def __init__(self, position: Position, lines: Mapping[str, Iterable[str]]) -> None:
        self.position = position
        self.units = position.units
        self.orders: dict[str, Order] = {}
        self.void: dict[str, Result] = {}
        self.stray: list[Result] = []  # orders to units that the power does not have
        self.goals: dict[str, str] = {}  # where each moving unit is going
        self.attackers: dict[str, tuple[str, ...]] = {}  # who is going to each province
        self.backers: dict[str, tuple[str, ...]] = {}  # whose support matches each unit's order
        self.aims: dict[str, str] = {}  # the province into which each matching support is given
        self.carriers: dict[str, set[str]] = {}  # the fleets ordered to carry each army that goes by sea
        self._take(lines)
        self._sort()

    def _take(self, lines: Mapping[str, Iterable[str]]) -> None:
        """Most orders name their units exactly and keep within the borders. Only the others need vetting."""
        units, orders, simple = self.units, self.orders, _simple_orders(self.position.board)
        borders, thawed = self.position.board.borders, not self.position.board.ice
        for power, texts in lines.items():
            for text in texts:
                if text in simple:
                    order, province, kind, place = simple[text]
                    unit = units.get(province)
                    if unit and unit.power == power and unit.kind == kind and unit.place == place:
                        orders[province] = order
                        continue
                verb, kind, place, target, other_kind, other, via = order = canonical(text)
                unit = units.get(place)
                if not (thawed and unit and unit.power == power and unit.kind == kind and unit.place == place):
                    plain = False
                elif verb is SUPPORT:
                    plain = (
                        (target or other) in borders[kind][place]
                        and other != place
                        and (helped := units.get(other)) is not None
                        and helped.kind == other_kind
                        and helped.place == other
                        and (not target or target in borders[other_kind][other])
                    )
                else:
                    plain = via and kind == "A" and self._ferried(place, target)
                if plain:
                    orders[place] = order
                else:
                    self._vet(power, order)

    def _ferried(self, origin: str, goal: str) -> bool:
        """Whether one fleet could carry an army by itself."""
        board = self.position.board
        for sea in board.waters[origin]:
            if sea in self.units and goal in board.shores[sea] and goal != origin and sea in board.seas:
                return True
        return False

    def _vet(self, power: str, order: Order) -> None:
        unit = self.units.get(province_of(order.place))
        if unit is None or unit.power != power:
            self.stray.append(Result(power, order, Fate.VOID, flaw=Flaw.FOREIGN_UNIT if unit else Flaw.NO_UNIT))
        elif isinstance(legal := vet_movement(self.position, unit, order), Order):
            self.orders[unit.province] = legal
        else:
            self.orders.pop(unit.province, None)
            self.void[unit.province] = Result(power, order, Fate.VOID, flaw=legal)

    def _sort(self) -> None:
        goals, attackers, backers, aims, helpers = self.goals, self.attackers, self.backers, self.aims, []
        for origin, order in self.orders.items():
            if order.verb is MOVE:
                target = order.target
                goal = goals[origin] = province_of(target) if "/" in target else target
                attackers[goal] = (*attackers[goal], origin) if goal in attackers else (origin,)
                if order.via:
                    self.carriers[origin] = set()
            elif order.other:
                helpers.append(origin)
        convoys = []
        for origin in helpers:
            verb, _, _, target, _, other, _ = self.orders[origin]
            other = province_of(other) if "/" in other else other
            goal = goals.get(other, "")
            if target != goal and not (goal and target == self.orders[other].target):
                continue
            if verb is SUPPORT:
                backers[other] = (*backers[other], origin) if other in backers else (origin,)
                aims[origin] = goal or other
            else:
                convoys.append((origin, other))
                if self.units[origin].power == self.units[other].power:  # its own fleet shows intent: DATC 4.A.3
                    self.carriers.setdefault(other, set())
        for fleet, army in convoys:
            if army in self.carriers:
                self.carriers[army].add(fleet)

    def totals(self, cut: Collection[str]) -> dict[str, int]:
        """The strength of each unit whose strength may not be 1."""
        totals = dict.fromkeys(self.backers, 1)
        for origin, backers in self.backers.items():
            for backer in backers:
                totals[origin] += backer not in cut
        return totals

    def cuts(self, stranded: Collection[str]) -> dict[str, list[str]]:
        """Each support that is cut by being attacked, and by whom. A stranded army attacks no one."""
        cut: dict[str, list[str]] = {}
        for supporter in self.aims.keys() & self.attackers.keys():
            aim = self.aims[supporter]
            for attacker in self.attackers[supporter]:
                foreign = self.units[attacker].power != self.units[supporter].power
                if foreign and attacker != aim and attacker not in stranded:
                    cut.setdefault(supporter, []).append(attacker)
        return cut

    def strength(self, origin: str, cut: Collection[str], sparing: str | None = None) -> int:
        """A unit and its supports. A power that it is `sparing` gives nothing to an attack on its own unit."""
        if sparing and self.units[origin].power == sparing:
            return 0
        total = 1
        for backer in self.backers.get(origin, ()):
            if backer not in cut and not (sparing and self.units[backer].power == sparing):
                total += 1
        return total

    def dislodger(
        self, province: str, stranded: Collection[str], cut_in_attack: Collection[str], cut_in_defence: Collection[str]
    ) -> str | None:
        """Who dislodges a unit that was not ordered to move. Two sets of cuts give a best or a worst case."""
        attackers = [origin for origin in self.attackers.get(province, ()) if origin not in stranded]
        for attacker in attackers:
            attack = self.strength(attacker, cut_in_attack, self.units[province].power)
            others = (other for other in (province, *attackers) if other != attacker)
            if attack > 1 and all(attack > self.strength(other, cut_in_defence) for other in others):
                return attacker
        return None
