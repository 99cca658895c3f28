"""The empty maps: the drawing of Europe agrees with the board, and on every chart each thing has its room."""

import io
import math
import shutil
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from judge import resources
from judge.games.canvas import Stamp
from judge.games.diplomacy import api, boardfile, njudge
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.choices import choices
from judge.games.diplomacy.picture import atlas, colours, margins, pieces, sprites
from judge.games.diplomacy.position import Dislodged, unit_named
from tests.support.outside import outside

STANDARD = boardfile.shipped("standard")
# Without one of its borders, the standard board is one that has no artwork.
CANAL = replace(
    STANDARD,
    borders=STANDARD.borders | {"A": STANDARD.borders["A"] | {"DEN": ("KIE",), "SWE": ("FIN", "NWY")}},
)
BOARDS = pytest.mark.parametrize(
    "board", [STANDARD, boardfile.shipped("pure"), CANAL], ids=["europe", "ring", "diagram"]
)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def masks(board):
    size, found = atlas.chart_of(board).base.size, {}
    for spot in api.artist().spots(api.start(board)):
        found[spot.name] = Image.new("L", size)
        for outline in spot.outlines:
            ImageDraw.Draw(found[spot.name]).polygon(outline, 255)
    return found


def test_provinces_touch_exactly_when_they_are_adjacent():
    shapes, touching = masks(STANDARD), {}
    for code, shape in shapes.items():
        left, top, right, bottom = shape.getbbox()
        box = (left - 2, top - 2, right + 2, bottom + 2)
        widened = shape.crop(box).filter(ImageFilter.MaxFilter(5))
        shared = {other: ImageChops.darker(widened, shapes[other].crop(box)).histogram()[255] for other in shapes}
        touching[code] = {other for other in shapes if other != code and shared[other]}
        assert all(shared[other] > 15 for other in touching[code]), f"{code} has a border too short to see"
    assert touching == {code: others for code, others in STANDARD.neighbours.items() if others}


def test_the_outlines_are_those_of_the_picture():
    land = atlas.chart_of(STANDARD).base.convert("L").point(lambda level: 255 * (level > 200))
    for code, shape in masks(STANDARD).items():
        share = land.histogram(shape)[255] / shape.histogram()[255]
        assert share < 0.02 if code in STANDARD.seas else share > 0.7, code


@BOARDS
def test_each_unit_and_centre_stands_in_its_own_province(board):
    chart, shapes = atlas.chart_of(board), masks(board)
    for place, at in chart.stations.items():
        assert shapes[province_of(place)].getpixel(at), place
    for code in board.centers:
        assert shapes[code].getpixel(chart.stars[code]), code


@pytest.mark.parametrize("place", [place for place in STANDARD.borders["F"] if "/" in place])
def test_a_fleet_lies_on_its_own_coast(place):
    outlines, at = atlas.chart_of(STANDARD).outlines, atlas.chart_of(STANDARD).stations[place]
    far = {sea: min(math.dist(at, corner) for corner in outlines[sea][0]) for sea in STANDARD.seas}
    nearest = min(far, key=far.get)
    assert nearest in STANDARD.borders["F"][place]
    assert far[nearest] < sprites.UNIT / 2


def hidden(board):
    """What overlaps, with every kind of unit in every place, a dislodged one beside it, and a centre everywhere."""
    chart, dress, start = atlas.chart_of(board), colours.liveries(board), api.start(board)
    things = [(f"name {label.text}", None, label.stamp()) for label in chart.labels]
    things += [(f"centre {code}", None, Stamp(sprites.star(colours.PAPER), at)) for code, at in chart.stars.items()]
    things += [
        ("title", None, stamp) for stamp in margins.title(start.phase, "Germany · Orders", resources.phrases("map"))
    ]
    for kind, places in board.borders.items():
        for place in places:
            unit = unit_named(board, next(iter(dress)), f"{kind} {place}")
            position = replace(start, units={unit.province: unit}, dislodged={unit.province: Dislodged(unit, ())})
            for role, stamp in zip(("unit", "dislodged"), pieces.units(chart, position, dress), strict=True):
                things.append((f"{role} {unit}", (role, unit.province), stamp))
    return [
        (one, other)
        for (one, role, stamp), (other, other_role, other_stamp) in combinations(things, 2)
        if (role is None or role != other_role)  # a province holds one unit at a time, and one dislodged
        and math.dist(stamp.centre, other_stamp.centre) < 250
        and stamp.overlaps(other_stamp)
    ]


@BOARDS
def test_nothing_hides_anything_else(board):
    assert hidden(board) == []


def test_the_names_are_in_the_artwork_where_its_plan_says():
    chart = atlas.chart_of(STANDARD)
    assert len(chart.labels) == len(chart.outlines) == 75
    for label in chart.labels:
        lettered = chart.base.copy()
        label.stamp().onto(lettered)
        change = ImageChops.difference(lettered.crop(label.box()), chart.base.crop(label.box()))
        assert change.convert("L").getextrema()[1] < 100, label.text


@pytest.mark.parametrize("variant", boardfile.SHIPPED)
def test_every_variant_with_the_standard_geography_has_the_artwork(variant):
    assert (atlas.chart_of(boardfile.shipped(variant)) is atlas.chart_of(STANDARD)) == (variant != "pure")


@BOARDS
def test_every_pick_of_a_legal_order_is_a_spot(board):
    start = api.start(board)
    paths = [choice.path for power in board.powers for choice in choices(start, power)]
    picks = {pick for path in paths for pick in path if isinstance(pick, str)}
    assert picks
    assert picks <= {spot.name for spot in api.artist().spots(start)}


def test_a_diagram_is_kept_on_disk_and_comes_out_the_same_if_that_is_spoilt(tmp_path):
    def drawn():
        return api.artist().draw(api.start(replace(boardfile.shipped("pure"))))

    first = drawn()
    (kept,) = (tmp_path / "judge").iterdir()
    made = kept.stat().st_ino
    assert drawn() == first
    assert kept.stat().st_ino == made
    kept.write_bytes(kept.read_bytes()[:5000])
    assert drawn() == first


def test_a_board_in_pieces_with_many_powers_is_drawn():
    codes = [f"I{number:02}" for number in range(16)]
    tables = {
        "provinces": {code: {"name": f"The isle of {code}", "kind": "coast", "center": True} for code in codes},
        "powers": {f"Power {code}": {"homes": [code], "units": [f"A {code}"]} for code in codes},
    }
    start = api.start(boardfile.build("isles", tables))
    assert hidden(start.board) == []
    assert len(set(api.artist().colours(start).values())) == 16
    assert Image.open(io.BytesIO(api.artist().draw(start))).format == "PNG"


def test_a_ten_power_board_of_njudge_fits_a_mail(tmp_path):
    for name in ("map.youngstown", "seed.youngstown"):
        shutil.copy(outside(f"njudge/{name}"), tmp_path)
    (tmp_path / "powers.youngstown").write_text("".join(f"{letter} Power{letter}\n" for letter in "ACEFGIJNRT"))
    board = boardfile.build("youngstown", njudge.read(tmp_path / "map.youngstown")[0])
    assert hidden(board) == []
    assert len(api.artist().draw(api.start(board))) < 200_000
