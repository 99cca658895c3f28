"""A seat's own list, read back with what each line would do."""

from collections.abc import Iterator, Sequence

from judge.contract import Block, Entry, Listing, Paragraph, Phrase, Tone
from judge.games.borderlands import notation, pace
from judge.games.borderlands.events import Event, total
from judge.games.borderlands.order_lists import OrderLists
from judge.games.borderlands.orders import Attack, Camp, Claim, Give, Order, PartOfRound, Pass, Passage, Side, Stable
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import telling
from judge.games.borderlands.views.preview import preview


def side_words(order: Side) -> Phrase:
    camp = order.friend if isinstance(order.friend, Camp) else "seat" if order.friend else "opponent"
    at = None if order.at is None else telling.target(order.at)
    against = order.against if order.friend else None
    said = [phrase(f"side_{camp}", seat=order.friend or order.against)]
    said += [phrase("side_only_at", target=at)] if at else []
    said += [phrase("side_only_against", seat=against)] if against else []
    said.append(phrase("side_stands" if order.stands else "side_once" if order.once else "side_this_round"))
    return phrase("sentences", items=said)


def _standing_words(state: State, seat: str, order: Order) -> tuple[list[Phrase], Tone] | None:
    """For the lines that no event answers."""
    match order:
        case Claim():
            return [phrase("means_claim")], Tone.PLAIN
        case Stable() if state.position.regions[order.region].owner != seat:
            return [phrase("will_skip", reason=phrase("not_own", seat=seat, region=order.region))], Tone.WARNING
        case Stable():
            return [phrase("means_stable")], Tone.PLAIN
        case Side():
            return [side_words(order)], Tone.PLAIN
        case Passage():
            return [phrase("means_allow" if order.allowed else "means_refuse", seat=order.seat)], Tone.PLAIN
        case Pass(stage=PartOfRound.DRAFT):
            return [phrase("means_pass_draft")], Tone.PLAIN
        case Pass():
            return [phrase("means_pass")], Tone.PLAIN
    return None


def _foreseen(order: Order, event: Event | None) -> tuple[list[Phrase], Tone]:
    if event is None:
        return [phrase("in_reserve")], Tone.PLAIN
    if event["kind"] == "skipped" and event["reason"].endswith(".unmatched") and isinstance(order, Give):
        return [phrase("partner_cannot", partner=order.partner)], Tone.WARNING
    if event["kind"] == "skipped":
        return [phrase("will_skip", reason=telling.why_skipped(event))], Tone.WARNING
    if event["kind"] == "fought":
        attack, defence, neutral = (total(terms) for terms in (event["attack"], event["defence"], event["neutral"]))
        return [phrase("odds", attack=attack, defence=defence, neutral=neutral)], Tone.GOOD if event[
            "won"
        ] else Tone.WARNING
    if event["kind"] == "traded" and isinstance(order, Give):
        return [phrase("will_trade", partner=order.partner)], Tone.PLAIN
    if event["kind"] == "built" or event["kind"] == "shipped":
        return telling.outcome(event)
    return [], Tone.PLAIN


def _entries(state: State, seat: str, orders: Sequence[Order], log: list[Event]) -> Iterator[Entry]:
    unused = list(log)
    for order in orders:
        line = str(order)
        event = next(
            (each for each in unused if line == each.get("order" if each.get("seat") == seat else "answer")), None
        )
        if event:
            unused.remove(event)
        yield Entry(line, *(_standing_words(state, seat, order) or _foreseen(order, event)))


def _missing(state: State, seat: str, orders: Sequence[Order]) -> Iterator[Block]:
    if pace.complete(state, seat, orders):
        return
    if state.stage is PartOfRound.DRAFT:
        listed = len(OrderLists([seat], {seat: orders}).claims(seat, state.position))
        yield Paragraph(phrase("missing_claims", listed=listed, picks=pace.picks_due(state, seat)), Tone.WARNING)
    else:
        yield Paragraph(
            phrase("missing_side" if state.battle else "missing_sides" if state.announced else "missing_orders"),
            Tone.WARNING,
        )


def review(state: State, seat: str, lines: Sequence[str]) -> list[Block]:
    orders = notation.read_all(lines)
    log = telling.with_phase_order(preview(state, seat, orders))
    blocks: list[Block] = [Listing(list(_entries(state, seat, orders, log)))] if orders else []
    if yields := [event for event in log if event["kind"] == "yielded" or event["kind"] == "stabled"]:
        blocks.append(Paragraph(phrase("will_yield", harvest=telling.harvest(yields))))
    if any(_standing_words(state, seat, order) is None for order in orders):
        fighting = any(isinstance(order, Attack) for order in orders)
        blocks.append(Paragraph(phrase("preview_terms", war=fighting, dice=state.options.dice and not fighting)))
    return [*blocks, *_missing(state, seat, orders)]
