"""`judge parse`: what the typed part of a reply would do, without a home or a database."""

from collections.abc import Callable
from typing import Any

from judge.contract import Json, Phrase, Reading, Rules, Text, say


def _seat(case: Json, game: str) -> tuple[Rules[Any], Any, str]:
    if game == "borderlands":
        from judge.games.borderlands import cases as borderlands
        from judge.games.borderlands.game import Borderlands

        return Borderlands(), *borderlands.to_parse(case)
    from judge.games.diplomacy import cases as diplomacy
    from judge.games.diplomacy.game import Diplomacy

    return Diplomacy(), *diplomacy.to_parse(case)


def parse(case: Json, game: str, words: Callable[[Text], str]) -> Json:
    """A correction that is only read back is no problem."""
    if not isinstance(case.get("text"), str) or "power" not in case:
        raise ValueError("an order case needs 'power', and 'text' as a string")
    rules, state, seat = _seat(case, game)
    amendment = rules.amend(state, seat, (), case["text"], case.get("language", "en"))
    problems: list[Phrase] = [
        say("reader.problem", typed=verdict.typed, notes=verdict.notes, offers=verdict.offers)
        for verdict in amendment.verdicts
        if verdict.reading is Reading.REFUSED
    ]
    if game == "diplomacy":
        from judge.games.diplomacy.review import misfits

        problems += misfits(state, seat, amendment.orders)
    proposed = [
        order for verdict in amendment.verdicts if verdict.reading is Reading.PROPOSED for order in verdict.orders
    ]
    return {"orders": list(amendment.orders), "commands": [], "proposed": proposed, "problems": [*map(words, problems)]}
