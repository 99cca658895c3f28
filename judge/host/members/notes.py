"""Taking a member's diary entries and end-of-game statement."""

from collections.abc import Sequence

from judge.contract import Entry, Refusal, Tone, say
from judge.host.members.mail_context import Request
from judge.host.parsing import free_text, mail_statements, near_commands
from judge.host.parsing.mail_statements import Command, DiaryEntry, Prose, Statement
from judge.host.turns import last_words
from judge.reader import command_parser
from judge.store import queries
from judge.store.games import Note, Role

MOST_CHARACTERS = 50_000  # of all one member's notes, since they go round in one mail
MOST_NOTES = 200
_SHORT_REQUEST = 80  # characters


def own(request: Request) -> list[Note]:
    return [
        note for note in queries.notes(request.tx.session, request.match.game) if note.author_id == request.member.id
    ]


def _keep(request: Request, text: str, phase: str | None) -> Note:
    earlier = own(request)
    if request.reply.holds_password(text) or any(map(near_commands.may_hold_password, text.split("\n"))):
        raise Refusal(say("press.holds_password"))
    if len(earlier) >= MOST_NOTES or len(text) + sum(len(note.text) for note in earlier) > MOST_CHARACTERS:
        raise Refusal(say("story.too_long", notes=MOST_NOTES, characters=MOST_CHARACTERS))
    note = Note(game_id=request.match.game.id, author_id=request.member.id, phase=phase, text=text.replace("\0", ""))
    request.tx.session.add(note)
    return note


def diary(request: Request, entry: DiaryEntry) -> None:
    match = request.match
    try:
        if request.proposing:
            raise Refusal(say("answer.needs_signon"))
        if not match.running:
            raise Refusal(say("answer.not_now", status=match.game.status))
        if request.member.role is Role.OBSERVER:
            raise Refusal(say("answer.needs_seat", master=False))
        if not (entry.clear and entry.text.strip()):
            raise Refusal(say("story.unclear_entry"))
        note = _keep(request, entry.text, match.prompt.phase.name)
    except Refusal as refusal:
        request.reply.refused.append(Entry("DIARY", [refusal.reason], Tone.BAD))
        return
    request.reply.done.append(Entry("DIARY", [say("story.entry_kept")], Tone.GOOD))
    request.reply.extras += last_words.shown(match, [note])


def take_statement(request: Request, statements: Sequence[Statement]) -> bool:
    """Whether the reply was one: prose from a player, while statements are collected."""
    match, member = request.match, request.member
    if not (match.finished and match.game.statements_due and member.role is Role.PLAYER and member.power):
        return False
    # A line such as "Summary" may head a part of it.
    lines = [
        s.line
        for s in statements
        if isinstance(s, Prose) or (isinstance(s, Command) and not command_parser.is_shouted(s.line))
    ]
    if len(lines) < len(statements) or not (text := mail_statements.prose(statements).strip()):
        return False
    if len(text) < _SHORT_REQUEST and any(
        wish.at_once for wish in free_text.read(text, (), request.scene(text)).wishes
    ):
        return False  # "Send me the map"
    try:
        _keep(request, mail_statements.press_text(lines), None)
    except Refusal as refusal:
        request.reply.warn(refusal.reason, Tone.BAD)
    else:
        request.reply.warn(say("story.statement_kept"), Tone.GOOD)
        request.reply.extras += last_words.shown(match, [note for note in own(request) if note.phase is None])
    return True
