"""What happened in a step, as the JSON in which it is stored. All is public, but for offers that came to nothing."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from judge.contract import Json

VERSION = 1


class Began(TypedDict):
    kind: Literal["began"]
    round: int
    stage: str


class Rolled(TypedDict):
    kind: Literal["rolled"]
    stage: str
    die: int
    skipped: bool


class Picked(TypedDict):
    kind: Literal["picked"]
    seat: str
    region: str
    by_rule: bool


class Built(TypedDict):
    kind: Literal["built"]
    seat: str
    order: str
    work: str
    region: str
    reach: int | None
    paid: list[str]


class Yielded(TypedDict):
    kind: Literal["yielded"]
    seat: str
    region: str
    piece: str
    number: int


class Stabled(TypedDict):
    kind: Literal["stabled"]
    seat: str
    source: str
    region: str | None  # None if the horse was lost


class Traded(TypedDict):
    kind: Literal["traded"]
    seat: str
    order: str
    partner: str
    answer: str


class Blockade(TypedDict):
    reach: int
    banks: list[str]
    strength: int
    boat: int


class Shipped(TypedDict):
    kind: Literal["shipped"]
    seat: str
    order: str
    blockade: Blockade | None
    let_by: list[str]  # whose leave the boat needed, and had


class Term(TypedDict):
    """One item in the sum of a battle."""

    seat: str
    place: str | int  # a region, or the reach of a boat
    pieces: list[str]
    strength: int
    brought: bool


class Declaring(TypedDict):
    """A battle that waits for a neighbour's answer."""

    kind: Literal["declaring"]
    seat: str
    order: str
    target: str | int
    defender: str


class Announced(TypedDict):
    """A line of a war list, made known before sides are taken."""

    kind: Literal["announced"]
    seat: str
    order: str


class Fought(TypedDict):
    kind: Literal["fought"]
    seat: str
    order: str
    target: str | int
    defender: str
    attack: list[Term]
    defence: list[Term]
    neutral: list[Term]
    won: bool
    loot: NotRequired[list[str]]  # what lay in a target that was taken
    discarded: list[str]
    let_by: list[str]


class Skipped(TypedDict):
    kind: Literal["skipped"]
    seat: str
    order: str
    reason: str  # the key of a phrase
    args: Json
    later: NotRequired[str]  # never stored: a phrase that a report adds where the goods came in a later phase


class Out(TypedDict):
    kind: Literal["out"]
    seat: str


Event: TypeAlias = (
    Began
    | Rolled
    | Picked
    | Built
    | Yielded
    | Stabled
    | Traded
    | Shipped
    | Declaring
    | Announced
    | Fought
    | Skipped
    | Out
)


def stored(log: list[Event]) -> Json:
    return {"version": VERSION, "log": log}


def log_of(events: Json) -> list[Event]:
    log: list[Event] = events.get("log", [])
    return log


def joined(steps: Sequence[Json]) -> Json:
    """Steps in a row as one. A battle that was fought since no longer waits."""
    log: list[Event] = []
    for event in (event for step in steps for event in log_of(step)):
        begun = next((each for each in reversed(log) if each["kind"] == "began"), None)
        if event != begun:
            log = [*(each for each in log if each["kind"] != "declaring"), event]
    return stored(log)


def total(terms: list[Term]) -> int:
    return sum(term["strength"] for term in terms)
