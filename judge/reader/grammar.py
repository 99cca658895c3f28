"""Every reading that a grammar in `grammar/` gives a row of words.

Lark reads the grammar, but its parsers want one terminal for each word, and give one tree. Here a word may be in
several classes, a filler may stand anywhere, and the position is to choose among the readings. So this is a chart
parser over Lark's rules.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from judge import resources
from judge.reader.words import Word

LONGEST_STATEMENT = 120  # words
_MOST_READINGS = 300  # of one rule at one place

_Shape: TypeAlias = tuple[str, "int | tuple[_Shape, ...]"]
"""A terminal with the place of its word, or a rule with its parts."""
_Found: TypeAlias = tuple[int, tuple[_Shape, ...]]


class Node(NamedTuple):
    """A rule of the grammar with its parts, or a terminal with its word."""

    kind: str
    parts: "tuple[Node, ...]"
    words: Sequence[Word]

    def all(self, *kinds: str) -> "list[Node]":
        return [part for part in self.parts if part.kind in kinds]

    def first(self, *kinds: str) -> "Node | None":
        for part in self.parts:
            if part.kind in kinds:
                return part
        return None

    @property
    def values(self) -> tuple[str, ...]:
        """What a terminal's word means in its class."""
        return self.words[0].senses.get(self.kind, ())

    def value(self, kind: str) -> str:
        """That of the first part of this kind, or nothing."""
        part = self.first(kind)
        return part.values[0] if part and part.values else ""


class _Step:
    """The alternatives of a rule that begin alike."""

    def __init__(self) -> None:
        self.complete = False
        self.terminals: dict[str, _Step] = {}
        self.rules: dict[str, _Step] = {}


class Grammar:
    def __init__(self, name: str) -> None:
        self._rules: dict[str, _Step] = {}
        self._repeats: dict[str, _Step] = {}  # what follows a rule that begins with itself, as `item+` does
        self.terminals = {"FILLER"}
        for origin, symbols in resources.grammar_rules(name):
            repeats = symbols[0] == origin
            step = (self._repeats if repeats else self._rules).setdefault(origin, _Step())
            for symbol in symbols[repeats:]:
                step = (step.terminals if symbol.isupper() else step.rules).setdefault(symbol, _Step())
            step.complete = True
            self.terminals.update(filter(str.isupper, symbols))
        self._starts = cache(self._first_terminals)
        self._ways = lru_cache(maxsize=65536)(self._ways_on)
        self._shapes = lru_cache(maxsize=4096)(self._parse)

    def _first_terminals(self, rule: str) -> frozenset[str]:
        step = self._rules[rule]
        return frozenset(step.terminals).union(*map(self._starts, step.rules))

    def _ways_on(self, step: _Step, tags: frozenset[str]) -> tuple[list[tuple[str, _Step]], list[tuple[str, _Step]]]:
        """The terminals and the rules that can come next, if the next word is in one of these classes."""
        rules = [each for each in step.rules.items() if not self._starts(each[0]).isdisjoint(tags)]
        return [each for each in step.terminals.items() if each[0] in tags], rules

    def forget(self) -> None:
        """Drops the readings that are kept of rows of words seen before."""
        self._shapes.cache_clear()

    def readings(self, rule: str, words: Sequence[Word]) -> Iterator[tuple[int, _Shape]]:
        """Each that starts with the first word, with its length, longest first."""
        tags = tuple(frozenset(self.terminals.intersection(word.senses)) for word in words[:LONGEST_STATEMENT])
        return iter(self._shapes(rule, tags))

    def whole(self, rule: str, words: Sequence[Word]) -> list[Node]:
        found = self.readings(rule, words)
        return [node(shape, words) for size, shape in found if all(word.has("FILLER") for word in words[size:])]

    def _parse(self, start: str, tags: tuple[frozenset[str], ...]) -> list[tuple[int, _Shape]]:
        ahead: list[dict[str, list[int]]] = [{} for _ in range(len(tags) + 1)]  # the words that can come next
        for at in reversed(range(len(tags))):
            further = ahead[at + 1] if at and "FILLER" in tags[at] else {}
            ahead[at] = further | {tag: [at, *further.get(tag, ())] for tag in tags[at]}
        coming = [frozenset(each) for each in ahead]
        chart: dict[tuple[str, int], list[_Found]] = {}

        def walk(step: _Step, at: int, parts: tuple[_Shape, ...], found: list[_Found]) -> None:
            if len(found) >= _MOST_READINGS:
                return
            if step.complete:
                found.append((at, parts))
            terminals, rules = self._ways(step, coming[at])
            for tag, following in terminals:
                for place in ahead[at][tag]:
                    walk(following, place + 1, (*parts, (tag, place)), found)
            for rule, following in rules:
                for end, more in chart[rule, at] if (rule, at) in chart else read(rule, at):
                    walk(following, end, parts + more, found)

        def read(rule: str, at: int) -> list[_Found]:
            if (rule, at) not in chart:
                found: list[_Found] = []
                walk(self._rules[rule], at, (), found)
                for end, parts in found if rule in self._repeats else ():  # it grows as it is gone through
                    walk(self._repeats[rule], end, parts, found)
                chart[rule, at] = found if rule[0] == "_" else [(end, ((rule, parts),)) for end, parts in found]
            return chart[rule, at]

        return sorted(((end, parts[0]) for end, parts in read(start, 0)), key=lambda each: -each[0])


def node(shape: _Shape, words: Sequence[Word]) -> Node:
    kind, inside = shape
    if isinstance(inside, int):
        return Node(kind, (), (words[inside],))
    parts = tuple(node(part, words) for part in inside)
    return Node(kind, parts, [word for part in parts for word in part.words])


@cache
def grammar(name: str) -> Grammar:
    return Grammar(name)
