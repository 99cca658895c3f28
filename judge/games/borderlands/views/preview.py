"""What a seat's own lines would do if nobody else ordered. No die is rolled, and no other list is read."""

from collections.abc import Sequence

from judge.games.borderlands import pace, production, trade
from judge.games.borderlands.events import Event
from judge.games.borderlands.order_lists import OrderLists
from judge.games.borderlands.orders import Give, Order, PartOfRound
from judge.games.borderlands.position import Position
from judge.games.borderlands.state import State


def outlook(state: State) -> Position:
    """The position in which trades and shipments will be made, as far as anyone can know it."""
    return production.produce(state.position, {})[0] if state.stage is PartOfRound.DEVELOPMENT else state.position


def preview(state: State, seat: str, orders: Sequence[Order]) -> list[Event]:
    """To the end of the postal step, or of the round at the table, with every offer of a trade accepted."""
    if state.stage is PartOfRound.DRAFT or state.announced:
        return []
    end = PartOfRound.DEVELOPMENT if state.options.table or state.stage is PartOfRound.WAR else PartOfRound.WAR
    lists = OrderLists(state.seats, {seat: orders})
    state = state.unseeded()
    if state.stage is PartOfRound.DEVELOPMENT:
        state = pace.play_until(state, lists, PartOfRound.TRADE)
    if state.stage is PartOfRound.TRADE:
        for order in orders:
            if isinstance(order, Give) and (answer := trade.acceptance(state.position, seat, order)):
                lists.by_seat[order.partner].append(answer)
    pace.play_until(state, lists, end)
    return [event for event in lists.log if event.get("seat") == seat or event.get("partner") == seat]
