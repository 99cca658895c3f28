"""What the grammar read, as orders. A region left unsaid is "", and a reach left unsaid is 0."""

from collections.abc import Callable, Iterator, Sequence

from judge.games.borderlands.orders import (
    BOAT_RANKS,
    KIND_OF_STAGE,
    Attack,
    Build,
    Camp,
    Carry,
    Claim,
    Give,
    Kind,
    Lot,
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
from judge.games.borderlands.reading.requests import Cancel, Change, Deed, Drop, ExtraTrade, Request, Response
from judge.games.borderlands.reasons import refusal
from judge.reader.grammar import Node
from judge.reader.words import any_has

MOST_BOATS_AT_ONCE = 9
MOST_OF_A_PIECE = 999
_VERBS = ("CLAIM", "BUILD", "STABLE", "GIVE", "CARRY", "RIDE", "SAIL", "ATTACK", "SIDE", "STAY", "NEUTRAL", "ALLOW")


class Unreadable(Exception):
    """The grammar allows these words, but they make no one order."""


def _only(node: Node, kind: str) -> str:
    """A shortened word that could be two things is neither."""
    part = node.first(kind)
    if part is None or len(part.values) != 1:
        raise Unreadable
    return part.values[0]


def _link(place: Node) -> str:
    return place.parts[0].kind


def _place(node: Node) -> str:
    return _only(node, "REGION")


def reach(node: Node) -> int:
    return int(node.value("MOORING") or node.value("NUMBER"))


def _rank(node: Node | None) -> int:
    """Which of the boats in a reach."""
    which = node and node.first("which")
    rank = int(which.value("ORDINAL") or which.value("RANK")) if which else 1
    if rank not in BOAT_RANKS:
        raise Unreadable
    return rank


def goods(node: Node) -> Goods:
    number = int(node.value("NUMBER") or 1)
    if not 0 < number <= MOST_OF_A_PIECE:
        raise Unreadable
    return Goods.of(Piece(_only(node, "PIECE")), number)


def _lots(parts: Sequence[Node]) -> tuple[Lot, ...]:
    """A place goes with the pieces before it, or with those after it where the first place comes first."""
    parts = [part for part in parts if part.kind in ("goods", "place")]
    backwards = bool(parts) and parts[0].kind == "place"
    lots, heap = [], NOTHING
    for part in reversed(parts) if backwards else parts:
        if part.kind == "goods":
            if heap.only(goods(part).kinds()).size and not part.first("NUMBER"):
                continue  # "for 1 coal, the coal into Kiln" names it again
            heap = heap.plus(goods(part))
        elif heap.size:
            lots.append(Lot(heap, _place(part)))
            heap = NOTHING
        else:
            raise Unreadable
    lots += [Lot(heap, "")] if heap.size else []
    return tuple(reversed(lots) if backwards else lots)


def _transfers(node: Node, start: str = "", end: str = "") -> Iterator[Transfer]:
    """To drop NOTHING is to drop whatever is carried by then."""
    for transfer in node.all("transfer"):
        taking, places = _link(transfer) != "DROP", transfer.all("place")
        if taking and any(_link(place) in ("TO", "VIA") for place in places):
            raise Unreadable
        everything = [Lot(NOTHING, _place(places[0]) if places else "")]
        for lot in _lots(transfer.parts) if transfer.first("goods") else everything:
            placed = bool(lot.region) or not taking or transfer.words[0].has("TAKING")
            yield Transfer(taking, lot.goods, lot.region or (start if taking else end), placed)


def _route(stops: list[Node], name: Callable[[Node], str]) -> list[str]:
    """In the order of travel, with "" first if the start is unsaid."""
    starts = [stop for stop in stops if _link(stop) in ("FROM", "AT")]
    if len(starts) > 1 or not stops:
        raise Unreadable
    start = starts[0] if starts else stops[0] if _link(stops[0]) not in ("TO", "VIA") else None
    rest = sorted((stop for stop in stops if stop is not start), key=lambda stop: _link(stop) != "VIA")
    return [name(start) if start else "", *map(name, rest)]


def _claim(node: Node) -> Iterator[Request]:
    ranks = [int(part.values[0]) for part in node.all("ORDINAL", "NUMBER")]
    if ranks != sorted(ranks) or any(len(part.values) > 1 for part in node.all("REGION")):
        raise Unreadable
    yield Claim(tuple(dict.fromkeys(part.values[0] for part in node.all("REGION"))))


def _build(node: Node) -> Iterator[Request]:
    for project in node.all("project"):
        recipe, mooring = project.first("recipe") or node.first("recipe"), project.first("reach")
        with_gold = recipe is not None and {_only(each, "PIECE") for each in recipe.all("goods")} == {"gold"}
        sites = project.all("place") or node.all("place")
        sites = sites or project.all("beneficiary")
        if any(_link(site) not in ("AT", "FOR", "REGION") for site in sites) or not (
            sites or node.first("BUILD", "CONVERT")
        ):
            raise Unreadable
        if project.first("OR"):
            raise refusal("either_or")
        places = [_place(site) for site in sites] or [""]
        for part in project.all("work"):
            work, number = Work(_only(part, "WORK")), int(part.value("NUMBER") or 1)
            number = 1 if number == len(places) else number
            if not 1 <= number <= (MOST_BOATS_AT_ONCE if work is Work.BOAT and len(places) == 1 else 1):
                raise Unreadable
            if mooring and work is not Work.BOAT:
                raise Unreadable
            yield from (Build(work, name, reach(mooring) if mooring else None, with_gold) for name in places * number)


def _stable(node: Node) -> Iterator[Request]:
    if any(_link(place) in ("FROM", "VIA") for place in node.all("place")):
        raise Unreadable
    return (Stable(_place(place)) for place in node.all("place"))


def _give(node: Node) -> Iterator[Request]:
    out, back = node.all("terms")
    partners = {_only(partner, "SEAT") for partner in node.all("partner")}
    if len(partners) != 1:
        raise refusal("which_partner")
    # Where the partner finds and puts the goods is the partner's to say.
    gives = _lots([part for part in out.parts if part.kind != "place" or _link(part) != "TO"])
    gets = _lots([part for part in back.parts if part.kind != "place" or _link(part) != "FROM"])
    order = Give(partners.pop(), gives, gets)
    yield ExtraTrade(order) if node.first("ALSO", "AS_WELL") else order


def _overland(node: Node) -> Iterator[Request]:
    route, load = _route(node.all("place"), _place), Goods.total([NOTHING, *map(goods, node.all("goods"))])
    simple, carries = (
        len(route) == 2 and not node.first("transfer"),
        node.words[0].has("ON_FOOT") or node.first("ON_FOOT"),
    )
    if len(route) < 2:
        raise Unreadable
    if node.first("RIDE", "BY_HORSE") or (load.horse and not carries and not (simple and load == HORSE)):
        first = (Transfer(True, load.minus(HORSE), route[0]),) if load.minus(HORSE).size else ()
        yield Ride(tuple(route), (*first, *_transfers(node, route[0], route[-1])))
    elif not load.size or (load == HORSE and not carries):  # "move the horse" could be either kind of shipment
        raise Unreadable
    elif simple:
        yield Carry(load, *route)
    else:
        raise refusal("one_on_foot")


def _sail(node: Node) -> Iterator[Request]:
    transfers, stops = tuple(_transfers(node)), node.all("reach")
    route = _route(stops, lambda stop: str(reach(stop))) if stops else [""]
    if len(route) == 1 and (not stops or _link(stops[0]) == "FROM"):
        if not transfers or transfers[-1].taking or not transfers[-1].region:
            raise Unreadable
        route.append("")  # as far as the last dropping
    if len(route) > 2 or "0" in route or (len(route) == 1 and not transfers):
        raise Unreadable
    yield Sail(int(route[0] or 0), int(route[-1] or 0), transfers, _rank(node))


def _brought(node: Node | None, origin: str) -> Rider | int | None:
    if node is None:
        return None
    if node.first("BOAT"):
        return reach(mooring) if (mooring := node.first("reach")) else 0
    places = {_place(place) for place in node.all("place")}
    if len(places) > 1 or any(_link(place) in ("TO", "VIA") for place in node.all("place")):
        raise Unreadable
    if not node.first("HORSE"):
        raise refusal("weapon_needs_horse")
    return Rider(places.pop() if places else origin, bool(node.first("WEAPON")))


def _attack(node: Node) -> Iterator[Request]:
    helpers, foes = [_place(helper) for helper in node.all("helper")], node.all("foe")
    targets: list[str | int] = [*map(reach, node.all("reach")), *map(_place, node.all("target"))]
    bringing = _brought(node.first("brought"), helpers[0] if len(helpers) == 1 else "")
    if len(foes) > 1 or (len(targets) > 1 and (bringing is not None or foes or node.first("TO"))):
        raise Unreadable
    against = _only(foes[0], "SEAT") if foes else None
    return (Attack(target, against, bringing, _rank(node), _rank(node.first("brought"))) for target in targets)


def _side(node: Node) -> Iterator[Request]:
    friend = _only(node, "SEAT") if node.first("SEAT") else Camp(node.value("CAMP") or Camp.NEUTRAL)
    foes, scenes = node.all("foe", "opposed"), node.all("place", "scene")
    friend = "" if node.first("opposed") else friend
    if len(foes) > 1 or any(_link(scene) in ("FROM", "TO", "VIA") for scene in scenes):
        raise Unreadable
    places: list[str | int | None] = [reach(at) if (at := each.first("reach")) else _place(each) for each in scenes]
    for place in places or [None]:
        yield Side(friend, place, _only(foes[0], "SEAT") if foes else None, bool(node.first("ONCE")))


def _passage(node: Node) -> Iterator[Request]:
    """Everyone is the seat ""."""
    if not node.first("PASSAGE", "PASS", "VIA", "MAY_PASS", "BOAT") and not node.words[0].has("PASSAGE"):
        raise Unreadable
    refused = any(word.has("REFUSE") for word in node.words) or bool(node.first("NEITHER"))
    return (Passage(seat, not refused) for seat in [seat.values[0] for seat in node.all("SEAT")] or [""])


def _rest(node: Node) -> Iterator[Request]:
    if (topic := node.value("TOPIC")) == Kind.SIDES:
        raise Unreadable
    yield Pass(PartOfRound(topic) if topic else None)


def _cancel(node: Node) -> Iterator[Request]:
    topic = node.value("TOPIC")
    return map(Cancel, (Kind.SIDES, Kind.ANSWERS) if topic == Kind.SIDES else [KIND_OF_STAGE[PartOfRound(topic)]])


def _drop(node: Node) -> Iterator[Request]:
    """The line must begin with its verb: "drop weapon at Fen" is part of a shipment."""
    line = node.parts[-1]
    if not line.words[0].has(*_VERBS):
        raise Unreadable
    for request in requests(line):
        if isinstance(request, Change):
            raise Unreadable
        yield Drop(request)


def _response(node: Node) -> Iterator[Request]:
    partners = {_only(partner, "SEAT") for partner in node.all("partner")}
    if len(partners) > 1:
        raise Unreadable
    deed = Deed.DECLINE if node.first("DECLINE", "DISSENT") else Deed.ACCEPT
    plain = not node.first("ASSENT", "DISSENT")
    if node.first("UNFILE", "WITHDRAW"):
        deed, plain = Deed.WITHDRAW, any_has(node.words, "OFFER")
    yield Response(deed, "".join(partners), plain, bool(node.first("ALL")))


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
    "drop": _drop,
    "response": _response,
}


def requests(node: Node) -> tuple[Request, ...]:
    """Raises Unreadable, or Refusal where the fault has a name."""
    return tuple(_MEANINGS[node.kind](node))
