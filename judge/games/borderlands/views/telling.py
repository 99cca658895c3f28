"""Single events in words, for reports and previews alike."""

from collections.abc import Sequence

from judge.contract import Phrase, Table, Tone
from judge.games.borderlands import notation
from judge.games.borderlands.events import Built, Fought, Shipped, Skipped, Stabled, Term, Traded, Yielded, total
from judge.games.borderlands.orders import Give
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


def outcome(event: Built | Traded | Shipped | Skipped | Fought) -> tuple[list[Phrase], Tone]:
    if event["kind"] == "built":
        paid = heap(Goods.heap(event["paid"]))
        return [phrase("built", work=event["work"], paid=paid, reach=event["reach"])], Tone.GOOD
    if event["kind"] == "traded":
        order = notation.read(event["order"])
        given, got = (heap(order.given), heap(order.got)) if isinstance(order, Give) else ([], [])
        return [phrase("traded", partner=event["partner"], given=given, got=got)], Tone.GOOD
    if event["kind"] == "shipped":
        return _shipped(event)
    if event["kind"] == "skipped":
        return [phrase("skipped", reason=Phrase(event["reason"], event["args"]))], Tone.WARNING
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
