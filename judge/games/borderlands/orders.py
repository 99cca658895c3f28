"""The orders. `str(order)` is its canonical text. A region left unsaid is "", and a reach left unsaid is 0."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from judge.games.borderlands.pieces import Goods


class PartOfRound(StrEnum):
    """The draft, and the five phases of a round."""

    DRAFT = "draft"
    DEVELOPMENT = "development"
    PRODUCTION = "production"
    TRADE = "trade"
    SHIPMENT = "shipment"
    WAR = "war"


class Work(StrEnum):
    WEAPON = "weapon"
    CITY = "city"
    BOAT = "boat"


class Camp(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    NEUTRAL = "neutral"


@dataclass(frozen=True, slots=True)
class Claim:
    regions: tuple[str, ...]

    def __str__(self) -> str:
        return f"claim {', '.join(self.regions)}"


@dataclass(frozen=True, slots=True)
class Build:
    work: Work
    region: str
    reach: int | None = None
    with_gold: bool = False

    def __str__(self) -> str:
        mooring = "" if self.reach is None else f" at reach {self.reach}"
        return f"build {self.work} in {self.region}{mooring}{' with gold' * self.with_gold}"


@dataclass(frozen=True, slots=True)
class Stable:
    region: str

    def __str__(self) -> str:
        return f"stable at {self.region}"


@dataclass(frozen=True, slots=True)
class Lot:
    goods: Goods
    region: str


@dataclass(frozen=True, slots=True)
class Give:
    partner: str
    gives: tuple[Lot, ...]
    gets: tuple[Lot, ...]

    @property
    def given(self) -> Goods:
        return Goods.total(lot.goods for lot in self.gives)

    @property
    def got(self) -> Goods:
        return Goods.total(lot.goods for lot in self.gets)

    def __str__(self) -> str:
        gives = " and ".join(f"{lot.goods} from {lot.region}" for lot in self.gives)
        gets = " and ".join(f"{lot.goods} into {lot.region}" for lot in self.gets)
        return f"give {self.partner} {gives} for {gets}"


@dataclass(frozen=True, slots=True)
class Carry:
    goods: Goods
    start: str
    end: str

    def __str__(self) -> str:
        return f"carry {str(self.goods).removeprefix('1 ')} from {self.start} to {self.end}"


@dataclass(frozen=True, slots=True)
class Transfer:
    taking: bool
    goods: Goods
    region: str

    def text(self, start: str | None = None) -> str:
        place = "" if self.taking and self.region == start else f" at {self.region}"
        return f" {'taking' if self.taking else 'dropping'} {self.goods}{place}"


@dataclass(frozen=True, slots=True)
class Ride:
    route: tuple[str, ...]
    transfers: tuple[Transfer, ...] = ()

    def __str__(self) -> str:
        return f"ride {' - '.join(self.route)}{','.join(each.text(self.route[0]) for each in self.transfers)}"


@dataclass(frozen=True, slots=True)
class Sail:
    start: int
    end: int
    transfers: tuple[Transfer, ...] = ()

    def __str__(self) -> str:
        return f"sail from reach {self.start} to reach {self.end}{','.join(each.text() for each in self.transfers)}"


@dataclass(frozen=True, slots=True)
class Passage:
    seat: str
    allowed: bool

    def __str__(self) -> str:
        return f"{'allow' if self.allowed else 'refuse'} passage to {self.seat}"


@dataclass(frozen=True, slots=True)
class Rider:
    """A horse brought into a battle."""

    region: str
    armed: bool = False

    @property
    def goods(self) -> Goods:
        return Goods(horse=1, weapon=int(self.armed))


Place: TypeAlias = str | int
"""A region, or the reach in which a boat lies."""


@dataclass(frozen=True, slots=True)
class Attack:
    target: Place
    against: str | None = None
    bringing: Rider | int | None = None  # a horse, or the reach of a boat

    def __str__(self) -> str:
        text = f"attack {self.target}" if isinstance(self.target, str) else f"attack boat at reach {self.target}"
        if self.against:
            text += f" against {self.against}"
        if isinstance(self.bringing, Rider):
            return f"{text} bringing horse{' and weapon' * self.bringing.armed} from {self.bringing.region}"
        return text if self.bringing is None else f"{text} bringing boat from reach {self.bringing}"


@dataclass(frozen=True, slots=True)
class Side:
    friend: Camp | str  # a camp, or a seat
    at: Place | None = None
    against: str | None = None
    once: bool = False  # spent by the first battle that it fits

    def __str__(self) -> str:
        text = "stay neutral" if self.friend is Camp.NEUTRAL else f"side with {self.friend}"
        if self.at is not None:
            text += f" at {self.at}" if isinstance(self.at, str) else f" at reach {self.at}"
        if self.against:
            text += f" against {self.against}"
        return text + " once" * self.once


@dataclass(frozen=True, slots=True)
class Pass:
    """Nothing more in one phase, or in a whole postal step."""

    stage: PartOfRound | None = None

    def __str__(self) -> str:
        return f"pass {self.stage}" if self.stage else "pass"


Shipment: TypeAlias = Carry | Ride | Sail
Order: TypeAlias = Claim | Build | Stable | Give | Shipment | Passage | Attack | Side | Pass


class Kind(StrEnum):
    """A later mail's lines of one kind replace those on file."""

    CLAIMS = "claims"
    BUILDS = "builds"
    STABLES = "stables"
    TRADES = "trades"
    SHIPMENTS = "shipments"
    ATTACKS = "attacks"
    SIDES = "sides"
    ANSWERS = "answers"  # sides for one battle, which leave the standing ones alone
    PASSAGES = "passages"
    REST = "rest"


KIND_OF_STAGE = {
    PartOfRound.DRAFT: Kind.CLAIMS,
    PartOfRound.DEVELOPMENT: Kind.BUILDS,
    PartOfRound.PRODUCTION: Kind.STABLES,
    PartOfRound.TRADE: Kind.TRADES,
    PartOfRound.SHIPMENT: Kind.SHIPMENTS,
    PartOfRound.WAR: Kind.ATTACKS,
}
STAGE_OF_KIND = {kind: stage for stage, kind in KIND_OF_STAGE.items()}
_KIND_OF_TYPE: dict[type, Kind] = {
    Claim: Kind.CLAIMS,
    Build: Kind.BUILDS,
    Stable: Kind.STABLES,
    Give: Kind.TRADES,
    Carry: Kind.SHIPMENTS,
    Ride: Kind.SHIPMENTS,
    Sail: Kind.SHIPMENTS,
    Attack: Kind.ATTACKS,
    Passage: Kind.PASSAGES,
}


def kind_of(order: Order) -> Kind:
    if isinstance(order, Pass):
        return KIND_OF_STAGE[order.stage] if order.stage else Kind.REST
    if isinstance(order, Side):
        return Kind.ANSWERS if order.once else Kind.SIDES
    return _KIND_OF_TYPE[type(order)]
