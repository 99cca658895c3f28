"""An offer of a trade, as it reaches the partner."""

from collections.abc import Sequence

from judge.contract import Entry, Listing, Notice, Paragraph, Tone
from judge.games.borderlands import trade
from judge.games.borderlands.orders import Give, Lot
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import phrase


def _entry(position: Position, seat: str, order: Give) -> Entry:
    terms = phrase("offer_terms", given=str(order.given), got=str(order.got))
    if answer := trade.acceptance(position, seat, order):
        return Entry(str(answer), [terms])
    home = position.lands(order.partner)[0]
    answer = Give(seat, (Lot(order.got, home),), (Lot(order.given, home),))
    return Entry(str(answer), [terms, phrase("offer_beyond_means")], Tone.WARNING)


def notices(position: Position, seat: str, orders: Sequence[Give]) -> tuple[Notice, ...]:
    return tuple(
        Notice(
            partner,
            (
                Paragraph(phrase("offer", seat=seat)),
                Listing([_entry(position, seat, order) for order in orders if order.partner == partner]),
                Paragraph(phrase("offer_rules")),
            ),
        )
        for partner in dict.fromkeys(order.partner for order in orders)
        if position.lands(partner)
    )
