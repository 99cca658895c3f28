"""The orders. `str(order)` is its canonical text. A region left unsaid is "", and a reach left unsaid is 0."""

from dataclasses import dataclass, field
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


BOAT_RANKS = {1: "boat", 2: "second boat", 3: "third boat", 4: "fourth boat", 5: "fifth boat"}
"""A player's boats in one reach are counted from the strongest, and among equals from the oldest."""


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

    @property
    def terms(self) -> tuple[str, Goods, Goods]:
        """The swap, whatever the regions."""
        return self.partner, self.given, self.got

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
    placed: bool = field(default=True, compare=False)  # False if the writer named no region, and any may be meant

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
    rank: int = 1

    def __str__(self) -> str:
        verb = "sail" if self.rank == 1 else f"sail {BOAT_RANKS[self.rank]}"
        return f"{verb} from reach {self.start} to reach {self.end}{','.join(each.text() for each in self.transfers)}"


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
    target_rank: int = 1
    brought_rank: int = 1

    def __str__(self) -> str:
        boat = f"{BOAT_RANKS[self.target_rank]} at reach " if isinstance(self.target, int) else ""
        text = f"attack {boat}{self.target}"
        if self.against:
            text += f" against {self.against}"
        if isinstance(self.bringing, Rider):
            return f"{text} bringing horse{' and weapon' * self.bringing.armed} from {self.bringing.region}"
        if self.bringing is None:
            return text
        return f"{text} bringing {BOAT_RANKS[self.brought_rank]} from reach {self.bringing}"


@dataclass(frozen=True, slots=True)
class Side:
    friend: Camp | str  # a camp, a seat, or "" for whoever fights `against`
    at: Place | None = None
    against: str | None = None
    once: bool = False  # spent by the first battle that it fits
    round: int | None = None  # the only round in which it counts

    @property
    def stands(self) -> bool:
        return not self.once and self.round is None

    def __str__(self) -> str:
        text = "stay neutral" if self.friend is Camp.NEUTRAL else f"side with {self.friend}" if self.friend else "side"
        if self.at is not None:
            text += f" at {self.at}" if isinstance(self.at, str) else f" at reach {self.at}"
        if self.against:
            text += f" against {self.against}"
        return text + (f" in round {self.round}" if self.round else "") + " once" * self.once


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
    ANSWERS = "answers"  # sides for one battle or one round, which leave the standing ones alone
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
        return Kind.SIDES if order.stands else Kind.ANSWERS
    return _KIND_OF_TYPE[type(order)]
