"""Whether an order may go on file now. One that merely may fail is filed, and the review warns of it."""

from dataclasses import replace

from judge.games.borderlands import announcement, battle, development, pace, shipment, trade
from judge.games.borderlands.orders import (
    KIND_OF_STAGE,
    STAGE_OF_KIND,
    Attack,
    Build,
    Camp,
    Claim,
    Give,
    Kind,
    Order,
    PartOfRound,
    Pass,
    Passage,
    Shipment,
    Side,
    Work,
    kind_of,
)
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import refusal
from judge.games.borderlands.state import State

_ECONOMY = (Kind.BUILDS, Kind.STABLES, Kind.TRADES, Kind.SHIPMENTS)


def check_timing(stage: PartOfRound, table: bool, order: Order) -> None:
    """At the table, a line waits on file for the player's next turn of its kind."""
    kind = kind_of(order)
    if kind not in STAGE_OF_KIND:
        return
    if (stage is PartOfRound.DRAFT) != (kind is Kind.CLAIMS):
        raise refusal("draft_first" if stage is PartOfRound.DRAFT else "draft_over")
    if table or stage is PartOfRound.DRAFT:
        return
    if kind not in ((Kind.SHIPMENTS, Kind.ATTACKS) if stage is PartOfRound.WAR else _ECONOMY):
        raise refusal("not_in_war" if stage is PartOfRound.WAR else "not_in_economy")


def _check_reaches(position: Position, *places: object) -> None:
    for place in places:
        if isinstance(place, int) and place not in position.board.reaches:
            raise refusal("no_such_reach", reach=place, last=len(position.board.river))


def check_form(position: Position, seat: str, order: Order) -> None:
    if isinstance(order, Shipment):
        shipment.check_form(position, order)
    elif isinstance(order, Give):
        trade.check_terms(seat, order)
    elif isinstance(order, Build) and order.work is Work.BOAT:
        if order.with_gold:
            raise refusal("boat_of_gold")
        development.mooring(position, order)
    elif isinstance(order, Attack):
        battle.check_form(order)
        _check_reaches(position, order.target, order.bringing)
        if order.against == seat:
            raise refusal("names_self")
    elif isinstance(order, Side):
        _check_reaches(position, order.at)
        if seat in (order.friend, order.against) or order.friend == order.against:
            raise refusal("names_self")
    elif isinstance(order, Passage) and order.seat == seat:
        raise refusal("names_self")


def _passing(state: State, seat: str, earlier: Order | None) -> Order:
    """What a bare `pass` means at the table, where one list may serve several decisions."""
    if seat in pace.asked(state):
        return Side(Camp.NEUTRAL, state.battle.order.target, once=True) if state.battle else Pass(state.stage)
    if state.stage is PartOfRound.DRAFT:
        return Pass(PartOfRound.DRAFT)
    if earlier is None or kind_of(earlier) not in KIND_OF_STAGE.values():
        raise refusal("pass_what")
    return Pass(STAGE_OF_KIND[kind_of(earlier)])


def as_answer(state: State, seat: str, order: Side) -> list[Side]:
    """From a player who is asked to take sides, a line is about the battles asked about, and no later ones."""
    if order.once or seat not in pace.asked(state):
        return [order]
    if state.battle and order.stands and battle.camp_chosen(order, state.battle):
        return [replace(order, at=state.battle.order.target, once=True)]
    if not state.announced:
        return [order]
    fronts = (
        battle.Battle(attacker, announcement.defender(state, attacker, attack) or "", attack, attack.target)
        for attacker, attack in announcement.beside(state, seat)
    )
    places = dict.fromkeys(front.order.target for front in fronts if battle.camp_chosen(order, front))
    return [replace(order, at=place, round=order.round or state.round) for place in places or [order.at]]


def admitted(state: State, seat: str, order: Order, earlier: Order | None) -> Order:
    """The order as it goes on file. `earlier` is the one before it in the mail."""
    if state.ending:
        raise refusal("game_over")
    if seat not in state.survivors:
        raise refusal("seat_is_out")
    if order == Pass() and state.options.table:
        order = _passing(state, seat, earlier)
    if state.announced and kind_of(order) in STAGE_OF_KIND:
        raise refusal("sides_only")
    check_timing(state.stage, state.options.table, order)
    check_form(state.position, seat, order)
    if isinstance(order, Claim):
        free = tuple(name for name in order.regions if state.position.regions[name].owner is None)
        if not free:
            raise refusal("already_taken", regions=list(order.regions))
        return replace(order, regions=free)
    return order
