"""The computer's list for the open step."""

from collections.abc import Iterator

from judge.games.borderlands import battle, draft, pace, production, shipment
from judge.games.borderlands.bot import drafting, fighting, gathering, trading
from judge.games.borderlands.bot.style import Style
from judge.games.borderlands.orders import Camp, Claim, Order, PartOfRound, Pass, Side
from judge.games.borderlands.position import Position
from judge.games.borderlands.state import State

FALLBACKS = 3
SHIPMENT_WORTH = 2.5  # of one shipment saved, on the scale of an attack's spoils


def _claims(state: State, seat: str) -> Claim:
    length = 1 if state.options.table else draft.quota(state.position, state.turn) - state.turn
    return Claim(drafting.claims(state.position, seat, pace.picks_due(state, seat), length))


def _economy(state: State, seat: str, style: Style) -> Iterator[Order]:
    position = state.position
    if state.stage is PartOfRound.DEVELOPMENT:
        yield from gathering.builds(position, seat, style)[0]
        if state.options.table:
            return
        for each in state.survivors:
            position = gathering.builds(position, each, style if each == seat else Style())[1]
        position = production.produce(position, {})[0]
    if state.stage is not PartOfRound.SHIPMENT and style.trades:
        yield from trading.trades(position, state.survivors, seat)
    if state.stage is not PartOfRound.TRADE:
        yield from (order for _, order in gathering.shipments(position, seat, style)[:FALLBACKS])


def _after_a_win(position: Position, state: State, seat: str, style: Style) -> list[Order]:
    """A second attack or a shipment, whichever is worth more, and then the other as a fallback."""
    attacks = fighting.attacks(position, seat, state.war.repulsed)[:FALLBACKS] if style.attacks else []
    shipments = gathering.shipments(position, seat, style)[:1]
    ranked: list[tuple[float, Order]] = [(worth, named.order) for worth, named in attacks]
    ranked += [(SHIPMENT_WORTH * saved, order) for saved, order in shipments]
    return [order for _, order in sorted(ranked, key=lambda pair: -pair[0])]


def _war(state: State, seat: str, style: Style) -> Iterator[Order]:
    position, turn = state.position, state.war
    if turn.wins:
        yield from _after_a_win(position, state, seat, style)
        return
    for _ in range(0 if turn.repulsed else position.cities(seat) - turn.shipments):
        for _, order in gathering.shipments(position, seat, style)[:1]:
            position = shipment.ship(position, seat, order)[0]
            yield order
    attacks = fighting.attacks(position, seat, turn.repulsed) if style.attacks else []
    if attacks:
        yield attacks[0][1].order
        if not state.options.table:
            yield from _after_a_win(battle.fight(position, attacks[0][1])[0], state, seat, style)


def _side(state: State, seat: str, style: Style, named: battle.Battle) -> Side:
    lines = fighting.sides(state.position, state.survivors, seat) if style.attacks else []
    camp = next((camp for line in lines if (camp := battle.camp_chosen(line, named))), Camp.NEUTRAL)
    return Side(camp, named.order.target, once=True)


def suggest(state: State, seat: str, style: Style) -> list[str]:
    if seat not in pace.asked(state):
        return []
    if state.battle:
        return [str(_side(state, seat, style, state.battle))]
    if state.announced:
        return [str(Pass())]  # its sides went in with its attacks
    if state.stage is PartOfRound.DRAFT:
        return [str(_claims(state, seat))]
    orders = list((_war if state.stage is PartOfRound.WAR else _economy)(state, seat, style))
    orders = orders or [Pass(state.stage if state.options.table else None)]
    if state.stage is PartOfRound.WAR and style.attacks and not state.options.table and len(state.survivors) > 2:
        orders += fighting.sides(state.position, state.survivors, seat)
    return [str(order) for order in orders]
