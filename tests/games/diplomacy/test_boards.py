import json
import re
import shutil
from pathlib import Path

import pytest

from judge.cli.boards import check_board
from judge.contract import Refusal
from judge.games.diplomacy import boardfile, start
from judge.games.diplomacy.boardcheck import faults
from judge.games.diplomacy.game import Diplomacy
from tests.games.diplomacy.test_game import GAME, bots_play, spoken
from tests.support.outside import outside

DOCS = (Path(__file__).parents[3] / "docs" / "boards.md").read_text(encoding="utf-8")
STRAIT, DUEL, _ = re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL)
NJUDGE = {
    "map.isles": "Alba, M alb\nBrit, 1 bri britain\nSound, w sou\nIsle, xw isl\nPeak, l pea # no way in\n-1\n"
    "alb-mv: bri\nbri-mv: alb\nalb-xc: sou\nbri-nc: sou\nisl-mv: isl\nisl-xc: sou\nsou-xc: alb bri/nc isl\n"
    "pea-mv: pea\n-1\nalb bri isl\n-1\n",
    "seed.isles": "S1200M\nM: A Alba\n1: F Brit/nc\n-1\nM1...\n-1\n",
    "powers.isles": "M Moray\n1 Kent Kentish\n",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


@pytest.mark.parametrize("name", boardfile.SHIPPED)
def test_the_shipped_boards_have_no_faults(name):
    assert faults(boardfile.shipped_tables(name)) == []


def test_the_standard_board_is_the_published_one():
    published, board = json.loads(outside("standard_map.json").read_text()), start().board
    assert {place: list(others) for place, others in board.borders["A"].items()} == published["army"]
    assert {place: list(others) for place, others in board.borders["F"].items()} == published["fleet"]
    assert board.centers == {code for code, row in published["provinces"].items() if row.get("center")}


def test_what_the_variants_change():
    assert set(GAME.seats(GAME.options("germany_vs_italy"))) == {"Germany", "Italy"}
    assert "PAR" not in start("germany_vs_italy").owners and len(start("pure").board.provinces) == 7
    for variant, sites in (("standard", ["MAR"]), ("build_anywhere", ["MAR", "SPA"])):
        state, _ = GAME.edit(GAME.edit(start(variant), "TAKE A MAR")[0], "OWNER France SPA")
        assert state.sites("France") == sites


def test_an_operators_board_is_played_and_outlives_its_file(tmp_path):
    path = write(tmp_path, {"strait.toml": STRAIT, "Eastern Duel.toml": DUEL})
    game = Diplomacy(tmp_path)
    assert {"strait", "eastern_duel"} <= set(game.variants()) and game.variants()[0] == "standard"
    assert list(game.seats(game.options("eastern_duel"))) == ["Russia", "Turkey"]
    options = json.loads(json.dumps(game.options("strait")))
    path.unlink()
    state = game.load(options, game.dump(game.start(options, "")))
    assert game.amend(state, "Northland", (), "Northport to the Strait").orders == ("F NOP - STR",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_board_saved_on_windows_reads_the_same(tmp_path, capsys, encoding):
    (tmp_path / "strait.toml").write_bytes(STRAIT.replace("\n", " \r\n").encode(encoding))
    assert check_board(tmp_path / "strait.toml") == 0
    assert "5 provinces, 3 centres, 2 to win" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('HIL = "NOP SOP"', 'HIL = "NOP"', "SOP lists HIL, but HIL does not list SOP"),
        ('homes = ["NOP"]', 'homes = ["HIL"]', "HIL as a home or a first centre, but that is no centre"),
        ('homes = ["NOP"]', 'homes = ["SOP"]', "SOP is owned more than once"),
        ('HIL = "NOP SOP"', 'HIL = "NOP SOP XYZ"', "borders XYZ, which is not in"),
        ('HIL = "NOP SOP"', 'HIL = "NOP SOP"\nSTR = "NOP"', "no army can stand"),
        ('"F NOP"', '"F HIL"', "unit F HIL must be"),
        ('"F NOP"', '"F SOP"', "Two units start in SOP"),
        ("Southland", "Mercia", "not M (the master)"),
        ("Southland", "Navarre", "both have the letter N"),
        ("victory = 2", "victory = 9", "must be from 2 to 3"),
        ("victory = 2", 'victory = "2"', "victory must be a whole number"),
        ("victory = 2", "victroy = 2", "Did you mean victory?"),
        ("victory = 2", "victory 2", "line 3"),
        ("victory = 2", 'base = "moon"', "The base moon"),
        ('kind = "land"', 'kind = "swamp"', "is swamp"),
        ('name = "Hills"', 'name = "Isle"', "Isle names both"),
    ],
)
def test_the_checker_names_each_fault(tmp_path, capsys, old, new, fault):
    assert check_board(write(tmp_path, {"strait.toml": STRAIT.replace(old, new)})) == 1
    assert fault in capsys.readouterr().out
    with pytest.raises(Refusal) as refusal:
        Diplomacy(tmp_path).options("strait")
    assert fault in spoken(refusal.value.reason)


def test_njudges_files_are_read(tmp_path):
    write(tmp_path, NJUDGE)
    options = Diplomacy(tmp_path).options("isles")
    state = GAME.start(options, "")
    assert GAME.seats(options) == {"Moray": "R", "Kent": "K"}
    assert (str(state.phase), GAME.facts(state)["units"]) == ("S1200M", {"Moray": ["A ALB"], "Kent": ["F BRI/NC"]})
    assert [state.board.provinces[code].terrain for code in ("ISL", "PEA")] == ["coast", "impassable"]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("map.isles", "xw isl", "h isl", "line 4: Isle has the type h"),
        ("map.isles", "xw isl", "xf3 isl", "Machiavelli"),
        ("map.isles", "alb-xc", "alb-cc", "Borders of the type cc"),
        ("seed.isles", "A Alba", "W Alba", "Units of the type W"),
        ("seed.isles", "S1200M", "F1199M", "starts in F1199M"),
        ("powers.isles", "M Moray\n", "", "no line for M"),
    ],
)
def test_rules_that_we_lack_are_refused_by_name(tmp_path, capsys, file, old, new, fault):
    assert check_board(write(tmp_path, NJUDGE | {file: NJUDGE[file].replace(old, new)})) == 1
    assert fault in capsys.readouterr().out


@pytest.mark.parametrize(
    ("file", "old", "new", "warning"),
    [
        ("map.isles", "alb-xc: sou", "alb-xc: sou alb", "line 9: Warning: ALB lists itself"),
        ("map.isles", "alb-xc: sou", "alb-xc sou", "the colon is missing"),
        ("seed.isles", "M1...", "M1..", "should have 5 characters"),
        ("seed.isles", "M1...", "XY....", "written for other powers"),
        (
            "seed.isles",
            NJUDGE["seed.isles"],
            "\nStarting position for Spring of 1200.\n\nMoray: Army  Alba.\n\nKent:  Fleet Brit (north coast).\n",
            "written as a report",
        ),
    ],
)
def test_a_plain_slip_loads_with_a_warning(tmp_path, capsys, file, old, new, warning):
    write(tmp_path, NJUDGE)
    meant = GAME.start(Diplomacy(tmp_path).options("isles"), "")
    assert check_board(write(tmp_path, NJUDGE | {file: NJUDGE[file].replace(old, new)})) == 0
    assert warning in capsys.readouterr().out
    read = GAME.start(Diplomacy(tmp_path).options("isles"), "")
    assert (GAME.dump(read), read.board.borders) == (GAME.dump(meant), meant.board.borders)


def test_a_short_owners_line_that_is_out_of_step_is_refused(tmp_path, capsys):
    assert check_board(write(tmp_path, NJUDGE | {"seed.isles": NJUDGE["seed.isles"].replace("M1...", ".M1.")})) == 1
    assert "one character for each of the 5 places" in capsys.readouterr().out


def test_njudges_special_places_are_read(tmp_path):
    places = "Alba, M alb\nBrit, 1 bri\nIsle, xw isl\nSound, w sou\nFloe, v flo\nLine, r tsr\nCut, g sc\n-1\n"
    borders = "alb-mv: bri\nbri-mv: alb isl/mx\nisl-mv: bri/mx\nisl-xc: sou\nsou-xc: isl flo\nflo-xc: sou\n-1\n"
    settings = "Center order:\nalb bri\nHongKong setting\n1: isl\nGateway\nSC:isl sou flo\nRailway\nTSR:M alb bri\n-1\n"
    powers = NJUDGE["powers.isles"] + "duality\nany center\n"
    write(tmp_path, {"map.isles": places + borders + settings, "seed.isles": "F1199B\n-1\n-1", "powers.isles": powers})
    state = GAME.start(Diplomacy(tmp_path).options("isles"), "")
    board = state.board
    assert (str(state.phase), state.terms.any_center, board.ice) == ("W1199A", True, {"FLO"})
    assert (board.straits, board.railways) == ((("BRI", "ISL"),), (("Moray", ("ALB", "BRI")),))
    assert (board.canals, board.borders["F"]["SOU"]) == ((("ISL", ("SOU", "FLO")),), ("ISL",))
    assert board.provinces["ISL"].convoys and board.provinces["ISL"].not_for == "Kent"


def test_a_board_past_the_limit_is_refused():
    provinces = {f"P{n}": {"name": f"P{n}", "kind": "land"} for n in range(1001)}
    assert "may have 1000" in spoken(faults({"powers": {}, "provinces": provinces})[0])


def test_the_published_starts():
    chaos, early, winter = start("chaos"), start("1898"), start("winter_1900")
    assert (str(chaos.phase), len(chaos.to_order()), set(chaos.scores().values())) == ("W1900A", 34, {1})
    assert chaos.terms[:2] == (18, True) and not chaos.units
    assert len(set(GAME.artist({}).colours(chaos).values())) == 34
    assert str(early.phase) == "S1899M" and early.owners.keys() == early.units.keys()
    assert ", ".join(map(str, early.units.values())) == "A TRI, F EDI, A BRE, A KIE, A NAP, A STP, A SMY"
    assert (str(winter.phase), winter.owners, winter.adjustments["Russia"]) == ("W1900A", start().owners, 4)


@pytest.mark.parametrize(
    ("name", "powers", "seat", "text", "filed"),
    [
        (
            "modern",
            "B Britain,E Egypt,F France,G Germany,I Italy,P Poland,R Russia,S Spain,T Turkey,U Ukraine",
            "Spain",
            "A Sve - And, Madrid to Navarra and Barcelona holds",
            ("A SVE - AND", "A MAD - NAV", "F BAR H"),
        ),
        (
            "youngstown",
            "A Austria,C China,E England,F France,G Germany,I Italy,J Japan,N India,R Russia,T Turkey",
            "India",
            "Madras to the Bay of Bengal",
            ("F MAD - BOB",),
        ),
    ],
)
def test_real_njudge_boards_play(tmp_path, name, powers, seat, text, filed):
    for part in ("map", "seed"):
        shutil.copy(outside(f"njudge/{part}.{name}"), tmp_path)
    with pytest.raises(Refusal) as refusal:
        Diplomacy(tmp_path).options(name)
    assert f"Write powers.{name}" in spoken(refusal.value.reason)
    (tmp_path / f"powers.{name}").write_text(powers.replace(",", "\n"))
    options = Diplomacy(tmp_path).options(name)
    assert len(GAME.seats(options)) == 10
    assert GAME.amend(GAME.start(options, ""), seat, (), text).orders == filed
    for state, orders, _ in bots_play(options, "1", years=3):
        for power, lines in orders.items():
            assert GAME.amend(state, power, (), "\n".join(lines)).orders == tuple(lines)
            assert GAME.amend(state, power, (), "\n".join(lines).lower()).orders == tuple(lines)


def test_computer_players_finish_chaos():
    *_, (_, _, last) = bots_play(GAME.options("chaos"), "0")
    assert last.state.over and max(last.state.scores().values()) >= 18
