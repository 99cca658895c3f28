"""Places, units, orders and phases as phrases."""

from collections.abc import Iterable

from judge.contract import Phrase, Text
from judge.games.diplomacy.board import Board, Kind, province_of
from judge.games.diplomacy.orders import CONVOY, MOVE, SUPPORT, Order
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import Flaw


def coast(place: str) -> Phrase:
    return say(f"coast_{place[-2:].lower()}")


def place(board: Board, code: str) -> Text:
    province = board.provinces.get(province_of(code))
    if province is None:
        return code
    if code in board.seas:
        return say("place_at_sea", province=province.name)
    split = "/" in code and code[-2:] in ("NC", "SC", "EC", "WC")
    return say("place_with_coast", province=province.name, coast=coast(code)) if split else province.name


def places(board: Board, codes: Iterable[str]) -> list[Text]:
    return [place(board, code) for code in codes]


def unit(board: Board, kind: Kind, code: str) -> Phrase:
    return say("army" if kind == "A" else "fleet", place=place(board, code))


def phase(when: Phase) -> Phrase:
    return say(f"phase_{when.stage.name.lower()}", year=when.year)


def order(board: Board, given: Order) -> Phrase:
    key = given.verb.name.lower()
    if given.verb is MOVE and given.via:
        key = "move_by_sea"
    elif given.verb is SUPPORT and not given.target:
        key = "support_hold"
    return say(
        f"order_{key}",
        unit=unit(board, given.kind, given.place),
        other=place(board, given.other),
        target=place(board, given.target),
    )


def flaw(position: Position, given: Order, why: Flaw) -> Phrase:
    board = position.board
    key = why.value
    if why is Flaw.WRONG_PHASE:
        key += "_winter" if position.phase.is_adjustment else "_retreat" if position.phase.is_retreat else "_movement"
    elif why is Flaw.NOT_AN_ARMY and given.verb is not CONVOY:
        key = "fleet_by_sea"
    holder = position.units.get(given.province)
    return say(
        f"flaw_{key}",
        place=place(board, given.place),
        other=place(board, given.other),
        target=place(board, given.target or given.other or given.place),
        province=place(board, province_of(given.target or given.place)),
        owner=holder.power if holder else None,
    )
