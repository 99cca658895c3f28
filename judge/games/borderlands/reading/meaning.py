"""The words of one order, through the grammar, into orders as they stand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lark import Token, Tree, UnexpectedInput

from judge.games.borderlands.orders import (
    KIND_OF_STAGE,
    Attack,
    Build,
    Camp,
    Carry,
    Claim,
    Give,
    Kind,
    Lot,
    Order,
    PartOfRound,
    Pass,
    Passage,
    Ride,
    Rider,
    Sail,
    Side,
    Stable,
    Transfer,
    Work,
)
from judge.games.borderlands.pieces import HORSE, NOTHING, Goods, Piece
from judge.games.borderlands.reading.words import PIECES, Word, parser
from judge.games.borderlands.reasons import refusal

MOST_BOATS_AT_ONCE = 9


@dataclass(frozen=True, slots=True)
class Cancel:
    """Takes one kind of line off the file, and is never stored itself."""

    kind: Kind


Request: TypeAlias = Order | Cancel


class Unreadable(Exception):
    """The words make no order."""


@dataclass(frozen=True, slots=True)
class Node:
    """A rule of the grammar with its parts, or a terminal with its word."""

    kind: str
    value: str = ""
    number: int | None = None
    parts: "tuple[Node, ...]" = ()

    def all(self, *kinds: str) -> "list[Node]":
        return [part for part in self.parts if part.kind in kinds]

    def one(self, *kinds: str) -> "Node | None":
        found = self.all(*kinds)
        if len(found) > 1:
            raise Unreadable
        return found[0] if found else None

    @property
    def lead(self) -> str:
        """The verb or preposition."""
        return self.parts[0].kind

    @property
    def last(self) -> str:
        return self.parts[-1].value


def _goods(piece: Node) -> Goods:
    name = piece.value if piece.kind == "TOKEN" else piece.kind.lower()
    if piece.number == 0:
        raise Unreadable
    return Goods.of(Piece(name), piece.number or 1)


def _lots(parts: Sequence[Node]) -> tuple[Lot, ...]:
    """A place goes with the pieces before it, or with those after it where the first place comes first."""
    parts = [part for part in parts if part.kind in (*PIECES, "place")]
    backwards = bool(parts) and parts[0].kind == "place"
    lots, heap = [], NOTHING
    for part in reversed(parts) if backwards else parts:
        if part.kind != "place":
            heap = heap.plus(_goods(part))
        elif heap.size:
            lots.append(Lot(heap, part.last))
            heap = NOTHING
        else:
            raise Unreadable
    if heap.size:
        lots.append(Lot(heap, ""))
    if any(max(lot.goods) > 999 for lot in lots):
        raise Unreadable
    return tuple(reversed(lots) if backwards else lots)


def _transfers(node: Node, start: str = "", end: str = "") -> Iterator[Transfer]:
    """To drop NOTHING is to drop whatever is carried by then."""
    for transfer in node.all("transfer"):
        taking, place = transfer.lead != "DROP", transfer.all("place")
        lots = [Lot(NOTHING, place[0].last if place else "")] if transfer.all("CARGO") else _lots(transfer.parts)
        for lot in lots:
            if transfer.parts[0].value in ("leave", "leaving") and lot.region in ("", start):
                raise refusal("left_where")
            yield Transfer(taking, lot.goods, lot.region or (start if taking else end))


def _route(stops: list[Node]) -> list[str]:
    """In the order of travel, with "" first if the start is unsaid."""
    starts = [stop for stop in stops if stop.lead in ("FROM", "AT")]
    if len(starts) > 1 or not stops:
        raise Unreadable
    start = starts[0] if starts else stops[0] if stops[0].lead not in ("TO", "VIA") else None
    rest = sorted((stop for stop in stops if stop is not start), key=lambda stop: stop.lead != "VIA")
    return [start.last if start else "", *(stop.last for stop in rest)]


def _place(node: Node) -> str | int:
    return int(node.last) if node.kind == "reach" else node.last


def _claim(node: Node) -> Iterator[Request]:
    yield Claim(tuple(dict.fromkeys(part.value for part in node.all("REGION"))))


def _build(node: Node) -> Iterator[Request]:
    for project in node.all("project"):
        recipe, mooring = project.one("recipe"), project.one("reach")
        with_gold = recipe is not None and {part.value for part in recipe.all("TOKEN")} == {"gold"}
        if mooring and not project.all("BOAT"):
            raise Unreadable
        places = [place.last for place in project.all("place") or node.all("place")] or [""]
        for part in project.all("WEAPON", "CITY", "BOAT"):
            work = Work(part.kind.lower())
            reach = int(mooring.last) if mooring and work is Work.BOAT else None
            number = 1 if part.number in (None, len(places)) else part.number or 0
            if not 1 <= number <= (MOST_BOATS_AT_ONCE if work is Work.BOAT and len(places) == 1 else 1):
                raise Unreadable
            yield from (Build(work, name, reach, with_gold) for name in places * number)


def _stable(node: Node) -> Iterator[Request]:
    return (Stable(place.last) for place in node.all("place"))


def _give(node: Node) -> Iterator[Request]:
    out, back = node.all("terms")
    partners = {partner.last for partner in out.all("partner") + back.all("partner")}
    if len(partners) != 1:
        raise refusal("which_partner")
    # Where the partner finds and puts the goods is the partner's to say.
    gives = _lots([part for part in out.parts if part.kind != "place" or part.lead != "TO"])
    gets = _lots([part for part in back.parts if part.kind != "place" or part.lead != "FROM"])
    yield Give(partners.pop(), gives, gets)


def _overland(node: Node) -> Iterator[Request]:
    route = _route(node.all("place"))
    goods = Goods.total(map(_goods, node.all(*PIECES)))
    if len(route) < 2 or max(goods) > 999:
        raise Unreadable
    simple = len(route) == 2 and not node.all("transfer")
    if node.lead == "RIDE" or (goods.horse and node.parts[0].value != "carry" and not (simple and goods == HORSE)):
        load = goods.minus(HORSE)
        first = (Transfer(True, load, route[0]),) if load.size else ()
        yield Ride(tuple(route), (*first, *_transfers(node, route[0], route[-1])))
    elif simple and goods.size:
        yield Carry(goods, *route)
    else:
        raise refusal("one_on_foot")


def _sail(node: Node) -> Iterator[Request]:
    transfers = tuple(_transfers(node))
    stops = node.all("reach")
    route = _route(stops) if stops else [""]
    if len(route) == 1 and (not stops or stops[0].lead == "FROM"):
        if not transfers or transfers[-1].taking or not transfers[-1].region:
            raise Unreadable
        route.append("")  # as far as the last dropping
    if len(route) > 2 or any(stop and not int(stop) for stop in route):
        raise Unreadable
    yield Sail(int(route[0] or 0), int(route[-1] or 0), transfers)


def _brought(node: Node | None, origin: str) -> Rider | int | None:
    if node is None:
        return None
    if any(part.number not in (None, 1) for part in node.parts):
        raise Unreadable
    if node.all("BOAT"):
        return int(reach.last) if (reach := node.one("reach")) else 0
    if not node.all("HORSE"):
        raise refusal("weapon_needs_horse")
    return Rider(place.last if (place := node.one("place")) else origin, bool(node.all("WEAPON")))


def _attack(node: Node) -> Iterator[Request]:
    places = node.all("place", "reach")
    origins = [place.last for place in places if place.lead == "FROM" and place.kind == "place"]
    targets = [_place(place) for place in places if place.lead != "FROM"]
    foe = node.one("foe")
    bringing = _brought(node.one("brought"), origins[0] if len(origins) == 1 else "")
    boats = sum(isinstance(target, int) for target in targets)
    if not targets or len(node.all("BOAT")) > boats or len(origins) + len(targets) < len(places):
        raise Unreadable
    if len(targets) > 1 and (bringing is not None or foe or any(place.lead in ("TO", "VIA") for place in places)):
        raise Unreadable
    return (Attack(target, foe.last if foe else None, bringing) for target in targets)


def _side(node: Node) -> Iterator[Request]:
    (named,) = node.all("SEAT", "ATTACKER", "DEFENDER", "NEUTRAL")
    friend = named.value if named.kind == "SEAT" else Camp(named.kind.lower())
    foe = node.one("foe")
    if foe and foe.lead != "AGAINST":
        raise Unreadable
    places: list[str | int | None] = [_place(place) for place in node.all("place", "reach")]
    for at in places or [None]:
        yield Side(friend, at, foe.last if foe else None, bool(node.all("once")))


def _passage(node: Node) -> Iterator[Request]:
    """Everyone is the seat ""."""
    seats = [""] if node.all("EVERYONE") else [seat.value for seat in node.all("SEAT")]
    if not seats:
        raise Unreadable
    return (Passage(seat, node.lead == "ALLOW") for seat in seats)


_TOPICS = {
    "CLAIM": PartOfRound.DRAFT,
    "BUILD": PartOfRound.DEVELOPMENT,
    "STABLE": PartOfRound.PRODUCTION,
    "GIVE": PartOfRound.TRADE,
    "ATTACK": PartOfRound.WAR,
} | {stage.name: stage for stage in PartOfRound}


def _rest(node: Node) -> Iterator[Request]:
    if node.parts[-1].kind == "AT":
        raise Unreadable
    yield Pass(_TOPICS.get(node.parts[-1].kind))


def _cancel(node: Node) -> Iterator[Request]:
    topic = node.parts[-1].kind
    yield from (
        (Cancel(Kind.SIDES), Cancel(Kind.ANSWERS)) if topic == "SIDE" else [Cancel(KIND_OF_STAGE[_TOPICS[topic]])]
    )


_MEANINGS: dict[str, Callable[[Node], Iterator[Request]]] = {
    "claim": _claim,
    "build": _build,
    "stable": _stable,
    "give": _give,
    "overland": _overland,
    "sail": _sail,
    "attack": _attack,
    "side": _side,
    "passage": _passage,
    "rest": _rest,
    "cancel": _cancel,
}


def _node(tree: "Tree[Token] | Token", words: Sequence[Word]) -> Node:
    if isinstance(tree, Token):
        word = words[int(tree)]
        return Node(word.kind, word.value, word.number)
    return Node(str(tree.data), parts=tuple(_node(child, words) for child in tree.children))


def requests(words: Sequence[Word]) -> list[Request]:
    """Raises Unreadable, or Refusal where the fault has a name."""
    feeder = parser().parse_interactive("")
    try:
        for place, word in enumerate(words):
            feeder.feed_token(Token(word.kind, str(place)))
        node = _node(feeder.feed_token(Token("$END", "")), words)
    except UnexpectedInput:
        raise Unreadable from None
    return list(_MEANINGS[node.kind](node))
