"""One decision at a time, for both paces.

Each function takes the next decision from the order lists and returns the state after it.
Where the lists do not answer it, and it is not `due`, it returns None: somebody must be asked.
"""

from collections.abc import Callable
from dataclasses import replace

from judge.contract import Refusal
from judge.games.borderlands import (
    battle,
    chance,
    development,
    draft,
    legal_orders,
    production,
    shipment,
    trade,
    victory,
)
from judge.games.borderlands.events import Began, Declaring, Out, Picked, Rolled
from judge.games.borderlands.order_lists import OrderLists, skipped
from judge.games.borderlands.orders import KIND_OF_STAGE, Attack, Build, Camp, Give, Kind, PartOfRound, Shipment, Stable
from judge.games.borderlands.state import State
from judge.games.borderlands.war import WarTurn

_ROUND = (PartOfRound.DEVELOPMENT, PartOfRound.PRODUCTION, PartOfRound.TRADE, PartOfRound.SHIPMENT, PartOfRound.WAR)
_DICED = (PartOfRound.PRODUCTION, PartOfRound.TRADE, PartOfRound.SHIPMENT)
_LOWEST_SKIP = 5


def _begin(state: State, lists: OrderLists, stage: PartOfRound) -> State:
    state = replace(state, stage=stage, turn=0)
    lists.log.append(Began(kind="began", round=state.round, stage=stage.value))
    if state.options.dice and state.seed is not None and stage in _DICED:
        die = chance.die(state.seed, state.round, stage)
        lists.log.append(Rolled(kind="rolled", stage=stage.value, die=die, skipped=die >= _LOWEST_SKIP))
        if die >= _LOWEST_SKIP:
            for seat in state.seats:
                lists.clear(seat, KIND_OF_STAGE[stage])
            return _end_stage(state, lists)
    return state


def _end_stage(state: State, lists: OrderLists) -> State:
    if state.stage is not PartOfRound.WAR:
        return _begin(state, lists, _ROUND[0 if state.stage is PartOfRound.DRAFT else _ROUND.index(state.stage) + 1])
    lists.end_round()
    last_round = state.round >= state.options.last_round
    if ending := victory.ending(state.position, state.seats, sole=state.options.sole, last_round=last_round):
        return replace(state, ending=ending)
    return _begin(replace(state, round=state.round + 1), lists, PartOfRound.DEVELOPMENT)


def kinds_read(stage: PartOfRound) -> tuple[Kind, ...]:
    return (Kind.SHIPMENTS, Kind.ATTACKS) if stage is PartOfRound.WAR else (KIND_OF_STAGE[stage],)


def _end_turn(state: State, lists: OrderLists) -> State:
    lists.clear(state.actor, *kinds_read(state.stage))
    state = replace(state, war=WarTurn(), asked_again=False)
    return _end_stage(state, lists) if state.turn + 1 == len(state.seats) else replace(state, turn=state.turn + 1)


def _has_choice(state: State) -> bool:
    position, seat = state.position, state.actor
    if state.stage is PartOfRound.DEVELOPMENT:
        return any(legal_orders.builds(position, seat))
    may_ship = state.stage is PartOfRound.SHIPMENT or state.war.may_ship(position.cities(seat))
    if may_ship and any(legal_orders.shipments(position, seat)):
        return True
    # Who has allowed passage is secret, so being asked must not depend on it.
    battles = legal_orders.battles(position, seat, state.seats) if state.stage is PartOfRound.WAR else ()
    return any(each.prize not in state.war.repulsed for each in battles)


def _nothing_done(state: State, lists: OrderLists, due: bool, tried: bool) -> State | None:
    """At the table, a player whose every line was skipped is asked once more before the turn is lost."""
    again = state.options.table and tried and not state.asked_again
    if (due and not again) or lists.passes(state.actor, state.stage) or not _has_choice(state):
        return _end_turn(state, lists)
    return replace(state, asked_again=True) if due else None


def _pick(state: State, lists: OrderLists, due: bool) -> State | None:
    seat, free = state.actor, state.position.lands(None)
    if free:
        wanted = lists.claims(seat, state.position)
        if not (wanted or due or len(free) == 1 or lists.passes(seat, PartOfRound.DRAFT)):
            return None
        name = (wanted or draft.ranking(state.position, seat))[0]
        lists.log.append(Picked(kind="picked", seat=seat, region=name, by_rule=not wanted))
        state = replace(state, position=state.position.with_owner(name, seat), turn=state.turn + 1)
    if len(free) > 1:
        return state
    for each in state.seats:
        lists.clear(each, Kind.CLAIMS)
    return _end_stage(state, lists)


def _develop(state: State, lists: OrderLists, due: bool) -> State | None:
    seat, position, tried = state.actor, state.position, False
    while isinstance(order := lists.next(seat, Kind.BUILDS), Build):
        tried = True
        try:
            position, event = development.build(position, seat, order)
            lists.log.append(event)
        except Refusal as failure:
            lists.log.append(skipped(seat, order, failure))
    if position is state.position:
        return _nothing_done(state, lists, due, tried)
    return _end_turn(replace(state, position=position), lists)


def _produce(state: State, lists: OrderLists, due: bool) -> State:
    stables = {
        seat: [order.region for order in lists.clear(seat, Kind.STABLES) if isinstance(order, Stable)]
        for seat in state.seats
    }
    position, log = production.produce(state.position, stables)
    lists.log += log
    return _end_stage(replace(state, position=position), lists)


def _trade(state: State, lists: OrderLists, due: bool) -> State | None:
    if not due and not all(lists.has(seat, Kind.TRADES) for seat in legal_orders.traders(state.position, state.seats)):
        return None
    gifts = {
        seat: [order for order in lists.clear(seat, Kind.TRADES) if isinstance(order, Give)]
        for seat in state.turn_order
    }
    position, log = trade.trade(state.position, gifts)
    lists.log += log
    return _end_stage(replace(state, position=position), lists)


def _ship(state: State, lists: OrderLists, order: Shipment) -> State:
    seat = state.actor
    if state.stage is PartOfRound.WAR:
        state.war.check_shipment(state.position.cities(seat))
    position, event = shipment.ship(state.position, seat, order, lists.leave(seat))
    lists.log.append(event)
    state = replace(state, position=position)
    war = state.war.after_shipment() if state.stage is PartOfRound.WAR else None
    return replace(state, war=war) if war else _end_turn(state, lists)


def _attack(state: State, lists: OrderLists, order: Attack) -> State:
    named = battle.declare(state.position, state.actor, order, lists.leave(state.actor))
    state.war.check_battle(named)
    lists.log.append(
        Declaring(kind="declaring", seat=state.actor, order=str(order), target=order.target, defender=named.defender)
    )
    return replace(state, battle=named)


def _act(state: State, lists: OrderLists, due: bool) -> State | None:
    """The first shipment or attack on the list that can be carried out."""
    seat, tried = state.actor, False
    while state.position.alive(seat) and (order := lists.next(seat, *kinds_read(state.stage))):
        tried = True
        try:
            if isinstance(order, Attack):
                return _attack(state, lists, order)
            if isinstance(order, Shipment):
                return _ship(state, lists, order)
        except Refusal as failure:
            lists.log.append(skipped(seat, order, failure))
    return _nothing_done(state, lists, due, tried)


def undeclared(state: State, named: battle.Battle) -> dict[str, int]:
    beside = battle.bystanders(state.position, named, state.turn_order)
    return {seat: weight for seat, weight in beside.items() if seat not in named.declared}


def _in_doubt(state: State, lists: OrderLists, named: battle.Battle) -> bool:
    """Whether the neighbours who have no line on file could change the outcome."""
    waiting = undeclared(state, named)
    on_file = {seat: found[1] for seat in waiting if (found := lists.side(seat, named))}
    margin = battle.margin(state.position, replace(named, declared={**named.declared, **on_file}))
    swing = sum(weight for seat, weight in waiting.items() if seat not in on_file)
    return margin - swing < 0 <= margin + swing


def _hear_side(state: State, lists: OrderLists, named: battle.Battle, seat: str, due: bool) -> State | None:
    found = lists.side(seat, named)
    if found is None and not due and _in_doubt(state, lists, named):
        return None
    if found and found[0].once:
        lists.by_seat[seat].remove(found[0])
    camp = found[1] if found else Camp.NEUTRAL
    return replace(state, battle=replace(named, declared={**named.declared, seat: camp}))


def _fight(state: State, lists: OrderLists, named: battle.Battle) -> State:
    position, event = battle.fight(state.position, named)
    if lists.log and lists.log[-1]["kind"] == "declaring":
        lists.log.pop()
    lists.log.append(event)
    if not position.alive(named.defender):
        lists.log.append(Out(kind="out", seat=named.defender))
        lists.by_seat[named.defender] = []
    state = replace(state, position=position, battle=None)
    war = state.war.after_battle(named, event["won"])
    return replace(state, war=war) if war else _end_turn(state, lists)


_DECISIONS: dict[PartOfRound, Callable[[State, OrderLists, bool], State | None]] = {
    PartOfRound.DRAFT: _pick,
    PartOfRound.DEVELOPMENT: _develop,
    PartOfRound.PRODUCTION: _produce,
    PartOfRound.TRADE: _trade,
    PartOfRound.SHIPMENT: _act,
    PartOfRound.WAR: _act,
}


def decide(state: State, lists: OrderLists, due: bool) -> State | None:
    if state.battle is None:
        return _DECISIONS[state.stage](state, lists, due)
    for seat in undeclared(state, state.battle):
        return _hear_side(state, lists, state.battle, seat, due)
    return _fight(state, lists, state.battle)
