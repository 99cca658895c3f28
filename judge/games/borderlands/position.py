"""Who holds what. A change makes a new position, or raises Refusal and so leaves the old one whole."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from judge.games.borderlands.board import Board
from judge.games.borderlands.pieces import NOTHING, Goods, Piece
from judge.games.borderlands.reasons import refusal


@dataclass(frozen=True, slots=True)
class Region:
    owner: str | None = None
    holds: Goods = NOTHING
    source: Piece | None = None

    @property
    def strength(self) -> int:
        return 1 + self.holds.strength


@dataclass(frozen=True, slots=True)
class Boat:
    owner: str
    reach: int
    holds: Goods = NOTHING

    @property
    def strength(self) -> int:
        return 3 + self.holds.strength


@dataclass(frozen=True, slots=True)
class Position:
    """Boats are kept oldest first, and known by their place in that row."""

    board: Board
    regions: Mapping[str, Region]
    boats: tuple[Boat, ...] = ()

    def lands(self, seat: str | None) -> list[str]:
        return [name for name in self.board.regions if self.regions[name].owner == seat]

    def fleet(self, seat: str) -> list[int]:
        return [number for number, boat in enumerate(self.boats) if boat.owner == seat]

    def own_neighbours(self, name: str, seat: str | None) -> list[str]:
        return [other for other in self.board.neighbours[name] if self.regions[other].owner == seat]

    def stock(self, seat: str) -> Goods:
        """All that lies in the seat's regions."""
        return Goods.total(region.holds for region in self.regions.values() if region.owner == seat)

    def cities(self, seat: str) -> int:
        return sum(region.holds.city for region in self.regions.values() if region.owner == seat)

    def alive(self, seat: str) -> bool:
        return any(region.owner == seat for region in self.regions.values()) or bool(self.fleet(seat))

    def own(self, seat: str, name: str) -> Region:
        region = self.regions.get(name)
        if region is None or region.owner != seat:
            raise refusal("not_own", seat=seat, region=name)
        return region

    def ranked(self, boats: list[int]) -> list[int]:
        """As orders count them: the strongest first, then the oldest."""
        return sorted(boats, key=lambda number: (-self.boats[number].strength, number))

    def moored(self, seat: str, reach: int) -> list[int]:
        return self.ranked([number for number in self.fleet(seat) if self.boats[number].reach == reach])

    def own_boat(self, seat: str, reach: int, rank: int = 1) -> int:
        if not (moored := self.moored(seat, reach)):
            raise refusal("no_own_boat", seat=seat, reach=reach)
        if rank > len(moored):
            raise refusal("too_few_boats", reach=reach)
        return moored[rank - 1]

    def with_region(self, name: str, region: Region) -> "Position":
        return Position(self.board, {**self.regions, name: region}, self.boats)

    def with_owner(self, name: str, seat: str) -> "Position":
        return self.with_region(name, replace(self.regions[name], owner=seat))

    def with_boat(self, number: int, boat: Boat) -> "Position":
        """A number past the last boat launches a new one."""
        return Position(self.board, self.regions, (*self.boats[:number], boat, *self.boats[number + 1 :]))

    def take(self, name: str, goods: Goods) -> "Position":
        region = self.regions[name]
        if not region.holds.covers(goods):
            raise refusal("region_lacks", region=name, goods=str(goods.minus(region.holds)))
        return self.with_region(name, Region(region.owner, region.holds.minus(goods), region.source))

    def put(self, name: str, goods: Goods) -> "Position":
        region = self.regions[name]
        holds = region.holds.plus(goods)
        if piece := holds.doubled():
            raise refusal("region_full", region=name, piece=piece.value)
        return self.with_region(name, Region(region.owner, holds, region.source))
