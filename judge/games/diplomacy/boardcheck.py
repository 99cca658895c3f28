"""Reads an operator's board file, and names each of its faults."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from judge.contract import Json, Phrase
from judge.games.diplomacy import boardfile, njudge
from judge.games.diplomacy.board import Board, Kind, Terrain, province_of
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import unit_named
from judge.text import file_text, visible

_TYPES: Mapping[str, Any] = {
    "text": str,
    "number": int,
    "switch": bool,
    "table": dict,
    "list": list,
    "places": (str, list),
}
_FILE = {"title": "text", "base": "text", "year": "number", "victory": "number", "any_center": "switch"}
_FILE |= {"playing": "list", "powers": "table", "provinces": "table", "army": "table", "fleet": "table"}
_FILE |= {"builds_first": "switch", "straits": "list", "railways": "table", "canals": "table"}
_PASSAGES = {"railways": {"power": "text", "stations": "places"}, "canals": {"keeper": "text", "ends": "places"}}
_POWER = {
    "letter": "text",
    "adjective": "text",
    "aliases": "list",
    "homes": "places",
    "centers": "places",
    "units": "list",
}
_PROVINCE = {"name": "text", "kind": "text", "center": "switch", "aliases": "list"}
_PROVINCE |= {"ice": "switch", "convoys": "switch", "not_for": "text"}
MOST_PROVINCES = 1000
_TERRAINS = {"A": (Terrain.LAND, Terrain.COAST), "F": (Terrain.SEA, Terrain.COAST)}


class Examined(NamedTuple):
    tables: Json  # whole
    faults: list[Phrase]
    warnings: Sequence[Phrase] = ()  # slips whose meaning was plain


def examine(path: Path) -> Examined:
    """Takes a `.toml` file, or one of njudge's `map.NAME` files."""
    try:
        if path.name.lower().startswith(("map.", "seed.", "powers.")) and path.suffix.lower() != ".toml":
            tables, found, warnings = njudge.read(path)
        else:
            tables, found, warnings = tomllib.loads(visible(file_text(path.read_bytes()))), [], []
    except OSError as error:
        return Examined({}, [say("fault_unreadable", file=Path(error.filename or path).name, why=error.strerror)])
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return Examined({}, [say("fault_syntax", why=str(error))])
    if found:
        return Examined({}, found, warnings)
    if tables.get("base", "standard") not in boardfile.SHIPPED:
        return Examined({}, [say("fault_base", base=str(tables["base"]), known=boardfile.SHIPPED)])
    tables = boardfile.whole(tables)
    return Examined(tables, faults(tables), warnings)


def faults(tables: Json) -> list[Phrase]:
    if found := list(_shape(tables)):
        return found
    if len(tables["provinces"]) > MOST_PROVINCES:
        return [say("fault_too_large", count=len(tables["provinces"]), most=MOST_PROVINCES)]
    board = boardfile.build("", tables)
    found = [*_provinces(board), *_borders(board, "A"), *_borders(board, "F"), *_powers(board), *_start(board)]
    found += _passages(board)
    return found + [say("fault_playing", power=name) for name in tables.get("playing", ()) if name not in board.powers]


def _shape(tables: Json) -> Iterator[Phrase]:
    if wrong := list(_keys("", tables, _FILE, ("powers", "provinces"))):
        yield from wrong
        return
    for name, row in tables["powers"].items():
        yield from _keys(
            f"powers.{name}.", row, _POWER, ("homes",) if tables.get("builds_first") else ("homes", "units")
        )
    for table, keys in _PASSAGES.items():
        for name, row in tables.get(table, {}).items():
            yield from _keys(f"{table}.{name}.", row, keys, tuple(keys))
    for code, row in tables["provinces"].items():
        yield from (wrong := list(_keys(f"provinces.{code}.", row, _PROVINCE, ("name", "kind"))))
        if not wrong and row["kind"] not in list(Terrain):
            yield say("fault_kind", code=code, kind=row["kind"], known=list(Terrain))
    for table in boardfile.BORDER_TABLES.values():
        rows = tables.get(table, {})
        yield from _keys(f"{table}.", rows, dict.fromkeys(rows, "places"), ())


def _keys(where: str, row: object, known: Mapping[str, str], needed: tuple[str, ...]) -> Iterator[Phrase]:
    if not isinstance(row, dict):
        yield say("fault_type", key=where.rstrip("."), wanted=say("type_table"))
        return
    yield from (say("fault_missing", key=where + key) for key in needed if key not in row)
    for key, value in row.items():
        if key not in known:
            yield say("fault_key", key=where + key, near=get_close_matches(key.lower(), known, 1))
            continue
        if value == "" and known[key] == "text":
            yield say("fault_missing", key=where + key)
        strings = not isinstance(value, list) or all(isinstance(item, str) for item in value)
        if not (isinstance(value, _TYPES[known[key]]) and strings) or (known[key] == "number" and value is True):
            yield say("fault_type", key=where + key, wanted=say(f"type_{known[key]}"))


def _provinces(board: Board) -> Iterator[Phrase]:
    named: dict[str, str] = {}
    for code, province in board.provinces.items():
        if not re.fullmatch("[A-Z][A-Z0-9]{1,7}", code):
            yield say("fault_code", code=code)
        for name in (code, province.name, *province.aliases):
            if (first := named.setdefault(name.lower(), code)) != code:
                yield say("fault_same_name", name=name, codes=[first, code])
        if province.center and province.terrain not in _TERRAINS["A"]:
            yield say("fault_center", code=code)
        berths = board.berths.get(code, ())
        if province.terrain in _TERRAINS["F"] and not berths:
            yield say("fault_no_borders", code=code, table="fleet")
        if province.terrain is Terrain.LAND and code not in board.borders["A"]:
            yield say("fault_no_borders", code=code, table="army")
        if code in berths and len(berths) > 1:
            yield say("fault_split", code=code)
        if province.convoys and berths != (code,):
            yield say("fault_convoys", code=code)
        if province.not_for and province.not_for not in board.powers:
            yield say("fault_no_power", key=f"provinces.{code}.not_for", power=province.not_for)


def _passages(board: Board) -> Iterator[Phrase]:
    def among(places: tuple[str, ...], allowed: Collection[str]) -> bool:
        return len({place for place in places if place in allowed}) == len(places) > 1

    land = board.borders["A"]
    for shores in board.straits:
        if len(shores) != 2 or not among(shores, land) or shores[1] in land[shores[0]]:
            yield say("fault_strait", places=shores)
    for power, stations in board.railways:
        if not among(stations, land) or any(other not in land[one] for one, other in pairwise(stations)):
            yield say("fault_railway", places=stations)
        if power not in board.powers:
            yield say("fault_no_power", key="railways", power=power)
    for keeper, ends in board.canals:
        if len(ends) != 2 or not among(ends, board.seas) or keeper not in land:
            yield say("fault_canal", keeper=keeper, places=ends)


def _borders(board: Board, kind: Kind) -> Iterator[Phrase]:
    table, borders = boardfile.BORDER_TABLES[kind], board.borders[kind]
    for place, others in borders.items():
        province, (_, slash, coast) = board.provinces.get(province_of(place)), place.partition("/")
        if province is None:
            yield say("fault_no_province", place=place, table=table)
        elif province.terrain not in _TERRAINS[kind]:
            yield say("fault_terrain", place=place, table=table, kind=province.terrain)
        elif slash and (kind == "A" or province.terrain is Terrain.SEA or coast not in ("NC", "SC", "EC", "WC")):
            yield say("fault_coast", place=place, table=table)
        for other, count in Counter(others).items():
            if province_of(other) not in board.provinces:
                yield say("fault_no_neighbour", place=place, other=other, table=table)
            elif province_of(other) == province_of(place) or count > 1:
                yield say("fault_repeated", place=place, other=other, table=table)
            elif place not in borders.get(other, ()):
                yield say("fault_one_way", place=place, other=other, table=table)


def _powers(board: Board) -> Iterator[Phrase]:
    if len(board.powers) < 2:
        yield say("fault_few_powers")
    letters: dict[str, str] = {}
    for name, power in board.powers.items():
        if not re.fullmatch("[A-Za-z][A-Za-z-]{1,31}", name) or name.lower() in ("master", "observer", "all", "gm"):
            yield say("fault_power_name", power=name)
        if not re.fullmatch("[A-LNP-Z]?", power.letter):
            yield say("fault_letter", power=name, letter=power.letter)
        elif power.letter and (first := letters.setdefault(power.letter, name)) != name:
            yield say("fault_same_letter", powers=[first, name], letter=power.letter)
        for center in dict.fromkeys((*power.homes, *power.centers)):
            if center not in board.centers:
                yield say("fault_home", power=name, code=center)
        if not (power.centers and (power.units or board.builds_first)):
            yield say("fault_empty_power", power=name)


def _start(board: Board) -> Iterator[Phrase]:
    powers, occupied = board.powers.values(), set()
    for center, count in Counter(center for power in powers for center in power.centers).items():
        if count > 1:
            yield say("fault_shared_center", code=center)
    for power in powers:
        for text in power.units:
            try:
                unit = unit_named(board, power.name, text)
            except ValueError:
                yield say("fault_unit", power=power.name, unit=text)
                continue
            if unit.province in occupied:
                yield say("fault_two_units", code=unit.province)
            occupied.add(unit.province)
    least = max((len(power.centers) for power in powers), default=0) + 1
    if not least <= board.victory <= len(board.centers):
        yield say("fault_victory", victory=board.victory, least=least, most=len(board.centers))
    if board.builds_first and all(len(power.units) == len(power.centers) for power in powers):
        yield say("fault_no_builds")
    if not 1 <= board.year <= 9000:
        yield say("fault_year", year=board.year)
