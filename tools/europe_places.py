"""Finds room in each province for its unit, a dislodged unit, its name and its centre, and a way for each arrow."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from judge.games.canvas import font
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.picture import curves, sprites
from judge.games.diplomacy.picture.chart import Label, crossing
from tools.europe_land import CODES, FIRST_SEA, HEIGHT, WIDTH

_UNIT = (sprites.UNIT - 2, sprites.UNIT)
_REFUGE = (sprites.DISLODGED, sprites.DISLODGED)
_STAR = (sprites.STAR - 2, sprites.STAR - 2)
_TITLE = (slice(0, 112), slice(0, 330))
_NEVER = 1e4
_REACH = 84
_FAR = np.hypot(*np.mgrid[-_REACH:_REACH, -_REACH:_REACH]).astype(np.float32)


class Site(NamedTuple):
    stations: dict
    refuges: dict
    star: tuple
    label: Label
    boxes: list  # a centre and a size for each of the above


def _share(field, size):
    """For each pixel, the mean of the field over a box centred on it."""
    return ndimage.uniform_filter(field.astype(np.float32), size[::-1], mode="nearest")


def _cover(field, at, size, value=True):
    (x, y), (width, height) = at, size
    rows, columns = np.maximum([[y - height // 2, y + height // 2 + 1], [x - width // 2, x + width // 2 + 1]], 0)
    field[slice(*rows), slice(*columns)] = value


def _spellings(province, at_sea):
    """Ways to label a province, each with its cost: the name, large if possible, and failing that the code."""
    name = province.name
    if at_sea:
        words = name.replace("Mediterranean", "Med.").replace(" Ocean", "").split()
        names = [
            " ".join(words),
            " ".join(word for word in words if word not in ("Sea", "Gulf", "of", "Bight", "English")),
        ]
        return [(text, size, 4 * short + 21 - size) for short, text in enumerate(names) for size in (21, 19, 17)]
    return [*((name, size, 1.6 * (23 - size)) for size in (23, 21, 19, 17)), (province.code.title(), 22, 60)]


class Surveyor:
    def __init__(self, owners, board, posts):
        self.owners, self.board, self.posts = owners, board, posts
        self.sites = {}
        self.traffic = np.zeros(owners.shape, bool)

    def survey(self):
        """Small provinces choose first. Later rounds know where the arrows run, and keep the names off them."""
        codes = [code for code in self.board.provinces if self.board.neighbours[code]]
        codes.sort(key=lambda code: np.sum(self.owners == CODES.index(code)))
        for _ in range(3):
            for code in codes:
                self.sites[code] = self._site(code)
            self.traffic[:] = False
            for one, other in self._crossings():
                for x, y in np.linspace(self.stations[one], self.stations[other], 60).astype(int):
                    _cover(self.traffic, (x, y), (4, 4))

    @property
    def stations(self):
        return {place: at for site in self.sites.values() for place, at in site.stations.items()}

    def _crossings(self):
        tables = self.board.borders.values()
        return sorted({(one, other) for table in tables for one in table for other in table[one] if one < other})

    def _site(self, code):
        taken = np.ones(self.owners.shape, bool)
        taken[6:-6, 6:-6] = False
        taken[_TITLE] = True
        for other, site in self.sites.items():
            for at, size in site.boxes if other != code else ():
                _cover(taken, at, size)
        box = ndimage.find_objects(self.owners)[CODES.index(code) - 1]
        window = tuple(slice(max(part.start - 60, 0), part.stop + 60) for part in box)
        plot = _Plot(self.board, code, self.owners[window], taken[window], self.traffic[window], window)
        return plot.best({place: at for place, at in self.posts.items() if province_of(place) == code})

    def bends(self):
        """Each arrow bows as little as keeps it in its two provinces, and off names and other units."""
        stations, busy = self.stations, np.zeros(self.owners.shape, bool)
        for site in self.sites.values():
            _cover(busy, *site.boxes[0])
        found = {}
        for one, other in self._crossings():
            start, end, ends = stations[one], stations[other], (province_of(one), province_of(other))
            others = np.array([at for place, at in stations.items() if province_of(place) not in ends])
            sails = not self.board.seas.isdisjoint(ends)
            costs = {}
            for far in range(-120, 121, 4):
                middle = curves.aside(start, end, far)
                line = np.array(curves.arc(start, middle, end, 40))
                x, y = np.clip(line, 0, (WIDTH - 1, HEIGHT - 1)).astype(int).T
                astray = ~np.isin(self.owners[y, x], [CODES.index(code) for code in ends])
                aground = astray & (self.owners[y, x] < FIRST_SEA) & sails
                bumps = np.linalg.norm(line[:, None] - others, axis=2).min(axis=1) < 29
                outside = np.any((line < 8) | (line > (WIDTH - 8, HEIGHT - 8)), axis=1)
                trouble = np.mean(0.5 * astray + 0.7 * aground + 1.6 * busy[y, x] + 4 * bumps + 9 * outside)
                costs[middle] = trouble + 2.2 * (far / math.dist(start, end)) ** 2
            found[crossing(one, other)] = [[round(part) for part in min(costs, key=costs.get)]]
        return found


class _Plot:
    """One province and its surroundings. Each kind of thing has a cost for being centred on each pixel."""

    def __init__(self, board, code, owners, taken, traffic, window):
        self.board, self.code, self.taken = board, code, taken
        self.y, self.x = np.indices(owners.shape) + np.array([part.start for part in window])[:, None, None]
        self.inside, self.at_sea = owners == CODES.index(code), code in board.seas
        foreign = (owners >= FIRST_SEA) != self.at_sea
        self.depth = ndimage.distance_transform_edt(np.pad(self.inside, 1))[1:-1, 1:-1]
        spill = 1.0 * (~self.inside & ~foreign) + 0.55 * foreign
        self.unit = self._blocked(_UNIT) + 75 * _share(spill, _UNIT) - 10 * self.depth / self.depth.max()
        self.unit += self._near_neighbours(owners) + _NEVER * (self.depth < 5)
        self.refuge = self._blocked(_REFUGE) + 22 * _share(spill, _REFUGE) + 5 * _share(traffic, _REFUGE)
        self.star = self._blocked(_STAR) + 60 * _share(~self.inside, _STAR) + 4 * _share(traffic, _STAR)
        self.labels = []
        for text, points, cost in _spellings(board.provinces[code], self.at_sea):
            size = math.ceil(font(points, "SemiboldIt" if self.at_sea else "Semibold").getlength(text)) + 4, points + 3
            field = (
                self._blocked(size)
                + 170 * _share(~self.inside, size)
                + (420 if self.at_sea else -30) * _share(foreign, size)
            )
            self.labels.append((text, points, size, field + 24 * _share(traffic, size) + cost))

    def _blocked(self, size):
        return np.float32(_NEVER) * ndimage.maximum_filter(self.taken, (size[1] + 1, size[0] + 1))

    def _near_neighbours(self, owners):
        """In a wide province, a unit stands where its arrows are short."""
        shores = [owners == CODES.index(other) for other in self.board.neighbours[self.code]]
        return np.mean([ndimage.distance_transform_edt(~shore) ** 2 for shore in shores], axis=0) / 1500

    def _place(self, field, size, boxes, near, pull):
        """The cheapest pixel within reach of `near` that is clear of the boxes, and its cost."""
        left, top = (max(near[0] - _REACH, self.x[0, 0]), max(near[1] - _REACH, self.y[0, 0]))
        cost = field[top - self.y[0, 0] :, left - self.x[0, 0] :][: near[1] + _REACH - top, : near[0] + _REACH - left]
        cost = cost + pull * _FAR[top - near[1] + _REACH :, left - near[0] + _REACH :][: len(cost), : cost.shape[1]]
        for (x, y), (width, height) in boxes:
            _cover(cost, (x - left, y - top), (width + size[0], height + size[1]), _NEVER)
        down, across = np.unravel_index(cost.argmin(), cost.shape)
        return (int(left + across), int(top + down)), cost[down, across]

    def best(self, posts):
        if self.code in posts:
            self.unit += 0.6 * np.hypot(self.x - posts[self.code][0], self.y - posts[self.code][1])
        moorings = {
            place: self._place(self._blocked(_UNIT) + 3.0 * ~self.inside, _UNIT, [], at, 1)[0]
            for place, at in posts.items()
            if place != self.code
        }
        grid = np.where((self.x % 5 == 0) & (self.y % 5 == 0), self.unit, np.inf)
        tries = np.unravel_index(np.argsort(grid, axis=None, kind="stable")[:50], grid.shape)
        sites = (
            self._around((int(self.x[at]), int(self.y[at])), grid[at], moorings) for at in zip(*tries, strict=True)
        )
        cost, site = min(sites, key=lambda pair: pair[0])
        if cost > _NEVER / 2:
            print(f"{self.code} has no room for all that it must hold")
        return site

    def _around(self, station, cost, moorings):
        stations = {self.code: station, **moorings}
        boxes, names = [(at, _UNIT) for at in stations.values()], []
        for text, points, size, field in self.labels:
            at, more = self._place(field, size, boxes, (station[0], station[1] + 8), 0.07 if self.at_sea else 0.16)
            names.append((more, Label(text, *at, points, size[0], self.at_sea), size))
        more, label, size = min(names)
        boxes.insert(0, ((label.x, label.y), size))
        cost, refuges = cost + more, {}
        central = self.code in self.board.centers
        if central:
            star, more = self._place(self.star, _STAR, boxes, (label.x, label.y), 0.12)
            boxes.append((star, _STAR))
            cost += more
        for place, (x, y) in stations.items():
            refuges[place], more = self._place(self.refuge, _REFUGE, boxes, (x + 2, y - 2), 1.4)
            cost += more / len(stations)
        boxes += [(at, _REFUGE) for at in refuges.values()]
        if not central:  # a variant may put a centre here, in what room is left
            star, more = self._place(self.star, _STAR, boxes, (label.x, label.y), 0.12)
            boxes.append((star, _STAR))
            cost += more / 20
        return cost, Site(stations, refuges, star, label, boxes)
