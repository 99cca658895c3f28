"""The map's colours. Powers also differ in lightness, pattern and letter, for readers who are colour-blind."""

import colorsys
from itertools import chain, count
from typing import NamedTuple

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

# A colour, the land's tint, and the land's pattern.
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


def liveries(board: Board) -> dict[str, Livery]:
    """The seven great powers keep their colours on any board."""
    unused = (style for name, style in _GREAT_POWERS.items() if name not in board.powers)
    spare = chain(_OTHERS, unused, map(_invented, count()))
    return {
        name: Livery(power.letter, *(_GREAT_POWERS.get(name) or next(spare))) for name, power in board.powers.items()
    }


def _invented(number: int) -> tuple[str, str, str]:
    parts = colorsys.hls_to_rgb((0.04 + number * 0.382) % 1, (0.3, 0.48, 0.68)[number % 3], 0.55)
    colour = "#" + "".join(f"{round(255 * part):02x}" for part in parts)
    return colour, blend(colour, "#ffffff", 0.6), _OTHERS[number % len(_OTHERS)][2]
