"""Stopping a game's clock, starting it again, and moving its deadline."""

from datetime import datetime, timedelta

from judge.contract import Phrase, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue
from judge.host.turns import schedule
from judge.store.games import DeadlineStage, Status
from judge.wording import moments

PUNCTUAL = timedelta(minutes=15)


def pause(match: LockedGame, why: Phrase, until: datetime | None = None) -> None:
    """Of a game that is paused already, it only changes when the pause ends."""
    game = match.game
    game.status, game.paused_at, game.resume_at = Status.PAUSED, game.paused_at or match.env.now, until
    _forget_votes(match, "pause", "resume")
    enqueue.announce(match, why)


def resume(match: LockedGame, why: Phrase) -> None:
    """Gives back the time that was left."""
    game = match.game
    assert game.paused_at is not None and game.deadline is not None
    lost = match.env.now - game.paused_at
    if not match.overdue:
        lost = schedule.on_allowed_day(match, game.deadline + lost) - game.deadline
    game.deadline += lost
    game.grace_until = game.grace_until and game.grace_until + lost
    game.status, game.paused_at, game.resume_at, game.silent_steps = Status.PLAYING, None, None, 0
    _forget_votes(match, "pause", "resume")
    enqueue.announce(match, why)


def move_deadline(match: LockedGame, to: datetime, why: str) -> Phrase:
    """`why` is the key of the news."""
    game = match.game
    game.deadline, game.stage, game.grace_until = to, DeadlineStage.OPEN, None
    _forget_votes(match, "extend")
    enqueue.announce(match, news := say(why, at=moments.moment(to, match.terms.zone)))
    return news


def extend(match: LockedGame, span: timedelta, why: str) -> Phrase:
    """From the deadline, or from now if that is well past."""
    game = match.game
    assert game.deadline is not None
    now = game.paused_at or match.env.now
    base = game.deadline if now - game.deadline < min(PUNCTUAL, span) else now
    return move_deadline(match, schedule.outside_breaks(match, schedule.later(base, span, match.terms.zone)), why)


def _forget_votes(match: LockedGame, *motions: str) -> None:
    for seat in match.seats.values():
        seat.votes = {motion: vote for motion, vote in seat.votes.items() if motion not in motions}
