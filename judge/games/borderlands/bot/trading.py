"""Swaps that bring two players' cities nearer.

Computer players cannot talk. Each works out the same swaps from the public position, so their lines match.
"""

from collections.abc import Sequence
from itertools import combinations

from judge.games.borderlands.bot.gathering import Survey
from judge.games.borderlands.bot.style import Style
from judge.games.borderlands.orders import Give, Lot
from judge.games.borderlands.pieces import TOKENS, Goods, Piece
from judge.games.borderlands.position import Position
from judge.games.borderlands.victory import CITIES_TO_WIN

FAR = 2  # a token this many shipments away is worth trading for


class _Market:
    """What one seat lacks at its next city's site, and the tokens that it would part with."""

    def __init__(self, position: Position, seat: str) -> None:
        survey = Survey(position, seat, Style())
        self.site = ""
        self.wants: list[Piece] = []
        self.spare: dict[Piece, str] = {}
        if found := survey.city_plan():
            plan, supply = found[1], survey.supply(position)
            self.site, walks = plan.site, survey.walks[plan.site]
            costs = {piece: max(survey.costs(plan, piece, supply)) for piece in plan.recipe.kinds()}
            self.wants = sorted((piece for piece in costs if costs[piece] >= FAR), key=lambda piece: -costs[piece])
            for piece in TOKENS:
                for name in survey.lands:
                    if position.regions[name].holds.number(piece) and (
                        piece not in costs or walks.get(name, FAR) >= FAR
                    ):
                        self.spare[piece] = name

    def wanted_from(self, other: "_Market") -> Piece | None:
        return next((piece for piece in self.wants if piece in other.spare), None)

    def give(self, partner: str, out: Piece, back: Piece) -> Give:
        self.wants.remove(back)
        return Give(partner, (Lot(Goods.of(out), self.spare.pop(out)),), (Lot(Goods.of(back), self.site),))


def trades(position: Position, seats: Sequence[str], seat: str) -> list[Give]:
    """Nobody helps a sole rival, or a player who is one city from winning."""
    if len(seats) < 3:
        return []
    markets = {each: _Market(position, each) for each in seats if position.cities(each) < CITIES_TO_WIN - 1}
    lines: dict[str, list[Give]] = {each: [] for each in seats}
    for one, other in combinations(markets, 2):
        gets, gives = markets[one].wanted_from(markets[other]), markets[other].wanted_from(markets[one])
        if gets and gives:
            lines[one].append(markets[one].give(other, gives, gets))
            lines[other].append(markets[other].give(one, gets, gives))
    return lines.get(seat, [])
