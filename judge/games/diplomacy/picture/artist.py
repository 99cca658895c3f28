"""The map as the host asks for it."""

import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from judge.contract import Json, Labels, Spot
from judge.games.canvas import Point
from judge.games.diplomacy import storage
from judge.games.diplomacy.orders import BUILD
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.picture import land, margins, names, palette, pieces, sprites
from judge.games.diplomacy.picture.atlas import chart_of
from judge.games.diplomacy.picture.chart import Chart
from judge.games.diplomacy.picture.colours import FOG, SEA, liveries
from judge.games.diplomacy.picture.marks import Marks
from judge.games.diplomacy.picture.story import Story, hoped
from judge.games.diplomacy.position import Position, Unit

_DRAWING = threading.Lock()  # fonts are shared, and FreeType lets one thread at a time use a font


def _marks(state: Position, labels: Labels) -> Marks:
    return Marks(chart_of(state.board, labels), liveries(state.board))


def _picture(
    state: Position, marks: Marks, labels: Labels, title: tuple[Phase, str], taken: Collection[str] = ()
) -> bytes:
    chart, dress = marks.chart, marks.liveries
    width, top = chart.base.size
    image = Image.new("RGB", (width, top + margins.height(width, len(dress))), SEA)
    land.paint(image, chart, state, dress)
    with names.kept(image, chart):
        for halo in marks.halos:
            halo.onto(image)
        for stroke in marks.lines + marks.arrows:
            stroke.onto(image)
    for knot in marks.knots:
        knot.onto(image)
    used = marks.used | {name for name, seen in (("taken", taken), ("dislodged", state.dislodged)) if seen}
    for stamp in (
        *pieces.stars(chart, state, dress, taken),
        *pieces.units(chart, state, dress),
        *pieces.coasts(chart, state),
        *marks.signs,
        *margins.title(*title, labels),
        *margins.scores(width, top, state.known_scores(), dress, labels),
        *margins.key(width, image.height, used, labels),
    ):
        stamp.onto(image)
    return palette.png(image, (*dress.values(), *([FOG] if state.hidden else ())))


def _whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _square(middle: Point, size: int) -> tuple[int, int, int, int]:
    (x, y), half = _whole(middle), round(size * 0.42)  # a sprite has clear margins
    return x - half, y - half, x + half, y + half


def _spot(state: Position, chart: Chart, code: str, name: str, label: tuple[int, int, int, int]) -> Spot:
    boxes = [_square(chart.stars[code], sprites.STAR)] if code in state.board.centers and code in chart.stars else []
    centre = chart.stations[code]
    if unit := state.units.get(code):
        boxes.append(_square(centre := chart.stations[unit.place], sprites.UNIT))
    if waiting := state.dislodged.get(code):
        boxes.append(_square(centre := chart.refuges[waiting.unit.place], sprites.DISLODGED))
    coasts = {place: _whole(chart.stations[place]) for place in state.board.places("F", code) if place != code}
    return Spot(code, name, _whole(centre), chart.outlines[code], tuple(boxes), label, coasts)


@dataclass(frozen=True, slots=True)
class Artist:
    labels: Labels

    def _named(self, name: str) -> str:
        return self.labels.get(name, name)

    def draw(self, state: Position) -> bytes:
        with _DRAWING:
            return _picture(
                state, _marks(state, self.labels), self.labels, (state.phase, self._named(state.board.title))
            )

    def draw_orders(self, state: Position, seat: str, orders: Sequence[str]) -> bytes:
        results = list(hoped(seat, orders))
        builds = {
            order.province: Unit(seat, order.kind, order.place, order.province)
            for order in (result.order for result in results)
            if order.verb is BUILD and order.place in state.board.borders[order.kind]
        }
        shown = replace(state, units={**builds, **state.units})
        with _DRAWING:
            marks = _marks(state, self.labels)
            Story(marks, state, shown, results).tell(holds=True)
            return _picture(shown, marks, self.labels, (state.phase, f"{self._named(seat)} · {self.labels['orders']}"))

    def draw_result(self, before: Position, events: Json, after: Position) -> bytes:
        """Units stand where the step left them."""
        turn = storage.load_turn(events, after)
        with _DRAWING:
            marks = _marks(after, self.labels)
            Story(marks, before, after, turn.results, [each.province for each in turn.dislodgements]).tell()
            taken = [capture.center for capture in turn.captures]
            return _picture(after, marks, self.labels, (before.phase, self.labels["results"]), taken)

    def colours(self, state: Position) -> Mapping[str, str]:
        return {power: livery.colour for power, livery in liveries(state.board).items()}

    def spots(self, state: Position) -> Sequence[Spot]:
        """One for each province that a unit can enter, centred on its unit: the dislodged one, if there are two."""
        with _DRAWING:
            chart = chart_of(state.board, self.labels)
        labels = dict(zip(sorted(chart.outlines), chart.labels, strict=True))
        return [
            _spot(state, chart, code, self._named(state.board.provinces[code].name), labels[code].box())
            for code in state.board.provinces
            if state.board.places("A", code) or state.board.places("F", code)
        ]
