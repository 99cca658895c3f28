"""Keeps the provinces' names legible where arrows run across them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageFilter

from judge.games.diplomacy.picture.chart import Chart, Label

_DARK = [255 * (level < 130) for level in range(256)]
_LIGHT = [255 * (level > 120) for level in range(256)]
_SPREAD = [min(6 * level, 255) for level in range(256)]


@lru_cache(maxsize=1024)
def _letters(chart: Chart, label: Label) -> Image.Image:
    """A mask of the letters and a little round them, lifted from the map, which is quicker than lettering them."""
    ink = chart.base.crop(label.box()).convert("L").point(_LIGHT if label.at_sea else _DARK)
    return ink.filter(ImageFilter.BoxBlur(1.2)).point(_SPREAD)


@contextmanager
def kept(image: Image.Image, chart: Chart) -> Iterator[None]:
    """What is drawn meanwhile passes behind the names."""
    saved = [(label, image.crop(label.box())) for label in chart.labels]
    yield
    for label, ground in saved:
        if image.crop(label.box()).tobytes() != ground.tobytes():
            image.paste(ground, label.box(), _letters(chart, label))
