"""Whether a boat may pass through a reach."""

from collections.abc import Collection

from judge.games.borderlands.events import Blockade
from judge.games.borderlands.position import Boat, Position


def route(start: int, end: int) -> range:
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)


def blockade(position: Position, boat: Boat, reach: int, leave: Collection[str]) -> Blockade | None:
    """`leave` names the seats that allow the boat's owner passage."""
    friendly = {None, boat.owner, *leave}
    banks = [name for name in position.board.banks(reach) if position.regions[name].owner not in friendly]
    strength = sum(position.regions[name].strength for name in banks)
    if boat.strength > strength:
        return None
    return Blockade(reach=reach, banks=banks, strength=strength, boat=boat.strength)


def let_by(position: Position, boat: Boat, reach: int, leave: Collection[str]) -> set[str]:
    """Whose leave counted in a reach that the boat has passed. Leave that was not needed stays secret."""
    if not leave or blockade(position, boat, reach, ()) is None:
        return set()
    owners = {seat for seat in leave if seat in (position.regions[name].owner for name in position.board.banks(reach))}
    needed = {seat for seat in owners if blockade(position, boat, reach, owners - {seat})}
    return needed or {min(owners)}
