"""The board: provinces, borders and powers. Nothing here changes during a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from sys import intern
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["A", "F"]
KINDS: tuple[Kind, ...] = ("A", "F")


@lru_cache(maxsize=4096)
def province_of(place: str) -> str:
    """A place is a province, or one coast of a province that has several: `SPA/NC`."""
    return intern(place.partition("/")[0])


class Terrain(StrEnum):
    LAND = "land"
    COAST = "coast"
    SEA = "sea"
    IMPASSABLE = "impassable"


class Province(NamedTuple):
    code: str
    name: str
    terrain: Terrain
    center: bool
    aliases: tuple[str, ...]
    ice: bool = False  # frozen in the fall
    convoys: bool = False  # a fleet here convoys as if it were at sea
    not_for: str = ""  # a power that gains no centre by taking it


class Railway(NamedTuple):
    power: str
    stations: tuple[str, ...]


class Canal(NamedTuple):
    keeper: str  # the province whose unit opens it
    ends: tuple[str, ...]


class Power(NamedTuple):
    name: str
    letter: str  # empty where the powers go by name alone
    adjective: str
    aliases: tuple[str, ...]
    homes: tuple[str, ...]
    centers: tuple[str, ...]  # owned at the start
    units: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    name: str
    title: str
    year: int
    victory: int
    any_center: bool
    provinces: Mapping[str, Province]
    powers: Mapping[str, Power]
    borders: Mapping[Kind, Mapping[str, tuple[str, ...]]]
    """For each kind of unit, each place where it can stand and the places that it can move to."""
    builds_first: bool = False
    straits: tuple[tuple[str, ...], ...] = ()  # pairs of shores. These three are not among the borders.
    railways: tuple[Railway, ...] = ()
    canals: tuple[Canal, ...] = ()

    def __repr__(self) -> str:
        return f"<Board {self.name}>"

    @cached_property
    def centers(self) -> frozenset[str]:
        return frozenset(code for code, province in self.provinces.items() if province.center)

    @cached_property
    def seas(self) -> frozenset[str]:
        return frozenset(code for code, province in self.provinces.items() if province.terrain is Terrain.SEA)

    @cached_property
    def ice(self) -> frozenset[str]:
        return frozenset(code for code, province in self.provinces.items() if province.ice)

    @cached_property
    def convoy_waters(self) -> frozenset[str]:
        """Where a fleet can convoy."""
        return self.seas.union(code for code, province in self.provinces.items() if province.convoys)

    @cached_property
    def has_passages(self) -> bool:
        return bool(self.straits or self.railways or self.canals)

    def passages(self, power: str, kind: Kind, place: str) -> list[str]:
        """Where a unit can be sent beyond its borders: over a strait, by rail or through a canal.

        A unit of no known power may be the railway's.
        """
        if kind == "F":
            ways = [canal.ends for canal in self.canals]
        else:
            ways = [*self.straits, *(railway.stations for railway in self.railways if power in (railway.power, ""))]
        ends = dict.fromkeys(end for way in ways if place in way for end in way)
        return [end for end in ends if end != place and end not in self.reach[kind][place]]

    @cached_property
    def reach(self) -> Mapping[Kind, Mapping[str, Mapping[str, tuple[str, ...]]]]:
        """`reach["F"]["MAO"]["SPA"]` is both coasts of Spain: by kind, place and province, the places to land."""
        return {
            kind: {place: _by_province(others) for place, others in borders.items()}
            for kind, borders in self.borders.items()
        }

    @cached_property
    def berths(self) -> Mapping[str, tuple[str, ...]]:
        """The places in each province where a fleet can stand."""
        return _by_province(self.borders["F"])

    @cached_property
    def waters(self) -> Mapping[str, frozenset[str]]:
        """The seas beside each province."""
        fleet, waters = self.borders["F"], self.convoy_waters
        return {
            code: waters.intersection(other for place in self.berths.get(code, ()) for other in fleet[place])
            for code in self.provinces
        }

    @cached_property
    def shores(self) -> Mapping[str, frozenset[str]]:
        """The land beside each sea."""
        return {sea: frozenset(self.reach["F"][sea]) - self.seas for sea in self.convoy_waters}

    @cached_property
    def neighbours(self) -> Mapping[str, frozenset[str]]:
        """The provinces that touch each province, by land or by water."""
        touching: dict[str, set[str]] = {code: set() for code in self.provinces}
        for places in self.reach.values():
            for place, others in places.items():
                touching[province_of(place)].update(others)
        for one, other in (*self.straits, *(canal.ends for canal in self.canals)):
            touching[one].add(other)
            touching[other].add(one)
        return {code: frozenset(others) for code, others in touching.items()}

    def places(self, kind: Kind, province: str) -> tuple[str, ...]:
        """Where in a province a unit of this kind can stand."""
        if kind == "F":
            return self.berths.get(province, ())
        return (province,) if province in self.borders["A"] else ()

    def distances(self, sources: Iterable[str]) -> dict[str, int]:
        """Steps to the nearest source, over land and water alike."""
        found = dict.fromkeys(sources, 0)
        queue = list(found)
        for province in queue:
            for other in self.neighbours[province]:
                if other not in found:
                    found[other] = found[province] + 1
                    queue.append(other)
        return found


def _by_province(places: Iterable[str]) -> dict[str, tuple[str, ...]]:
    grouped: dict[str, tuple[str, ...]] = {}
    for place in places:
        province = province_of(place)
        grouped[province] = (*grouped.get(province, ()), place)
    return grouped
