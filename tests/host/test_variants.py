"""Variants by mail: fog, and powers that have no letters."""

import random

import pytest

from judge.games.diplomacy import legal_orders, load
from tests.archive.pages import Pages
from tests.support.club import Club

LOOKS = "STATUS\nMAP alpha\nMAP alpha S1901M\nHISTORY alpha\nSUMMARY alpha\nLIST alpha\n"
LOOKS += "TRY\nA SMY - SYR\nA PAR - PIC\nENDTRY"


def content(mails):
    return [(mail["Subject"], mail.text, [part.get_content() for part in mail.parts("image/png")]) for mail in mails]


def test_two_games_that_differ_only_in_the_east_give_france_and_the_public_the_same(new_club, tmp_path):
    seen = []
    for seed in (1, 2):
        club, dice = Club(tmp_path / str(seed), pictures=True), random.Random(seed)
        club.start(
            "fog", "DUMMY Austria\nDUMMY England\nDUMMY Germany\nDUMMY Italy\nDUMMY Russia", ["France", "Turkey"]
        )
        club.send(
            "Master",
            "\n".join(
                f"TAKE {unit}"
                for power, units in club.show()["units"].items()
                for unit in units
                if power not in ("France", "Turkey")
            ),
        )
        club.send("Master", f"PLACE Turkey A {'UKR' if seed == 1 else 'FIN'}")
        for orders in ("A MAR - SPA\nA PAR S A MUN - BUR", "A PAR - PIC"):
            turkish = legal_orders(load({key: club.show()[key] for key in ("phase", "units")}), "Turkey")
            club.send("Turkey", "\n".join(map(dice.choice, turkish.values())))
            club.send("France", orders)
            club.pass_deadline()
        club.send("France", LOOKS)
        club.write("Stranger", "MAP alpha\nMAP alpha S1901M\nHISTORY alpha\nSUMMARY alpha\nLIST alpha")
        seen.append((content(club.all.to("France")), content(club.all.to("Stranger")), club.show()["units"]))
        club.judge.close()
    assert seen[0][:2] == seen[1][:2] and seen[0][2] != seen[1][2]
    assert any(pictures for _, _, pictures in seen[0][0])


def test_the_master_sees_all_and_the_end_reveals_all(club):
    def archive():
        Pages(club).refresh()
        return " ".join(path.read_text() for path in club.settings.archive_folder.glob("games/alpha/*.*"))

    club.start("fog")
    club.send("Turkey", "A SMY - SYR")
    sent = club.pass_deadline()
    assert sent.saying("A SMY - SYR").readers == ["Master", "Turkey"]
    assert "SYR" not in archive()
    club.send("Master", "TERMINATE")
    assert "A SMY - SYR" in archive() and "A SMY - SYR" in club.write("Stranger", "HISTORY alpha")


def test_a_master_who_plays_sees_only_that_seat(club):
    club.create("fog playing", "SET PREFERENCE France\nFORCE BEGIN")
    sent = club.send("Master", "MAP alpha\nTRY\nA PAR H\nENDTRY\nPLACE France A SMY")
    assert "cannot change the position" in sent and "A CON" not in sent
    assert "A PAR" in club.write("Master", "MAP alpha")


@pytest.mark.parametrize(
    ("words", "setup", "described"),
    [
        ("chaos fog", "", "Chaos board"),
        ("fog 1898 gunboat", "", "1898 board"),
        ("winter 1900 fog", "", "Winter 1900 board"),
        ("", "SET FOG\nSET VARIANT pure", "Pure board"),
    ],
)
def test_fog_goes_with_any_board(club, words, setup, described):
    club.create(words, setup)
    listed = club.write("Stranger", "LIST alpha")
    assert described in listed and "fog of war" in listed


def test_chaos_goes_by_name(club):
    club.create("chaos")
    club.join("Paris", "St-Petersburg", "Belgium")
    club.send("Master", "FORCE BEGIN")
    assert (club.phase, len(club.show()["seats"])) == ("W1900A", 34)
    assert club.send("Paris", "PRESS TO stp, Bel\nPeace?\nENDPRESS").readers == ["Belgium", "Paris", "St-Petersburg"]
    assert club.send("Paris", "PRESS TO B\nPeace?\nENDPRESS").readers == ["Paris"]
    club.send("St-Petersburg", "Build a fleet in St Petersburg, north coast")
    club.send("Paris", "build army Paris")
    assert (club.orders("St-Petersburg"), club.orders("Paris")) == (["F STP/NC B"], ["A PAR B"])
    club.pass_deadline()
    club.send("Paris", "Paris to Burgundy")
    assert club.orders("Paris") == ["A PAR - BUR"]
