"""Tournaments, their scoring and their tables."""

import pytest

from judge.public import standings
from judge.public.scoring import SYSTEMS, Result
from judge.store.games import Tournament
from tests.support.club import POWERS, address, password


@pytest.mark.parametrize(
    ("system", "centres", "points"),
    [
        ("carnage", [8, 8, 7, 6, 4, 1, 0], [6508, 6508, 5007, 4006, 3004, 2001, 1000]),
        ("carnage", [14, 7, 6, 4, 3, 0, 0], [7014, 6007, 5006, 4004, 3003, 2000, 1000]),
        ("cdiplo", [4, 0, 9, 7, 7, 3, 4], [5, 1, 48, 18.5, 18.5, 4, 5]),
        ("cdiplo", [5, 9, 4, 5, 3, 1, 7], [9.5, 48, 5, 9.5, 4, 2, 22]),
        ("opentribute", [14, 7, 6, 4, 3, 0, 0], [140, 48, 44, 36, 32, 0, 0]),
        ("opentribute", [12, 12, 10, 0, 0, 0, 0], [82.5, 82.5, 62, 0, 0, 0, 0]),
        ("drawsize", [12, 12, 9, 1, 0, 0, 0], [25, 25, 25, 25, 0, 0, 0]),
    ],
)
def test_published_examples_and_formulas(system, centres, points):
    held = dict(zip(POWERS, centres, strict=True))
    result = Result(held, [power for power in held if held[power]], {p: 7 - n for n, p in enumerate(POWERS)})
    assert list(SYSTEMS[system].draw(result).values()) == points


def totals(club):
    with club.judge.database.reading() as session:
        people = standings.table(session, club.judge.registry, session.get(Tournament, "cup"))
    return {person.address.partition("@")[0].title(): round(person.score, 1) for person in people}


def test_two_rounds_with_a_break_a_stand_in_and_a_replacement(club):
    """Squares at the start: Russia has 16 of 70, which is 22.86, and the others 9, which is 12.86."""
    club.start(setup="SET TOURNAMENT cup\nSET SCORING squares")
    club.send("France", "SET NAME Ann")
    club.game = "beta"
    club.start("LIKE alpha")
    club.reply(club.send("France", f"STANDIN {address('Helper')} UNTIL 20 Jan 2031").to("Helper")[-1], "Yes")
    club.send("Master", "EJECT Italy")
    club.write("Spare", f"TAKEOVER italy@beta {password('Italy')}")
    assert "Only the tournament's master" in club.send("Master", "SET SCORING carnage")
    club.game = "alpha"
    sent = club.send("Master", "ALL BOARDS SET BREAK 8 Jan TO 12 Jan\nALL BOARDS ANNOUNCE Happy holidays")
    assert "Happy holidays" in sent.to("Spare")
    assert club.judge.show("beta")["deadline"][:10] == club.show()["deadline"][:10] == "2031-01-13"
    for club.game, vote in (("alpha", "SET DRAW"), ("beta", "SET CONCEDE Italy")):
        club.deliver(*(club.signed(power, vote) for power in POWERS))
    club.game = "gamma"
    cards = club.create("LIKE alpha rematch", "SET POWERS rotated")
    for power in POWERS:
        club.reply(cards.to(power)[-1], "Yes")
    assert all(club.player(power) != address(power) for power in POWERS)
    new_russia = club.player("Russia").partition("@")[0].title()
    assert totals(club) == dict.fromkeys(POWERS, 25.7) | {"Spare": 100, "Russia": 35.7, new_russia: 35.7}
    table = club.write("Stranger", "STANDINGS cup")
    assert "Ann" in table and "(provisional)" in table and "@players.test" not in table[0].text


def test_a_running_anonymous_game_is_not_in_the_table(club):
    club.start("gunboat", "SET TOURNAMENT cup")
    assert totals(club) == {}
    club.send("Master", "TERMINATE")
    assert totals(club)["Russia"] == 22.9


def test_another_masters_game_needs_the_owners_word(club):
    club.create(setup="SET TOURNAMENT cup")
    assert "of which you are a master" in club.write("Other", "CREATE ?beta other-sesame LIKE alpha")
    asked = club.write("Other", "CREATE ?beta other-sesame\nSET TOURNAMENT cup")
    assert "now a board" not in asked
    assert "beta is now a board" in club.reply(asked.to("Master")[-1], "Yes").to("Other")


def test_a_system_of_centres_does_not_score_borderlands(club):
    assert "cannot score alpha" in club.create("borderlands", "SET TOURNAMENT cup\nSET SCORING carnage")


@pytest.mark.parametrize("setup", ["SET TOURNAMENT cup", "SET NO FRIENDLY"])
def test_invite_leaves_a_strict_game_strict(club, setup):
    club.create(setup=setup)
    club.send("Master", f"INVITE {address('Ann')}")
    assert "play goes on without the orders" in club.send("Master", "LIST alpha")
