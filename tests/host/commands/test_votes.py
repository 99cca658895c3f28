import itertools
from datetime import timedelta

import pytest

from judge.host.commands.votes import agreed_draw
from tests.support.club import RUNNERS


def vote(club, **lines):
    return club.deliver(*(club.signed(seat, line) for seat, line in lines.items()))


def test_a_draw_is_secret_until_the_last_vote_ends_the_game(race):
    race.send("Master", "PLACE Hare 3\nPLACE Snail 4\nPROCESS")
    assert vote(race, Hare="SET DRAW", Snail="VOTE all").readers == ["Hare", "Snail"]
    sent = vote(race, Tortoise="set draw")
    assert (race.status, race.show()["winners"]) == ("finished", RUNNERS)
    [summary] = sent.to("Hare")
    assert "Snail 4 64.0 33.3 Hare 3 36.0 33.3 Tortoise 0 0.0 33.3" in summary
    assert "Hare hare@players.test" in summary and "1 3 0 4" in summary


def test_votes_can_be_withdrawn_and_are_cleared_at_each_step(race):
    vote(race, Hare="SET DRAW\nSET NODRAW", Snail="SET DRAW", Tortoise="SET DRAW")
    race.send("Master", "PROCESS")
    vote(race, Hare="SET DRAW")
    assert race.status == "playing"


def test_only_survivors_vote(race):
    race.send("Master", "PLACE Snail -1")
    assert "Only a surviving player" in race.send("Snail", "SET DRAW")
    vote(race, Hare="SET DRAW", Tortoise="SET DRAW")
    assert race.show()["winners"] == ["Hare", "Tortoise"]


def test_a_named_draw_needs_nodias(race):
    assert "includes all survivors" in race.send("Hare", "SET DRAW HT")
    race.send("Master", "SET NO DIAS")
    vote(race, Hare="SET DRAW Hare, Tortoise", Tortoise="SET DRAW", Snail="VOTE ht")
    assert race.show()["winners"] == ["Hare", "Tortoise"]


def test_the_draw_is_the_largest_set_that_everyone_approves():
    sets = [set(some) for size in (1, 2, 3) for some in itertools.combinations("ABC", size)]

    def approves(voter, named, draw):
        return (draw <= named and voter in draw) if voter in named else draw - {voter} <= named

    for votes in itertools.product(sets, repeat=3):
        cast = dict(zip("ABC", votes, strict=True))
        approved = [draw for draw in sets if all(approves(*ballot, draw) for ballot in cast.items())]
        assert set(agreed_draw(cast, "ABC")) == max(approved, key=len, default=set())


@pytest.mark.parametrize("line", ["SET CONCEDE Hare", "VOTE H"])
def test_a_concession_needs_all_the_others(race, line):
    vote(race, Snail=f"{line}\nSET NOCONCEDE", Tortoise=line)
    assert race.status == "playing"
    assert "Hare wins" in vote(race, Snail=line)
    assert race.show()["winners"] == ["Hare"]


def test_the_players_agree_a_pause_and_its_end(race):
    vote(race, Hare="VOTE PAUSE", Snail="VOTE PAUSE")
    assert race.status == "playing"
    assert "agreed to pause" in vote(race, Tortoise="vote pause").to("Master")
    assert race.status == "paused"
    vote(race, **dict.fromkeys(RUNNERS, "VOTE RESUME"))
    assert race.status == "playing"


def test_the_players_agree_the_shortest_extension_once(race):
    before = race.deadline
    vote(race, Hare="VOTE EXTEND 2 days", Snail="VOTE EXTEND 1 week", Tortoise="VOTE EXTEND 3 days")
    vote(race, Hare="VOTE EXTEND 2 days")
    assert race.deadline == before + timedelta(days=2)


def test_no_game_is_drawn_over_the_head_of_a_seat_that_waits_for_its_player(race):
    race.send("Master", "EJECT Snail")
    vote(race, Hare="SET DRAW", Tortoise="SET DRAW")
    assert race.status == "playing"
    race.send("Master", "DUMMY Snail")
    vote(race, Hare="SET DRAW")
    assert race.show()["winners"] == RUNNERS


def test_a_draw_is_counted_again_when_the_last_holdout_becomes_a_dummy(race):
    race.send("Hare", "SET DRAW")
    race.send("Tortoise", "SET DRAW")
    race.send("Master", "EJECT Snail")
    assert race.status == "playing"
    race.send("Master", "DUMMY Snail")
    assert race.status == "finished"
