"""Who has won when a war phase ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from judge.games.borderlands.position import Position

CITIES_TO_WIN = 3


class Ground(StrEnum):
    CITIES = "cities"
    ALONE = "alone"
    LAST_ROUND = "last_round"


@dataclass(frozen=True, slots=True)
class Ending:
    winners: tuple[str, ...]
    ground: Ground


def ending(position: Position, seats: Sequence[str], *, sole: bool, last_round: bool) -> Ending | None:
    cities = {seat: position.cities(seat) for seat in seats if position.alive(seat)}
    if len(cities) == 1:
        return Ending(tuple(cities), Ground.ALONE)
    enough = max(CITIES_TO_WIN, *cities.values(), 0) if sole else CITIES_TO_WIN
    winners = tuple(seat for seat, number in cities.items() if number >= enough)
    if winners and (not sole or len(winners) == 1):
        return Ending(winners, Ground.CITIES)
    if not last_round:
        return None
    scores = {seat: (number, len(position.lands(seat))) for seat, number in cities.items()}
    return Ending(tuple(seat for seat, score in scores.items() if score == max(scores.values())), Ground.LAST_ROUND)
