"""Times and lengths of time, as phrases."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from judge.contract import Phrase, say


def day(at: datetime, zone: str) -> Phrase:
    local = at.astimezone(ZoneInfo(zone))
    return say("time.day", weekday=local.weekday(), day=local.day, month=local.month, year=local.year)


def days(start: datetime, end: datetime, zone: str) -> dict[str, Phrase]:
    """The first and last day of a span that ends at midnight."""
    return {"first": day(start, zone), "last": day(end - timedelta(seconds=1), zone)}


def near_day(at: datetime, zone: str) -> Phrase:
    """Without the year."""
    return Phrase("time.near_day", day(at, zone).args)


def moment(at: datetime, zone: str) -> Phrase:
    local = at.astimezone(ZoneInfo(zone))
    return say("time.moment", day=day(at, zone), time=f"{local:%H:%M}", zone=local.tzname())


def length(span: timedelta) -> Phrase:
    hours, minutes = divmod(round(span.total_seconds() / 60), 60)
    return say("time.length", days=hours // 24, hours=hours % 24, minutes=minutes)
