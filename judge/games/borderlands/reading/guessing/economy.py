"""A stretch as a build, a stable or a trade."""

from collections.abc import Sequence

from judge.games.borderlands.orders import (
    Build,
    Give,
    Lot,
    Stable,
    Work,
)
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.reading.guessing.stretch import Fit, Stretch
from judge.reader.words import any_has


def build(said: Stretch) -> Fit | None:
    works, verbs = said.find("WORK"), said.find("BUILD")[:1]
    sites = [at for at in said.own if said.link(at) != "FROM"] or said.own
    names, kinds = (
        list(dict.fromkeys(map(said.name, sites))) or [""],
        list(dict.fromkeys(said.name(at, "WORK") for at in works)),
    )
    if not works or (len(names) > 1 and len(kinds) > 1) or not (verbs or sites):
        return None
    paid = [at for at in said.pieces if at not in works and not said.words[at].has("HORSE")]
    with_gold, reaches = {said.name(at, "PIECE") for at in paid} == {Piece.GOLD}, said.find("MOORING")[:1]
    orders = [
        Build(Work(kind), name, said.reach(reaches[0]) if reaches and kind == Work.BOAT else None, with_gold)
        for kind in kinds
        for name in names
    ]
    moved = any(said.link(at) == "TO" for at in said.regions + reaches)
    return Fit(orders, verbs + works + sites + paid + reaches, 0.5 * bool(verbs) - 1.5 * moved - 0.3 * len(paid))


def stable(said: Stretch) -> Fit | None:
    horses, verbs = said.find("HORSE"), said.find("STABLE") or said.find("SPARE")
    sites = [
        at for at in said.own if said.position.regions[said.name(at)].source != Piece.HORSE and said.link(at) != "FROM"
    ]
    if not (verbs and sites and (horses or said.find("STABLE"))):
        return None
    return Fit([Stable(said.name(at)) for at in sites], verbs + horses + said.own + said.find("CARRY"), 0.5)


def _parting(said: Stretch, items: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """The pieces that go out, and those that come back."""
    stock, lead, options = said.position.stock(said.seat), said.words[: items[0]], []
    partner_gives = any_has(lead[said.rivals[0] :], "GIVE") and said.link(said.rivals[0]) == ""
    receives_first = any_has(lead, "GET") or partner_gives
    for cut in range(1, len(items)):
        between = said.words[items[cut - 1] : items[cut]]
        parted = 2 * any_has(between, "FOR", "GET", "AGAINST", "GIVE", "RIVAL", "THEY") - any_has(between, "AND")
        for out, back in ((items[:cut], items[cut:]), (items[cut:], items[:cut])):
            owned = stock.covers(Goods.total(map(said.goods, out)))
            sourced = any(said.holds(at, said.goods(out[0])) and said.link(at) != "TO" for at in said.own)
            in_order = (out[0] == items[0]) != receives_first
            options.append((parted + 2 * owned + 1.5 * sourced + in_order, out, back))
    return max(options)[1:]


def _lots(said: Stretch, pieces: Sequence[int], places: Sequence[int | None]) -> tuple[Lot, ...]:
    names = ("" if place is None else said.name(place) for place in places)
    return tuple(map(Lot, map(said.goods, pieces), names))


def give(said: Stretch) -> Fit | None:
    # A piece that is named again is the same one: "for his gold, and the gold goes to Fen".
    items = sorted({said.name(at, "PIECE"): at for at in reversed(said.pieces)}.values())
    if len(items) < 2 or len({said.name(at, "SEAT") for at in said.rivals}) != 1:
        return None
    out, back = _parting(said, items)
    stores = [place for place in said.own if said.link(place) != "TO"]
    sources = [said.nearest(at, [place for place in stores if said.holds(place, said.goods(at))]) for at in out]
    homes = [place for place in said.own if place not in sources and said.link(place) != "FROM"]
    named_source = next((place for place in said.own if said.link(place) == "FROM"), None)
    sources = [named_source if place is None else place for place in sources]
    arrivals = [next((place for place in homes if place > at), homes[-1] if homes else None) for at in back]
    order = Give(said.name(said.rivals[0], "SEAT"), _lots(said, out, sources), _lots(said, back, arrivals))
    return Fit([order], said.pieces + said.regions + said.rivals + said.find("GIVE", "GET", "CARRY", "DROP"), 0.5)
