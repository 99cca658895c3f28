"""Making games, joining them, and being seated."""

import itertools
import random

import pytest

from judge.host.turns import seating
from tests.support.club import POWERS, RUNNERS, address, password


def test_a_game_starts_when_its_last_seat_fills(club):
    club.create("race")
    club.join("Hare", "Tortoise")
    assert club.status == "forming"
    sent = club.join("Snail")
    assert (club.status, club.phase) == ("playing", "L1")
    for runner in RUNNERS:
        assert club.player(runner) == address(runner)
        [start] = sent.to(runner).saying("has started")
        assert f"You are {runner}" in start and "The first to ten yards wins." in start


def test_only_the_operators_creators_make_games(new_club):
    club = new_club(creators=("master@players.test",))
    assert "may not create" in club.write("Hare", "CREATE ?beta pw-hare")
    assert "alpha is created" in club.create()
    assert club.judge.show("beta") is None


def test_a_creator_must_be_vouched_for_where_the_server_vouches(new_club):
    club = new_club(creators=("master@players.test",), authserv_id="mx.judge.test")
    assert "may not create" in club.create()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("CREATE ?Alpha other-pw", "is taken"),
        ("CREATE ?a/b other-pw", "up to 32 letters"),
        (f"CREATE ?{'x' * 33} other-pw", "up to 32 letters"),
        ("CREATE ?beta other-pw machiavelli", "fleet_rome"),
        ("CREATE beta other-pw", "CREATE ?game password"),
    ],
)
def test_a_bad_create_says_why(club, line, why):
    club.create()
    sent = club.write("Hare", line)
    assert why in sent and "other-pw" not in sent
    assert club.judge.show("beta") is None


@pytest.mark.parametrize("line", ["SIGNON ?alpha pw1", "sign on ?ALPHA pw1", "JOIN alpha pw1", "SIGNON ? pw1"])
def test_the_ways_to_join(club, line):
    club.create("race")
    assert "You have joined alpha" in club.write("Ann", line).to("Ann")
    assert club.show()["joined"] == [address("Ann")]


def test_signon_with_no_name_passes_over_private_and_full_games(club):
    club.create("race private")
    assert "No game has a seat" in club.write("Ann", "SIGNON ? pw1")


def test_joining_twice_takes_one_seat(club):
    club.create("race")
    club.join("Hare", "Hare")
    assert "password is wrong" in club.write("Hare", "SIGNON ?alpha another")
    assert club.show()["joined"] == [address("Hare")]


@pytest.mark.parametrize(
    "seat", ["Halpha", "hALPHA", "hare@alpha", "H@Alpha", "alpha", "hare@alpha<mailto:hare@alpha>"]
)
def test_the_ways_to_sign_on(race, seat):
    race.write("Hare", f"signon {seat} {password('Hare')}\nrun 2")
    assert race.orders("Hare") == ["run 2"]


def test_a_password_keeps_its_case(race):
    assert "password is wrong" in race.write("Hare", f"SIGNON Halpha {password('Hare').upper()}\nrun 2")
    assert race.orders("Hare") == []


def test_one_mail_signs_on_to_several_games_and_signoff_ends_it(race):
    race.game = "beta"
    race.start("race")
    word = password("Hare")
    sent = race.write("Hare", f"SIGNON Halpha {word}\nrun 1\nSIGNON Hbeta {word}\nrun 2\nSIGN OFF\nrun 3")
    assert [mail["Subject"].split()[0] for mail in sent] == ["[alpha]", "[beta]"]
    assert race.orders("Hare") == ["run 2"]
    assert race.judge.show("alpha")["seats"]["Hare"]["orders"] == ["run 1"]


@pytest.mark.parametrize(
    "line", ["SIGNON Hbeta", "SIGON Hbeta secret-word", "SIGNON Hbeta secret-word", "SIGNON Hbeta secret-word too"]
)
def test_orders_below_a_failed_signon_go_to_no_other_game(race, line):
    sent = race.reply(race.latest("Hare"), f"run 1\n{line}\nrun 3")
    assert race.orders("Hare") == ["run 1"]
    assert "Nothing below that sign-on was done" in sent and "secret-word" not in sent


def test_a_playing_master_takes_a_seat(club):
    club.create("race playing", "SET PREFERENCE S")
    club.join("Hare", "Tortoise")
    assert club.player("Snail") == address("Master")
    club.write("Master", f"SIGNON Salpha {password('Master')}\nrun 1")
    assert club.orders("Snail") == ["run 1"]


def test_preferences_with_ties_and_collisions(club):
    club.create()
    wishes = ["E[FGR]T", "EF", "[FG]", "GER", "France, Turkey", "A*", "I"]
    club.deliver(*(club.letter(f"p{n}", f"SIGNON ?alpha pw{n}\nSET PREFERENCE {w}") for n, w in enumerate(wishes)))
    held = {club.player(power).partition("@")[0]: power for power in POWERS}
    assert (held["p3"], held["p5"], held["p6"]) == ("Germany", "Austria", "Italy")
    assert {held["p0"], held["p1"], held["p2"], held["p4"]} == {"England", "France", "Russia", "Turkey"}


def test_the_total_preference_is_the_highest_there_is():
    chance, powers = random.Random(1), list("ABCDE")
    for _ in range(60):
        wishes = [[["A"], *([power] for power in chance.sample(powers[1:], 4))] for _ in range(5)]

        def total(seats, wishes=wishes):
            return sum(wish.index([seat]) for wish, seat in zip(wishes, seats, strict=True))

        seats = seating.assign(wishes, powers, chance)
        assert sorted(seats) == powers
        assert total(seats) == min(map(total, itertools.permutations(powers)))


def test_guests_join_by_replying_and_their_seats_are_held(club):
    club.create("race")
    cards = club.send("Master", "INVITE Ann Lee <ann@players.test>, bob@players.test; cy@players.test")
    assert "friendly game" in cards.to("Master")
    assert "held for a guest" in club.write("Dan", "SIGNON ?alpha pw1")
    assert "has declined" in club.reply(cards.to("Bob")[0], "No thanks.").to("Master")
    unclear = club.reply(cards.to("Cy")[0], "Maybe, who else is playing?")
    assert "YES or NO" in unclear and club.show()["joined"] == []
    club.reply(unclear[0], "yes")
    club.reply(cards.to("Ann")[0], "Can't wait!\nSET PREFERENCE H")
    assert "already been answered" in club.reply(cards.to("Ann")[0], "Yes again")
    club.write("Dan", "SIGNON ?alpha pw1")
    assert club.player("Hare") == address("Ann")
    club.reply(club.latest("Ann"), "run 2")
    assert club.orders("Hare") == ["run 2"]


def test_a_forwarded_invitation_seats_no_one(club):
    club.create("race")
    card = club.send("Master", "INVITE ann@players.test").to("Ann")[0]
    assert "proves no seat" in club.reply(card, "Yes", sender="Eve")
    assert club.show()["joined"] == []


def test_guests_beyond_the_seats_are_reserves(club):
    club.create("race")
    sent = club.send("Master", "INVITE a@players.test b@players.test c@players.test d@players.test")
    assert "no seat now for d@players.test" in sent and sent.readers == ["A", "B", "C", "Master"]


def test_allow_and_deny(club):
    club.create("race", "SET ALLOW PLAYER *@players.test\nSET DENY PLAYER eve@players.test")
    for name in ("Eve", "ann@elsewhere.test"):
        assert "does not admit" in club.write(name, "SIGNON ?alpha pw1")
    club.send("Master", "SET DENY PLAYER -eve@players.test")
    assert "You have joined" in club.write("Eve", "SIGNON ?alpha pw1")


def test_manual_start_and_force_begin_with_dummies(club):
    club.create("race", "SET MANUAL START\nDUMMY Snail\nSET MOVE DELAY 0")
    club.join("Hare", "Tortoise")
    club.wait(days=1)
    assert club.status == "forming"
    club.send("Master", "EJECT tortoise@players.test\nFORCE BEGIN")
    assert [club.player(runner) for runner in RUNNERS] == [address("Hare"), None, None]
    club.send("Hare", "run 1\nREADY")
    assert "Snail ran 2." in club.wait(minutes=1).to("Hare")


def test_set_start_holds_a_full_game_back(club):
    club.create("race", "SET START 10 Jan 2031 12:00")
    club.join(*RUNNERS)
    assert club.status == "forming"
    assert "has started" in club.wait(days=4).to("Hare")


@pytest.mark.parametrize("word", ["OBSERVE", "watch"])
def test_an_observer_gets_results_and_broadcasts_only(race, word):
    race.write("Olive", f"{word} alpha pw-olive")
    assert not race.send("Hare", "run 2\nPRESS TO T\nhush\nENDPRESS").to("Olive")
    assert "hear ye" in race.send("Hare", "BROADCAST\nhear ye\nENDBROADCAST").to("Olive")
    assert "Hare ran 2." in race.pass_deadline().to("Olive")
    assert "needs a player's seat" in race.write("Olive", "SIGNON Oalpha pw-olive\nrun 1")


def test_talk_that_starts_like_a_signon_is_talk(race):
    race.send("Hare", "Join me tomorrow\nWatch Snail closely\nrun 2")
    assert race.orders("Hare") == ["run 2"]


@pytest.mark.parametrize("line", ["TAKEOVER snail@alpha pw-new", "SIGNON Salpha pw-new"])
def test_a_replacement_is_briefed_and_given_time(race, line):
    race.send("Hare", "run 2")
    race.pass_deadline()
    assert "not open" in race.write("Ann", "TAKEOVER snail@alpha pw-new")
    race.send("Snail", "RESIGN")
    race.wait(hours=70)
    sent = race.write("Ann", f"{line}\nrun 1")
    assert (race.player("Snail"), race.orders("Snail")) == (address("Ann"), ["run 1"])
    [briefing] = sent.to("Ann")
    assert all(words in briefing for words in ("You are now Snail", "ten yards", "Hare ran 2.", "Choose your pace"))
    assert "Snail has a new player" in sent.to("Hare")
    assert (race.deadline - race.now).days == 1


def test_no_one_holds_two_seats_and_the_ejected_stay_out(race):
    race.send("Master", "EJECT Snail")
    assert "has had, a seat" in race.write("Hare", "TAKEOVER snail@alpha pw-new")
    assert "does not admit" in race.send("Snail", "run 1")
    assert race.player("Snail") is None


def test_the_master_replaces_a_player_by_invitation(race):
    sent = race.send("Master", "EJECT Snail\nINVITE ann@players.test")
    assert "removed you" in sent.to("Snail")
    assert "not open" in race.write("Eve", "TAKEOVER snail@alpha pw-eve")
    race.reply(sent.to("Ann")[0], "Gladly.\nrun 3")
    assert (race.player("Snail"), race.orders("Snail")) == (address("Ann"), ["run 3"])


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("Yes! I have never played before.", True),
        ("", True),
        ("Thanks, but I'm too busy.", False),
        ("Who is this?", False),
    ],
)
def test_what_counts_as_accepting_an_invitation(club, text, joins):
    club.reply(club.create("race", "INVITE ann@players.test").to("Ann")[0], text)
    assert bool(club.show()["joined"]) == joins


@pytest.mark.parametrize("line", ["takeover Sbeta hunter22", "create beta hunter22"])
def test_a_near_miss_with_a_password_is_not_echoed(race, line):
    assert "hunter22" not in race.send("Hare", line)


def test_a_replacement_who_has_time_enough_moves_no_deadline(club):
    club.start("race", "SET MOVE NEXT 24")
    deadline = club.deadline
    club.send("Snail", "RESIGN")
    club.write("Ann", "TAKEOVER snail@alpha pw-ann")
    assert (club.player("Snail"), club.deadline) == (address("Ann"), deadline)
