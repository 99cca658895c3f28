"""Long stories on a simulated clock."""

import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from judge.host.admin import maintenance
from judge.store import queries
from tests.support.club import POWERS, address, password
from tests.support.outside import outside

COLOURS = ["Red", "Blue", "Green", "Yellow"]


def computer_orders(club, seats):
    with club.judge.database.reading() as session:
        game = queries.game_named(session, club.game)
    rules = club.judge.registry[game.kind]
    state = rules.load(game.options, game.state)
    return {seat: "\n".join(rules.suggest(state, seat)) for seat in rules.prompt(state).seats if seat in seats}


def answer_step(club, people, more=""):
    """`people` has each seat's player, who replies to their latest mail."""
    orders = computer_orders(club, people)
    sent = club.deliver(
        *(club.letter(people[s], f"{text}\n{more}", answering=club.latest(people[s])) for s, text in orders.items())
    )
    assert "NOT done" not in sent
    return sent


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("pace", ["POSTAL", "TABLE"])
def test_borderlands_from_the_draft_to_the_end(club, pace, players):
    seats = COLOURS[:players]
    club.create("borderlands", f"SET PLAYERS {players}\nSET PACE {pace}\nSET VICTORY SOLE\nSET DICE\nSET NOHTML")
    club.deliver(
        *(club.letter(seat, f"SIGNON ?alpha {password(seat)}\nSET PREFERENCE {seat}\nSET NOHTML") for seat in seats)
    )
    while club.status == "playing":
        answer_step(club, dict(zip(seats, seats, strict=True)), "READY")
        sent = club.wait(minutes=31)
        assert "Results of" in sent or (pace == "TABLE" and "Your turn" in sent)
    game = club.show()
    assert game["winners"] and all(region["owner"] in seats for region in game["regions"].values())
    assert [faults for _, _, faults in maintenance.verify(club.judge)] == [[]]
    assert all("The game is over" in club.latest(seat) for seat in seats)


def test_a_borderlands_offer_reaches_only_its_partner_and_standing_lines_stay_secret(club):
    club.start("borderlands", "SET PLAYERS 3", seats=COLOURS[:3])
    club.send("Master", "PROCESS")
    while "draft" in club.phase.lower():
        club.send("Master", "PROCESS")
    own = {seat: next(n for n, r in club.show()["regions"].items() if r["owner"] == seat) for seat in COLOURS[:3]}
    club.send("Master", f"PLACE coal in {own['Red']}\nPLACE gold in {own['Blue']}")
    sent = club.send("Red", f"give Blue 1 coal from {own['Red']} for 1 gold into {own['Red']}\nside with Green")
    assert sent.readers == ["Blue", "Red"]
    assert "give Red 1 gold" in sent.to("Blue") and "side with Green" not in sent.to("Blue")
    sent = club.send("Master", "PROCESS")
    assert club.orders("Red") == ["side with Green"] and not sent.saying("side with Green").to("Blue")


def test_a_campaign(new_club):
    club, copenhagen = new_club(now="2031-03-17T12:00:00+00:00"), ZoneInfo("Europe/Copenhagen")
    hours = "\n".join(f"SET {kind} NEXT {n} CLOCK 23:30" for kind, n in (("MOVE", 72), ("RETREAT", 24), ("ADJUST", 24)))
    club.create("", f"SET GAME ZONE Europe/Copenhagen\n{hours}\nSET ANNOUNCE list@players.test")
    cards = club.send("Master", "INVITE " + " ".join(map(address, POWERS)))
    club.deliver(*(club.letter(p, f"Yes!\nSET PREFERENCE {p}\nSET NOHTML", answering=cards.to(p)[0]) for p in POWERS))
    people, played, deadlines = dict(zip(POWERS, POWERS, strict=True)), [], []

    def step():
        played.append(club.phase)
        answer_step(club, people)
        sent = []
        while not sent:
            deadlines.append(club.deadline)
            sent = club.pass_deadline().saying("Results of")
        return sent

    club.reply(club.latest("Italy"), "SET ABSENCE 22 March TO 31 March")
    step()
    assert club.deadline == datetime(2031, 4, 1, 23, 30, tzinfo=copenhagen)

    del people["Turkey"]
    assert "so the computer gave them" in step()
    assert "Some orders are late" in club.all.to("France")
    while "Turkey has missed two moves" not in club.all.to("France"):
        step()
    assert "You are now Turkey" in club.write("Ann", "TAKEOVER turkey@alpha pw-ann").to("Ann")
    people["Turkey"] = "Ann"

    before = club.show()
    step()
    club.reply(club.latest("Master"), "ROLLBACK")
    assert (club.phase, club.show()["units"]) == (before["phase"], before["units"])
    step()

    survivors = [power for power in POWERS if club.show()["centers"].get(power)]
    club.deliver(*(club.letter(people[p], "SET DRAW", answering=club.latest(people[p])) for p in survivors))
    assert (club.status, club.show()["winners"]) == ("finished", survivors)
    assert "turkey@players.test, then ann@players.test" in club.latest("List")

    assert {f"{at.astimezone(copenhagen):%H:%M}" for at in deadlines} == {"23:30"}
    assert {at.hour for at in deadlines} == {21, 22}
    results = club.all.to("List").saying("Results of")
    rules = club.judge.registry["diplomacy"]
    titles = [club.judge.phrasebook.words(rules.phase_named(name).title) for name in played]
    assert [post["Subject"].partition(":")[0] for post in results] == [f"[alpha] {title} results" for title in titles]


@pytest.mark.parametrize(
    ("board", "powers"),
    [
        ("modern", "B Britain,E Egypt,F France,G Germany,I Italy,P Poland,R Russia,S Spain,T Turkey,U Ukraine"),
        ("youngstown", "A Austria,C China,E England,F France,G Germany,I Italy,J Japan,N India,R Russia,T Turkey"),
    ],
)
def test_a_year_on_an_njudge_board_that_the_operator_dropped_in(club, board, powers):
    (folder := club.settings.home / "boards").mkdir()
    for part in ("map", "seed"):
        shutil.copy(outside(f"njudge/{part}.{board}"), folder)
    (folder / f"powers.{board}").write_text(powers.replace(",", "\n"))
    seats = [power[2:] for power in powers.split(",")]
    club.start(board, seats=seats)
    shutil.rmtree(folder)  # the game keeps its own copy
    first = club.show()
    while club.phase != f"S{int(first['phase'][1:5]) + 1}M":
        answer_step(club, dict(zip(seats, seats, strict=True)), "READY")
        assert len(club.wait(minutes=31).saying("Results of")) == 11
    assert sum(map(len, club.show()["units"].values())) > sum(map(len, first["units"].values()))
