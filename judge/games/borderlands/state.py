"""A game between two decisions. Only the seed is secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from judge.games.borderlands import chance, draft
from judge.games.borderlands.battle import Battle
from judge.games.borderlands.board import continent
from judge.games.borderlands.options import Options
from judge.games.borderlands.orders import Order, PartOfRound
from judge.games.borderlands.position import Position, Region
from judge.games.borderlands.victory import Ending
from judge.games.borderlands.war import WarTurn


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seats: tuple[str, ...]
    position: Position
    seed: str | None = field(default=None, repr=False)  # None in a preview, where no die is rolled
    round: int = 1
    stage: PartOfRound = PartOfRound.DRAFT
    turn: int = 0  # picks made in the draft, or turns ended in the phase
    war: WarTurn = field(default_factory=WarTurn)
    battle: Battle | None = None
    asked_again: bool = False
    ending: Ending | None = None
    announced: Mapping[str, tuple[Order, ...]] = field(default_factory=dict)  # war lists that wait for the sides

    @property
    def turn_order(self) -> tuple[str, ...]:
        first = (self.round - 1) % len(self.seats)
        return self.seats[first:] + self.seats[:first]

    @property
    def actor(self) -> str:
        return draft.picker(self.seats, self.turn) if self.stage is PartOfRound.DRAFT else self.turn_order[self.turn]

    @property
    def survivors(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if self.stage is PartOfRound.DRAFT or self.position.alive(seat))

    def unseeded(self) -> "State":
        return replace(self, seed=None)


def opening(options: Options, seed: str) -> State:
    board = continent()
    sources = chance.sources(seed, board.regions)
    regions = {name: Region(source=sources.get(name)) for name in board.regions}
    return State(options, options.seats, Position(board, regions), seed)
