"""The master's changes to a game under way."""

from dataclasses import replace

from judge.contract import Phrase
from judge.games.borderlands import options
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.pieces import NOTHING, Goods
from judge.games.borderlands.position import Boat, Position
from judge.games.borderlands.reading import meaning
from judge.games.borderlands.reading.dialect import BorderlandsDialect
from judge.games.borderlands.reasons import phrase, refusal
from judge.games.borderlands.state import State
from judge.games.borderlands.war import WarTurn
from judge.reader.grammar import Node
from judge.reader.lexicon import BASE_LANGUAGE
from judge.reader.sentences import LONGEST_LINE


def _boat_at(position: Position, reach: int, owner: str | None) -> int:
    fitting = [n for n, boat in enumerate(position.boats) if boat.reach == reach and owner in (None, boat.owner)]
    if not fitting:
        raise refusal("no_boat_there", reach=reach)
    return position.ranked(fitting)[0]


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


def _edit_position(state: State, said: Node) -> Position | None:
    verb = {"PUT": "place", "REMOVE": "take", "OWNER": "owner"}[said.parts[0].kind]
    seat, region = said.value("SEAT") or None, said.value("REGION")
    goods = Goods.total([NOTHING, *map(meaning.goods, said.all("goods"))])
    if not region:
        return _edit_boat(state.position, verb, seat, meaning.reach(said), goods)
    if verb == "owner" and seat:
        if state.stage is PartOfRound.DRAFT:
            raise refusal("owner_in_draft")
        return state.position.with_owner(region, seat)
    if not goods.size:
        return None
    if seat:
        state.position.own(seat, region)
    return (state.position.put if verb == "place" else state.position.take)(region, goods)


def edit(state: State, line: str) -> tuple[State, Phrase] | None:
    if round := options.last_round(line):
        if round < state.round:
            raise refusal("bad_last_round", least=state.round, most=options.LONGEST_GAME)
        changed = replace(state.options, last_round=round)
        return replace(state, options=changed), phrase("option_set", option=changed.describe()["last_round"])
    dialect = BorderlandsDialect(state, "", BASE_LANGUAGE)
    words = dialect.in_context(dialect.lexicon.words(line.rstrip(". ")[:LONGEST_LINE]))
    readings = [] if any(word.guessed for word in words) else dialect.grammar.whole("edit", words)
    try:
        position = _edit_position(state, readings[0]) if readings else None
    except meaning.Unreadable:
        return None
    if position is None:
        return None
    if state.battle:
        raise refusal("edit_in_battle")
    war = state.war
    if len(position.boats) < len(state.position.boats):  # the boats are numbered anew
        war = WarTurn(war.shipments, war.wins, tuple(prize if isinstance(prize, str) else "" for prize in war.repulsed))
    verb, _, rest = " ".join(line.split()).partition(" ")
    return replace(state, position=position, war=war), phrase("edited", line=f"{verb.upper()} {rest}")
