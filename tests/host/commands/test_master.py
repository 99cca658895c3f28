"""The master's acts are done, announced, and kept in the history."""

from datetime import timedelta

import pytest

from tests.support.club import RUNNERS, address, password


@pytest.mark.parametrize(
    ("line", "news"),
    [
        ("EXTEND 2 days", "moved the deadline to Sat 11 Jan 2031, 12:01 UTC"),
        ("SET DEADLINE 20 Jan 18:00", "moved the deadline to Mon 20 Jan 2031, 18:00 UTC"),
        ("PAUSE", "has paused"),
        ("PREVIEW", "has previewed"),
        ("PROCESS", "had Lap 1 played"),
        ("BECOME Snail", "acting for Snail"),
        ("EJECT Snail", "removed by the master"),
        ("PLACE Hare 4", "changed the game. Moved."),
        ("SET NODIAS", "may leave survivors out"),
        ("SET COMMENT Для друзей {{ 7 * 7 }}", "Для друзей {{ 7 * 7 }}"),
        ("TERMINATE", "has ended the game"),
    ],
)
def test_every_act_is_the_masters_alone_and_is_announced_and_kept(race, line, news):
    before = race.show()
    assert race.send("Hare", line).readers == ["Hare"] and race.show() == before
    sent = race.send("Master", line)
    assert news in sent.to("Hare") and news in sent.to("Tortoise")
    assert news in race.write("Ann", "HISTORY alpha")


def test_resume_gives_back_the_time_that_was_left(race):
    left = race.deadline - race.now
    race.send("Master", "PAUSE")
    race.wait(days=10)
    race.send("Hare", "run 2")
    race.send("Master", "RESUME")
    assert (race.phase, race.orders("Hare")) == ("L1", ["run 2"])
    assert race.deadline - race.now == left - timedelta(seconds=30)


def test_a_deadline_in_the_past_is_refused(race):
    assert "which is past" in race.send("Master", "SET DEADLINE 1 Jan 2031")


def test_process_with_a_phase_plays_only_that_phase(race):
    race.send("Master", "PROCESS L1")
    assert "Nothing was played" in race.send("Master", "PROCESS L1")
    assert race.phase == "L2"


@pytest.mark.parametrize("word", ["PREDICT", "PREVIEW"])
def test_a_preview_goes_to_the_master_alone_and_plays_nothing(race, word):
    race.send("Hare", "run 2")
    assert race.send("Master", word).saying("Hare ran 2").readers == ["Master"]
    assert race.phase == "L1"


def test_the_master_orders_for_a_power_and_its_player_hears(race):
    assert "write BECOME" in race.send("Master", "run 2")
    sent = race.send("Master", "BECOME Snail\nrun 2\nBECOME Nobody\nrun 3")
    assert race.orders("Snail") == ["run 2"]
    assert sent.saying("run 2").readers == ["Master", "Snail"]


def test_a_master_with_a_seat_sees_nothing_of_the_others_even_after_leaving_it(club):
    club.create("race playing gunboat", "SET PREFERENCE S")
    club.join("Hare", "Tortoise")
    assert not club.send("Hare", "run 2\nPRESS TO T\nhush\nENDPRESS").to("Master")
    for _ in range(2):
        sent = club.send("Master", f"PREVIEW\nSET ALL PRESS\nBECOME Hare\nSTATUS\nLIST alpha\nEJECT {address('Hare')}")
        assert sent.readers == ["Master"] and sent[0].text.count("You have played") == 3
        assert not any(secret in sent for secret in ("run 2", "ran 2", "Hare hare@"))
        club.write("Master", f"SIGNON Salpha {password('Master')}\nRESIGN")
    assert club.player("Hare") == address("Hare")


def test_a_rollback_restores_board_and_orders_and_everyone_waits(race):
    for yards in (1, 2):
        race.send("Hare", f"run {yards}")
        old = race.pass_deadline().to("Hare")[0]
    race.send("Master", "ROLLBACK")
    assert (race.phase, race.show()["yards"]["Hare"], race.orders("Hare")) == ("L2", 1, ["run 2"])
    assert "earlier turn" in race.reply(old, "run 3")
    assert race.send("Master", "ROLLBACK L1").saying("rolled the game back").readers == sorted([*RUNNERS, "Master"])
    assert (race.phase, race.orders("Hare"), race.deadline - race.now) == ("L1", ["run 1"], timedelta(days=3))
    assert "No record yet" in race.write("Snail", "RECORD")
    race.send("Hare", "run 3")
    race.pass_deadline()
    [history] = race.write("Ann", "HISTORY alpha FROM L1")
    assert "Hare ran 3" in history and "Hare ran 2" not in history and "rolled the game back" in history
    assert "no such played turn" in race.send("Master", "ROLLBACK L5")


def test_a_rollback_reopens_a_finished_game(race):
    race.send("Hare", "run 2")
    race.send("Master", "PLACE Hare 9\nPROCESS")
    assert race.status == "finished"
    race.send("Master", "ROLLBACK")
    assert (race.status, race.show()["winners"], race.show()["yards"]["Hare"]) == ("playing", [], 9)


def test_editing_a_diplomacy_position_drops_the_orders_that_no_longer_fit(alpha):
    alpha.send("France", "A Par - Bur\nF Bre - MAO")
    sent = alpha.send("Master", "TAKE A Par\nPLACE Germany A Bur\nOWNER Germany Bel\nPLACE Italy F Mun")
    game = alpha.show()
    assert "A BUR" in game["units"]["Germany"] and "BEL" in game["centers"]["Germany"]
    assert "A PAR" not in game["units"]["France"] and alpha.orders("France") == ["F BRE - MAO"]
    assert "affected your orders" in sent.to("France") and "NOT done: PLACE Italy F Mun" in sent.to("Master")


def test_diplomacys_own_options(club):
    club.create("", "SET VARIANT france_vs_austria\nSET CENTERS 17\nSET ANY CENTER\nSET LAST YEAR 1901")
    club.join("France", "Austria")
    assert "17 centres" in club.write("Ann", "LIST alpha")
    assert "has started" in club.send("Master", "SET VARIANT pure")
    club.send("France", "A Mar - Spa")
    while club.status == "playing":
        sent = club.send("Master", "PROCESS")
    assert "France 4 64.0 100.0 Austria 3 36.0 0.0" in sent.to("Austria") and club.show()["winners"] == ["France"]


def test_options_cannot_leave_fewer_seats_than_players(club):
    club.create()
    club.join("France", "Austria", "Italy")
    assert "2 seats, and 3 are taken" in club.send("Master", "SET VARIANT france_vs_austria")


def test_promote_an_observer_or_anyone_else(race):
    assert "needs a master" in race.send("Master", "RESIGN")
    race.write("Olive", "OBSERVE alpha pw-olive")
    card = race.send("Master", "PROMOTE olive@players.test\nPROMOTE ann@players.test").to("Ann")[0]
    race.write("Olive", "SIGNON Malpha pw-olive\nPAUSE")
    assert race.status == "paused"
    race.reply(race.reply(card, "Yes").to("Ann")[0], "RESUME")
    assert race.status == "playing"
    assert "You have left" in race.send("Master", "RESIGN")


def test_dummy_hands_an_empty_seat_to_the_computer(race):
    assert "EJECT someone first" in race.send("Master", "DUMMY Snail")
    assert "Snail ran 2" in race.send("Master", "EJECT S\nDUMMY Snail\nPROCESS")


def test_the_masters_status_says_who_is_missing_but_not_what_is_ordered(race):
    race.send("Hare", "run 2")
    sent = race.send("Master", "STATUS")
    assert "Without orders: Tortoise and Snail" in sent and "run 2" not in sent


def test_a_master_who_plays_gets_each_mail_once(club):
    club.create("race playing", "SET PREFERENCE S")
    assert len(club.join("Hare", "Tortoise").to("Master").saying("has started")) == 1
    assert len(club.send("Hare", "BROADCAST\nhello\nENDPRESS").to("Master")) == 1
    assert len(club.send("Master", "EXTEND 1 day").to("Master")) == 1
    [result] = club.pass_deadline().to("Master")
    club.reply(result, "run 2")
    assert club.orders("Snail") == ["run 2"]


def test_an_invited_master_holds_no_seat(club):
    club.start("race", "PROMOTE ann@players.test")
    assert "now a master" in club.reply(club.latest("Ann"), "yes")


def test_a_playing_master_gains_nothing_by_a_new_address(club):
    club.create("race playing gunboat", "SET PREFERENCE S")
    club.join("Hare")
    assert "hare@" not in club.send("Master", "LIST alpha")
    club.join("Tortoise")
    [question] = club.send("Master", "SET ADDRESS gm@players.test").saying("Please confirm")
    [answer] = club.reply(question, "yes").to("Gm")
    sent = club.reply(answer, "PREVIEW\nLIST alpha")
    assert "You have played" in sent and "hare@" not in sent


def test_a_playing_masters_password_changes_for_both_roles(club):
    club.create("race playing")
    club.write("Master", f"SIGNON ?alpha {password('Master')}\nSET PASSWORD new-gavel")
    assert "password is wrong" in club.send("Master", "STATUS")
    assert "as soon as all orders are in" in club.write("Master", "SIGNON Malpha new-gavel\nSET EARLY")


def test_orders_below_a_mistyped_become_go_to_no_one(race):
    sent = race.send("Master", "BECOME Hare\nrun 1\nBECOM Snail\nrun 2")
    assert (race.orders("Hare"), race.orders("Snail")) == (["run 1"], []) and "run 2" not in sent.to("Hare")


def test_the_master_takes_no_seat_by_accident(race):
    race.send("Snail", "RESIGN")
    assert "write BECOME Snail" in race.write("Master", f"SIGNON Salpha {password('Master')}\nrun 1")
    assert race.player("Snail") is None


def test_a_rollback_after_terminate_undoes_only_that(race):
    race.send("Master", "PROCESS\nTERMINATE")
    assert "send yours again" in race.send("Master", "ROLLBACK").to("Hare")
    assert (race.status, race.phase) == ("playing", "L2")


def test_a_game_without_people_pauses(race):
    race.send("Master", "SET CARETAKER\nEJECT H\nEJECT T\nEJECT S")
    assert "no person holds" in race.wait(hours=1) and race.status == "paused"


@pytest.mark.parametrize("line", ["RESIGN", "SET PASSWORD another-one", "SET ADDRESS new@players.test"])
def test_below_become_the_masters_own_account_is_not_touched(race, line):
    before = race.show()
    assert "this would act on you" in race.send("Master", f"BECOME Snail\n{line}")
    assert race.show() == before and "has paused" in race.send("Master", "PAUSE")


def test_the_master_books_an_absence_for_a_player(race):
    race.send("Master", "BECOME Snail\nSET ABSENCE 8 Jan TO 14 Jan\nPROCESS")
    assert race.phase == "L2" and race.deadline.day > 14


def test_a_rollback_after_terminate_keeps_the_orders(race):
    race.send("Hare", "run 2")
    race.send("Master", "TERMINATE")
    assert "takes no orders" in race.send("Hare", "run 1")
    race.send("Master", "ROLLBACK")
    assert (race.status, race.orders("Hare")) == ("playing", ["run 2"])


def test_a_rollback_does_not_pass_the_caretakers_orders_off_as_the_players(club):
    club.start("race", "SET CARETAKER\nSET EXCUSES 0")
    club.send("Hare", "run 2")
    assert "Snail ran 1" in club.send("Master", "PROCESS")
    club.send("Master", "ROLLBACK")
    assert (club.orders("Hare"), club.orders("Snail")) == (["run 2"], [])


def test_an_edit_before_the_start_is_refused_aloud(club):
    club.create("race")
    assert "Moved" not in (sent := club.send("Master", "PLACE Hare 4")) and "has not started" in sent


def test_a_guest_who_has_not_answered_hears_that_the_game_began(club):
    club.create("race", f"INVITE {address('Ann')}")
    club.join("Hare")
    assert "started without your answer" in club.send("Master", "FORCE BEGIN").to("Ann")
