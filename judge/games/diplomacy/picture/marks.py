"""Orders and their outcomes as arrows and signs."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.games.canvas import Point, Stamp, along, length
from judge.games.diplomacy.picture import curves, sprites, strokes
from judge.games.diplomacy.picture.chart import Chart
from judge.games.diplomacy.picture.colours import FOAM, GROWTH, INK, PAPER, Livery
from judge.games.diplomacy.picture.strokes import Stroke
from judge.games.diplomacy.position import Unit

_CLEAR = sprites.UNIT / 2 - 2  # how far from a unit's middle a line stops


class Way(NamedTuple):
    """A line from one station to another, and whether a unit will be drawn at its end."""

    line: Sequence[Point]
    manned: bool

    def short(self, more: float = 0) -> list[Point]:
        whole = length(self.line)
        return curves.stretch(self.line, 0, max(whole - self.manned * (_CLEAR + more), whole / 2))


class Marks:
    """Collects what to draw, in layers: names come after `arrows`, and units before `signs`."""

    def __init__(self, chart: Chart, liveries: Mapping[str, Livery]) -> None:
        self.chart, self.liveries = chart, liveries
        self.halos: list[Stamp] = []
        self.lines: list[Stroke] = []
        self.arrows: list[Stroke] = []
        self.knots: list[Stroke] = []
        self.signs: list[Stamp] = []
        self.aside: list[Point] = []  # where dislodged units are drawn
        self.used: set[str] = set()  # the symbols that the key should explain

    def _stroke(self, shapes: list[list[Point]], power: str, faded: bool = False) -> Stroke:
        livery = self.liveries[power]
        return Stroke(shapes, livery.faded if faded else livery.colour, INK if faded else livery.edge)

    def _clear(self, line: list[Point]) -> list[Point]:
        """Cut short, if need be, so that a sign at its end covers no name and no dislodged unit."""
        whole = length(line)
        near = [label.box() for label in self.chart.labels if math.dist((label.x, label.y), line[-1]) < 130]
        near += [(round(x) - 19, round(y) - 19, round(x) + 19, round(y) + 21) for x, y in self.aside]
        for back in range(0, min(int(whole) - 26, 60), 4):
            x, y = along(line, 1 - back / whole)
            if not any(left - 6 < x < right + 6 and top - 6 < y < bottom + 4 for left, top, right, bottom in near):
                return curves.stretch(line, 0, whole - back)
        return line

    def move(self, power: str, way: Way) -> None:
        self.used.add("move")
        self.arrows.append(self._stroke([*strokes.arrow(way.short(), 9), strokes.dot(way.line[0], 5)], power))

    def failure(self, power: str, way: Way) -> None:
        self.used.add("failed")
        line = self._clear(way.short(9))
        self.arrows.append(self._stroke(strokes.ribbon(line, 5), power))
        self.signs.append(Stamp(sprites.sign("cross"), line[-1]))

    def retreat(self, power: str, way: Way, failed: bool = False) -> None:
        self.used.add("retreat")
        line = way.short(9 * failed)
        whole = length(line)
        shaft, head = curves.stretch(line, 0, whole - 20), curves.stretch(line, max(whole - 22, 0), whole)
        beads = max(round(length(shaft) / 13), 1)
        dots = [strokes.dot(along(shaft, bead / beads), 4) for bead in range(beads)]
        self.arrows.append(self._stroke(dots + strokes.arrow(head, 7), power))
        if failed:
            self.signs.append(Stamp(sprites.sign("cross"), line[-1]))

    def support(self, power: str, way: Way, failed: bool = False) -> None:
        self.used.add("cut" if failed else "support")
        line = way.short(6)
        self.lines.append(self._stroke(strokes.dashes(way.line, 4.5), power, failed))
        self.knots.append(self._stroke([strokes.dot(line[-1], 6.5)], power, failed))
        if failed:
            self.signs.append(
                Stamp(sprites.sign("cross", 18), self._clear(curves.stretch(line, 0, length(line) / 2 + 10))[-1])
            )

    def expected(self, line: Sequence[Point]) -> None:
        """A move that someone supports, and that is not among the orders shown."""
        self.lines.append(Stroke(strokes.arrow(Way(line, True).short(), 2.5), PAPER, INK))

    def convoy(self, at: Point, line: Sequence[Point] = (), failed: bool = False) -> None:
        """The line is for an army whose own move is not drawn."""
        self.used.add("convoy")
        self.halos.append(Stamp(sprites.halo(FOAM), at))
        if line:
            self.lines.append(Stroke(strokes.arrow(Way(line, True).short(), 3.5), FOAM, INK))
        if failed:
            self._badge("cross", at)

    def hold(self, at: Point) -> None:
        self.used.add("hold")
        self.halos.append(Stamp(sprites.halo(PAPER), at))

    def void(self, at: Point) -> None:
        self.used.add("void")
        self._badge("void", at)

    def build(self, unit: Unit) -> None:
        self.used.add("built")
        at = self.chart.stations[unit.place]
        self.halos.append(Stamp(sprites.halo(GROWTH), at))
        self._badge("plus", at)

    def loss(self, unit: Unit, dislodged: bool) -> None:
        self.used.add("lost")
        size, places = (sprites.DISLODGED, self.chart.refuges) if dislodged else (sprites.UNIT, self.chart.stations)
        self.signs.append(Stamp(sprites.lost(self.liveries[unit.power], unit.kind, size), places[unit.place]))

    def _badge(self, name: str, at: Point) -> None:
        self.signs.append(Stamp(sprites.sign(name, 20), (at[0] + 17, at[1] - 16)))
