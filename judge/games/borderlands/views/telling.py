"""Single events in words, for reports and previews alike."""

from collections.abc import Sequence

from judge.contract import Phrase, Table, Tone
from judge.games.borderlands import notation
from judge.games.borderlands.events import Built, Event, Fought, Shipped, Skipped, Stabled, Term, Traded, Yielded, total
from judge.games.borderlands.orders import Build, Carry, Give, Lot, Order, Ride, Sail
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.reasons import phrase


def heap(goods: Goods) -> list[Phrase]:
    return [phrase(f"piece_{piece}", number=goods.number(piece)) for piece in goods.kinds()]


def target(place: str | int) -> Phrase | str:
    return place if isinstance(place, str) else phrase("boat_at", reach=place)


def term(each: Term) -> Phrase:
    rider = each["brought"] and isinstance(each["place"], str)
    parts = [] if rider else [phrase("part_warrior" if isinstance(each["place"], str) else "part_boat")]
    parts += [phrase(f"part_{piece}") for piece in each["pieces"]]
    place = target(each["place"])
    key = "term_brought" if each["brought"] else "term"
    return phrase(key, seat=each["seat"], place=place, strength=each["strength"], parts=parts)


def sums(attack: list[Term], defence: list[Term], neutral: list[Term], undecided: bool = False) -> Table:
    rows = (
        ("row_attack", attack),
        ("row_defence", defence),
        ("row_undeclared" if undecided else "row_neutral", neutral),
    )
    return Table(
        [phrase("column_side"), phrase("column_total"), phrase("column_counted")],
        [[phrase(key), str(total(terms)), phrase("sum", terms=list(map(term, terms)))] for key, terms in rows if terms],
    )


def _shipped(event: Shipped) -> tuple[list[Phrase], Tone]:
    leave = [phrase("let_by", seats=event["let_by"])] if event["let_by"] else []
    if block := event["blockade"]:
        facts = phrase(
            "stopped", reach=block["reach"], banks=block["banks"], strength=block["strength"], boat=block["boat"]
        )
        return [facts, *leave], Tone.WARNING
    return [phrase("shipped"), *leave], Tone.PLAIN


def _lots(key: str, lots: Sequence[Lot]) -> list[Phrase]:
    return [phrase(key, goods=heap(lot.goods), region=lot.region) for lot in lots]


def _traded(event: Traded) -> list[Phrase]:
    lines = ((event["seat"], notation.read(event["order"])), (event["partner"], notation.read(event["answer"])))
    return [
        phrase("trade_side", seat=seat, gives=_lots("lot_from", order.gives), gets=_lots("lot_into", order.gets))
        for seat, order in lines
        if isinstance(order, Give)
    ]


def _arrivals(order: Order | None) -> list[str]:
    match order:
        case Give():
            return [lot.region for lot in order.gets]
        case Carry():
            return [order.end]
        case Ride() | Sail():
            stop = order.route[-1:] if isinstance(order, Ride) else ()
            return [*stop, *(each.region for each in order.transfers if not each.taking)]
    return []


def with_phase_order(log: Sequence[Event]) -> list[Event]:
    """Where a line failed for want of goods that the seat's later phases bring, its reason says so."""
    supplied: set[tuple[str, str]] = set()
    shipped: set[tuple[str, str]] = set()
    for event in log:
        if event["kind"] == "traded":
            supplied |= {(event["partner"], name) for name in _arrivals(notation.read(event["answer"]))}
        if event["kind"] == "traded" or event["kind"] == "shipped":
            places = {(event["seat"], name) for name in _arrivals(notation.read(event["order"]))}
            supplied, shipped = supplied | places, shipped | (places if event["kind"] == "shipped" else set())
        elif event["kind"] == "yielded" and event["number"]:
            supplied.add((event["seat"], event["region"]))

    def explained(event: Event) -> Event:
        if event["kind"] != "skipped" or not event["reason"].endswith((".cannot_pay", ".region_lacks")):
            return event
        order, place = notation.read(event["order"]), (event["seat"], event["args"]["region"])
        if isinstance(order, Build) and place in supplied:
            return {**event, "later": "builds_come_first"}
        return {**event, "later": "trades_come_first"} if isinstance(order, Give) and place in shipped else event

    return [*map(explained, log)]


def why_skipped(event: Skipped) -> Phrase:
    reason = Phrase(event["reason"], event["args"])
    return phrase("sentences", items=[reason, phrase(event["later"])]) if "later" in event else reason


def outcome(event: Built | Traded | Shipped | Skipped | Fought) -> tuple[list[Phrase], Tone]:
    if event["kind"] == "built":
        paid = heap(Goods.heap(event["paid"]))
        return [phrase("built", work=event["work"], paid=paid, reach=event["reach"])], Tone.GOOD
    if event["kind"] == "traded":
        return _traded(event), Tone.GOOD
    if event["kind"] == "shipped":
        return _shipped(event)
    if event["kind"] == "skipped":
        return [phrase("skipped", reason=why_skipped(event))], Tone.WARNING
    words = [
        phrase(
            "battle_won" if event["won"] else "battle_lost",
            seat=event["seat"],
            target=target(event["target"]),
            defender=event["defender"],
            attack=total(event["attack"]),
            defence=total(event["defence"]),
        )
    ]
    words += [phrase("loot", goods=heap(Goods.heap(loot)))] if (loot := event.get("loot")) else []
    words += [phrase("discarded", pieces=event["discarded"])] if event["discarded"] else []
    words += [phrase("let_by", seats=event["let_by"])] if event["let_by"] else []
    return words, Tone.GOOD if event["won"] else Tone.BAD


def harvest(events: Sequence[Yielded | Stabled]) -> Phrase:
    items = []
    for event in events:
        if event["kind"] == "stabled":
            items.append(
                phrase("stabled" if event["region"] else "horse_lost", source=event["source"], region=event["region"])
            )
        elif event["number"]:
            items.append(
                phrase("yielded", goods=heap(Goods.of(Piece(event["piece"]), event["number"])), region=event["region"])
            )
    idle = [event["region"] for event in events if event["kind"] == "yielded" and not event["number"]]
    return phrase("harvest", items=items, idle=idle)
