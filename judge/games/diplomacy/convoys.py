"""Which convoys get through.

A convoying fleet stays where it is, so its fate hangs only on supports, and those hang only on
which other convoys arrive to cut them. Convoys can therefore be settled before any move.
"""

from typing import NamedTuple

from judge.games.diplomacy.convoy_routes import Route, shortest_route
from judge.games.diplomacy.results import Fate
from judge.games.diplomacy.strengths import Strengths

_NO_CONVOY = Fate.NO_CONVOY  # an enum's attributes are slow to look up


class Crossings(NamedTuple):
    routes: dict[str, Route]  # the armies that get through
    stranded: dict[str, Fate]  # and those that do not, with the reason


def settle(strengths: Strengths) -> Crossings:
    routes: dict[str, Route] = {}
    stranded: dict[str, Fate] = {}
    open_cases = set()

    def route(army: str, fleets: set[str]) -> Route:
        return shortest_route(strengths.position.board, army, strengths.goals[army], fleets)

    for army, fleets in strengths.carriers.items():
        if not (fleets and (found := route(army, fleets))):
            stranded[army] = _NO_CONVOY
        elif fleets.isdisjoint(strengths.attackers):
            routes[army] = found
        else:
            open_cases.add(army)

    while open_cases:
        fewest, most = strengths.cuts({*stranded, *open_cases}), strengths.cuts(stranded)
        doubtful: dict[str, set[str]] = {}
        for army in open_cases:
            fleets = strengths.carriers[army]
            safe = {fleet for fleet in fleets if not strengths.dislodger(fleet, (), fewest, most)}
            afloat = {fleet for fleet in fleets if not strengths.dislodger(fleet, (), most, fewest)}
            if found := route(army, safe):
                routes[army] = found
            elif route(army, afloat):
                doubtful[army] = afloat - safe
            else:
                stranded[army] = Fate.CONVOY_BROKEN
        if len(doubtful) == len(open_cases):
            stranded.update(dict.fromkeys(_paradox(strengths, doubtful), Fate.PARADOX))
        open_cases = doubtful.keys() - stranded.keys()
    return Crossings(routes, stranded)


def _paradox(strengths: Strengths, doubtful: dict[str, set[str]]) -> set[str]:
    """The armies that wait only on each other. By Szykman's rule none of them moves or cuts (DATC 4.A.2)."""
    circles = []
    for army in sorted(doubtful):
        circle = [army]
        for waiting in circle:
            circle += [
                other
                for other in doubtful
                if other not in circle and strengths.aims.get(strengths.goals[other]) in doubtful[waiting]
            ]
        circles.append(circle)
    smallest = min(circles, key=len)
    return set(smallest)
