"""`judge adjudicate` and `judge parse`: one line of JSON out for each line in."""

import json
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from judge.contract import Json, Refusal, Text
from judge.text import file_text, plain


@cache
def _speaker() -> Callable[[Text], str]:
    from judge.wording import Phrasebook

    return Phrasebook().words


def _game(case: Json) -> str:
    game = plain(str(case.get("game") or "diplomacy")).strip().lower()
    if game not in ("diplomacy", "borderlands"):
        raise ValueError(f"game is {game!r}; it must be 'diplomacy' or 'borderlands'")
    return game


def adjudicate(case: Json) -> Json:
    if _game(case) == "diplomacy":
        from judge.games.diplomacy import cases as diplomacy

        return diplomacy.adjudicate(case)
    from judge.games.borderlands import cases as borderlands

    return borderlands.adjudicate(case)


def parse(case: Json) -> Json:
    from judge.cli import parsing

    return parsing.parse(case, _game(case), _speaker())


def _answer(line: str, work: Callable[[Json], Json]) -> Json:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"id": None, "error": f"the line is not JSON: {error}"}
    if not isinstance(case, dict):
        return {"id": None, "error": "the line must be a JSON object"}
    try:
        answer = work(case)
    except Refusal as refusal:
        answer = {"error": _speaker()(refusal.reason)}
    except KeyError as error:
        answer = {"error": f"the case lacks {error}"}
    except ValueError as error:
        answer = {"error": str(error)}
    except (TypeError, AttributeError, IndexError) as error:
        answer = {"error": f"a value in the case has the wrong shape: {error}"}
    return {"id": case.get("id"), **answer}


def answer_each(file: Path | None, work: Callable[[Json], Json]) -> int:
    """Returns the exit status: 1 if any line was bad."""
    status = 0
    for line in file_text(file.read_bytes() if file else sys.stdin.buffer.read()).split("\n"):
        if line := line.strip().strip("\ufeff\u200b\x1a"):
            answer = _answer(line, work)
            status |= "error" in answer
            print(json.dumps(answer))
    return status
