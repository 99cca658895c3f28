import io
import math
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from judge.games.borderlands.board import continent
from judge.games.borderlands.picture import colours, layout, sprites
from judge.games.borderlands.picture.land import land
from judge.games.borderlands.picture.shapes import shapes
from judge.games.canvas import along
from tests.games.borderlands.scenes import LABELS, RULES, options, scene, step, steps

BOARD = continent()
FULL = "Yellow city horse weapon *gold" + " timber gold coal iron" * 12
WAR = scene("war", boats=["Red 1", "Blue 3"], Alder="Red horse weapon coal", Aspen="Red", Barrow="Blue")


@pytest.fixture(scope="module")
def painted():
    """Each region in a grey of its own, from the outlines that a web page is given."""
    image = Image.new("L", shapes().size)
    for shade, spot in enumerate(RULES.artist(LABELS).spots(WAR)[:36], 1):
        assert spot.name == BOARD.regions[shade - 1]
        ImageDraw.Draw(image).polygon(spot.outlines[0], shade)
    return image


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_the_board_is_36_names_and_a_river_that_touches_most():
    assert len({name[:3] for name in BOARD.regions}) == 36
    assert sum(bool(reaches) for reaches in BOARD.shores.values()) == 26
    assert all(len(set(one) & set(other)) == 1 for one, other in pairwise(BOARD.river))
    assert all(reaches[-1] - reaches[0] < len(reaches) for reaches in BOARD.shores.values() if reaches)


def test_regions_touch_in_the_picture_exactly_when_they_are_adjacent(painted):
    touching = set()
    for move in ((2, 0), (0, 2)):
        pairs = Image.merge("LA", (painted, ImageChops.offset(painted, *move))).getcolors(9999)
        touching |= {
            frozenset(BOARD.regions[n - 1] for n in pair) for _, pair in pairs if all(pair) and pair[0] != pair[1]
        }
    assert touching == {frozenset((name, other)) for name, others in BOARD.neighbours.items() for other in others}


def test_each_reach_is_drawn_between_its_two_banks(painted):
    ground = land(dict.fromkeys(BOARD.regions))
    for reach, line in shapes().reaches.items():
        x, y = map(round, along(line, 0.5))
        shades = painted.crop((x - 14, y - 14, x + 14, y + 14)).getcolors()
        assert {BOARD.regions[shade - 1] for _, shade in shades} == set(BOARD.banks(reach))
        assert math.dist(ground.getpixel((x, y)), ImageColor.getrgb(colours.RIVER)) < 10
    assert all(one[-1] == other[0] for one, other in pairwise(shapes().reaches.values()))


@pytest.mark.parametrize("boats", [0, 1, 2, 3])
def test_nothing_hides_anything_on_a_full_board(boats):
    state = scene(
        "war", rest=FULL, boats=[f"Blue {reach} gold" for reach in BOARD.reaches] * boats, settings={"players": 4}
    )
    tags = dict.fromkeys(BOARD.regions, sprites.tag("12:12", None))
    stamps = [*layout.pieces(state.position, tags), *layout.margins(state, "DRAFT2", LABELS)]
    assert [(one.centre, other.centre) for one, other in combinations(stamps, 2) if one.overlaps(other)] == []
    assert stamps[0].overlaps(stamps[0]._replace(centre=(stamps[0].centre[0] + 9, stamps[0].centre[1])))


def test_a_regions_pieces_stand_in_it(painted):
    inland = painted.filter(ImageFilter.MinFilter(3))
    for shade, name in enumerate(BOARD.regions, 1):
        for stamp in layout.contents(name, scene("war", rest=FULL).position.regions[name]):
            assert inland.getpixel(tuple(map(round, stamp.centre))) == shade


def test_seats_differ_without_red_and_green():
    def seen(colour):
        red, green, blue = ImageColor.getrgb(colour)
        return 0.35 * red + 0.65 * green, blue

    lands = [seen(colours.LAND[seat]) for seat in colours.SEATS]
    assert min(math.dist(*pair) for pair in combinations(lands, 2)) > 35
    assert len({sprites.emblem(seat, "1", 30).getchannel("A").tobytes() for seat in colours.SEATS}) == 4


@pytest.mark.parametrize(
    "line",
    [
        "attack Barrow bringing horse and weapon from Alder",
        "attack boat at reach 3 bringing boat from reach 1",
        "carry coal from Alder to Aspen",
        "ride Alder - Aspen",
        "sail from reach 1 to reach 4",
        "build city in Alder",
        "give Blue 1 coal from Alder for 1 gold into Aspen",
        "claim Elm",
    ],
)
def test_each_pending_order_leaves_a_mark(line):
    plain, marked = (
        opened(png) for png in (RULES.artist(LABELS).draw(WAR), RULES.artist(LABELS).draw_orders(WAR, "Red", [line]))
    )
    assert ImageChops.difference(plain, marked).convert("L").point(lambda level: 255 * (level > 60)).getbbox()


def test_a_lost_battle_is_drawn_though_nothing_moved():
    outcome = step(WAR, Red="attack Dingle")
    assert outcome.state.position == WAR.position
    assert RULES.artist(LABELS).draw_result(WAR, outcome.events, WAR) != RULES.artist(LABELS).draw(WAR)


def test_every_map_of_a_game_fits_in_a_mail():
    for before, _, outcome in steps(options(), "pictures"):
        assert len(RULES.artist(LABELS).draw_result(before, outcome.events, outcome.state)) < 200_000
