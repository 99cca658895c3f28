"""Small PNGs. A palette of just the map's own colours keeps faint patterns exact, and gives edges few shades."""

import io
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from judge.games.canvas import blend
from judge.games.diplomacy.picture import colours
from judge.games.diplomacy.picture.colours import ALARM, INK, LAND, MUTED, PAPER, SEA, SHALLOWS, Livery

MOST_BYTES = 199_000
_LARGE = 2_000_000  # pixels

_FLAT = (
    *(SEA, *SHALLOWS, INK, PAPER, LAND, MUTED, ALARM),
    *(colours.SEA_BORDER, colours.BORDER, colours.WASTE, colours.ROAD, colours.LANE),
    *(colours.FOAM, colours.GROWTH, colours.GOLD),
)
_EDGES = ((INK, LAND), (SEA, MUTED), (SHALLOWS[-1], LAND), (ALARM, PAPER))


@lru_cache(maxsize=16)
def _palette(liveries: tuple[Livery, ...], smooth: bool) -> Image.Image:
    shades = list(_FLAT)
    for livery in liveries:
        shades += [livery.colour, livery.tint, livery.weave]
    if smooth:
        shades += [shade for livery in liveries for shade in (livery.faint, livery.faded)]
        shades += [blend(one, other, share) for one, other in _EDGES for share in (0.33, 0.66)]
        shades += [blend(livery.tint, INK, share) for share in (0.33, 0.66) for livery in liveries]
    sheet = Image.new("P", (1, 1))
    sheet.putpalette(bytes.fromhex("".join(shade[1:] for shade in list(dict.fromkeys(shades))[:256])))
    return sheet


def reduced(image: Image.Image, liveries: tuple[Livery, ...], smooth: bool = True) -> Image.Image:
    return image.quantize(palette=_palette(liveries, smooth), dither=Image.Dither.NONE)


def png(image: Image.Image, liveries: tuple[Livery, ...]) -> bytes:
    for picture, level in _attempts(image, liveries):
        out = io.BytesIO()
        picture.save(out, "PNG", compress_level=level)
        if out.tell() <= MOST_BYTES:
            break
    return out.getvalue()


def _attempts(image: Image.Image, liveries: tuple[Livery, ...]) -> Iterator[tuple[Image.Image, int]]:
    """A picture too large for a mail is packed harder, loses its smooth edges, and at last grows coarse."""
    if image.width * image.height < _LARGE:
        smooth = reduced(image, liveries)
        yield from ((smooth, 4), (smooth, 6))
    rough = reduced(image, liveries, smooth=False)
    yield from ((rough, 6), (rough, 8))
    for grain in (2, 3):
        yield reduced(image.reduce(grain), liveries, smooth=False).resize(image.size, Image.Resampling.NEAREST), 7
