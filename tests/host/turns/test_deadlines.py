"""When steps are played, and what becomes of those who are late."""

from datetime import datetime, timedelta

import pytest

from tests.support.club import RUNNERS, address


def utc(text):
    return datetime.fromisoformat(f"2031-{text}+00:00")


def all_order(club, more=""):
    return club.deliver(*(club.signed(runner, f"run 1\n{more}") for runner in RUNNERS))


def test_a_step_is_played_early_only_when_all_have_ordered_and_are_ready(race):
    all_order(race)
    race.send("Hare", "READY")
    race.send("Snail", "set no wait")
    race.wait(hours=2)
    assert race.phase == "L1"
    race.send("Tortoise", "run 2\nReady.")
    race.wait(minutes=29)
    assert race.phase == "L1"
    race.send("Hare", "SET WAIT")
    race.wait(minutes=5)
    race.send("Hare", "SET NOWAIT")
    assert race.phase == "L1"
    race.wait(seconds=1)
    assert race.phase == "L2"


def test_some_orders_are_not_all_orders(alpha):
    units = alpha.show()["units"]
    alpha.deliver(*(alpha.signed(power, f"{own[0]} H\nREADY") for power, own in units.items()))
    alpha.wait(hours=2)
    assert alpha.phase == "S1901M"


@pytest.mark.parametrize(("words", "setup"), [("race gunboat", ""), ("race", "SET EARLY")])
def test_games_in_which_no_one_starts_waiting(club, words, setup):
    club.start(words, setup)
    all_order(club)
    club.wait(minutes=31)
    assert club.phase == "L2"


def test_min_and_set_start_hold_an_early_step_back(club):
    club.start("race", "SET MOVE MIN 12 DELAY 0")
    all_order(club, "READY")
    club.wait(hours=11)
    club.send("Master", "SET START 7 Jan 6:00")
    club.wait(hours=6)
    assert club.phase == "L1"
    club.wait(hours=1)
    assert club.phase == "L2"


def test_each_kind_of_step_has_its_own_length(club):
    club.start("race", "SET RETREAT NEXT 5\nSET ADJUST NEXT 6")
    club.send("Hare", "run 3")
    club.pass_deadline()
    assert (club.phase, club.deadline - club.now) == ("L1R", timedelta(hours=5))


@pytest.mark.parametrize(
    ("setup", "deadline"),
    [
        ("SET MOVE NEXT 24 CLOCK 1410", "01-07T23:30"),
        ("SET MOVE NEXT 24 CLOCK 9:00", "01-08T09:00"),
        ("SET MOVE NEXT 100 CLOCK 9:00 DAYS -MTWTF-", "01-13T09:00"),
        ("SET MOVE NEXT 100 CLOCK 9:00 DAYS -mTWTF-", "01-13T12:00"),
        ("SET GAME ZONE new york\nSET MOVE NEXT 24 CLOCK 23:30", "01-08T04:30"),
    ],
)
def test_clock_and_days(club, setup, deadline):
    club.start("race", setup)
    assert club.deadline == utc(deadline)


@pytest.mark.parametrize(
    ("start", "deadlines"),
    [
        ("03-26T12:00", ["03-28T22:30", "03-30T21:30", "04-01T21:30"]),
        ("10-22T12:00", ["10-24T21:30", "10-26T22:30", "10-28T22:30"]),
    ],
)
def test_a_fixed_hour_neither_slips_nor_shifts_across_a_change_of_clocks(new_club, start, deadlines):
    club = new_club(now=utc(start).isoformat())
    club.start("race", "SET GAME ZONE Europe/Copenhagen\nSET MOVE NEXT 48 CLOCK 23:30")
    for deadline in deadlines:
        assert club.deadline == utc(deadline)
        all_order(club)
        club.pass_deadline()


@pytest.mark.parametrize(
    "line",
    ["SET MOVE NEXT 0", "SET MOVE NEXT nan", "SET MOVE DAYS -------", "SET MOVE CLOCK 25:00", "SET GAME ZONE ../x"],
)
def test_a_bad_schedule_is_refused(race, line):
    sent = race.send("Master", line)
    assert "NOT done" in sent and sent.readers == ["Master"]


def test_a_deadline_is_shown_in_the_readers_zone_with_a_calendar_entry(race):
    race.send("Hare", "run 1\nSET ZONE asia/tokyo")
    sent = race.pass_deadline()
    assert "Sun 12 Jan 2031, 21:02 JST" in sent.to("Hare") and "Sun 12 Jan 2031, 12:02 UTC" in sent.to("Snail")
    [entry] = sent.to("Hare")[0].parts("text/calendar")
    assert (
        "DTSTART:20310112T120200Z" in entry.get_content() and "SUMMARY:alpha: orders for Lap 2" in entry.get_content()
    )


def test_one_reminder_goes_to_those_whose_orders_are_missing(race):
    race.send("Hare", "run 1")
    assert not race.wait(hours=47)
    sent = race.wait(hours=2)
    assert sent.readers == ["Snail", "Tortoise"] and "Reminder" in sent
    assert not race.wait(hours=2)
    race.reply(sent.to("Snail")[0], "run 2")
    assert race.orders("Snail") == ["run 2"]


@pytest.mark.parametrize("line", ["SET ABSENCE 10 Jan TO 20 Jan 2031", "set holiday from Jan 11 until Jan 20th"])
def test_no_new_deadline_falls_in_an_absence(race, line):
    assert "Snail is away" in race.send("Snail", f"run 1\n{line}").to("Master")
    race.pass_deadline()
    assert race.deadline == utc("01-21T12:02")


def test_an_absence_can_be_dropped_and_has_a_longest_length(race):
    race.send("Master", "SET MAX ABSENCE 5")
    race.send("Snail", "run 1\nSET VACATION 10 Jan TO 14 Jan")
    assert "up to 5 days" in race.send("Snail", "SET ABSENCE 15 Jan")
    assert "1 absence dropped" in race.send("Snail", "SET NOABSENCE")
    race.pass_deadline()
    assert race.deadline == utc("01-12T12:02")


def test_grace_waits_for_the_late_and_no_longer(club):
    club.start("race", "SET MOVE GRACE 24")
    club.send("Hare", "run 1")
    club.send("Tortoise", "run 1")
    assert club.pass_deadline().saying("are late").readers == ["Snail"]
    club.wait(hours=5)
    assert club.phase == "L1"
    club.send("Snail", "run 2")
    club.wait(minutes=31)
    assert club.phase == "L2"
    club.send("Hare", "run 1")
    club.send("Master", "SET GRACE 20 Jan 12:00")
    club.wait(days=10)
    assert club.phase == "L2"
    club.wait(days=1)
    assert club.phase == "L3"


def test_without_nmr_the_game_waits_and_offers_the_seat(club):
    club.start("race", "SET NONMR")
    club.send("Hare", "run 1")
    club.send("Tortoise", "run 1")
    assert "The game waits for Snail" in club.pass_deadline().to("Hare")
    assert not club.wait(days=30) and club.phase == "L1"
    assert "Open to a replacement: Snail" in club.write("Ann", "LIST")
    assert "no longer open" in club.send("Snail", "run 2").to("Hare")
    club.wait(minutes=31)
    assert club.phase == "L2"


def test_set_nmr_lets_a_waiting_game_go_on(club):
    club.start("race", "SET NO NMR")
    club.pass_deadline()
    club.send("Master", "SET NMR")
    club.wait(seconds=1)
    assert club.phase == "L2"


@pytest.mark.parametrize("setup", ["SET FRIENDLY", "SET EXCUSES 1\nSET CARETAKER"])
def test_an_excuse_buys_a_day_and_then_the_caretaker_orders(club, setup):
    club.start("race", setup)
    club.send("Hare", "run 2")
    first = club.deadline
    assert "Some orders are late" in club.pass_deadline().to("Hare")
    assert (club.phase, club.deadline - first) == ("L1", timedelta(days=1))
    sent = club.pass_deadline()
    assert "Snail ran 1." in sent and "so the computer gave them" in sent
    club.send("Hare", "run 2")
    club.pass_deadline()
    assert club.phase == "L3"


def test_two_missed_moves_open_the_seat_and_spoil_the_record(race):
    for _ in range(2):
        assert "not open" in race.write("Ann", "TAKEOVER snail@alpha pw-ann")
        race.deliver(race.signed("Hare", "run 1"), race.signed("Tortoise", "run 2"))
        sent = race.pass_deadline()
    assert "Snail has missed two moves" in sent.to("Snail")
    assert "someone has taken it" in race.write("Ann", "TAKEOVER snail@alpha pw-ann").to("Snail")
    assert "0% on time: 2 missed of 2" in race.write("Ann", f"RECORD {address('Snail')}")
    assert "100% on time" in race.write("Hare", "RECORD")
    race.game = "beta"
    race.create("race", "SET ONTIMERAT 0.9")
    assert "asks for 90%" in race.join("Snail", "Hare", "Bob")
    assert race.show()["joined"] == [address("Hare"), address("Bob")]


def test_a_game_that_no_one_plays_pauses_itself(race):
    race.pass_deadline()
    assert "paused itself" in race.pass_deadline().to("Master")
    assert not race.wait(days=100)
    assert (race.status, race.phase) == ("paused", "L3")


def test_after_an_outage_a_game_moves_one_step(race):
    race.wait(days=60)
    assert (race.phase, race.deadline - race.now) == ("L2", timedelta(days=3))


def test_no_deadline_passes_that_is_later_than_the_mail_read(race):
    later = race.deadline + timedelta(days=1)
    race.judge.advance(later, read_until=race.deadline - timedelta(seconds=1))
    assert race.phase == "L1"
    race.judge.advance(later, read_until=race.deadline)
    assert race.phase == "L2"


def test_manual_process_waits_for_the_master(club):
    club.start("race", "SET MANUAL PROCESS")
    all_order(club, "READY")
    assert club.pass_deadline().saying("Reply PROCESS").readers == ["Master"]
    assert not club.wait(days=5)
    club.reply(club.latest("Master"), "PROCESS")
    assert club.phase == "L2"


def test_after_the_deadline_the_answer_promises_no_waiting(club):
    club.start("race", "SET MOVE GRACE 48\nSET EXCUSES 0")
    club.send("Hare", "run 2")
    club.pass_deadline()
    sent = club.send("Tortoise", "run 1\nSET WAIT")
    assert "none to wait for" in sent and "Once no one is without orders" in sent


def test_under_manual_process_the_answer_names_the_master(club):
    club.start("race", "SET MANUAL PROCESS")
    assert "played when the master says" in club.send("Hare", "run 2\nREADY")


def test_a_replacements_first_orders_do_not_play_the_step(race):
    for seat in RUNNERS:
        race.send(seat, "READY" if seat == "Snail" else "run 1\nREADY")
    race.send("Master", "EJECT Snail")
    race.write("Ann", "TAKEOVER snail@alpha ann-sesame\nrun 2")
    race.wait(hours=2)
    assert (race.phase, race.orders("Snail")) == ("L1", ["run 2"])


@pytest.mark.parametrize("days", ["10-14 Jan", "Jan 10-14", "10 TO 14 Jan", "10th-14th January", "10 Jan - 14 Jan"])
def test_an_absence_may_name_its_month_once(race, days):
    assert "from Fri 10 Jan 2031" in (sent := race.send("Hare", f"SET ABSENCE {days}")) and "to Tue 14 Jan" in sent
