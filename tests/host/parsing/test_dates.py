from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.contract import Refusal
from judge.host.parsing import dates
from judge.wording import Phrasebook

MONDAY = datetime(2031, 1, 6, 12, tzinfo=UTC)


def read(text):
    return dates.instant(text, MONDAY, "Europe/Copenhagen", time(23, 59))


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("20 Jan 2031 18:00 UTC", "2031-01-20 18:00"),
        ("Mon Jan 20 18:00:00 2031", "2031-01-20 17:00"),
        ("January 20th, 2031 at 6 p.m.", "2031-01-20 17:00"),
        ("the 20th of January, 6.30pm", "2031-01-20 17:30"),
        ("20. Jan 18.30", "2031-01-20 17:30"),
        ("20-Jan-2031", "2031-01-20 22:59"),
        ("2031-01-20", "2031-01-20 22:59"),
        ("2031-01-20T18:00:00Z", "2031-01-20 18:00"),
        ("2031-01-20T18:00-05:00", "2031-01-20 23:00"),
        ("20 Jan 18:00 GMT+2", "2031-01-20 16:00"),
        ("20/01/2031 18h00", "2031-01-20 17:00"),
        ("1/20/31 12am EST", "2031-01-20 05:00"),
        ("20.1.2031", "2031-01-20 22:59"),
        ("4/4", "2031-04-04 21:59"),
        ("4 July noon America/New_York", "2031-07-04 16:00"),
        ("5 Sept 9am London time", "2031-09-05 08:00"),
        ("2 Jan", "2031-01-02 22:59"),
        ("2 Nov", "2031-11-02 22:59"),
        ("Friday 6pm", "2031-01-10 17:00"),
        ("next Monday", "2031-01-13 22:59"),
        ("tomorrow at midnight", "2031-01-07 22:59"),
        ("09:00", "2031-01-07 08:00"),
        ("in 2 days", "2031-01-08 12:00"),
    ],
)
def test_dates_as_people_type_them(text, utc):
    assert f"{read(text):%Y-%m-%d %H:%M}" == utc


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("03/04", "Tue 4 Mar 2031 or Thu 3 Apr 2031"),
        ("03.04.2031 18:00", "Tue 4 Mar 2031 or Thu 3 Apr 2031"),
        ("next Friday", "Fri 10 Jan 2031 or Fri 17 Jan 2031"),
        ("Friday 20 Jan", "which is Mon 20 Jan 2031"),
        ("20 Jan 18:00 CST", "America/Chicago or Asia/Shanghai"),
        ("20 Jan 18:00 Europe/Kopenhagen", "Did you mean Europe/Copenhagen"),
        ("30 March 2:30", "clocks change"),
        ("26 Oct 2:30", "clocks change"),
        ("31 Feb", "could not be read"),
        ("20 Jan 25:00", "could not be read"),
        ("20 Jan 2031 18", "could not be read"),
        ("soon", "could not be read"),
    ],
)
def test_what_is_unclear_is_refused_with_its_readings(text, why):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert why in Phrasebook().words(refusal.value.reason)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("2 days", 48), ("36h", 36), ("by a week and two days", 216), ("1,5 days", 36), ("1d12h", 36), ("90 min", 1.5)],
)
def test_lengths_of_time(text, hours):
    assert dates.span(text) == timedelta(hours=hours)


WORDS = [
    "0",
    "3",
    "31",
    "99",
    "2031",
    "9" * 30,
    "²",
    "/",
    "-",
    ".",
    ":",
    " ",
    "+",
    "jan",
    "fri",
    "pm",
    "next",
    "utc",
    "in ",
    "days",
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=9).map("".join))
def test_any_text_gives_a_time_or_a_refusal(text):
    try:
        assert read(text).tzinfo is UTC
    except Refusal as refusal:
        assert Phrasebook().words(refusal.reason)
