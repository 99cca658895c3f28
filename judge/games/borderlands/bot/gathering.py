"""Where to build next, and the shipment that brings it nearest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from judge.contract import Refusal
from judge.games.borderlands import development, legal_orders, river, shipment
from judge.games.borderlands.bot.style import Style
from judge.games.borderlands.orders import Build, Sail, Shipment, Transfer, Work
from judge.games.borderlands.pieces import TOKENS, Goods, Piece
from judge.games.borderlands.position import Position

OUT_OF_REACH = 4.0  # the cost, in shipments, of a token that no walk can fetch
WAIT = 0.4  # of waiting for a source to yield
PLANS_KEPT = 4


@dataclass(frozen=True, slots=True)
class Plan:
    work: Work
    site: str
    recipe: Goods
    worth: float


def builds(position: Position, seat: str, style: Style) -> tuple[list[Build], Position]:
    """Every city that can be paid for, and whatever else leaves the next city no further off."""
    orders = []
    for work in (Work.CITY, Work.WEAPON, Work.BOAT):
        for order in [each for each in legal_orders.builds(position, seat) if each.work is work]:
            after = development.build(position, seat, order)[0]
            if work is not Work.CITY:
                loss = Survey(position, seat, style).city_prospect() - Survey(after, seat, style).city_prospect()
                if loss >= (style.weapon if work is Work.WEAPON else style.boat) / 2:
                    continue
            orders.append(order)
            position = after
    return orders, position


def without_cities_due(position: Position, seat: str) -> Position:
    """Tokens that already pay for a city are spoken for."""
    for order in [each for each in legal_orders.builds(position, seat) if each.work is Work.CITY]:
        position = development.build(position, seat, order)[0]
    return position


class Survey:
    """One seat's land, and how far it is from each thing that it could build."""

    def __init__(self, position: Position, seat: str, style: Style) -> None:
        self.position, self.seat = position, seat
        self.lands = position.lands(seat)
        self.links = {name: position.own_neighbours(name, seat) for name in self.lands}
        self.walks = {name: self._walks(name) for name in self.lands}
        supply = self.supply(position)
        plans = [(self.prospect(plan, supply), plan) for plan in self._plans(style)]
        self.ranked = sorted(plans, key=lambda pair: -pair[0])

    def _walks(self, site: str) -> dict[str, int]:
        steps, queue = {site: 0}, [site]
        for name in queue:
            for other in self.links[name]:
                if other not in steps:
                    steps[other] = steps[name] + 1
                    queue.append(other)
        return steps

    def _danger(self, site: str) -> float:
        """How likely the heap is to be taken before it is spent."""
        sides: dict[str | None, int] = {self.seat: self.position.regions[site].strength}
        for name in self.position.board.neighbours[site]:
            region = self.position.regions[name]
            sides[region.owner] = sides.get(region.owner, 0) + region.strength
        defence = sides.pop(self.seat)
        return min(max(0.8 * (max(sides.values(), default=-2) + 2 - defence), 0), 2.5)

    def _plans(self, style: Style) -> Iterator[Plan]:
        for site in self.lands:
            holds, danger = self.position.regions[site].holds, self._danger(site)
            wanted = {
                Work.CITY: 0 if holds.city else style.city - danger,
                Work.WEAPON: 0 if holds.weapon else style.weapon,
                Work.BOAT: style.boat if self.position.board.shores[site] and not self.position.fleet(self.seat) else 0,
            }
            for work, worth in wanted.items():
                if worth > 0:
                    yield from (Plan(work, site, recipe, worth) for recipe in development.RECIPES[work])

    def supply(self, position: Position) -> dict[Piece, list[tuple[str | None, float]]]:
        """Each token that is there or will be: where, with None for a boat, and the wait for it."""
        found: dict[Piece, list[tuple[str | None, float]]] = {piece: [] for piece in TOKENS}
        for name in self.lands:
            region = position.regions[name]
            for piece, number in zip(TOKENS, region.holds, strict=False):
                found[piece] += [(name, 0.0)] * number
            if region.source in found:
                found[region.source] += [(name, WAIT * turn) for turn in range(1, 5)]
        for number in position.fleet(self.seat):
            for piece, count in zip(TOKENS, position.boats[number].holds, strict=False):
                found[piece] += [(None, 0.0)] * count
        return found

    def costs(self, plan: Plan, piece: Piece, supply: dict[Piece, list[tuple[str | None, float]]]) -> list[float]:
        """In shipments, for each token of this kind in the recipe."""
        walks, afloat = self.walks[plan.site], 0.7 if self.position.board.shores[plan.site] else OUT_OF_REACH
        needed = plan.recipe.number(piece)
        # A source under the heap yields once: its own token then blocks it.
        costs = [
            afloat if name is None else walks.get(name, OUT_OF_REACH) + wait
            for name, wait in supply[piece]
            if name != plan.site or not wait or (needed == 1 and wait == WAIT)
        ]
        return sorted(costs + [OUT_OF_REACH] * needed)[:needed]

    def prospect(self, plan: Plan, supply: dict[Piece, list[tuple[str | None, float]]]) -> float:
        return plan.worth - sum(sum(self.costs(plan, piece, supply)) for piece in plan.recipe.kinds())

    def city_plan(self) -> tuple[float, Plan] | None:
        return next((pair for pair in self.ranked if pair[1].work is Work.CITY), None)

    def city_prospect(self) -> float:
        return found[0] if (found := self.city_plan()) else 0.0

    def _voyages(self, sites: set[str]) -> Iterator[Sail]:
        """To a site with all that lies on the way, or out to fetch tokens."""
        position, board = self.position, self.position.board
        heaps = {name: goods for name in self.lands if (goods := position.regions[name].holds.only(TOKENS)).size}
        for start in legal_orders.moorings(position, self.seat):
            cargo = position.boats[position.own_boat(self.seat, start)].holds.only(TOKENS)
            for goal in sorted(name for name in sites | heaps.keys() if board.shores[name]):
                end = min(board.shores[goal], key=lambda reach: abs(reach - start))
                banks = dict.fromkeys(name for reach in river.route(start, end) for name in board.banks(reach))
                loads = [Transfer(True, heaps[name], name) for name in banks if name in heaps and name not in sites]
                aboard = Goods.total([cargo, *(load.goods for load in loads)])
                unloading = [Transfer(False, aboard, goal)] if goal in sites and aboard.size else []
                yield Sail(start, end, (*loads, *unloading))

    def _candidates(self, sites: set[str]) -> Iterator[Shipment]:
        yield from (order for order in legal_orders.carries(self.position, self.seat) if order.goods.only(TOKENS).size)
        rides = (
            legal_orders.loaded_ride(self.position, route) for route in legal_orders.routes(self.position, self.seat)
        )
        yield from (ride for ride in rides if ride.transfers)
        yield from self._voyages(sites)

    def shipments(self) -> list[tuple[float, Shipment]]:
        """Those that help, best first, each with the shipments that it saves."""
        plans = [plan for _, plan in self.ranked[:PLANS_KEPT]]
        plans += [plan for _, plan in self.ranked if plan.work is Work.CITY and plan not in plans][:1]

        def value(position: Position) -> float:
            supply = self.supply(position)
            prospects = sorted((self.prospect(plan, supply) for plan in plans), reverse=True)
            return prospects[0] + 0.05 * sum(prospects[1:])

        if not plans:
            return []
        now, found = value(self.position), []
        for order in self._candidates({plan.site for plan in plans[:2]}):
            with suppress(Refusal):
                found.append((value(shipment.ship(self.position, self.seat, order)[0]) - now, order))
        return sorted((pair for pair in found if pair[0] > 0), key=lambda pair: -pair[0])


def shipments(position: Position, seat: str, style: Style) -> list[tuple[float, Shipment]]:
    return Survey(without_cities_due(position, seat), seat, style).shipments()
