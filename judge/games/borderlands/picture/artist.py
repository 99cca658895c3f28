"""The map as the host asks for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from judge.contract import Json, Labels, Spot
from judge.games import canvas
from judge.games.borderlands import announcement, calendar, notation
from judge.games.borderlands.events import log_of
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.picture import colours, layout
from judge.games.borderlands.picture.land import land
from judge.games.borderlands.picture.marks import Marks
from judge.games.borderlands.picture.shapes import shapes, towards
from judge.games.borderlands.state import State
from judge.games.borderlands.views.choices import spot

_REACH_HALF_WIDTH = 18


def _whole(point: canvas.Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _title(state: State, labels: Labels) -> str:
    if state.stage is PartOfRound.DRAFT:
        return labels["draft"]
    return labels[f"round_{calendar.part_of(state)}"].replace("{round}", str(state.round))


def _picture(state: State, marks: Marks, step: State, labels: Labels) -> bytes:
    if state.battle:
        marks.attack(state.battle.attacker, state.battle.order, "?")
    for seat, order in announcement.attacks(state):
        marks.attack(seat, order, "?")
    ground = land({name: region.owner for name, region in state.position.regions.items()})
    image = Image.new(ground.mode, (ground.width, ground.height + layout.LEGEND_HEIGHT), ground.getpixel((0, 0)))
    image.paste(ground)
    margins = layout.margins(state, _title(step, labels), labels)
    pieces = layout.pieces(state.position, marks.tags)
    arrows: list[canvas.Stamp] = []
    for arrow in {(id(arrow.sprite), arrow.centre): arrow for arrow in marks.arrows}.values():
        free = arrow.clear_of([*pieces, *arrows], most=27, step=9)
        arrows.append(arrow.clear_of(pieces, most=18, step=9) if free is arrow else free)
    for stamp in (*arrows, *pieces, *margins):
        stamp.onto(image)
    return canvas.png(image)


@dataclass(frozen=True, slots=True)
class MapArtist:
    labels: Labels

    def draw(self, state: State) -> bytes:
        return _picture(state, Marks(state.position, self.labels), state, self.labels)

    def draw_orders(self, state: State, seat: str, orders: Sequence[str]) -> bytes:
        marks = Marks(state.position, self.labels)
        marks.pending(seat, notation.read_all(orders))
        return _picture(state, marks, state, self.labels)

    def draw_result(self, before: State, events: Json, after: State) -> bytes:
        marks = Marks(after.position, self.labels)
        for event in log_of(events):
            marks.event(event)
        return _picture(after, marks, before, self.labels)

    def colours(self, state: State) -> Mapping[str, str]:
        return {seat: colours.SEATS[seat] for seat in state.seats}

    def spots(self, state: State) -> Sequence[Spot]:
        """Reaches come last, to lie over the edges of their banks."""
        centres = shapes().centres
        spots = []
        for name, line in shapes().outlines.items():
            stamps = list(layout.contents(name, state.position.regions[name]))
            label = layout.boxes(each for each in stamps if each.centre[1] == centres[name][1] + layout.NAME_ROW)[-1]
            spots.append(
                Spot(name, name, _whole(centres[name]), (tuple(map(_whole, line)),), layout.boxes(stamps), label)
            )
        for reach, line in shapes().reaches.items():
            middle = canvas.along(line, 0.5)
            left, right = (
                [_whole(towards(canvas.along(line, share), centres[name], _REACH_HALF_WIDTH)) for share in (0.1, 0.9)]
                for name in state.position.board.banks(reach)
            )
            outline = (_whole(line[0]), *left, _whole(line[-1]), *right[::-1])
            spots.append(
                Spot(
                    spot(reach),
                    spot(reach),
                    _whole(middle),
                    (outline,),
                    layout.boxes(layout.afloat(state.position, reach)),
                )
            )
        return spots
