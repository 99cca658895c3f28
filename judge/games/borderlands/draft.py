"""Whose pick it is, and what the judge picks when no list says."""

from collections.abc import Sequence

from judge.games.borderlands.pieces import Piece
from judge.games.borderlands.position import Position

DEADLINES = 3


def picker(seats: Sequence[str], pick: int) -> str:
    """Reverse seat order. With four players, and only then, it turns about after each lap."""
    lap, place = divmod(pick, len(seats))
    return seats[place] if len(seats) == 4 and lap % 2 else seats[-1 - place]


def share(position: Position) -> int:
    """The picks that one postal deadline must settle."""
    return -(-len(position.regions) // DEADLINES)


def quota(position: Position, pick: int) -> int:
    """The count of picks made, at the least, once the postal deadline that opens at `pick` is played."""
    return min((pick // share(position) + 1) * share(position), len(position.regions))


def ranking(position: Position, seat: str) -> list[str]:
    """Free regions by the published rule: gold, other sources, most own neighbours, then by name."""

    def merit(name: str) -> tuple[bool, bool, int]:
        source = position.regions[name].source
        return source is Piece.GOLD, source is not None, len(position.own_neighbours(name, seat))

    return sorted(position.lands(None), key=merit, reverse=True)
