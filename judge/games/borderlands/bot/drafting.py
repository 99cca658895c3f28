"""A ranked list of claims: sources of every kind, joined by land."""

from judge.games.borderlands.pieces import Piece
from judge.games.borderlands.position import Position


def _appeal(position: Position, seat: str, name: str, held: list[Piece | None]) -> float:
    source = position.regions[name].source
    worth = 0.0
    if source is Piece.GOLD:
        worth = 7
    elif source is not None:
        worth = 3 if source in held else 5
    own = position.own_neighbours(name, seat)
    beside = [position.regions[other] for other in position.board.neighbours[name]]
    served = sum(region.source is not None for region in beside if region.owner == seat)
    hopes = sum(region.source is not None for region in beside if region.owner is None)
    return worth + 0.7 * min(len(own), 3) + 0.9 * served + 0.2 * hopes - 0.1 * (len(beside) - len(own))


def claims(position: Position, seat: str, picks: int, length: int) -> tuple[str, ...]:
    """Only the first `picks` names count as won when the later ones are weighed."""
    names: list[str] = []
    free = position.lands(None)
    while free and len(names) < length:
        held = [position.regions[name].source for name in position.lands(seat)]
        free.remove(best := max(free, key=lambda name: _appeal(position, seat, name, held)))
        names.append(best)
        if len(names) < picks:
            position = position.with_owner(best, seat)
    return tuple(names)
