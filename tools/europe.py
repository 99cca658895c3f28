"""Draws the standard Diplomacy board: `python -m tools.europe countries-50m.json`. See `docs/maps.md`."""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage
from skimage import measure

from judge.games.diplomacy import boardfile, picture
from judge.games.diplomacy.picture import atlas, colours, curves, palette
from tools import europe_land as land
from tools import europe_seeds as seeds
from tools.europe_land import CODES, FINE, FIRST_SEA
from tools.europe_places import Surveyor


def _distance(mask):
    """From each pixel to the mask, in pixels of the picture."""
    return ndimage.distance_transform_edt(~mask) / FINE


def _edges(owners, among):
    """Where two provinces of one element meet."""
    found = np.zeros(owners.shape, bool)
    found[1:] |= (owners[1:] != owners[:-1]) & among[1:] & among[:-1]
    found[:, 1:] |= (owners[:, 1:] != owners[:, :-1]) & among[:, 1:] & among[:, :-1]
    return found


def painted(owners, project):
    """The map without names."""
    ashore = owners < FIRST_SEA
    waste = np.isin(owners, [CODES.index(seeds.OFF), CODES.index("SWI")])
    sheet = np.empty((*owners.shape, 3), np.uint8)

    def fill(mask, colour):
        sheet[mask] = ImageColor.getrgb(colour)

    offshore, border = _distance(ashore), _distance(_edges(owners, ashore))
    fill(~ashore, colours.SEA)
    for colour, width in zip(colours.SHALLOWS, (18, 10, 4), strict=True):
        fill(offshore < width, colour)
    fill(_distance(_edges(owners, ~ashore)) < 1.05, colours.SEA_BORDER)
    fill(ashore, colours.LAND)
    fill(waste, colours.WASTE)
    fill(ashore & (border < 1), colours.BORDER)
    image = Image.fromarray(sheet)
    for line in seeds.WATERWAYS:
        course = curves.rounded((project(land.degrees(line)) * FINE).tolist())
        ImageDraw.Draw(image).line(course, colours.SHALLOWS[-1], 3 * FINE, "curve")
    return image.reduce(FINE)


def outline(owners, code):
    """The outer edge, as x y x y ..."""
    ring = max(measure.find_contours(np.pad(owners == CODES.index(code), 1), 0.5), key=len)
    corners = (measure.approximate_polygon(ring, 0.6 * FINE)[:-1, ::-1] - 1.5) / FINE
    return np.clip(corners.round(), 0, (land.WIDTH - 1, land.HEIGHT - 1)).astype(int).ravel().tolist()


def _pixels(project, places):
    return project(land.degrees(places)).astype(int).tolist()


def main(source):
    board, rings = boardfile.shipped("standard"), list(land.countries(source))
    project = land.lens(rings)
    owners = land.grown(rings, project, FINE)
    if faults := list(land.mismatches(owners, board)):
        sys.exit("\n".join(faults))
    posts = {place: _pixels(project, at)[0] for place, at in seeds.POSTS.items()}
    surveyor = Surveyor(owners[::FINE, ::FINE], board, posts)
    surveyor.survey()
    sites = dict(sorted(surveyor.sites.items()))
    plan = {
        "geography": atlas.geography(board),
        "outlines": {code: [outline(owners, code)] for code in sites},
        "labels": [site.label for site in sites.values()],
        "stars": {code: site.star for code, site in sites.items()},
        "stations": surveyor.stations,
        "refuges": {place: at for site in sites.values() for place, at in site.refuges.items()},
        "bends": surveyor.bends() | {pair: _pixels(project, way) for pair, way in seeds.DETOURS.items()},
        "hinterland": seeds.HINTERLAND,
    }
    image, folder = painted(owners, project), Path(picture.__file__).parent
    palette.reduced(image, ()).save(folder / "europe.png", optimize=True)
    (folder / "europe.json").write_text(json.dumps(plan, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
