"""The centres and units of a position, each in its place on the chart."""

from collections.abc import Collection, Iterator, Mapping

from judge.games.canvas import Stamp
from judge.games.diplomacy.picture import sprites
from judge.games.diplomacy.picture.chart import Chart
from judge.games.diplomacy.picture.colours import FOG, PAPER, Livery
from judge.games.diplomacy.position import Position


def stars(chart: Chart, position: Position, liveries: Mapping[str, Livery], taken: Collection[str]) -> Iterator[Stamp]:
    for code in sorted(position.board.centers.intersection(chart.stars)):
        owner = position.owners.get(code)
        colour = liveries[owner].colour if owner else FOG.tint if code in position.hidden else PAPER
        yield Stamp(sprites.star(colour, code in taken), chart.stars[code])


def units(chart: Chart, position: Position, liveries: Mapping[str, Livery]) -> Iterator[Stamp]:
    for unit in position.units.values():
        yield Stamp(sprites.unit(liveries[unit.power], unit.kind), chart.stations[unit.place])
    for unit, _ in position.dislodged.values():
        yield Stamp(sprites.dislodged(liveries[unit.power], unit.kind), chart.refuges[unit.place])


def coasts(chart: Chart, position: Position) -> Iterator[Stamp]:
    """In a diagram all coasts of a province share one station, so a fleet flies its coast's name."""
    for unit in position.units.values():
        x, y = chart.stations[unit.place]
        if unit.place != unit.province and (x, y) == chart.stations[unit.province]:
            yield Stamp(sprites.coast(unit.place.partition("/")[2]), (x, y - 13))
