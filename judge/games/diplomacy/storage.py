"""Positions and played turns as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from judge.contract import Json
from judge.games.diplomacy import phases
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.orders import canonical
from judge.games.diplomacy.position import Dislodged, Position, Sight, Terms, Unit, unit_named
from judge.games.diplomacy.results import Capture, Dislodgement, Fate, Flaw, Result
from judge.games.diplomacy.turn import Turn
from judge.text import plain

VERSION = 1


def facts(position: Position) -> Json:
    """Units, dislodged units and centres, by power."""
    return {
        "units": _by_power((unit.power, str(unit)) for unit in position.units.values()),
        "dislodged": _by_power((unit.power, str(unit)) for unit, _ in position.dislodged.values()),
        "centers": _by_power((power, center) for center, power in position.owners.items()),
    }


def _by_power(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for power, text in sorted(pairs):
        grouped.setdefault(power, []).append(text)
    return grouped


def dump(position: Position) -> Json:
    sight = position.sight
    return {
        "version": VERSION,
        "phase": str(position.phase),
        **facts(position),
        "retreats": {province: list(each.retreats) for province, each in position.dislodged.items()},
        "terms": dump_terms(position.terms),
        "seed": position.seed,
        "winners": list(position.winners),
        "over": position.over,
        **({"sight": [sight.power, sorted(sight.hidden), list(sight.survivors)]} if sight else {}),
    }


def dump_terms(terms: Terms) -> Json:
    return {key: value for key, value in terms._asdict().items() if value or key != "hiding"}


def load(board: Board, data: Json) -> Position:
    """Only `phase` and `units` are needed; without `centers` each power owns what it starts with.

    Raises ValueError, naming the cause, for a position that cannot be.
    """
    if data.get("version", VERSION) != VERSION:
        raise ValueError(f"the position is in format {data['version']}, and this judge reads format {VERSION}")
    for key in ("phase", "units"):
        if key not in data:
            raise ValueError(f"the position lacks {key!r}")
    phase = phases.named(plain(str(data["phase"])))
    if phase is None:
        raise ValueError(f"the phase {data['phase']!r} must be like S1901M, F1901R or W1901A")
    units = _units(board, data["units"], "units")
    dislodged = {}
    for province, unit in _units(board, data.get("dislodged") or {}, "dislodged").items():
        free = (
            place
            for code, places in board.reach[unit.kind][unit.place].items()
            if code not in units
            for place in places
        )
        retreats = tuple((data.get("retreats") or {}).get(province, free))
        if not phase.is_retreat or not set(retreats) <= set(board.borders[unit.kind][unit.place]):
            raise ValueError(f"the dislodged {unit} needs a retreat phase, and retreats to places beside it")
        dislodged[province] = Dislodged(unit, retreats)
    return Position(
        board=board,
        terms=Terms(**data["terms"]) if "terms" in data else Terms(board.victory, board.any_center),
        phase=phase,
        units=units,
        owners=_owners(board, data.get("centers")),
        dislodged=dislodged,
        seed=data.get("seed", ""),
        winners=tuple(data.get("winners", ())),
        over=data.get("over", False),
        sight=Sight(sight[0], frozenset(sight[1]), tuple(sight[2])) if (sight := data.get("sight")) else None,
    )


def power_named(board: Board, name: Any) -> str:
    if isinstance(name, str) and name in board.powers:
        return name
    for power in board.powers:
        if power.lower() == plain(str(name)).strip().lower():
            return power
    raise ValueError(f"{name!r} is no power; the powers are {', '.join(board.powers)}")


def lists_by_power(board: Board, value: Any, what: str) -> dict[str, list[str]]:
    if not isinstance(value, Mapping):
        raise ValueError(f"{what} must be an object with a list for each power")
    found: dict[str, list[str]] = {}
    for name, texts in value.items():
        if not isinstance(texts or [], list | tuple) or not all(isinstance(text, str) for text in texts or ()):
            raise ValueError(f"{what} of {name} must be a list of strings")
        found.setdefault(power_named(board, name), []).extend(plain(text) for text in texts or () if text.strip())
    return found


def _units(board: Board, value: Any, what: str) -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for power, texts in lists_by_power(board, value, what).items():
        for text in texts:
            unit = unit_named(board, power, text)
            if units.setdefault(unit.province, unit) is not unit:
                raise ValueError(f"{what} has two in {unit.province}")
    return units


def _owners(board: Board, value: Any) -> dict[str, str]:
    if value is None:
        return {center: power.name for power in board.powers.values() for center in power.centers}
    owners: dict[str, str] = {}
    for power, texts in lists_by_power(board, value, "centers").items():
        for center in (text.strip().upper() for text in texts):
            if center not in board.centers:
                raise ValueError(f"{power}'s centre {center!r} is no supply centre")
            if owners.setdefault(center, power) != power:
                raise ValueError(f"{center} is owned by both {owners[center]} and {power}")
    return owners


def dump_turn(turn: Turn) -> Json:
    """A step's events. A result leaves out the fields that are empty."""
    results = sorted(turn.results, key=lambda result: (result.power, result.order.kind, result.order.place))
    return {
        "version": VERSION,
        "results": [_row(result._asdict() | {"order": str(result.order)}) for result in results],
        "dislodgements": [_row(each._asdict()) for each in turn.dislodgements],
        "captures": [_row(each._asdict()) for each in turn.captures],
    }


def _row(fields: Json) -> Json:
    return {
        key: list(value) if isinstance(value, tuple) else str(value) if isinstance(value, str) else value
        for key, value in fields.items()
        if value
    }


def load_turn(events: Json, after: Position) -> Turn:
    return Turn(
        after,
        [
            Result(
                power=row["power"],
                order=canonical(row["order"]),
                fate=Fate(row["fate"]),
                by=tuple(row.get("by", ())),
                strength=row.get("strength", 0),
                against=row.get("against", 0),
                route=tuple(row.get("route", ())),
                flaw=Flaw(row["flaw"]) if "flaw" in row else None,
            )
            for row in events.get("results", ())
        ],
        [
            Dislodgement(
                row["province"],
                row.get("by", ""),
                row.get("strength", 0),
                row.get("against", 0),
                tuple(row.get("retreats", ())),
            )
            for row in events.get("dislodgements", ())
        ],
        [Capture(row["center"], row["power"], row.get("loser")) for row in events.get("captures", ())],
    )
