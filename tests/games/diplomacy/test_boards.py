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
STRAIT, DUEL = re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL)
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
