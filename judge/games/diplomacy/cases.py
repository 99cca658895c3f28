"""Rule cases and order cases, for `judge adjudicate` and `judge parse`."""

from judge.contract import Json, Phrase, Reading
from judge.games.diplomacy import phases, storage, turn
from judge.games.diplomacy.api import load
from judge.games.diplomacy.phrases import say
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


def parse(case: Json) -> tuple[tuple[str, ...], list[Phrase]]:
    """What is filed, and the refusals and warnings. A correction that is only read back is no problem."""
    from judge.games.diplomacy.reading import amend
    from judge.games.diplomacy.review import misfits

    position = _position(case)
    if case.get("before") is not None:
        position = _play(position, case["before"])
    if not isinstance(case.get("text"), str) or "power" not in case:
        raise ValueError("an order case needs 'power', and 'text' as a string")
    power = storage.power_named(position.board, case["power"])
    amendment = amend(position, power, (), case["text"])
    problems = [
        say("problem", typed=verdict.typed, notes=verdict.notes, offers=verdict.offers)
        for verdict in amendment.verdicts
        if verdict.reading is Reading.REFUSED
    ]
    return amendment.orders, problems + misfits(position, power, amendment.orders)
