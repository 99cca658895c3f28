"""The sea, the regions in their owners' colours, and the river: all that lies under the pieces."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from judge.games.borderlands.picture import colours
from judge.games.borderlands.picture.shapes import Line, shapes
from judge.games.canvas import Pen, Point, along, blend

RIVER_WIDTH = 19
_TILE = 24


def _closed(outline: Line) -> Line:
    return (*outline, outline[0])


@cache
def _sea() -> Image.Image:
    pen = Pen(*shapes().size, 1, colours.SEA)
    for colour, width in zip(colours.SHALLOWS, (64, 38, 16), strict=True):
        for outline in shapes().outlines.values():
            pen.line(_closed(outline[::2]), colour, width)
    return pen.finished()


def _course() -> list[Point]:
    """From the spring to the sea, with the bends rounded."""
    points = [along(line, step / 14) for line in shapes().reaches.values() for step in range(14)]
    points.append(shapes().reaches[len(shapes().reaches)][-1])
    for _ in range(7):
        middles = zip(points, points[1:], points[2:], strict=False)
        points[1:-1] = [((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3) for a, b, c in middles]
    return points


@cache
def _lines() -> Image.Image:
    pen = Pen(*shapes().size, 2)
    for outline in shapes().outlines.values():
        pen.line(_closed(outline), colours.BORDER, 2.5)
    course = _course()
    for colour, extra in ((colours.RIVER_EDGE, 4), (colours.RIVER, 0)):
        for place, stretch in enumerate(pairwise(course)):
            spring, mouth = min(0.35 + place / 50, 1), max(place + 9 - len(course), 0) ** 2 / 3
            if not (extra and mouth):
                water = blend(colour, colours.SHALLOWS[-1], min(mouth / 14, 1))
                pen.line(stretch, water, RIVER_WIDTH * spring + mouth + extra)
    return pen.finished()


@cache
def _pattern(seat: str | None) -> Image.Image:
    """Stripes for Red, waves for Blue, dots for Green, and none for Yellow."""
    ground = colours.LAND[seat]
    pen, mark = Pen(_TILE, _TILE, 4, ground), blend(ground, colours.PAPER, 0.28)
    if seat == "Red":
        for shift in (-_TILE, 0, _TILE):
            pen.line([(shift - 4, _TILE + 4), (shift + _TILE + 4, -4)], mark, 4)
    elif seat == "Blue":
        pen.line([(-4, 12), (_TILE + 4, 12)], blend(ground, colours.PAPER, 0.45), 4)
    elif seat == "Green":
        for centre in ((6, 6), (18, 18)):
            pen.disc(centre, 2.6, blend(ground, colours.SEATS[seat], 0.2))
    tile, sheet = pen.finished(), Image.new("RGB", (12 * _TILE, 12 * _TILE))
    for place in range(144):
        sheet.paste(tile, (place % 12 * _TILE, place // 12 * _TILE))
    return sheet


@cache
def _mask(name: str) -> tuple[Image.Image, tuple[int, int]]:
    """The region's shape, and the corner of its box. Boxes start on a tile, so patterns run on across borders."""
    outline = shapes().outlines[name]
    left, top = (int(min(values)) // _TILE * _TILE for values in zip(*outline, strict=True))
    right, bottom = (int(max(values)) + 2 for values in zip(*outline, strict=True))
    mask = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in outline], 1, 1)
    return mask, (left, top)


@cache
def _patch(name: str, owner: str | None) -> Image.Image:
    mask, (left, top) = _mask(name)
    patch = _pattern(owner).crop((0, 0, *mask.size))
    rim = blend(colours.LAND[owner], colours.SEATS[owner] if owner else colours.BORDER, 0.3 if owner else 0.12)
    outline = [(x - left, y - top) for x, y in _closed(shapes().outlines[name])]
    ImageDraw.Draw(patch).line(outline, rim, 12, "curve")
    lines = _lines().crop((left, top, left + mask.width, top + mask.height))
    patch.paste(lines, (0, 0), lines)
    return patch


@cache
def _base() -> Image.Image:
    image = _sea().copy()
    image.paste(_lines(), (0, 0), _lines())
    return image


def land(owners: Mapping[str, str | None]) -> Image.Image:
    image = _base().copy()
    for name, owner in owners.items():
        mask, corner = _mask(name)
        image.paste(_patch(name, owner), corner, mask)
    return image
