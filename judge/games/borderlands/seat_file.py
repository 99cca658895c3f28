"""A seat's lines while one mail changes them."""

from collections.abc import Sequence
from dataclasses import replace

from judge.games.borderlands.orders import Attack, Build, Claim, Give, Kind, Order, Pass, Passage, Side, kind_of
from judge.games.borderlands.reasons import refusal


def _merged(on_file: Sequence[Order], new: Sequence[Order], replaced: set[Kind]) -> list[Order]:
    """New lines stand where the first of those that they replace stood, since a war list is read in order."""
    passages = {order.seat: order for order in (*on_file, *new) if isinstance(order, Passage)}
    place = next((place for place, order in enumerate(on_file) if kind_of(order) in replaced), len(on_file))
    later = [order for order in on_file[place:] if kind_of(order) not in replaced]
    orders = [order for order in (*on_file[:place], *new, *later) if not isinstance(order, Passage)]
    passes = dict.fromkeys(order for order in orders if isinstance(order, Pass))
    return [*(order for order in orders if not isinstance(order, Pass)), *passages.values(), *passes]


def _fits(named: Order, line: Order) -> bool:
    """Whether `named` could be short for the line."""
    match named, line:
        case Attack(), Attack():
            return named.target == line.target and named.bringing in (None, line.bringing)
        case Build(), Build():
            return named.work is line.work and named.region in ("", line.region)
        case Give(), Give():
            return named.terms == line.terms
        case Side(), Side():
            return named.friend == line.friend and named.at in (None, line.at) and named.against in (None, line.against)
    return False


class SeatFile:
    def __init__(self, on_file: Sequence[Order]) -> None:
        self.kept = list(on_file)
        self.new: list[Order] = []
        self.replaced: set[Kind] = set()

    @property
    def orders(self) -> list[Order]:
        return _merged(self.kept, self.new, self.replaced)

    def add(self, order: Order, *, replacing: bool) -> None:
        self.new.append(order)
        self.replaced |= {kind_of(order)} - {Kind.PASSAGES} if replacing else set()

    def cancel(self, kind: Kind) -> None:
        self.new = [order for order in self.new if kind_of(order) is not kind]
        self.replaced.add(kind)

    def find(self, named: Order) -> Order:
        """The one line that a writer means. Of a list of claims, any regions may be named."""
        lines = [*self.new, *self.kept]
        claimed = {name for line in lines if isinstance(line, Claim) for name in line.regions}
        if named in lines or (isinstance(named, Claim) and claimed.issuperset(named.regions)):
            return named
        fitting = list(dict.fromkeys(line for line in lines if _fits(named, line)))
        if len(fitting) != 1:
            raise refusal("which_line", lines=[*map(str, fitting)]) if fitting else refusal("no_such_line")
        return fitting[0]

    def drop(self, line: Order) -> None:
        for lines in (self.new, self.kept):
            if isinstance(line, Claim):
                lines[:] = [rest for each in lines if (rest := _less(each, line))]
            elif line in lines:
                lines.remove(line)
                return


def _less(line: Order, dropped: Claim) -> Order | None:
    if not isinstance(line, Claim):
        return line
    regions = tuple(name for name in line.regions if name not in dropped.regions)
    return replace(line, regions=regions) if regions else None
