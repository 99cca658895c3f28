"""From Natural Earth's coastlines and the seeds to a raster that says whose each pixel is."""

import json

import numpy as np
from PIL import Image, ImageDraw
from scipy import fft, ndimage

from tools import europe_seeds as seeds

WIDTH, HEIGHT = 1200, 1160
FINE = 2  # raster pixels to one of the picture
CODES = [None, *seeds.LAND, *seeds.SEA]  # by their number in the raster
FIRST_SEA = 1 + len(seeds.LAND)

_FRAME = (-0.385, 0.405, 0.365, -0.32)  # left, right, top and bottom, in radii of the Earth
_COARSE = 4  # pixels of the picture to one of the grid on which it is warped


def degrees(text):
    return np.array([place.split(",") for place in text.split()], float)


def countries(path):
    """Each country's rings in degrees, from TopoJSON, as far as they come near Europe."""
    atlas = json.loads(path.read_bytes())
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"]]
    for country in atlas["objects"]["countries"]["geometries"]:
        for polygon in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in polygon[0]])
            if np.any((ring[:, 0] > -26) & (ring[:, 0] < 70) & (ring[:, 1] > 20) & (ring[:, 1] < 73)):
                if country["properties"]["name"] not in ("Greenland", "Iceland"):  # the title stands there
                    ring[:, 0] = np.where(ring[:, 0] < -100, 100, np.minimum(ring[:, 0], 100))
                    yield country["properties"]["name"], ring


def projected(places):
    """Lambert's equal-area projection about 14 east and 52 north, in pixels."""
    east, north, pole = np.radians(places[:, 0] - 14), np.radians(places[:, 1]), np.radians(52)
    k = np.sqrt(2 / (1 + np.sin(pole) * np.sin(north) + np.cos(pole) * np.cos(north) * np.cos(east)))
    x = k * np.cos(north) * np.sin(east)
    y = k * (np.cos(pole) * np.sin(north) - np.sin(pole) * np.cos(north) * np.cos(east))
    left, right, top, bottom = _FRAME
    return np.column_stack([(x - left) / (right - left) * WIDTH, (top - y) / (top - bottom) * HEIGHT])


def lens(rings):
    """A projection that swells small provinces and shrinks large ones, after Gastner and Newman's cartograms."""
    owners = grown(rings, projected, 1)[::_COARSE, ::_COARSE]
    areas = np.maximum(np.bincount(owners.ravel()), 1) * _COARSE**2
    wanted = np.maximum(9000 * (areas / 9000) ** 0.66, 6600)
    wanted[FIRST_SEA:] *= 0.92
    for code, share in seeds.ROOM.items():
        wanted[CODES.index(code)] *= share
    spectrum = fft.dctn(ndimage.gaussian_filter((wanted / areas)[owners], 5))
    down, across = np.indices(owners.shape)
    decay = (np.pi * down / owners.shape[0]) ** 2 + (np.pi * across / owners.shape[1]) ** 2
    mesh, times = np.array([down, across], float), np.concatenate([[0], np.geomspace(0.5, 6e4, 160)])
    for time, step in zip(times, np.diff(times), strict=False):
        density = fft.idctn(spectrum * np.exp(-decay * (time + step / 2)))
        slopes = np.gradient(np.pad(density, 1, "edge"))
        mesh -= step * np.array([_sample(slope[1:-1, 1:-1] / density, mesh) for slope in slopes])
    shift = (mesh - [down, across]) * _COARSE

    def project(places):
        points = projected(places)
        return points + np.column_stack([_sample(part, points.T[::-1] / _COARSE) for part in shift[::-1]])

    return project


def _sample(field, at):
    return ndimage.map_coordinates(field, at, order=1, mode="nearest")


def grown(rings, project, scale):
    """Each pixel goes to the nearest seed of its own element. Noise makes the borders on land wander."""
    land, claimed = _land(rings, project, scale)
    noise = np.random.default_rng(1901).normal(size=(2, 2, HEIGHT // 2, WIDTH // 2))
    wander = [ndimage.gaussian_filter(wide, 7) * 75 + ndimage.gaussian_filter(fine, 2) * 8 for wide, fine in noise]
    at = np.indices(land.shape) + np.array([ndimage.zoom(part, 2 * scale, order=1) for part in wander]) * scale
    ashore = ndimage.map_coordinates(_nearest(seeds.LAND, project, scale), at, order=0, mode="nearest")
    ashore[np.isin(ashore, [CODES.index(code) for code in ("POR", "SWI", "NWY", "SWE")]) & (claimed == 0)] = 0
    owners = np.where(land, np.where(claimed, claimed, ashore), _nearest(seeds.SEA, project, scale))
    return _joined(owners, land)


def _land(rings, project, scale):
    """Which pixels are land, and which lie in a country that keeps its borders."""
    sheet, claims = (Image.new("L", (WIDTH * scale, HEIGHT * scale)) for _ in range(2))
    draw = ImageDraw.Draw(sheet)
    for name, ring in rings:
        corners = (project(ring) * scale).ravel().tolist()
        draw.polygon(corners, 255, 255)
        if name in seeds.COUNTRIES:
            ImageDraw.Draw(claims).polygon(corners, CODES.index(seeds.COUNTRIES[name]), width=0)
    fattened = ndimage.gaussian_filter(np.array(sheet, float), 1.3 * scale) > 85
    sheet.paste(Image.fromarray(fattened))
    for strokes, colour in ((seeds.BRIDGES, 255), (seeds.CHANNELS, 0)):
        for line, width in strokes:
            draw.line((project(degrees(line)) * scale).ravel().tolist(), colour, width * scale, "curve")
    land = ndimage.gaussian_filter(np.array(sheet, float), 1.1 * scale) > 127
    return ~_without_specks(~_without_specks(land, 130 * scale**2), 6000 * scale**2), np.array(claims)


def _without_specks(mask, least):
    parts, _ = ndimage.label(mask)
    return mask & (np.bincount(parts.ravel()) >= least)[parts]


def _nearest(table, project, scale):
    sown = np.zeros((HEIGHT * scale, WIDTH * scale), np.uint8)
    for code, places in table.items():
        for x, y in project(degrees(places)) * scale:
            if 0 <= x < sown.shape[1] and 0 <= y < sown.shape[0]:
                sown[int(y), int(x)] = CODES.index(code)
    return sown[tuple(ndimage.distance_transform_edt(sown == 0, return_distances=False, return_indices=True))]


def _joined(owners, land):
    """Each province keeps its largest piece. Its scraps go to their neighbours, and islands leave the board."""
    off = CODES.index(seeds.OFF)
    for number, box in enumerate(ndimage.find_objects(owners), 1):
        if number != off:
            parts, _ = ndimage.label(owners[box] == number)
            owners[box][(parts > 0) & (parts != 1 + np.bincount(parts.ravel())[1:].argmax())] = 0
    rows, columns = np.nonzero(owners == 0)
    while True:
        left = len(rows)
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            beside = np.clip(rows + down, 0, len(land) - 1), np.clip(columns + across, 0, land.shape[1] - 1)
            owners[rows, columns] = np.where(land[beside] == land[rows, columns], owners[beside], 0)
            rows, columns = (each[owners[rows, columns] == 0] for each in (rows, columns))
        if len(rows) == left:
            break
    owners[(owners == 0) & land] = off
    return owners


def mismatches(owners, board):
    """Borders that the picture lacks or shows too short, and provinces that come too near without one."""
    index = {code: CODES.index(code) for code in board.provinces if board.neighbours[code]}
    boxes = ndimage.find_objects(owners)
    for code, number in index.items():
        box = tuple(slice(max(part.start - 20, 0), part.stop + 20) for part in boxes[number - 1])
        far = ndimage.distance_transform_edt(owners[box] != number) / FINE
        touching, near = (np.bincount(owners[box][far <= most], minlength=len(CODES)) for most in (1 / FINE, 5))
        for other in index:
            if other in board.neighbours[code] and code < other and touching[index[other]] < 9 * FINE:
                yield f"{code} and {other} share only {touching[index[other]] // FINE} pixels of border"
            elif other not in board.neighbours[code] and code < other and near[index[other]]:
                yield f"{code} and {other} have no border, but come too near"
