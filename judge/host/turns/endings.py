"""Closing a game, and its last mail."""

from collections.abc import Sequence

from judge.contract import Phrase, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.store.games import Status
from judge.wording.blocks import Figure, Footnote, Piece, stored


def end(match: LockedGame, winners: Sequence[str], reason: Phrase) -> None:
    """An ending that the rules did not bring about: a vote, or the master's word."""
    close(match, winners, reason)
    announce(match)


def close(match: LockedGame, winners: Sequence[str], reason: Phrase) -> None:
    game = match.game
    game.status, game.winners, game.ending = Status.FINISHED, list(winners), stored(reason)
    game.deadline = game.paused_at = None
    game.serial += 1
    for seat in match.seats.values():  # the orders stay, for a ROLLBACK that reopens the step
        seat.filings, seat.votes = [], {}
    enqueue.record(match, reason)


def announce(match: LockedGame) -> None:
    game = match.game
    pictures: list[Piece] = []
    if game.played:
        about = {"game": game.id, "serial": game.serial}
        pictures += [
            Figure(about | {"kind": kind}, say(f"game.alt_{kind}", game=game.name)) for kind in ("chart", "replay")
        ]
    closing = [*reports.summary(match, None), *pictures, Footnote(say("play.seed", seed=game.seed))]
    subject = say("play.subject_end", game=game.name)
    for member in match.audience():
        enqueue.to_member(match, member, Letter(subject, closing))
    enqueue.to_lists(match, Letter(subject, [*closing, *reports.archive_link(match)]))
