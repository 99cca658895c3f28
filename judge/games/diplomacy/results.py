"""What became of each order, with the reason as data."""

from enum import StrEnum
from typing import NamedTuple

from judge.games.diplomacy.orders import Order


class Flaw(StrEnum):
    """Why an order is illegal."""

    WRONG_PHASE = "wrong_phase"
    NO_UNIT = "no_unit"
    FOREIGN_UNIT = "foreign_unit"
    NO_PLACE = "no_place"
    SAME_PLACE = "same_place"
    IMPASSABLE = "impassable"
    ARMY_AT_SEA = "army_at_sea"
    FLEET_INLAND = "fleet_inland"
    TOO_FAR = "too_far"
    NO_FLEETS = "no_fleets"
    WHICH_COAST = "which_coast"
    WRONG_COAST = "wrong_coast"
    NOBODY_THERE = "nobody_there"
    SUPPORTS_ITSELF = "supports_itself"
    SUPPORT_TOO_FAR = "support_too_far"
    OTHER_TOO_FAR = "other_too_far"
    NOT_AT_SEA = "not_at_sea"
    NOT_AN_ARMY = "not_an_army"
    OFF_ROUTE = "off_route"
    NOT_DISLODGED = "not_dislodged"
    NO_RETREAT = "no_retreat"
    NO_BUILDS = "no_builds"
    NO_REMOVALS = "no_removals"
    NOT_HOME = "not_home"
    NOT_OWNED = "not_owned"
    OCCUPIED = "occupied"
    TOO_MANY = "too_many"
    FROZEN = "frozen"


class Fate(StrEnum):
    VOID = "void"  # see `flaw`; a unit on the board holds
    HELD = "held"
    UNORDERED = "unordered"  # held for want of an order
    MOVED = "moved"
    BOUNCED = "bounced"  # `by` other moves to the same province
    REPELLED = "repelled"  # `by` the unit that stayed there
    HEAD_ON = "head_on"  # `by` the unit that came the other way
    OWN_UNIT = "own_unit"  # a power neither dislodges its own unit nor helps to
    NO_CONVOY = "no_convoy"
    CONVOY_BROKEN = "convoy_broken"  # `by` names the dislodged fleets
    PARADOX = "paradox"
    SUPPORTED = "supported"
    CUT = "cut"  # `by` its attackers
    UNMATCHED = "unmatched"  # the other unit did something else
    CONVOYED = "convoyed"
    CONVOY_FAILED = "convoy_failed"
    RETREATED = "retreated"
    CLASHED = "clashed"  # `by` other retreats to the same province
    DISBANDED = "disbanded"
    BUILT = "built"
    WAIVED = "waived"
    DISORDER = "disorder"  # disbanded or removed for want of an order
    PERMITTED = "permitted"  # a canal's keeper let another power's fleet use it
    CANAL_SHUT = "canal_shut"
    LINE_BLOCKED = "line_blocked"  # `by` a foreign unit on the railway
    STOPPED_SHORT = "stopped_short"  # `route` is the station where it got off
    STOPPED = "stopped"  # in a view, any failed move; `by` the units that were seen in its way
    UNKNOWN = "unknown"  # in a view, help whose effect was not seen


SUCCESSES = frozenset(
    Fate(name)
    for name in (
        "held",
        "moved",
        "supported",
        "convoyed",
        "retreated",
        "disbanded",
        "built",
        "waived",
        "permitted",
        "unknown",
    )
)


class Result(NamedTuple):
    power: str
    order: Order
    fate: Fate
    by: tuple[str, ...] = ()  # the provinces where the units that decided it stood
    strength: int = 0
    against: int = 0
    route: tuple[str, ...] = ()  # the seas of a convoy that got through
    flaw: Flaw | None = None


class Dislodgement(NamedTuple):
    province: str
    by: str
    strength: int
    against: int
    retreats: tuple[str, ...]  # empty if the unit is destroyed


class Capture(NamedTuple):
    center: str
    power: str
    loser: str | None
