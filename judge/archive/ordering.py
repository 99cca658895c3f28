"""The data for ordering by clicking: a file for each seat, which the page loads once that seat is chosen.

They are scripts and not JSON, since a page opened from a disk may fetch nothing else.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from judge.archive import files
from judge.archive.site import Site
from judge.contract import Choice, Json, Spot, Text
from judge.public.game_view import GameView
from judge.text import name_key


def write(site: Site, view: GameView, stem: Path, colours: Mapping[str, str], *, with_spots: bool) -> Json | None:
    """What the page must know, or None if nothing can be clicked. `stem` changes with the position."""
    seats = []
    for number, seat in enumerate(view.prompt.seats):
        path = stem.with_name(f"{stem.name}-{number}.js")
        if not path.exists() and (choices := view.rules.choices(view.state, seat)):
            _write_script(path, _menu(choices, site.layout.words))
        if path.exists():
            seats.append({"name": seat, "spelled": name_key(seat), "file": path.name, "colour": colours.get(seat)})
    if not seats:
        return None
    spots = stem.with_name(f"{stem.name}-map.js")
    if with_spots and not spots.exists():
        artist = view.rules.artist(site.layout.labels)
        _write_script(spots, [_spot(spot) for spot in artist.spots(view.state)])
    return {"phase": view.prompt.phase.name, "seats": seats, "spots": spots.name if with_spots else None}


def _write_script(path: Path, data: object) -> None:
    files.write(path, f"document.currentScript.data={json.dumps(data, separators=(',', ':'))}\n".encode())


def _spot(spot: Spot) -> Json:
    outline = "".join("M" + " ".join(f"{x},{y}" for x, y in line) + "Z" for line in spot.outlines if line)
    return {"name": spot.name, "title": spot.title, "centre": spot.centre, "outline": outline}


def _menu(choices: Sequence[Choice], words: Callable[[Text], str]) -> Json:
    """Each pick is spelled out once, and a choice's path is their numbers."""
    numbers: dict[str, int] = {}
    picks: list[Json] = []

    def number(pick: Text) -> int:
        if (key := repr(pick)) not in numbers:
            numbers[key] = len(picks)
            picks.append({"spot": pick} if isinstance(pick, str) else {"label": words(pick)})
        return numbers[key]

    rows = [[c.order, [number(pick) for pick in c.path], c.slot, c.most, int(c.aids)] for c in choices]
    return {"picks": picks, "choices": rows}
