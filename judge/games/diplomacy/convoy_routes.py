"""The routes by which a set of fleets could carry an army."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from typing import TypeAlias

from judge.games.diplomacy.board import Board

Route: TypeAlias = tuple[str, ...]
MOST_HIDDEN = 7  # seas on one route. Routes through seas that may all hold fleets grow exponentially.


class ConvoyRoutes:
    def __init__(self, board: Board, fleets: frozenset[str], hidden: frozenset[str] = frozenset()) -> None:
        self.board = board
        self.hidden = hidden
        self.fleets = fleets
        self._routes: dict[str, dict[str, list[Route]]] = {}

    def routes(self, origin: str) -> Mapping[str, list[Route]]:
        """By destination, every route that needs all of its fleets. Only those may convoy (DATC 6.G.19)."""
        if origin not in self._routes:
            found: dict[str, list[Route]] = {}
            first = self.board.waters[origin] & self.fleets
            for sea in sorted(first):
                self._extend((sea,), self.fleets - first, {origin, sea}, found)
            self._routes[origin] = found
        return self._routes[origin]

    def direct(self, origin: str, goal: str) -> frozenset[str]:
        """The fleets that are a route by themselves. Most convoys have one, and then need no search."""
        waters = self.board.waters
        if goal == origin or goal not in waters or goal in self.board.seas:
            return frozenset()
        return waters[origin] & waters[goal] & self.fleets

    def joins(self, origin: str, goal: str, without: str = "") -> bool:
        """Whether there is any route."""
        board = self.board
        return (
            goal != origin
            and goal in board.borders["A"]
            and bool(shortest_route(board, origin, goal, self.fleets - {origin, goal, without}))
        )

    def _extend(self, route: Route, free: frozenset[str], passed: set[str], found: dict[str, list[Route]]) -> None:
        if len(route) > MOST_HIDDEN and len(self.hidden.intersection(route)) > MOST_HIDDEN:
            return
        shores = self.board.shores[route[-1]]
        for shore in shores - passed:
            found.setdefault(shore, []).append(route)
        if onward := self.board.waters[route[-1]] & free:
            for sea in sorted(onward):
                self._extend((*route, sea), free - onward, passed | shores, found)


def shortest_route(board: Board, origin: str, goal: str, fleets: AbstractSet[str]) -> Route:
    """Empty if these fleets do not join the two shores."""
    waters = board.waters
    if direct := waters[origin] & waters[goal] & fleets:
        return (min(direct),)
    queue: list[Route] = [(sea,) for sea in sorted(waters[origin] & fleets)]
    seen = set(waters[origin])
    for route in queue:
        if route[-1] in waters[goal]:
            return route
        for sea in sorted(waters[route[-1]] & fleets - seen):
            seen.add(sea)
            queue.append((*route, sea))
    return ()
