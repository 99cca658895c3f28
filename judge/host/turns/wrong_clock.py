"""A clock that jumps far ahead, and comes back."""

import logging
from datetime import datetime, timedelta

from sqlmodel import col, select

from judge.contract import say
from judge.host.core.transaction import Transaction
from judge.host.outgoing import enqueue
from judge.host.turns import deadlines, rescheduling, schedule
from judge.store import queries
from judge.store.games import Game, Status
from judge.wording import moments

log = logging.getLogger(__name__)

IMPLAUSIBLE = timedelta(days=180)
"""A game that is overdue by this much says more of the clock than of an outage."""
_WAIT = timedelta(days=1)
_STEP_BACK = timedelta(days=1)


def wait_and_see(tx: Transaction) -> bool:
    """Whether the day that the clock is given to come back is still running."""
    noted = queries.fact(tx.session, "clock doubted")
    if noted and timedelta() <= (waited := tx.now - datetime.fromisoformat(noted)) < IMPLAUSIBLE:
        return waited < _WAIT
    queries.set_fact(tx.session, "clock doubted", tx.now.isoformat())
    log.warning("A game is months overdue. In case the clock is wrong, nothing is played for one day.")
    enqueue.tell_operator(tx, say("news.clock_jumped", at=moments.moment(tx.now, "UTC")))
    return True


def bring_back(tx: Transaction) -> None:
    """A step that began in what is now the future gets its time from the present."""
    running = col(Game.status).in_([Status.PLAYING, Status.PAUSED])
    ahead = select(Game).where(running, col(Game.opened_at) > tx.now + _STEP_BACK).order_by(col(Game.id))
    for match in map(tx.adopt, tx.session.exec(ahead.with_for_update()).all()):
        game = match.game
        game.opened_at, game.paused_at = tx.now, game.paused_at and tx.now
        game.not_before = game.heard_at = None
        for seat in match.seats.values():
            seat.ordered_at, seat.filings = seat.ordered_at and tx.now, []
        rescheduling.move_deadline(match, schedule.new_deadline(match, tx.now), "news.clock_put_back")
        deadlines.settle(match)
