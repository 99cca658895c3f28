"""A movement phase's orders, sorted by what they do, and the strengths that follow from them."""

from collections.abc import Collection, Iterable, Mapping

from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet_movement
from judge.games.diplomacy.orders import CONVOY, MOVE, SUPPORT, Order, canonical
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Fate, Flaw, Result


class Strengths:
    """A unit is known by the province in which it starts."""

    def __init__(self, position: Position, lines: Mapping[str, Iterable[str]]) -> None:
        self.position = position
        self.units = position.units
        self.orders: dict[str, Order] = {}
        self.void: dict[str, Result] = {}
        self.stray: list[Result] = []  # orders to units that the power does not have
        self.goals: dict[str, str] = {}  # where each moving unit is going
        self.attackers: dict[str, list[str]] = {}  # who is going to each province
        self.backers: dict[str, list[str]] = {}  # whose support matches each unit's order
        self.aims: dict[str, str] = {}  # the province into which each matching support is given
        self.carriers: dict[str, set[str]] = {}  # the fleets ordered to carry each army that goes by sea
        self._take(lines)
        self._sort()

    def _take(self, lines: Mapping[str, Iterable[str]]) -> None:
        position, units = self.position, self.units
        for power, texts in lines.items():
            for text in texts:
                order = canonical(text)
                unit = units.get(order.place) or units.get(order.province)
                if unit is None or unit.power != power:
                    flaw = Flaw.FOREIGN_UNIT if unit else Flaw.NO_UNIT
                    self.stray.append(Result(power, order, Fate.VOID, flaw=flaw))
                    continue
                legal = vet_movement(position, unit, order)
                if isinstance(legal, Order):
                    self.orders[unit.province] = legal
                else:
                    self.orders.pop(unit.province, None)
                    self.void[unit.province] = Result(power, order, Fate.VOID, flaw=legal)

    def _sort(self) -> None:
        goals, helpers = self.goals, []
        for origin, order in self.orders.items():
            verb = order.verb
            if verb is MOVE:
                goal = goals[origin] = province_of(order.target)
                self.attackers.setdefault(goal, []).append(origin)
                if order.via:
                    self.carriers[origin] = set()
            elif verb is SUPPORT or verb is CONVOY:
                helpers.append((origin, order))
        convoys = []
        for origin, order in helpers:
            other, target = province_of(order.other), order.target
            if not target:
                if other in goals:
                    continue
            elif other not in goals or (target != goals[other] and target != self.orders[other].target):
                continue
            if order.verb is SUPPORT:
                self.backers.setdefault(other, []).append(origin)
                self.aims[origin] = goals.get(other, other)
            else:
                convoys.append((origin, other))
                if self.units[origin].power == self.units[other].power:  # its own fleet shows intent: DATC 4.A.3
                    self.carriers.setdefault(other, set())
        for fleet, army in convoys:
            if army in self.carriers:
                self.carriers[army].add(fleet)

    def cuts(self, stranded: Collection[str]) -> dict[str, list[str]]:
        """Each support that is cut by being attacked, and by whom. A stranded army attacks no one."""
        cut: dict[str, list[str]] = {}
        for supporter, aim in self.aims.items():
            for attacker in self.attackers.get(supporter, ()):
                foreign = self.units[attacker].power != self.units[supporter].power
                if foreign and attacker != aim and attacker not in stranded:
                    cut.setdefault(supporter, []).append(attacker)
        return cut

    def strength(self, origin: str, cut: Collection[str], sparing: str | None = None) -> int:
        """A unit and its supports. A power that it is `sparing` gives nothing to an attack on its own unit."""
        if self.units[origin].power == sparing:
            return 0
        total = 1
        for backer in self.backers.get(origin, ()):
            if backer not in cut and self.units[backer].power != sparing:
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
