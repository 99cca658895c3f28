"""Closing a game."""

from collections.abc import Sequence
from datetime import timedelta

from judge.contract import Phrase
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue, turn_mail
from judge.store.games import Status
from judge.wording.blocks import stored

STATEMENTS_OPEN = timedelta(days=14)


def end(match: LockedGame, winners: Sequence[str], reason: Phrase) -> None:
    """An ending that the rules did not bring about: a vote, or the master's word."""
    close(match, winners, reason)
    turn_mail.ended(match)


def close(match: LockedGame, winners: Sequence[str], reason: Phrase) -> None:
    game = match.game
    game.status, game.winners, game.ending = Status.FINISHED, list(winners), stored(reason)
    game.deadline = game.paused_at = game.resume_at = None
    game.statements_due = match.env.now + STATEMENTS_OPEN if match.started else None
    game.serial += 1
    for seat in match.seats.values():  # the orders stay, for a ROLLBACK that reopens the step
        seat.filings, seat.votes = [], {}
    enqueue.record(match, reason)
