"""What the order page is told of Diplomacy's orders and places."""

import pytest
from PIL import Image, ImageDraw

from judge.contract import Symbol
from judge.games.diplomacy import api, boardfile
from judge.games.diplomacy.choices import choices
from judge.games.diplomacy.turn import adjudicate

OPENING = api.start(boardfile.shipped("standard"))


def by_order(position, power):
    return {choice.order: choice for choice in choices(position, power)}


def test_a_coast_is_asked_for_only_where_there_are_two():
    position = adjudicate(OPENING, {"France": ["F BRE - MAO"], "Russia": ["F STP/SC - BOT"]}).position
    assert len(by_order(position, "Russia")["F BOT - STP/SC"].path) == 3
    north, south = (by_order(position, "France")[f"F MAO - SPA/{coast}"] for coast in ("NC", "SC"))
    spain = next(spot for spot in api.artist().spots(position) if spot.name == "SPA")
    assert len(north.path) == len(south.path) == 4
    assert spain.points[north.drawn[-1]][1] < spain.points[south.drawn[-1]][1]


def test_an_armys_build_is_drawn_unlike_a_fleets():
    position = adjudicate(adjudicate(OPENING, {"France": ["A MAR - SPA"]}).position, {}).position
    builds = by_order(position, "France")
    assert (builds["A MAR B"].symbol, builds["F MAR B"].symbol) == (Symbol.SHIELD, Symbol.SHIP)


def test_a_retreat_starts_at_the_dislodged_unit():
    position = adjudicate(OPENING, {"Germany": ["A MUN - BUR"], "France": ["A PAR - PIC"]}).position
    standing = next(spot for spot in api.artist().spots(position) if spot.name == "BUR")
    position = adjudicate(position, {"France": ["A PIC - BUR", "A MAR S A PIC - BUR"]}).position
    burgundy = next(spot for spot in api.artist().spots(position) if spot.name == "BUR")
    assert "BUR" in position.dislodged and len(burgundy.pieces) == 2 and burgundy.centre != standing.centre


@pytest.mark.parametrize("board", ["standard", "pure"])
def test_each_place_has_its_own_name_to_tap(board):
    for spot in api.artist().spots(api.start(boardfile.shipped(board))):
        ground = Image.new("1", (1400, 1400))
        for outline in spot.outlines:
            ImageDraw.Draw(ground).polygon(outline, 1)
        assert ground.crop(spot.label).getbbox(), spot.name
