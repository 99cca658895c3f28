"""Games to and from the saved-game JSON of the Python `diplomacy` package, which the research tools read."""

from collections.abc import Sequence
from dataclasses import replace

from judge.contract import Json, Orders
from judge.games.diplomacy import boardcheck, boardfile, storage, variants
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import WAIVE, Order, canonical
from judge.games.diplomacy.position import Hiding, Position, opening
from judge.games.diplomacy.results import Fate
from judge.games.diplomacy.turn import Turn, adjudicate

_MAPS = {
    "standard": "standard",
    "fleet_rome": "standard_fleet_rome",
    "pure": "pure",
    "france_vs_austria": "standard_france_austria",
    "germany_vs_italy": "standard_germany_italy",
}
_MARKS = {
    **dict.fromkeys((Fate.BOUNCED, Fate.REPELLED, Fate.HEAD_ON, Fate.OWN_UNIT), ("bounce",)),
    **dict.fromkeys((Fate.NO_CONVOY, Fate.CONVOY_BROKEN, Fate.PARADOX, Fate.CONVOY_FAILED), ("no convoy",)),
    **dict.fromkeys((Fate.VOID, Fate.UNMATCHED), ("void",)),
    **dict.fromkeys((Fate.DISBANDED, Fate.DISORDER), ("disband",)),
    **dict.fromkeys((Fate.CANAL_SHUT, Fate.LINE_BLOCKED, Fate.STOPPED_SHORT), ("bounce",)),
    Fate.CUT: ("cut",),
    Fate.CLASHED: ("bounce", "disband"),
}
_ENDED = "COMPLETED"


def export_game(
    name: str,
    options: Json,
    played: Sequence[tuple[Position, Orders, Json]],
    current: Position,
    winners: Sequence[str],
) -> Json:
    """What the format has no place for, such as a last year or an operator's board, goes under the key `judge`."""
    variant = "standard" if options["variant"] == "build_anywhere" else options["variant"]
    rules = ["NO_PRESS", "POWER_CHOICE", *(["BUILD_ANY"] if current.terms.any_center else [])]
    steps = [
        _phase(before, orders, _results(before, storage.load_turn(events, before))) for before, orders, events in played
    ]
    last = _phase(current, {}, {})
    if winners or current.over:
        last["name"] = last["state"]["name"] = _ENDED
        last["state"]["note"] = "Victory by: " + ", ".join(winner[:3].upper() for winner in winners or current.winners)
    return {
        "id": name,
        "map": _MAPS.get(variant, variant),
        "rules": rules,
        "phases": [*steps, last],
        "judge": {"options": options | storage.dump_terms(current.terms), "phase": str(current.phase)},
    }


def _phase(position: Position, orders: Orders, results: Json) -> Json:
    state: Json = {"name": str(position.phase), "note": "", "timestamp": 0, "zobrist_hash": "0"}
    for power in position.board.powers.values():
        units, dislodged = position.units_of(power.name), position.dislodged_of(power.name)
        due = position.adjustments[power.name] if position.phase.is_adjustment else 0
        row = {
            "units": [*map(str, units), *(f"*{each.unit}" for each in dislodged)],
            "retreats": {str(each.unit): list(each.retreats) for each in dislodged},
            "centers": position.centers_of(power.name),
            "homes": list(power.homes),
            "influence": [unit.province for unit in units],
            "civil_disorder": 0,
            "builds": {"count": due, "homes": position.sites(power.name) if due > 0 else []},
        }
        for key, value in row.items():
            state.setdefault(key, {})[power.name.upper()] = value
    given = {power.upper(): list(orders.get(power, ())) for power in position.board.powers}
    return {"name": state["name"], "state": state, "orders": given, "results": results, "messages": []}


def _results(before: Position, turn: Turn) -> Json:
    marks: Json = {}
    for result in turn.results:
        order = result.order
        done = before.phase.is_adjustment and result.fate is not Fate.VOID
        unit = "WAIVE" if order.verb is WAIVE else f"{order.kind} {order.place}"
        marks[unit] = [] if done else list(_MARKS.get(result.fate, ()))
    for each in turn.dislodgements:
        marks[str(before.units[each.province])] += ["dislodged"] if each.retreats else ["dislodged", "disband"]
    return marks


def import_game(data: Json) -> tuple[Json, list[tuple[Position, Orders]], Position]:
    """The options, each played step's position and legal orders, and the position now. Raises ValueError.

    Positions are taken as they are recorded, not played again.
    """
    if not isinstance(data, dict) or not isinstance(data.get("phases"), list) or not data["phases"]:
        raise ValueError("a saved game must be a JSON object with a list of 'phases'")
    try:
        options = _options(data)
        steps: list[tuple[Position, Orders]] = []
        for number, phase in enumerate(data["phases"], 1):
            try:
                steps.append(_step(options, phase, data, steps[-1][0] if steps else None))
            except ValueError as error:
                raise ValueError(f"phase {number} of the saved game: {error}") from None
    except KeyError as error:
        raise ValueError(f"the saved game lacks {error}") from None
    except (TypeError, AttributeError) as error:
        raise ValueError(f"a value in the saved game has the wrong shape: {error}") from None
    current = steps.pop()[0]
    if not (current.over or current.to_order()):
        current = adjudicate(current, {}).position
    return options, [step for step in steps if step[0].to_order()], current


def _options(data: Json) -> Json:
    name, any_center = data.get("map", "standard"), "BUILD_ANY" in (data.get("rules") or ())
    ours = (data.get("judge") or {}).get("options") or {}
    variant = next((variant for variant, known in _MAPS.items() if known == name), None)
    if "board" in ours:
        if boardcheck.faults(ours["board"]):
            raise ValueError("the board inside the saved game has faults")
        options = {"variant": str(ours["variant"]), "board": ours["board"]}
    elif variant is None and name in boardfile.SHIPPED:
        options = {"variant": name}
    elif variant is None:
        raise ValueError(f"the map {name!r} is not one of {', '.join(_MAPS.values())}")
    else:
        options = {"variant": "build_anywhere" if variant == "standard" and any_center else variant}
    defaults = variants.terms_of(options)._asdict()
    terms = {key: ours[key] for key in ("victory", "last_year") if type(ours.get(key)) is int}
    terms |= {"hiding": ours["hiding"]} if ours.get("hiding") in list(Hiding) else {}
    return options | {
        key: value for key, value in (terms | {"any_center": any_center}).items() if value != defaults[key]
    }


def _step(options: Json, phase: Json, data: Json, last: Position | None) -> tuple[Position, Orders]:
    board, state, name = variants.board_of(options), phase["state"], phase["name"]
    if name == _ENDED:
        name = (data.get("judge") or {}).get("phase") or str((last or opening(board)).phase)
    units = storage.lists_by_power(board, _present(state["units"]), "units")
    retreats = _present(state.get("retreats") or {})
    position = storage.load(
        board,
        {
            "phase": name,
            "units": {power: [unit for unit in texts if unit[0] != "*"] for power, texts in units.items()},
            "dislodged": {power: [unit for unit in rows if rows[unit]] for power, rows in retreats.items()},
            "retreats": {unit[2:].partition("/")[0]: to for rows in retreats.values() for unit, to in rows.items()},
            "centers": _present(state["centers"]),
            "terms": variants.terms_of(options)._asdict(),
            "seed": str(data.get("id", "")),
        },
    )
    if phase["name"] == _ENDED:
        named = str(state.get("note", "")).partition(":")[2].replace(",", " ").split()
        winners = tuple(power for power in position.survivors() if power[:3].upper() in named)
        return replace(position, over=True, winners=winners), {}
    orders = storage.lists_by_power(board, _present(phase.get("orders") or {}), "orders")
    return position, {power: _legal(position, power, lines) for power, lines in orders.items()}


def _present(by_power: Json) -> Json:
    return {power: value for power, value in by_power.items() if value}


def _legal(position: Position, power: str, lines: Sequence[str]) -> list[str]:
    """The package records some void orders in notations of its own. They had no effect, and are left out."""
    orders = []
    for line in lines:
        try:
            order = vet(position, power, canonical(line.lstrip("*")))
        except ValueError:
            continue
        if isinstance(order, Order):
            orders.append(str(order))
    return orders
