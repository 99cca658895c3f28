"""The map's colours. Powers also differ in lightness, pattern and letter, for readers who are colour-blind."""

import colorsys
import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from PIL import ImageColor

from judge.games.canvas import blend
from judge.games.diplomacy.board import Board

INK = "#22252b"
PAPER = "#fffaf0"
SEA = "#16324a"
SHALLOWS = ("#1a3c57", "#204a68", "#2b5f80")
SEA_BORDER = "#5d87a6"
BORDER = "#5a5348"
LAND = "#ece4d0"
WASTE = "#7d8a8f"
ROAD = "#cdbf9f"
LANE = "#4f93c0"
MUTED = "#a9bfd0"
FOAM = "#9fe3f5"
ALARM = "#e0182d"
GROWTH = "#18a558"
GOLD = "#ffd94a"

Style: TypeAlias = tuple[str, str, str]  # a colour, the land's tint, and the land's pattern
_HUES = (0, 28, 56, 85, 125, 160, 185, 212, 245, 275, 300, 330)
_FAR = 6  # steps
_GREAT_POWERS = {
    "Austria": ("#d23a2c", "#f29a88", "rising"),
    "England": ("#2b3fae", "#97a5f0", "grid"),
    "France": ("#62c1f5", "#b8e6ff", "level"),
    "Germany": ("#403c3a", "#aeaaa8", "falling"),
    "Italy": ("#4cc98a", "#93e0b0", "dots"),
    "Russia": ("#b45cc4", "#e6bcf0", "upright"),
    "Turkey": ("#f5c518", "#ffee96", "plain"),
}
_OTHERS = (
    ("#f5862a", "#ffc58f", "lattice"),
    ("#0b7480", "#8fd6d6", "checks"),
    ("#7a4a22", "#d1b08c", "dashes"),
    ("#b5dc4a", "#e0f5a6", "rings"),
    ("#ffb3c4", "#ffdbe4", "crosses"),
)


def _lightness(colour: str) -> float:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue


class Livery(NamedTuple):
    letter: str
    colour: str
    tint: str
    pattern: str

    @property
    def contrast(self) -> str:
        """Ink or paper, whichever shows better on the colour."""
        return INK if _lightness(self.colour) > 150 else PAPER

    @property
    def edge(self) -> str:
        """Round its arrows. A dark colour needs a light edge to show at sea."""
        return INK if _lightness(self.colour) > 95 else PAPER

    @property
    def weave(self) -> str:
        """The colour of the pattern on its land."""
        return blend(self.tint, INK, 0.1) if self.contrast == INK else blend(self.tint, "#ffffff", 0.36)

    @property
    def faint(self) -> str:
        return blend(self.tint, PAPER, 0.55)

    @property
    def faded(self) -> str:
        return blend(self.colour, PAPER, 0.45)


FOG = Livery("", "#3d4248", "#8e9092", "plain")  # the colours of hidden sea and of hidden land


def liveries(board: Board) -> dict[str, Livery]:
    """The seven great powers keep their colours on any board. A power without a letter shows the start of its name."""
    styles = _styles(board)
    return {
        name: Livery(power.letter or name.replace("-", "")[:3], *styles[name]) for name, power in board.powers.items()
    }


@lru_cache(maxsize=16)
def _styles(board: Board) -> dict[str, Style]:
    styles = {name: _GREAT_POWERS[name] for name in board.powers if name in _GREAT_POWERS}
    others = [name for name in board.powers if name not in styles]
    spare = [*_OTHERS, *(style for name, style in _GREAT_POWERS.items() if name not in styles)]
    if len(others) <= len(spare):
        return styles | dict(zip(others, spare, strict=False))
    spare += map(_invented, range(max(len(others) - len(spare), 24)))
    for name in others:
        steps = board.distances(board.powers[name].centers)
        near = [
            (style, min(steps.get(center, _FAR) for center in board.powers[other].centers))
            for other, style in styles.items()
        ]
        spare.remove(style := max(spare, key=partial(_apart, near)))
        styles[name] = style
    return styles


def _apart(near: Sequence[tuple[Style, int]], style: Style) -> float:
    """How well a style can be told from those of powers that start so many steps away."""
    colour = ImageColor.getrgb(style[0])
    return min(
        (
            math.dist(colour, ImageColor.getrgb(other[0])) + 40 * (other[2] != style[2]) + 30 * min(steps, _FAR)
            for other, steps in near
        ),
        default=0,
    )


def _invented(number: int) -> Style:
    """Twelve hues, dark and then light."""
    lap, hue = divmod(number, len(_HUES))
    parts = colorsys.hls_to_rgb((_HUES[hue] + 7 * (lap // 2)) / 360, (0.3, 0.66)[lap % 2], (0.85, 0.8)[lap % 2])
    colour = "#" + "".join(f"{round(255 * part):02x}" for part in parts)
    patterns = [pattern for _, _, pattern in (*_OTHERS, *_GREAT_POWERS.values())]
    return colour, blend(colour, "#ffffff", (0.52, 0.3)[lap % 2]), patterns[(number + 5 * lap) % len(patterns)]
