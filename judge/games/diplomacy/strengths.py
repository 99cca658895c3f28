"""A movement phase's orders, sorted by what they do, and the strengths that follow from them."""

from collections.abc import Collection, Iterable, Mapping

from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet_movement
from judge.games.diplomacy.orders import HOLD, MOVE, SUPPORT, Order, canonical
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
        self.attackers: dict[str, tuple[str, ...]] = {}  # who is going to each province
        self.backers: dict[str, tuple[str, ...]] = {}  # whose support matches each unit's order
        self.aims: dict[str, str] = {}  # the province into which each matching support is given
        self.carriers: dict[str, set[str]] = {}  # the fleets ordered to carry each army that goes by sea
        self._take(lines)
        self._sort()

    def _take(self, lines: Mapping[str, Iterable[str]]) -> None:
        """Most orders name their units exactly and keep within the borders. Only the others need vetting."""
        position, units, orders = self.position, self.units, self.orders
        borders, thawed = position.board.borders, not position.board.ice
        for power, texts in lines.items():
            for order in map(canonical, texts):
                verb, kind, place, target, other_kind, other, via = order
                if (
                    thawed
                    and (unit := units.get(place))
                    and unit.power == power
                    and unit.kind == kind
                    and unit.place == place
                ):
                    if verb is MOVE:
                        plain = not via and target in borders[kind][place]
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
                        plain = verb is HOLD
                    if plain:
                        orders[place] = order
                        continue
                self._vet(power, order)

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
        goals, attackers, backers, helpers = self.goals, self.attackers, self.backers, []
        for origin, (verb, _, _, target, _, other, via) in self.orders.items():
            if verb is MOVE:
                goal = goals[origin] = province_of(target) if "/" in target else target
                attackers[goal] = (*attackers[goal], origin) if goal in attackers else (origin,)
                if via:
                    self.carriers[origin] = set()
            elif other:
                helpers.append((origin, verb, province_of(other) if "/" in other else other, target))
        convoys = []
        for origin, verb, other, target in helpers:
            goal = goals.get(other, "")
            if target != goal and not (goal and target == self.orders[other].target):
                continue
            if verb is SUPPORT:
                backers[other] = (*backers[other], origin) if other in backers else (origin,)
                self.aims[origin] = goal or other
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
