"""What the grammar makes of a run of tokens: an order with its names still open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from judge import resources
from judge.games.diplomacy.board import Kind
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT, WAIVE, Order, Verb
from judge.games.diplomacy.reading.gazetteer import Gazetteer, Match
from judge.games.diplomacy.reading.tokens import Noun, Token
from judge.games.diplomacy.reading.vocabulary import Tag

if TYPE_CHECKING:
    from lark import Tree

VERB_OF = {Tag[verb.name]: verb for verb in (HOLD, MOVE, SUPPORT, CONVOY, RETREAT, DISBAND, BUILD, WAIVE)}
VERB_OF[Tag.MUTUAL] = SUPPORT


@dataclass(frozen=True, slots=True)
class Sketch:
    verb: Verb | None  # None for a bare list of units
    subjects: tuple[Noun, ...] = ()
    other: Noun | None = None  # the unit supported or convoyed
    target: Noun | None = None
    route: tuple[Noun, ...] = ()
    backers: tuple[Noun, ...] = ()
    carriers: tuple[Noun, ...] = ()
    excepted: tuple[Noun, ...] = ()
    via: bool = False
    follows: bool = False  # a support or convoy for whatever the other unit is ordered to do
    mutual: bool = False
    same: bool = False  # the same order as the one before
    count: int = 1

    @property
    def is_open(self) -> bool:
        """Whether more words could turn it into another order."""
        return self.verb is None or (self.verb in (SUPPORT, CONVOY) and self.target is None and not self.mutual)


def of_order(order: Order, atlas: Gazetteer) -> Sketch:
    def noun(place: str, kind: Kind | None = None) -> Noun:
        province, _, coast = place.partition("/")
        match = atlas.exact(province.lower()) or Match((province,))  # F NAP - TYR is for the sea
        return Noun(*match, typed=province, coast=coast, kind=kind)

    return Sketch(
        order.verb,
        (noun(order.place, order.kind),) if order.place else (),
        noun(order.other, order.other_kind) if order.other else None,
        noun(order.target) if order.target else None,
        via=order.via,
    )


@cache
def _grammar() -> Any:
    return resources.parser("diplomacy", start=["order", "condition"])


class Parse(NamedTuple):
    read: int  # how many of the tags could begin a sentence of the grammar
    tree: "Tree[Any] | None"  # its leaves hold the tokens' indexes


@lru_cache(maxsize=4096)
def parse(tags: tuple[Tag, ...], start: str = "order") -> Parse:
    from lark import Token as Leaf
    from lark import UnexpectedToken

    parser = _grammar().parse_interactive(start=start)
    read = 0
    try:
        for tag in tags:
            parser.feed_token(Leaf(tag.value, str(read)))
            read += 1
        return Parse(read, parser.feed_eof())
    except UnexpectedToken:
        return Parse(read, None)


def sketches(tokens: Sequence[Token]) -> Iterator[tuple[Sketch, int]]:
    """Each order that the tokens could start with, longest first, and its length."""
    tags = tuple(token.tag for token in tokens)
    for size in range(parse(tags).read, 0, -1):
        tree = parse(tags[:size]).tree
        if tree and (sketch := _sketch(tree, tokens)):
            yield sketch, size


def _sketch(tree: "Tree[Any]", tokens: Sequence[Token]) -> Sketch | None:
    slots: dict[str, tuple[Noun, ...]] = {}
    words: list[Token] = []
    for child in tree.children:
        if isinstance(child, str):
            words.append(tokens[int(child)])
        else:
            slot = "target" if child.data == "victim" else str(child.data)
            slots[slot] = (*slots.get(slot, ()), tokens[int(str(child.children[0]))].noun)
    if any(noun.word is Tag.IT for listed in slots.values() for noun in listed[1:]):
        return None
    tags = [word.tag for word in words]
    verbs = [VERB_OF[tag] for tag in tags if tag in VERB_OF]
    *route, target = slots.get("target") or (None,)
    sketch = Sketch(
        verb=verbs[0] if verbs else MOVE if target else None,
        subjects=slots.get("subject", ()),
        other=slots["other"][0] if "other" in slots else None,
        target=target,
        route=(*filter(None, route), *slots.get("waypoint", ())),
        backers=slots.get("backer", ()),
        carriers=slots.get("carrier", ()),
        excepted=slots.get("excepted", ()),
        via=Tag.BY_SEA in tags,
        mutual=Tag.MUTUAL in tags or Tag.EACH_OTHER in tags,
        same=Tag.SAME in tags,
        count=words[0].count if words else 1,
    )
    origins, means = slots.get("origin", ()), slots.get("means", ())
    if len(origins) > 1 or (sketch.verb is None and (origins or means)):
        return None
    if sketch.verb in (SUPPORT, CONVOY):
        return _helping(sketch, origins, means, verbs, words[0])
    return _acting(sketch, origins, means)


def _placed(unit: Noun | None, place: Noun) -> Noun | None:
    """ "The army ... from Paris". None if the two name different places."""
    if unit is None or not unit.places:
        return place._replace(kind=place.kind or (unit.kind if unit else None))
    return unit if set(unit.places) & set(place.places) else None


def _acting(sketch: Sketch, origins: tuple[Noun, ...], means: tuple[Noun, ...]) -> Sketch | None:
    subjects = sketch.subjects
    if means and not subjects:
        subjects, means = means, ()
    if origins:
        placed = _placed(subjects[0] if subjects else None, origins[0])
        if placed is None or len(subjects) > 1:
            return None
        subjects = (placed,)
    by_sea = bool(means or sketch.carriers or sketch.route)
    if by_sea and sketch.verb is not MOVE:
        return None
    return replace(sketch, subjects=subjects, carriers=sketch.carriers + means, via=sketch.via or by_sea)


def _helping(
    sketch: Sketch, origins: tuple[Noun, ...], means: tuple[Noun, ...], verbs: list[Verb], word: Token
) -> Sketch | None:
    subjects, other = sketch.subjects, sketch.other
    if origins and other and other.places and not subjects and not means:
        means = origins  # Support Paris to Burgundy from Marseilles
    elif origins and (other := _placed(other, origins[0])) is None:
        return None
    if sketch.verb is CONVOY and not subjects:  # Convoy London to Belgium with the Channel
        fleets = (*means, *sketch.carriers, *sketch.route)
        if other and sketch.target and word.text in ("convoy", "transport", "ferry", "carry", "convoying"):
            return replace(sketch, verb=MOVE, subjects=(other,), other=None, carriers=fleets, route=(), via=True)
        return None
    unsaid = other is None and sketch.target is None and not sketch.mutual
    if (means and subjects) or (unsaid and len(word.text) == 1):
        return None
    follows = sketch.target is None and (
        unsaid or MOVE in verbs or sketch.verb is CONVOY or (other is not None and other.word is Tag.IT)
    )
    return replace(sketch, subjects=subjects or means, other=other, follows=follows and HOLD not in verbs, via=False)
