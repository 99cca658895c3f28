"""A movement phase: first the convoys, then the supports, then the moves."""

from collections.abc import Iterable, Mapping

from judge.games.diplomacy import convoys
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.orders import HOLD, MOVE, SUPPORT, Order
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Dislodgement, Fate, Result
from judge.games.diplomacy.strengths import Strengths

_HELD, _MOVED, _SUPPORTED = Fate.HELD, Fate.MOVED, Fate.SUPPORTED  # an enum's attributes are slow to look up


class Movement:
    def __init__(self, position: Position, lines: Mapping[str, Iterable[str]]) -> None:
        self.strengths = strengths = Strengths(position, lines)
        self.routes, self.stranded = convoys.settle(strengths)
        self.cut = strengths.cuts(self.stranded)
        for supporter, aim in strengths.aims.items():
            # The unit that a support is aimed at cuts it only by dislodging the supporter.
            pressed = strengths.goals.get(aim) == supporter and supporter not in self.cut
            if pressed and strengths.dislodger(supporter, self.stranded, self.cut, self.cut) == aim:
                self.cut[supporter] = [aim]
        self._moves: dict[str, Result] = {}
        self._following: set[str] = set()
        self.arrivals = {goal: origin for origin, goal in strengths.goals.items() if self._move(origin).fate is _MOVED}

    def _move(self, origin: str) -> Result:
        result = self._moves.get(origin)
        if result is None:
            result = self._moves[origin] = self._contest(origin)
        return result

    def _contest(self, origin: str) -> Result:
        strengths = self.strengths
        goal, order, power = strengths.goals[origin], strengths.orders[origin], strengths.units[origin].power
        if origin in self.stranded:
            sunk = (sea for sea in strengths.carriers[origin] if strengths.dislodger(sea, (), self.cut, self.cut))
            return Result(power, order, self.stranded[origin], tuple(sorted(sunk)))
        route, strength = self.routes.get(origin, ()), strengths.strength(origin, self.cut)
        rivals: tuple[str, ...] = ()
        rivalry = 0
        if len(strengths.attackers[goal]) > 1:
            rivals, rivalry = self._rivals(origin, goal)
            if rivalry >= strength:
                return Result(power, order, Fate.BOUNCED, rivals, strength, rivalry, route)
        occupant = strengths.units.get(goal)
        head_on = occupant is not None and self._head_on(origin)
        if occupant is None or (goal in strengths.goals and not head_on and self._leaves(goal, origin)):
            return Result(power, order, _MOVED, rivals, strength, rivalry, route)
        defence = strengths.strength(goal, self.cut) if head_on or goal not in strengths.goals else 1
        attack = strengths.strength(origin, self.cut, occupant.power)
        if attack > defence and attack > rivalry:
            return Result(power, order, _MOVED, (goal,), attack, defence, route)
        fate = Fate.OWN_UNIT if strength > defence or not attack else Fate.HEAD_ON if head_on else Fate.REPELLED
        return Result(power, order, fate, (goal,), strength, defence, route)

    def _leaves(self, province: str, follower: str) -> bool:
        """Each move waits on one other at most, so a wait that comes full circle is a ring, and it turns."""
        self._following.add(follower)
        if province in self._following and province not in self._moves:
            return True
        return self._move(province).fate is _MOVED

    def _head_on(self, origin: str) -> bool:
        goals, by_sea = self.strengths.goals, self.strengths.carriers
        return goals.get(goals[origin]) == origin and origin not in by_sea and goals[origin] not in by_sea

    def _contends(self, origin: str) -> bool:
        """A stranded army has no effect on its goal, and nor has the loser of a head-on battle."""
        if origin in self.stranded:
            return False
        return not (self._head_on(origin) and self._overrun(origin))

    def _overrun(self, origin: str) -> bool:
        strengths, enemy = self.strengths, self.strengths.goals[origin]
        attack = strengths.strength(enemy, self.cut, strengths.units[origin].power)
        others = (other for other in (origin, *strengths.attackers[origin]) if other != enemy)
        return all(other in self.stranded or attack > strengths.strength(other, self.cut) for other in others)

    def _rivals(self, origin: str, goal: str) -> tuple[tuple[str, ...], int]:
        """The strongest of the other moves to the same province."""
        strengths = {
            other: self.strengths.strength(other, self.cut)
            for other in self.strengths.attackers[goal]
            if other != origin and self._contends(other)
        }
        most = max(strengths.values(), default=0)
        return tuple(sorted([other for other, strength in strengths.items() if strength == most])), most

    def results(self) -> list[Result]:
        strengths, results = self.strengths, []
        for origin, unit in strengths.units.items():
            order = strengths.orders.get(origin)
            if order is None:
                result = strengths.void.get(origin) or Result(
                    unit.power, Order(HOLD, unit.kind, unit.place), Fate.UNORDERED
                )
            elif order.verb is MOVE:
                result = self._moves[origin]
            elif order.verb is HOLD:
                result = Result(unit.power, order, _HELD)
            elif order.verb is not SUPPORT:
                result = Result(unit.power, order, self._convoy_fate(origin, order.other))
            elif origin in self.cut:
                result = Result(unit.power, order, Fate.CUT, tuple(sorted(self.cut[origin])))
            else:
                result = Result(unit.power, order, _SUPPORTED if origin in strengths.aims else Fate.UNMATCHED)
            results.append(result)
        return results + strengths.stray

    def _convoy_fate(self, fleet: str, army: str) -> Fate:
        if fleet not in self.strengths.carriers.get(army, ()):
            return Fate.UNMATCHED
        return Fate.CONVOY_FAILED if army in self.stranded or fleet in self.arrivals else Fate.CONVOYED

    def aftermath(self) -> tuple[dict[str, Unit], list[Dislodgement]]:
        """The units that stand on the board afterwards, and those pushed off it."""
        strengths = self.strengths
        units = dict(strengths.units)
        for origin in self.arrivals.values():
            del units[origin]
        beaten = sorted(units.keys() & self.arrivals.keys())
        for goal, origin in self.arrivals.items():
            unit = strengths.units[origin]
            units[goal] = Unit(unit.power, unit.kind, strengths.orders[origin].target, goal)
        return units, [self._dislodgement(strengths.units[province], units) for province in beaten]

    def _dislodgement(self, unit: Unit, after: Mapping[str, Unit]) -> Dislodgement:
        attacker = self.arrivals[unit.province]
        retreats = tuple(
            place
            for place in self.strengths.position.board.borders[unit.kind][unit.place]
            if (province := province_of(place)) not in after
            and (province != attacker or attacker in self.routes)  # DATC 6.H.11
            and not any(map(self._contends, self.strengths.attackers.get(province, ())))
        )
        attack = self._moves[attacker]
        return Dislodgement(unit.province, attacker, attack.strength, attack.against, retreats)
