"""From the tables of a board file to a Board. `docs/boards.md` describes the format."""

import tomllib
from functools import cache
from pathlib import Path
from sys import intern

from judge.contract import Json
from judge.games.diplomacy.board import Board, Canal, Kind, Power, Province, Railway, Terrain

SHIPPED = (
    *("standard", "fleet_rome", "pure", "france_vs_austria", "germany_vs_italy", "build_anywhere"),
    *("chaos", "1898", "winter_1900"),
)
LETTERS = "ABCDEFGHIJKLNPQRSTUVWXYZ"  # M and O are the master's and the observers'
BORDER_TABLES: dict[Kind, str] = {"A": "army", "F": "fleet"}


@cache
def shipped_tables(name: str) -> Json:
    return whole(tomllib.loads((Path(__file__).with_name("boards") / f"{name}.toml").read_text(encoding="utf-8")))


@cache
def shipped(name: str) -> Board:
    return build(name, shipped_tables(name))


def whole(tables: Json) -> Json:
    """The file laid over its base board, if it names one."""
    own = {key: value for key, value in tables.items() if key != "base"}
    return _overlay(shipped_tables(tables["base"]), own) if "base" in tables else own


def _overlay(base: Json, changes: Json) -> Json:
    return base | {
        key: _overlay(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def codes(value: str | list[str]) -> tuple[str, ...]:
    """Places come as a list, or as one string with spaces or commas between."""
    text = value if isinstance(value, str) else " ".join(value)
    return tuple(map(intern, text.replace(",", " ").upper().split()))  # so that equal codes compare at a glance


def build(name: str, tables: Json) -> Board:
    """Takes whole tables whose values have the right types."""
    provinces = {
        intern(code.upper()): Province(
            code.upper(),
            _one_line(row["name"]),
            Terrain(row["kind"]),
            row.get("center", False),
            tuple(row.get("aliases", ())),
            row.get("ice", False),
            row.get("convoys", False),
            row.get("not_for", ""),
        )
        for code, row in tables["provinces"].items()
    }
    borders = {
        kind: {intern(place.upper()): codes(others) for place, others in tables.get(table, {}).items()}
        for kind, table in BORDER_TABLES.items()
    }
    for code, province in provinces.items():
        if province.terrain is Terrain.COAST:
            borders["A"].setdefault(code, ())  # an island
    canals = tuple(Canal(row["keeper"].upper(), codes(row["ends"])) for row in tables.get("canals", {}).values())
    for canal in canals:
        for end in borders["F"].keys() & canal.ends:
            borders["F"][end] = tuple(other for other in borders["F"][end] if other not in canal.ends)
    playing = {power: row for power, row in tables["powers"].items() if power in tables.get("playing", (power,))}
    return Board(
        name=name,
        title=_one_line(tables.get("title", name)),
        year=tables.get("year", 1901),
        victory=tables.get("victory", sum(province.center for province in provinces.values()) // 2 + 1),
        any_center=tables.get("any_center", False),
        provinces=provinces,
        powers={power: _power(power, row, len(playing) <= len(LETTERS)) for power, row in playing.items()},
        borders=borders,
        builds_first=tables.get("builds_first", False),
        straits=tuple(map(codes, tables.get("straits", ()))),
        railways=tuple(Railway(row["power"], codes(row["stations"])) for row in tables.get("railways", {}).values()),
        canals=canals,
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _power(name: str, row: Json, lettered: bool) -> Power:
    return Power(
        name=name,
        letter=row.get("letter", name[:1]).upper() if lettered else "",
        adjective=_one_line(row.get("adjective", name)),
        aliases=tuple(row.get("aliases", ())),
        homes=codes(row["homes"]),
        centers=codes(row["centers" if "centers" in row else "homes"]),
        units=tuple(" ".join(unit.upper().split()) for unit in row.get("units", ())),
    )
