"""Clocks that change, or are wrong."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from judge.host.turns import schedule
from judge.store.terms import Schedule


def test_a_daily_clock_time_that_summer_time_skips_loses_no_day():
    rule, due, days = Schedule(next=24, clock=150), datetime(2031, 3, 28, 1, 30, tzinfo=UTC), []
    for _ in range(4):
        due = schedule.deadline(rule, due, "Europe/Copenhagen")
        days.append(f"{due.astimezone(ZoneInfo('Europe/Copenhagen')):%d %H:%M}")
    assert days == ["29 02:30", "30 03:30", "31 02:30", "01 02:30"]
