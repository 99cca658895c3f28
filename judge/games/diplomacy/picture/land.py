"""The empty map with each power's land in its colour and pattern."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageChops, ImageColor, ImageDraw

from judge.games.canvas import Pen
from judge.games.diplomacy.picture.chart import Chart
from judge.games.diplomacy.picture.colours import FOG, LAND, Livery
from judge.games.diplomacy.position import Position

_BLEACH = [min(round(255 * level / full), 255) for full in ImageColor.getrgb(LAND) for level in range(256)]
_TILE = 16
_RISING = ((-4, 20, 20, -4), (-4, 4, 4, -4), (12, 20, 20, 12))
_FALLING = ((-4, -4, 20, 20), (12, -4, 20, 4), (-4, 12, 4, 20))
_LINES = {
    "rising": _RISING,
    "falling": _FALLING,
    "lattice": _RISING + _FALLING,
    "level": ((-4, 8, 20, 8),),
    "upright": ((8, -4, 8, 20),),
    "grid": ((-4, 8, 20, 8), (8, -4, 8, 20)),
    "dashes": ((2, 4, 7, 4), (10, 12, 15, 12)),
    "crosses": ((4, 8, 12, 8), (8, 4, 8, 12)),
}


@lru_cache(maxsize=64)
def _tile(livery: Livery) -> Image.Image:
    """Its edges are left hard, which keeps the file small."""
    pen, mark = Pen(_TILE, _TILE, 1, livery.tint), livery.weave
    for x, y, end_x, end_y in _LINES.get(livery.pattern, ()):
        pen.line([(x, y), (end_x, end_y)], mark, 3)
    for x, y in ((4, 4), (12, 12)):
        if livery.pattern == "dots":
            pen.disc((x, y), 2.2, mark)
        elif livery.pattern == "checks":
            pen.box((x - 4, y - 4), (x + 3.8, y + 3.8), 0, mark)
    if livery.pattern == "rings":
        pen.disc((8, 8), 5.5, livery.tint, mark, 2)
    return pen.finished()


def cloth(livery: Livery, width: int, height: int) -> Image.Image:
    sheet, span = Image.new("RGB", (width, height)), _TILE
    sheet.paste(_tile(livery))
    while span < max(width, height):
        done = sheet.crop((0, 0, min(span, width), min(span, height)))
        for corner in ((span, 0), (0, span), (span, span)):
            sheet.paste(done, corner)
        span *= 2
    return sheet


@lru_cache(maxsize=8)
def _bleached(chart: Chart) -> Image.Image:
    """With white land, so that a dye multiplied in comes out as it is, and leaves borders and names dark."""
    return chart.base.point(_BLEACH)


@lru_cache(maxsize=8)
def _greyed(chart: Chart) -> Image.Image:
    """Water turns an even grey, and the lighter names and borders on it stay."""
    return ImageChops.lighter(
        chart.base.convert("L").point(lambda level: level * (level > 100)).convert("RGB"),
        Image.new("RGB", chart.base.size, FOG.colour),
    )


@lru_cache(maxsize=256)
def _patch(chart: Chart, code: str, livery: Livery, pale: bool) -> tuple[Image.Image, tuple[int, int], Image.Image]:
    """A dyed province, its corner and its mask. Corners lie on a tile, so patterns run on across borders."""
    across, down = zip(*(point for outline in chart.outlines[code] for point in outline), strict=True)
    left, top = min(across) // _TILE * _TILE, min(down) // _TILE * _TILE
    ground = _bleached(chart).crop((left, top, max(across) + 1, max(down) + 1))
    mask = Image.new("1", ground.size)
    for outline in chart.outlines[code]:
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in outline], 1)
    dye = Image.new("RGB", ground.size, livery.faint) if pale else cloth(livery, *ground.size)
    return ImageChops.multiply(ground, dye), (left, top), mask


def _hide(image: Image.Image, chart: Chart, position: Position) -> None:
    seas = Image.new("1", chart.base.size)
    for code in sorted(position.hidden):
        for outline in chart.outlines[code] if code in position.board.seas else ():
            ImageDraw.Draw(seas).polygon(outline, 1)
    for code in position.board.provinces.keys() - position.board.seas:  # a sea's outline can lie round an island
        for outline in chart.outlines.get(code, ()):
            ImageDraw.Draw(seas).polygon(outline, 0)
    image.paste(_greyed(chart), (0, 0), seas)
    for code in sorted(position.hidden - position.board.seas):
        image.paste(*_patch(chart, code, FOG, False))


def paint(image: Image.Image, chart: Chart, position: Position, liveries: Mapping[str, Livery]) -> None:
    image.paste(chart.base)
    for code, owner in position.owners.items():
        image.paste(*_patch(chart, code, liveries[owner], False))
    for code, centre in chart.hinterland.items():
        power = position.board.powers.get(position.owners.get(centre, ""))
        if power and centre in power.homes and code not in position.board.centers:
            image.paste(*_patch(chart, code, liveries[power.name], True))
    if position.hidden:
        _hide(image, chart, position)
