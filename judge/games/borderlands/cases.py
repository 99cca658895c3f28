"""Rule cases for `judge adjudicate`: one phase, on any board, from the players' lists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judge.contract import Json
from judge.games.borderlands import calendar, pace, storage
from judge.games.borderlands.board import Board, continent
from judge.games.borderlands.options import LONGEST_GAME, Options
from judge.games.borderlands.order_lists import OrderLists
from judge.games.borderlands.orders import Order, PartOfRound
from judge.games.borderlands.pieces import MOVABLE, TRADED, Goods, Piece
from judge.games.borderlands.reading import blanks
from judge.games.borderlands.reading.dialect import BorderlandsDialect
from judge.games.borderlands.reading.requests import Change, ExtraTrade
from judge.games.borderlands.state import State
from judge.reader import decision, dialect
from judge.reader.lexicon import BASE_LANGUAGE


def _require(fact: object, complaint: str) -> None:
    if not fact:
        raise ValueError(complaint)


def _one_of(what: str, value: Any, allowed: Sequence[Any]) -> None:
    _require(value in allowed, f"{what} is {value!r}; it must be one of {', '.join(map(str, allowed))}")


def _texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _check_holder(what: str, holder: Any, owners: Sequence[str | None], pieces: Sequence[Piece]) -> None:
    _require(isinstance(holder, dict), f"{what} must be an object")
    _one_of(f"the owner of {what}", holder.get("owner"), owners)
    holds = holder.get("holds") or []
    _require(_texts(holds), f"what {what} holds must be a list of words")
    for word in holds:
        _one_of(f"a piece in {what}", word, pieces)
    doubled = Goods.heap(holds).doubled()
    _require(doubled is None, f"{what} holds more than one {doubled}")


def _board(case: Json) -> Board:
    _require(isinstance(case["board"], dict), "board must be an object with borders and river")
    borders, river = (case["board"].get(key) or [] for key in ("borders", "river"))
    _require(isinstance(borders, list) and isinstance(river, list), "borders and river must be lists of pairs")
    for pair in borders + river:
        _require(_texts(pair) and len(set(pair)) == len(pair) == 2, f"the board has {pair!r}, which is not two regions")
        for name in pair:
            _require(name in case["regions"], f"the board names {name!r}, which is not in regions")
    return Board(case["regions"], borders, river)


def _state(case: Json) -> State:
    for key in ("board", "players", "phase", "regions"):
        _require(key in case, f"the case lacks {key!r}")
    seats = case["players"]
    _require(_texts(seats) and 2 <= len(set(seats)) == len(seats) <= 4, "players must be 2 to 4 different seats")
    _one_of("phase", case["phase"], list(PartOfRound))
    _one_of("victory", case.get("victory") or "shared", ["shared", "sole"])
    _one_of("last_round", case.get("last_round") or False, [True, False])
    _require(isinstance(case["regions"], dict), "regions must be an object")
    board = _board(case)
    for name, region in case["regions"].items():
        _check_holder(name, region, [*seats, None], list(Piece))
        _one_of(f"the source of {name}", region.get("source"), [*TRADED, None])
    _require(isinstance(case.get("boats") or [], list), "boats must be a list")
    for boat in case.get("boats") or []:
        _check_holder("a boat", boat, seats, MOVABLE)
        reach = boat.get("reach")
        _require(
            type(reach) is int and reach in board.reaches, f"a boat lies in reach {reach!r}, which the river lacks"
        )
    options = Options(len(seats), sole=case.get("victory") == "sole", last_round=1 if case.get("last_round") else 2)
    return State(options, tuple(seats), storage.load_position(board, case), stage=PartOfRound(case["phase"]))


def _lists(case: Json, state: State) -> dict[str, list[Order]]:
    """A line that cannot be read is void, like any other illegal order."""
    lists = case.get("orders") or {}
    _require(isinstance(lists, dict), "orders must be an object with a list for each seat")
    for seat, lines in lists.items():
        _one_of("a seat in orders", seat, state.seats)
        _require(_texts(lines), f"the orders of {seat} must be a list of lines")
    return {seat: [order for line in lines for order in _orders(state, seat, line)] for seat, lines in lists.items()}


def _orders(state: State, seat: str, line: str) -> list[Order]:
    """As they stand: nothing is filled in."""
    found = decision.read(line, BorderlandsDialect(state, seat, BASE_LANGUAGE, ahead=(state.round, state.stage)))
    meant = (each.meaning for each in found if each.meaning and each.outcome is dialect.Outcome.ACT)
    requests = (each.order if isinstance(each, ExtraTrade) else each for said in meant for each in said.requests)
    return [order for order in requests if not isinstance(order, Change) and blanks.is_whole(order)]


def to_parse(case: Json) -> tuple[State, str]:
    """The state and the seat of a case for `judge parse`, which is on the judge's own board."""
    phase, board = calendar.phase_named(str(case["phase"])), continent()
    if phase is None:
        raise ValueError(f"phase is {case['phase']!r}; it must be like DRAFT, R3E or R3W")
    _require(
        isinstance(case["regions"], dict) and case["regions"].keys() == set(board.regions),
        "regions must be the board's",
    )
    stage = calendar.first_stage(phase)
    state = _state(
        case | {"phase": stage.value, "board": {"borders": [], "river": [list(pair) for pair in board.river]}}
    )
    _one_of("power", case["power"], state.seats)
    options = replace(state.options, table=phase.name[-1] in "DTS" and bool(phase.period), last_round=LONGEST_GAME)
    position = replace(state.position, board=board)
    return replace(state, options=options, position=position, round=phase.period or 1), case["power"]


def adjudicate(case: Json) -> Json:
    state = _state(case)
    lists = OrderLists(state.seats, _lists(case, state))
    after = pace.play_until(state, lists, *(stage for stage in PartOfRound if stage is not state.stage))
    answer = storage.dump_position(after.position)
    for region in answer["regions"].values():
        region.pop("source", None)
    return answer | {"winners": list(after.ending.winners) if after.ending else []}
