"""The pictures of a game's last mail: the scores over time, and the game replayed."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from PIL import Image, ImageDraw, ImageFont

from judge import resources

MOST_FRAMES = 30
_REPLAY_WIDTH = 640
_SIZE, _FINE = (900, 520), 2  # drawn larger and scaled down, since Pillow's lines are not smoothed
_PAPER, _INK, _GRID = "#fbf8f1", "#2b2b2b", "#ddd6c6"
_T = TypeVar("_T")


def thinned(frames: Sequence[_T]) -> list[_T]:
    """At most MOST_FRAMES, evenly spread, with the first and the last."""
    count = min(len(frames), MOST_FRAMES)
    return [frames[round(n * (len(frames) - 1) / max(count - 1, 1))] for n in range(count)]


def replay(pictures: Iterable[bytes]) -> bytes:
    """A GIF, the one animation that mail clients show. One palette lets a frame hold only what changed."""
    frames = []
    for png in pictures:
        frame = Image.open(io.BytesIO(png)).convert("RGB")
        frames.append(frame.resize((_REPLAY_WIDTH, frame.height * _REPLAY_WIDTH // frame.width), Image.Resampling.BOX))
    ends = Image.new("RGB", (_REPLAY_WIDTH * 2, frames[0].height))
    ends.paste(frames[0])
    ends.paste(frames[-1], (_REPLAY_WIDTH, 0))
    palette = ends.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        out := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=[900] * len(rest) + [4000], loop=0
    )
    return out.getvalue()


def chart(scores: Sequence[tuple[str, Mapping[str, int]]], colours: Mapping[str, str], unit: str) -> bytes:
    """A line for each seat, named at its end, so that colour is not needed to tell them apart."""
    width, height = (side * _FINE for side in _SIZE)
    image = Image.new("RGB", (width, height), _PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(resources.font("Semibold"), 28 * _FINE)
    left, right, top, bottom = 56 * _FINE, width - 200 * _FINE, 72 * _FINE, height - 56 * _FINE
    most = max(1, *(score for _, row in scores for score in row.values()))

    def point(column: int, score: float) -> tuple[float, float]:
        return left + (right - left) * column / max(len(scores) - 1, 1), bottom - (bottom - top) * score / most

    pen.text((16 * _FINE, 12 * _FINE), unit, _INK, font)
    for score in range(0, most + 1, 1 + most // 9):
        y = point(0, score)[1]
        pen.line([(left, y), (right, y)], _GRID, _FINE)
        pen.text((left - 12 * _FINE, y), str(score), _INK, font, "rm")
    for column in range(len(scores) - 1, 0, -(1 + len(scores) // 9)):
        pen.text((point(column, 0)[0], bottom + 12 * _FINE), scores[column][0], _INK, font, "mt")
    last = scores[-1][1]
    gap, free = min(32 * _FINE, (bottom - top) / len(last)), float(height)
    for n, seat in enumerate(sorted(last, key=last.__getitem__)):
        apart = (n - (len(last) - 1) / 2) * min(most / 100, 0.5 / len(last))  # so that equal scores hide no line
        points = [point(column, row.get(seat, 0) + apart) for column, (_, row) in enumerate(scores)]
        pen.line(points, _INK, 7 * _FINE, "curve")
        pen.line(points, colours[seat], 5 * _FINE, "curve")
        free = max(min(points[-1][1], free - gap), top - 30 * _FINE + gap * (len(last) - 1 - n))
        pen.line([points[-1], (right + 20 * _FINE, free)], colours[seat], 3 * _FINE)
        pen.text((right + 26 * _FINE, free), f"{seat} {last[seat]}", _INK, font, "lm")
    image.reduce(_FINE).quantize(128, Image.Quantize.FASTOCTREE).save(out := io.BytesIO(), "PNG")
    return out.getvalue()
