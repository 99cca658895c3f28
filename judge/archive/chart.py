"""The geometry of the score chart, which a template draws as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.contract import Text

_WIDTH, _LEAST_HEIGHT = 420, 240
_LEFT, _RIGHT, _TOP, _BELOW = 26, 290, 14, 26
_NAME_HEIGHT, _LONGEST_NAME = 21, 9
_APART = 12  # lines of equal score lie side by side in a band up to this high


@dataclass(frozen=True, slots=True)
class Line:
    """Named at its end on a label of its colour, so that colour is not needed to tell it from the others."""

    seat: str
    score: int
    colour: str | None
    points: Sequence[tuple[int, int]]
    name_at: tuple[int, int]

    @property
    def is_light(self) -> bool:
        """Whether black reads better than white on its colour."""
        levels = bytes.fromhex((self.colour or "#000000")[1:])
        shares = (0.2126, 0.7152, 0.0722)  # of red, green and blue in luminance
        return bool(sum(share * (level / 255) ** 2.2 for share, level in zip(shares, levels, strict=True)) > 0.18)


@dataclass(frozen=True, slots=True)
class Chart:
    title: Text
    size: tuple[int, int]
    span: tuple[int, int]  # of the grid, left to right
    levels: Sequence[tuple[int, int]]  # a score, and its y
    periods: Sequence[tuple[str, int]]  # a name, and its x
    lines: Sequence[Line]


def plot(rows: Sequence[tuple[str, Mapping[str, int]]], colours: Mapping[str, str], title: Text) -> Chart:
    """`rows` are two or more: each period's name and scores."""
    last = rows[-1][1]
    height = max(_LEAST_HEIGHT, _TOP + _NAME_HEIGHT * len(last) + _BELOW)
    bottom = height - _BELOW
    scores = [score for _, row in rows for score in row.values()]
    least, most = min(0, *scores), max(1, *scores)

    def x(column: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * column // (len(rows) - 1)

    def y(score: int) -> int:
        return bottom - (bottom - _TOP) * (score - least) // (most - least)

    band = min(_APART, (y(0) - y(1)) // 2)
    lines, free = [], height + _NAME_HEIGHT
    for above, seat in reversed(list(enumerate(sorted(last, key=lambda seat: -last[seat])))):
        free = max(min(y(last[seat]), free - _NAME_HEIGHT), _TOP + _NAME_HEIGHT * above)
        apart = band * (2 * above + 1 - len(last)) // (2 * len(last))
        points = [(x(column), y(row.get(seat, 0)) + apart) for column, (_, row) in enumerate(rows)]
        lines.append(Line(seat[:_LONGEST_NAME], last[seat], colours.get(seat), points, (_RIGHT + 16, free)))
    return Chart(
        title,
        (_WIDTH, height),
        (_LEFT, _RIGHT),
        [(score, y(score)) for score in range(least, most + 1, 1 + (most - least) // 7)],
        [(rows[column][0], x(column)) for column in range(len(rows) - 1, 0, -(1 + len(rows) // 8))],
        lines,
    )
