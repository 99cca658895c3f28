"""Finds a board's chart: the drawing of Europe if it fits, or else a diagram, which is kept on disk once made."""

import hashlib
import io
import json
import os
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, PngImagePlugin

from judge import resources
from judge.contract import Json, Labels
from judge.games.diplomacy.board import Board, Terrain
from judge.games.diplomacy.picture.chart import Chart, from_plan

_HERE = Path(__file__).parent


def geography(board: Board) -> str:
    """A fingerprint of the provinces and their borders. Names, powers and centres play no part in it."""
    provinces = sorted(
        (code, each.terrain) for code, each in board.provinces.items() if each.terrain != Terrain.IMPASSABLE
    )
    borders = sorted((kind, place, sorted(to)) for kind, table in board.borders.items() for place, to in table.items())
    return hashlib.sha256(json.dumps([provinces, borders]).encode()).hexdigest()[:24]


def chart_of(board: Board, labels: Labels | None = None) -> Chart:
    """With the provinces named as `labels` has them."""
    blank = _blank(board)
    return _lettered(blank, tuple((labels or {}).get(label.text, label.text) for label in blank.labels))


_lettered = lru_cache(maxsize=12)(Chart.lettered)


@lru_cache(maxsize=8)
def _blank(board: Board) -> Chart:
    return _europe() if geography(board) == _europe_plan()["geography"] else _diagram(board)


@cache
def _europe_plan() -> Json:
    plan: Json = json.loads((_HERE / "europe.json").read_bytes())
    return plan


@cache
def _europe() -> Chart:
    with Image.open(_HERE / "europe.png") as base:
        return from_plan(base, _europe_plan())


def _diagram(board: Board) -> Chart:
    """The file's name covers the code that draws it, so a new release draws afresh."""
    key = hashlib.sha256(json.dumps([geography(board), sorted(board.provinces.values())]).encode())
    for source in ("chart", "colours", "curves", "diagram", "layout"):
        key.update((_HERE / f"{source}.py").read_bytes())
    folder = resources.cache_folder()
    path = folder / f"diagram-{key.hexdigest()[:24]}.png" if folder else None
    if path:
        with suppress(OSError, ValueError, KeyError, SyntaxError):
            return _read(path.read_bytes())
    data = _drawn(board)
    if path:
        with suppress(OSError):
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(data)
            draft.replace(path)
    return _read(data)


def _drawn(board: Board) -> bytes:
    """A PNG that carries its own plan."""
    from judge.games.diplomacy.picture.diagram import diagram

    base, plan = diagram(board, {name: (x, y) for name, x, y, *_ in _europe_plan()["labels"]})
    notes, out = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("plan", json.dumps(plan))
    base.save(out, "PNG", pnginfo=notes, compress_level=1)
    return out.getvalue()


def _read(data: bytes) -> Chart:
    with Image.open(io.BytesIO(data)) as base:
        return from_plan(base, json.loads(base.info["plan"]))
