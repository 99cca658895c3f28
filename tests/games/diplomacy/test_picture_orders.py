"""What a map shows of a position and its orders, read back from the pixels of the PNG."""

import io
import json
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice

import pytest
from PIL import Image, ImageChops, ImageColor

from judge.games.canvas import along
from judge.games.diplomacy import adjudicate, api, boardfile, storage
from judge.games.diplomacy.picture import palette
from judge.games.diplomacy.picture.atlas import chart_of
from judge.games.diplomacy.picture.colours import ALARM, FOAM, GOLD, GROWTH, liveries
from tests.support.outside import outside

BOARD = boardfile.shipped("standard")
CHART, DRESS = chart_of(BOARD), liveries(BOARD)
AT, ASIDE = CHART.stations, CHART.refuges
FRENCH, GERMAN, ENGLISH = (DRESS[power].colour for power in ("France", "Germany", "England"))


def opened(png):
    assert len(png) < 200_000
    return Image.open(io.BytesIO(png)).convert("RGB")


def shows(image, colour, at, radius=12):
    patch = image.crop((round(at[0]) - radius, round(at[1]) - radius, round(at[0]) + radius, round(at[1]) + radius))
    return any(count > 8 and found == ImageColor.getrgb(colour) for count, found in patch.getcolors())


def halfway(*places):
    return along(CHART.line(*places), 0.5)


def play(position, **orders):
    turn = adjudicate(position, orders)
    return opened(api.artist().draw_result(position, storage.dump_turn(turn), turn.position)), turn.position


def board(phase="S1901M", **units):
    return api.load({"phase": phase, "units": units, "centers": {"England": ["LON"], "Turkey": ["CON"]}})


def test_a_move_is_an_arrow_to_where_the_unit_now_stands():
    before = board(France=["A GAS"])
    image, _ = play(before, France=["A GAS - SPA"])
    assert shows(image, FRENCH, AT["SPA"])
    assert shows(image, FRENCH, halfway("GAS", "SPA"))
    assert not shows(opened(api.artist().draw(before)), FRENCH, halfway("GAS", "SPA"))


def test_a_bounce_is_a_cross_where_the_units_met():
    image, _ = play(board(France=["F MAO"], England=["F NWG"]), France=["F MAO - NAO"], England=["F NWG - NAO"])
    assert shows(image, ALARM, AT["NAO"], 30)
    assert shows(image, FRENCH, halfway("MAO", "NAO"))
    assert shows(image, ENGLISH, halfway("NWG", "NAO"))


def test_a_support_is_crossed_only_when_it_is_cut():
    before = board(France=["A MOS", "A STP"], Germany=["A SEV"])
    assert shows(image := play(before, France=["A MOS S A STP"])[0], FRENCH, halfway("MOS", "STP"))
    assert not shows(image, ALARM, halfway("MOS", "STP"), 30)
    assert shows(play(before, France=["A MOS S A STP"], Germany=["A SEV - MOS"])[0], ALARM, halfway("MOS", "STP"), 30)


@pytest.mark.parametrize("pending", [False, True])
def test_a_convoy_runs_by_its_fleets(pending):
    before = board(England=["A BRE", "F MAO", "F NAO"])
    orders = ["A BRE - CLY VIA", "F MAO C A BRE - CLY", "F NAO C A BRE - CLY"]
    image = opened(api.artist().draw_orders(before, "England", orders)) if pending else play(before, England=orders)[0]
    assert shows(image, ENGLISH, halfway("MAO", "NAO"))
    assert shows(image, FOAM, AT["MAO"], 30)


def test_a_dislodged_unit_waits_aside_and_then_retreats_or_is_lost():
    before = board(France=["A UKR", "A WAR"], Germany=["A MOS"])
    image, after = play(before, France=["A UKR - MOS", "A WAR S A UKR - MOS"])
    assert shows(image, FRENCH, AT["MOS"])
    assert shows(image, GERMAN, ASIDE["MOS"])
    assert shows(image, ALARM, ASIDE["MOS"], 17)
    retreated, _ = play(after, Germany=["A MOS R STP"])
    assert shows(retreated, GERMAN, AT["STP"])
    assert shows(retreated, GERMAN, halfway("MOS", "STP"), 16)
    assert not shows(retreated, ALARM, ASIDE["MOS"], 17)
    assert shows(play(after, Germany=["A MOS D"])[0], ALARM, ASIDE["MOS"], 5)


def test_a_unit_with_no_retreat_is_shown_lost():
    image, after = play(
        board(France=["A SPA", "F MAO"], Germany=["A POR"]), France=["A SPA - POR", "F MAO S A SPA - POR"]
    )
    assert not after.dislodged
    assert shows(image, ALARM, ASIDE["POR"], 5)


def test_builds_and_removals():
    before = board("W1901A", Turkey=["A SMY", "A SYR"])
    image, _ = play(before, England=["F LON B"], Turkey=["A SYR D"])
    assert shows(image, GROWTH, AT["LON"], 30)
    assert shows(image, ALARM, AT["SYR"], 5)
    assert not shows(image, ALARM, AT["SMY"], 25)
    assert shows(opened(api.artist().draw_orders(before, "England", ["F LON B", "WAIVE"])), ENGLISH, AT["LON"])


def test_a_centre_changes_colour_when_it_is_taken():
    image, _ = play(board("F1901M", France=["A SPA"]))
    assert shows(image, GOLD, CHART.stars["SPA"])
    assert shows(image, DRESS["France"].tint, AT["SPA/NC"], 30)
    assert not shows(image, GOLD, CHART.stars["LON"])


def test_pending_orders_move_only_the_seats_own_units():
    start = api.start()
    assert api.artist().draw_orders(start, "France", ["A MUN - RUH"]) == api.artist().draw_orders(start, "France", [])
    assert api.artist().draw_orders(start, "France", ["A PAR - BUR"]) != api.artist().draw_orders(start, "France", [])


@pytest.mark.parametrize("order", ["A PAR - XYZ", "A PAR - PAR", "A PAR - SWI", "A PAR S A SWI", "A PAR C A PAR - PAR"])
def test_an_illegal_order_is_flagged(order):
    start = board(France=["A PAR"])
    assert shows(play(start, France=[order])[0], ALARM, AT["PAR"], 28)
    opened(api.artist().draw_orders(start, "France", [order, "no order at all"]))


def test_an_arrow_passes_behind_a_name():
    start, (label,) = board(France=["F WES"]), (label for label in CHART.labels if "Lyon" in label.text)
    plain, crossed = (opened(api.artist().draw_orders(start, "France", lines)) for lines in ([], ["F WES - LYO"]))
    plain, crossed = plain.crop(label.box()), crossed.crop(label.box())
    letters = plain.convert("L").point(lambda level: 255 * (level > 150))
    change = ImageChops.difference(plain, crossed).convert("L")
    assert change.getbbox()
    assert not ImageChops.darker(change, letters).getbbox()


def test_powers_differ_in_more_than_hue():
    for one, other in combinations(DRESS.values(), 2):
        assert one.letter != other.letter
        assert one.pattern != other.pattern
        assert math.dist(ImageColor.getrgb(one.tint), ImageColor.getrgb(other.tint)) > 40


def test_a_picture_too_busy_for_a_mail_grows_coarse_and_keeps_its_size():
    noise = Image.effect_noise((900, 900), 30).convert("RGB")
    assert opened(palette.png(noise, tuple(DRESS.values()))).size == noise.size


def test_threads_draw_the_same_maps():
    starts = [api.start(variant) for variant in ("standard", "fleet_rome", "france_vs_austria")] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(api.artist().draw, starts)) == [api.artist().draw(start) for start in starts]


def test_played_games_are_drawn():
    with outside("games.jsonl").open() as lines:
        game = json.loads(next(lines))
    position = api.load(game)
    for turn in islice(game["turns"], 25):
        if turn["phase"] == str(position.phase):
            image, position = play(position, **turn["orders"])
            assert all(shows(image, DRESS[unit.power].colour, AT[unit.place], 16) for unit in position.units.values())
    assert position.phase.year > 1903
