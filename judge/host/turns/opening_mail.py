"""A step's time runs from when the mail that opens it has gone."""

from datetime import timedelta

from sqlmodel import col, select

from judge.host.core.locked_game import LockedGame
from judge.host.core.transaction import Transaction
from judge.host.turns import rescheduling, schedule
from judge.store.games import Role, Status
from judge.store.mails import Delivery, Outbound, Priority

LOOK_AGAIN = timedelta(minutes=5)
_PROMPT = timedelta(minutes=2)
_SHARE_LET_PASS = 24  # a delay of up to 1/24 of the step is not worth a new deadline and a mail about it


def unsent(match: LockedGame) -> bool:
    """A mail that the server has refused holds up no one, unless it refuses most of them."""
    rows = select(Outbound.member_id, Outbound.attempts).where(
        Outbound.delivery == Delivery.QUEUED,
        Outbound.priority == Priority.RESULT,
        Outbound.game_id == match.game.id,
        col(Outbound.created_at) == match.game.opened_at,
    )
    attempts = dict(match.session.exec(rows).all())
    if not attempts:
        return False
    readers = match.audience(Role.PLAYER, Role.MASTER)
    has_ordered = {power for power, seat in match.seats.items() if seat.ordered_at}  # and so knows of the step
    waiting = [member for member in readers if member.id in attempts and member.power not in has_ordered]
    untried = any(member.role is Role.PLAYER and not attempts[member.id] for member in waiting)
    return untried or len(waiting) > max(len(readers) / 2, 1)


def held_by(tx: Transaction, row: Outbound) -> LockedGame | None:
    """The game whose clock has been waiting for this mail, if there is one. Ask while the mail is still queued."""
    if row.priority != Priority.RESULT or not (row.game_id and row.member_id) or tx.now - row.created_at < _PROMPT:
        return None
    match = tx.numbered(row.game_id)
    return match if match and match.running and match.game.opened_at == row.created_at and unsent(match) else None


def give_time_back(match: LockedGame) -> None:
    """Once the last opening mail has gone, the players get the whole of the step's time."""
    game, heard = match.game, match.game.heard_at
    if heard is None or game.status is not Status.PLAYING or unsent(match):
        return
    assert game.opened_at is not None and game.deadline is not None
    game.heard_at = None
    if heard - game.opened_at > (game.deadline - game.opened_at) / _SHARE_LET_PASS:
        if (due := schedule.new_deadline(match, heard)) > game.deadline:
            rescheduling.move_deadline(match, due, "news.sent_late")
