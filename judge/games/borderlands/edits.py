"""The master's changes to a game under way."""

from dataclasses import replace

from judge.contract import Phrase
from judge.games.borderlands import options
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.position import Boat, Position
from judge.games.borderlands.reading.lines import LONGEST_LINE
from judge.games.borderlands.reading.mail import reader
from judge.games.borderlands.reading.words import PIECES, Word
from judge.games.borderlands.reasons import phrase, refusal
from judge.games.borderlands.state import State
from judge.games.borderlands.war import WarTurn
from judge.text import plain

# "take coal to Alder" is a shipment, which a master who plays may send.
_GLUE = {"place": ("AT", "TO", "JOINT", "STOP"), "take": ("AT", "FROM", "JOINT", "STOP"), "owner": ("AT", "STOP")}


def _goods(words: list[Word]) -> Goods:
    pieces = ((Piece(word.value if word.kind == "TOKEN" else word.kind.lower()), word.number) for word in words)
    return Goods.total(Goods.of(piece, 1 if number is None else number) for piece, number in pieces)


def _boat_at(position: Position, reach: int, owner: str | None) -> int:
    fitting = [n for n, boat in enumerate(position.boats) if boat.reach == reach and owner in (None, boat.owner)]
    if not fitting:
        raise refusal("no_boat_there", reach=reach)
    return position.strongest(fitting)


def _edit_boat(position: Position, verb: str, seat: str | None, reach: int, goods: Goods) -> Position:
    if reach not in position.board.reaches:
        raise refusal("no_such_reach", reach=reach, last=len(position.board.river))
    if verb == "place" and not goods.size:
        if seat is None:
            raise refusal("whose_boat")
        return position.with_boat(len(position.boats), Boat(seat, reach))
    number = _boat_at(position, reach, None if verb == "owner" else seat)
    boat = position.boats[number]
    if verb == "owner":
        return position.with_boat(number, replace(boat, owner=seat or boat.owner))
    if not goods.size:
        return replace(position, boats=position.boats[:number] + position.boats[number + 1 :])
    holds = boat.holds.plus(goods) if verb == "place" else boat.holds.minus(goods)
    if holds.city or holds.doubled() or (verb == "take" and not boat.holds.covers(goods)):
        raise refusal("bad_cargo")
    return position.with_boat(number, replace(boat, holds=holds))


def _edit_position(state: State, verb: str, words: list[Word]) -> Position | None:
    seat = words.pop(0).value if words and words[0].kind == "SEAT" else None
    goods = _goods([word for word in words if word.kind in PIECES])
    rest = [word for word in words if word.kind not in PIECES]
    if verb == "owner" and (seat is None or goods.size):
        return None
    match [word.kind for word in rest]:
        case ["BOAT", "REACH", "NUMBER"] | ["BOAT", "NUMBER"]:
            return _edit_boat(state.position, verb, seat, int(rest[-1].value), goods)
        case ["REGION"] if verb == "owner" and seat:
            if state.stage is PartOfRound.DRAFT:
                raise refusal("owner_in_draft")
            return state.position.with_owner(rest[0].value, seat)
        case ["REGION"] if goods.size:
            if seat:
                state.position.own(seat, rest[0].value)
            return (state.position.put if verb == "place" else state.position.take)(rest[0].value, goods)
    return None


def edit(state: State, line: str) -> tuple[State, Phrase] | None:
    if round := options.last_round(line):
        if round < state.round:
            raise refusal("bad_last_round", least=state.round, most=options.LONGEST_GAME)
        changed = replace(state.options, last_round=round)
        return replace(state, options=changed), phrase("option_set", option=changed.describe()["last_round"])
    verb, _, rest = " ".join(plain(line).split()).partition(" ")
    if verb.lower() not in _GLUE or len(rest) > LONGEST_LINE:
        return None
    words = reader(state.seats).vocabulary.words(rest)
    if any(word.guessed for word in words):
        return None
    position = _edit_position(state, verb.lower(), [word for word in words if word.kind not in _GLUE[verb.lower()]])
    if position is None:
        return None
    if state.battle:
        raise refusal("edit_in_battle")
    war = state.war
    if len(position.boats) < len(state.position.boats):  # the boats are numbered anew
        war = WarTurn(war.shipments, war.wins, tuple(prize if isinstance(prize, str) else "" for prize in war.repulsed))
    return replace(state, position=position, war=war), phrase("edited", line=f"{verb.upper()} {rest}")
