"""A movement phase: first the convoys, then the supports, then the moves."""

from collections.abc import Mapping

from judge.games.diplomacy import convoys
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.orders import HOLD, SUPPORT, Order, made
from judge.games.diplomacy.position import Unit
from judge.games.diplomacy.results import Dislodgement, Fate, Result
from judge.games.diplomacy.strengths import Strengths

# An enum's attributes are slow to look up.
_HELD, _MOVED, _SUPPORTED, _BOUNCED = Fate.HELD, Fate.MOVED, Fate.SUPPORTED, Fate.BOUNCED
_REPELLED, _CUT, _UNMATCHED = Fate.REPELLED, Fate.CUT, Fate.UNMATCHED


class Movement:
    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.routes, self.stranded = convoys.settle(strengths) if strengths.carriers else ({}, {})
        self.cut = cut = strengths.cuts(self.stranded)
        goals, units, orders, attackers = strengths.goals, strengths.units, strengths.orders, strengths.attackers
        for supporter in sorted(strengths.aims.keys() & attackers.keys() - cut.keys()):
            # The unit that a support is aimed at cuts it only by dislodging the supporter.
            aim = strengths.aims[supporter]
            if goals.get(aim) == supporter and strengths.dislodger(supporter, self.stranded, cut, cut) == aim:
                cut[supporter] = [aim]
        self.totals = totals = strengths.totals(cut)
        self._following: set[str] = set()
        self._moves: dict[str, Result] = {}
        self.arrivals: dict[str, str] = {}
        moves, arrivals, by_sea = self._moves, self.arrivals, strengths.carriers
        for origin, goal in goals.items():
            if origin in moves:
                continue
            if goal in units or len(attackers[goal]) > 1 or origin in by_sea:
                self._decide(origin, goal)
            else:  # the commonest move, which nothing opposes
                fields = (units[origin].power, orders[origin], _MOVED, (), totals.get(origin, 1), 0, (), None)
                moves[origin], arrivals[goal] = made(Result, fields), origin

    def _decide(self, origin: str, goal: str) -> None:
        result = self._moves[origin] = self._contest(origin, goal)
        if result.fate is _MOVED:
            self.arrivals[goal] = origin

    def _contest(self, origin: str, goal: str) -> Result:
        strengths, cut = self.strengths, self.cut
        order, power = strengths.orders[origin], strengths.units[origin].power
        route: tuple[str, ...] = ()
        if origin in strengths.carriers:
            if origin in self.stranded:
                fleets = strengths.carriers[origin]
                sunk = tuple(sorted(sea for sea in fleets if strengths.dislodger(sea, (), cut, cut))) if fleets else ()
                return made(Result, (power, order, self.stranded[origin], sunk, 0, 0, (), None))
            route = self.routes[origin]
        strength = self.totals.get(origin, 1)
        rivals: tuple[str, ...] = ()
        rivalry = 0
        if len(strengths.attackers[goal]) > 1:
            rivals, rivalry = self._rivals(origin, goal)
            if rivals and rivalry >= strength:
                return made(Result, (power, order, _BOUNCED, rivals, strength, rivalry, route, None))
        if goal not in strengths.units:
            return made(Result, (power, order, _MOVED, rivals, strength, rivalry, route, None))
        onward = strengths.goals.get(goal)
        head_on = onward == origin and self._head_on(origin)
        if onward and not head_on and self._leaves(goal, origin):
            return made(Result, (power, order, _MOVED, rivals, strength, rivalry, route, None))
        holder = strengths.units[goal].power
        defence = self.totals.get(goal, 1) if head_on or not onward else 1
        attack = strengths.strength(origin, cut, holder) if strength > defence else 0
        if attack > defence and attack > rivalry:
            return made(Result, (power, order, _MOVED, (goal,), attack, defence, route, None))
        fate = Fate.OWN_UNIT if strength > defence or holder == power else Fate.HEAD_ON if head_on else _REPELLED
        return made(Result, (power, order, fate, (goal,), strength, defence, route, None))

    def _leaves(self, province: str, follower: str) -> bool:
        """Each move waits on one other at most, so a wait that comes full circle is a ring, and it turns."""
        if province not in self._moves:
            self._following.add(follower)
            if province in self._following:
                return True
            self._decide(province, self.strengths.goals[province])
        return self._moves[province].fate is _MOVED

    def _head_on(self, origin: str) -> bool:
        goals, by_sea = self.strengths.goals, self.strengths.carriers
        return goals.get(goals[origin]) == origin and origin not in by_sea and goals[origin] not in by_sea

    def _contends(self, origin: str) -> bool:
        """A stranded army has no effect on its goal, and nor has the loser of a head-on battle."""
        if origin in self.stranded:
            return False
        goals = self.strengths.goals
        return not (goals.get(goals[origin]) == origin and self._head_on(origin) and self._overrun(origin))

    def _overrun(self, origin: str) -> bool:
        strengths, enemy = self.strengths, self.strengths.goals[origin]
        attack = strengths.strength(enemy, self.cut, strengths.units[origin].power)
        others = (other for other in (origin, *strengths.attackers[origin]) if other != enemy)
        return all(other in self.stranded or attack > strengths.strength(other, self.cut) for other in others)

    def _rivals(self, origin: str, goal: str) -> tuple[tuple[str, ...], int]:
        """The strongest of the other moves to the same province."""
        rivals, most, goals = [], 0, self.strengths.goals
        for other in self.strengths.attackers[goal]:
            if other != origin and other not in self.stranded and (goals.get(goal) != other or self._contends(other)):
                strength = self.totals.get(other, 1)
                if strength > most:
                    rivals, most = [other], strength
                elif strength == most:
                    rivals.append(other)
        rivals.sort()
        return tuple(rivals), most

    def results(self) -> list[Result]:
        strengths, moves = self.strengths, self._moves
        results = list(moves.values())
        for origin, unit in strengths.units.items():
            if origin in moves:
                continue
            order = strengths.orders.get(origin)
            if order is None:
                result = strengths.void.get(origin) or Result(
                    unit.power, Order(HOLD, unit.kind, unit.place), Fate.UNORDERED
                )
            elif order.verb is HOLD:
                result = made(Result, (unit.power, order, _HELD, (), 0, 0, (), None))
            elif order.verb is not SUPPORT:
                result = Result(unit.power, order, self._convoy_fate(origin, order.other))
            elif origin in self.cut:
                result = made(Result, (unit.power, order, _CUT, tuple(sorted(self.cut[origin])), 0, 0, (), None))
            else:
                fate = _SUPPORTED if origin in strengths.aims else _UNMATCHED
                result = made(Result, (unit.power, order, fate, (), 0, 0, (), None))
            results.append(result)
        return results + strengths.stray

    def _convoy_fate(self, fleet: str, army: str) -> Fate:
        if fleet not in self.strengths.carriers.get(army, ()):
            return Fate.UNMATCHED
        return Fate.CONVOY_FAILED if army in self.stranded or fleet in self.arrivals else Fate.CONVOYED

    def aftermath(self) -> tuple[dict[str, Unit], list[Dislodgement]]:
        """The units that stand on the board afterwards, and those pushed off it."""
        strengths = self.strengths
        before, orders, units = strengths.units, strengths.orders, dict(strengths.units)
        for origin in self.arrivals.values():
            del units[origin]
        beaten = sorted(units.keys() & self.arrivals.keys())
        for goal, origin in self.arrivals.items():
            power, kind, _, _ = before[origin]
            units[goal] = made(Unit, (power, kind, orders[origin].target, goal))
        return units, [self._dislodgement(strengths.units[province], units) for province in beaten]

    def _dislodgement(self, unit: Unit, after: Mapping[str, Unit]) -> Dislodgement:
        attacker, strengths = self.arrivals[unit.province], self.strengths
        frozen = strengths.position.frozen
        retreats = tuple(
            place
            for place in strengths.position.board.borders[unit.kind][unit.place]
            if (province := province_of(place)) not in after
            and (province != attacker or attacker in self.routes)  # DATC 6.H.11
            and province not in frozen
            and not (province in strengths.attackers and self._standoff(province))
        )
        attack = self._moves[attacker]
        return Dislodgement(unit.province, attacker, attack.strength, attack.against, retreats)

    def _standoff(self, province: str) -> bool:
        return any(self._contends(other) and self.totals.get(other, 1) for other in self.strengths.attackers[province])
