"""When a deadline falls: arithmetic on the wall clock of the game's own zone."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from judge.host.core.locked_game import LockedGame
from judge.store.terms import Schedule

DAY = timedelta(days=1)
Absence = tuple[datetime, datetime]


def later(at: datetime, span: timedelta, zone: str) -> datetime:
    """Whole days keep the time of day across a change to or from summer time."""
    local = at.astimezone(ZoneInfo(zone)) + timedelta(days=span.days)
    return local.astimezone(UTC) + (span - timedelta(days=span.days))


def deadline(rule: Schedule, after: datetime, zone: str, absences: Iterable[Absence] = ()) -> datetime:
    wall = ZoneInfo(zone)
    if rule.clock is None:
        local = (after + timedelta(hours=rule.next)).astimezone(wall)
    else:
        clock, span = time(*divmod(rule.clock, 60)), timedelta(hours=rule.next)
        # On the night when 02:30 does not exist, a deadline at 02:30 falls at 03:30. Days still count from 02:30.
        start = datetime.combine(after.astimezone(wall).date(), clock, wall)
        start = start if start.astimezone(UTC) == after else after
        earliest = later(start, span, zone).astimezone(wall)
        local = datetime.combine(earliest.date(), clock, wall)
        if local.astimezone(UTC) < earliest.astimezone(UTC):
            local += DAY
    return _first_allowed(rule.days, local, list(absences))


def _first_allowed(days: str, local: datetime, away: list[Absence]) -> datetime:
    while True:
        letter = days[local.isoweekday() % 7]
        due = (
            local.replace(hour=12, minute=0, second=0) if letter.islower() and local.hour < 12 else local
        ).astimezone(UTC)
        if letter != "-" and not any(start <= due < end for start, end in away):
            return due
        local += DAY


def new_deadline(match: LockedGame, after: datetime) -> datetime:
    """For the open step, outside the absences of those who must order."""
    absences = [
        (datetime.fromisoformat(start), datetime.fromisoformat(end))
        for member in match.players
        if member.power in match.prompt.seats
        for start, end in member.absences
    ]
    return deadline(match.terms.schedule(match.prompt.pace), after, match.terms.zone, [*absences, *match.terms.breaks])


def outside_breaks(match: LockedGame, at: datetime) -> datetime:
    return on_allowed_day(match, at) if any(start <= at < end for start, end in match.terms.breaks) else at


def on_allowed_day(match: LockedGame, at: datetime) -> datetime:
    """The same time on the first day that is neither barred nor in a break."""
    terms = match.terms
    local = at.astimezone(ZoneInfo(terms.zone))
    return _first_allowed(terms.schedule(match.prompt.pace).days, local, list(terms.breaks))


def merged(spans: Iterable[Absence]) -> list[Absence]:
    found: list[Absence] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found
