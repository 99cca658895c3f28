"""Rule cases and order cases, for `judge adjudicate` and `judge parse`."""

from judge.contract import Json
from judge.games.diplomacy import phases, storage, turn
from judge.games.diplomacy.api import load
from judge.games.diplomacy.position import Position


def _position(case: Json) -> Position:
    keys = ("phase", "units", "centers", "dislodged", "retreats")
    return load({key: case[key] for key in keys if key in case}, case.get("variant", "standard"))


def _play(position: Position, orders: object) -> Position:
    return turn.adjudicate(position, storage.lists_by_power(position.board, orders, "orders")).position


def adjudicate(case: Json) -> Json:
    position, answers = _position(case), []
    if not isinstance(case.get("turns"), list) or not all(isinstance(each, dict) for each in case["turns"]):
        raise ValueError("turns must be a list of objects, each with its orders")
    for number, each in enumerate(case["turns"], 1):
        phase = position.phase
        if "phase" in each and phases.named(str(each["phase"])) != phase:
            raise ValueError(f"turn {number} is for {each['phase']}, but the game has reached {phase}")
        if "orders" not in each:
            raise ValueError(f"turn {number} lacks 'orders'")
        position = _play(position, each["orders"])
        answers.append({"phase": str(phase), **storage.facts(position)})
    return {"turns": answers}


def to_parse(case: Json) -> tuple[Position, str]:
    """The position and the power of a case for `judge parse`."""
    position = _position(case)
    if case.get("before") is not None:
        position = _play(position, case["before"])
    return position, storage.power_named(position.board, case["power"])
