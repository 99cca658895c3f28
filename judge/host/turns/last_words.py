"""Diaries and end-of-game statements, which go round together some time after the end."""

import secrets
from collections.abc import Sequence

from judge.contract import Heading, Paragraph, Verbatim, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.store import queries
from judge.store.games import Note, Press
from judge.wording.blocks import Piece


def _heading(match: LockedGame, note: Note, seat: str) -> Heading:
    if note.phase is None:
        return Heading(say("story.statement_of", power=seat), minor=True)
    phase = match.rules.phase_named(note.phase)
    return Heading(say("story.diary_of", power=seat, phase=phase.title if phase else note.phase), minor=True)


def _seat(match: LockedGame, note: Note) -> str:
    author = match.member(note.author_id)
    assert author is not None
    return reports.name_of(author)


def shown(match: LockedGame, notes: Sequence[Note]) -> list[Piece]:
    return [piece for note in notes for piece in (_heading(match, note, _seat(match, note)), Verbatim(note.text))]


def publish_if_due(match: LockedGame) -> None:
    game, env = match.game, match.env
    if game.statements_due is None or (match.finished and env.now < game.statements_due):
        return
    game.statements_due = None
    notes = queries.notes(env.session, game) if match.finished else ()  # a rollback may have reopened it
    if not notes:
        return
    notes = sorted(notes, key=lambda note: (note.phase is not None, _seat(match, note)))
    pieces = [Paragraph(say("story.published", game=game.name)), *shown(match, notes), *reports.archive_link(match)]
    letter = Letter(say("story.subject", game=game.name), pieces)
    for member in match.audience():
        enqueue.to_member(match, member, letter)
    enqueue.to_lists(match, letter)
    layout = env.layout.in_language(match.language_of(None))
    for note in notes:
        seat = _seat(match, note)
        text = f"{layout.words(_heading(match, note, seat).text)}\n\n{note.text}"
        press = Press(game_id=game.id, at=env.now, thread=secrets.token_hex(12), author_id=note.author_id, text=text)
        press.rank, press.signed, press.public = match.rank, seat, True
        env.session.add(press)
        env.session.delete(note)
    game.unpublished += 1
