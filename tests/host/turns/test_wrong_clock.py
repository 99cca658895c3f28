"""Clocks that change, or are wrong."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from judge.host.admin import maintenance
from judge.host.turns import schedule
from judge.store.terms import Schedule


def test_a_daily_clock_time_that_summer_time_skips_loses_no_day():
    rule, due, days = Schedule(next=24, clock=150), datetime(2031, 3, 28, 1, 30, tzinfo=UTC), []
    for _ in range(4):
        due = schedule.deadline(rule, due, "Europe/Copenhagen")
        days.append(f"{due.astimezone(ZoneInfo('Europe/Copenhagen')):%d %H:%M}")
    assert days == ["29 02:30", "30 03:30", "31 02:30", "01 02:30"]


def test_a_clock_that_jumps_a_year_ahead_and_back_changes_nothing(new_club):
    club = new_club(operator="operator@players.test")
    club.start("race")
    due = club.deadline
    assert club.wait(days=365).readers == ["Operator"] and not club.wait(hours=5)
    club.wait(days=-365)
    assert (club.phase, club.deadline) == ("L1", due)


def test_a_step_that_began_under_a_wrong_clock_gets_a_deadline_in_the_present(race):
    race.wait(days=365)
    assert "Results of Lap 1" in race.wait(days=1)
    race.wait(days=-365)
    maintenance.tidy(race.judge, race.now)
    assert race.deadline == race.now + timedelta(days=3) and "clock was wrong" in race.collect().to("Hare")
    race.send("Hare", "run 2")
    assert race.orders("Hare") == ["run 2"]
