"""SET DIGEST: one mail about all the games that someone masters or observes."""

from datetime import timedelta

from sqlmodel import col, select

from judge.contract import Heading, Paragraph, say
from judge.host.core.environment import Environment
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.public import reports as public
from judge.store.games import Game, Member, Presence, Role, Status
from judge.store.mails import Priority
from judge.wording.blocks import Footnote, Piece

MOST_GAMES = 50


def _of_game(match: LockedGame, reader: Member) -> list[Piece]:
    pieces: list[Piece] = [Heading(match.name), Paragraph(public.state_of(match)), *reports.deadline(match, reader)]
    if match.forming and reader.role is Role.MASTER:
        pieces += reports.players(match, reader)
    elif match.running and match.impartial(reader) and match.late:
        pieces.append(Paragraph(say("story.no_orders_yet", powers=match.late)))
    elif match.running and reader.role is Role.OBSERVER:
        pieces += match.rules.position(match.seen_by(reader))
    return [*pieces, *reports.archive_link(match)]


def _of_all_games(env: Environment, address: str) -> list[Piece]:
    """The other games are only read, so they are not locked."""
    own = select(Game, Member).join(Member).where(Member.address == address, Member.presence == Presence.PRESENT)
    own = own.where(Game.status != Status.FINISHED, col(Member.role).in_([Role.MASTER, Role.OBSERVER]))
    rows = env.session.exec(own.order_by(col(Game.id)).limit(MOST_GAMES)).all()
    return [piece for game, member in rows for piece in _of_game(LockedGame(env, game), member)]


def send_due(match: LockedGame) -> None:
    """A digest ends by itself when it has no game left to tell of."""
    env = match.env
    for member in match.everyone:
        if member.digest_at and member.digest_at <= env.now:
            pieces, period = _of_all_games(env, member.address), timedelta(days=member.digest_days or 1)
            following = member.digest_at + period * (1 + (env.now - member.digest_at) // period)
            member.digest_at = following if pieces else None
            if pieces:
                pieces = [Paragraph(say("story.digest")), *pieces, Footnote(say("story.digest_footer"))]
                letter = Letter(say("story.digest_subject"), pieces, html=member.html)
                enqueue.to_address(env, member.address, letter, Priority.ANNOUNCEMENT)
