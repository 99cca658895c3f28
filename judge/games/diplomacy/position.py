"""A position: all that there is to know about a game at the start of a phase."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from judge.games.diplomacy.board import KINDS, Board, Kind, province_of
from judge.games.diplomacy.convoy_routes import ConvoyRoutes
from judge.games.diplomacy.phases import PartOfYear, Phase


class Unit(NamedTuple):
    power: str
    kind: Kind
    place: str
    province: str

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class Dislodged(NamedTuple):
    unit: Unit
    retreats: tuple[str, ...]


class Hiding(StrEnum):
    FOG = "fog"  # a power sees the provinces of its units and centres, and those beside them
    BLIND = "blind"  # it does not see those beside them


class Sight(NamedTuple):
    """What makes a position one reader's view of the real one."""

    power: str | None  # None for the public
    hidden: frozenset[str]
    survivors: tuple[str, ...]


class Terms(NamedTuple):
    """What a master may change."""

    victory: int
    any_center: bool
    last_year: int | None = None
    hiding: Hiding | None = None


@dataclass(frozen=True)
class Position:
    """`units`, `owners` and `dislodged` are keyed by province, and are never changed in place."""

    board: Board
    terms: Terms
    phase: Phase
    units: Mapping[str, Unit]
    owners: Mapping[str, str]
    dislodged: Mapping[str, Dislodged]
    seed: str = ""  # for the computer players
    winners: tuple[str, ...] = ()
    over: bool = False  # `phase` is then the last one played
    sight: Sight | None = None

    def followed_by(
        self, phase: Phase, units: Mapping[str, Unit], owners: Mapping[str, str], dislodged: Mapping[str, Dislodged]
    ) -> "Position":
        """Goes round the frozen class's constructor, which would take a thirtieth of adjudication's time."""
        after = object.__new__(Position)
        vars(after).update(
            board=self.board,
            terms=self.terms,
            phase=phase,
            units=units,
            owners=owners,
            dislodged=dislodged,
            seed=self.seed,
        )
        return after

    @property
    def hidden(self) -> frozenset[str]:
        """The provinces that this view does not show. Any unit may be there."""
        return self.sight.hidden if self.sight else frozenset()

    def possible_units(self, province: str) -> list[Unit]:
        """Each unit, of no known power, that a hidden province could hold."""
        kinds = KINDS if province in self.hidden else ()
        return [Unit("", kind, place, province) for kind in kinds for place in self.board.places(kind, province)]

    @property
    def frozen(self) -> frozenset[str]:
        """Where no unit enters or acts in this phase."""
        ice = self.board.ice
        return frozenset() if ice and self.phase.stage < PartOfYear.FALL else ice

    @cached_property
    def lanes(self) -> ConvoyRoutes:
        """The convoy routes that the fleets at sea could give, counting those that may be hidden."""
        waters, hidden = self.board.convoy_waters, self.hidden
        return ConvoyRoutes(self.board, (waters.intersection(self.units) | waters & hidden) - self.frozen, hidden)

    def units_of(self, power: str) -> list[Unit]:
        return sorted(unit for unit in self.units.values() if unit.power == power)

    def dislodged_of(self, power: str) -> list[Dislodged]:
        return sorted(each for each in self.dislodged.values() if each.unit.power == power)

    def centers_of(self, power: str) -> list[str]:
        return sorted(center for center, owner in self.owners.items() if owner == power)

    def scores(self) -> dict[str, int]:
        counts = dict.fromkeys(self.board.powers, 0)
        for owner in self.owners.values():
            counts[owner] += 1
        return counts

    def known_scores(self) -> dict[str, int | None]:
        """In a view, only its own power's is known."""
        sight = self.sight
        return {power: None if sight and power != sight.power else count for power, count in self.scores().items()}

    def survivors(self) -> tuple[str, ...]:
        """A power is out once a fall leaves it with no centre."""
        if self.sight:
            return self.sight.survivors
        alive = set(self.owners.values())
        if not (self.over or self.phase.is_adjustment):
            alive.update(unit.power for unit in self.units.values())
        return tuple(power for power in self.board.powers if power in alive)

    def sites(self, power: str) -> list[str]:
        """The empty centres in which a power may build."""
        allowed = self.owners if self.terms.any_center else self.board.powers[power].homes
        return sorted([code for code in allowed if self.owners.get(code) == power and code not in self.units])

    @cached_property
    def adjustments(self) -> Mapping[str, int]:
        """The builds that each power has room for, or its removals as a negative number."""
        spare = self.scores()
        for unit in self.units.values():
            spare[unit.power] -= 1
        for power, count in spare.items():
            if count > 0:
                spare[power] = min(count, len(self.sites(power)))
        return spare

    def to_order(self) -> tuple[str, ...]:
        """The powers that have something to order."""
        if self.over:
            return ()
        if self.phase.is_adjustment:
            return tuple(power for power, count in self.adjustments.items() if count)
        units = (each.unit for each in self.dislodged.values()) if self.phase.is_retreat else self.units.values()
        asked = {unit.power for unit in units}
        return tuple(power for power in self.board.powers if power in asked)


def unit_named(board: Board, power: str, text: str) -> Unit:
    """Raises ValueError unless a unit like `F STP/SC` can stand on this board."""
    match text.upper().split():
        case [("A" | "F") as kind, place] if place in board.borders[kind]:
            return Unit(power, kind, place, province_of(place))
    raise ValueError(f"{power}'s unit {text!r} must be A or F and a place where it can stand, such as 'F STP/SC'")


def opening(board: Board, terms: Terms | None = None, seed: str = "") -> Position:
    powers = board.powers.values()
    units = (unit_named(board, power.name, text) for power in powers for text in power.units)
    return Position(
        board=board,
        terms=terms or Terms(board.victory, board.any_center),
        phase=Phase(board.year - 1, PartOfYear.WINTER) if board.builds_first else Phase(board.year, PartOfYear.SPRING),
        units={unit.province: unit for unit in units},
        owners={center: power.name for power in powers for center in power.centers},
        dislodged={},
        seed=seed,
    )
