"""Runs one mail, inside one transaction."""

from collections.abc import Sequence

from judge.contract import Entry, Phrase, Refusal, Tone, say
from judge.host.commands import COMMANDS
from judge.host.commands.registry import NotACommand
from judge.host.core import budget
from judge.host.core.keys import Purpose
from judge.host.incoming import order_lines, own_quotes, replies
from judge.host.members import authentication, confirmations, press
from judge.host.members.mail_context import MailContext, Request
from judge.host.parsing import mail_statements
from judge.host.parsing.mail_statements import BrokenSignon, Command, Message, Prose, Rehearsal, Statement
from judge.host.turns import deadlines
from judge.reader import command_parser
from judge.store.games import Presence

MOST_LOOKUPS = 10


def run(context: MailContext) -> None:
    context.token, context.answers = authentication.token_of(context.mail)
    private = context.token is not None and context.token.purpose is not Purpose.PRESS
    try:
        if context.mail.refusal:
            raise Refusal(context.mail.refusal)
        own_quotes.mark(context)
        statements = mail_statements.read(
            context.mail.parts, mail_statements.Answered(private, lambda: context.original_text)
        )
    except Refusal as refusal:
        _unreadable(context, refusal.reason)
    else:
        context.secrets |= mail_statements.passwords(statements)
        _run_all(context, _with_subject(context, statements))
    for match in context.tx.matches.values():
        deadlines.start_if_ready(match)
    replies.send(context)
    for match in list(context.tx.matches.values()):
        deadlines.settle(match, answered=[request.member for request in context.requests])


def _unreadable(context: MailContext, why: Phrase) -> None:
    request, token = context.stranger, context.token
    try:
        if token and token.purpose is not Purpose.CONFIRM:
            request = context.enter(*authentication.replier(context, token), by_password=False)
    except Refusal:
        request = context.stranger
    request.reply.warn(say("answer.unreadable", why=why), Tone.BAD)


def _with_subject(context: MailContext, statements: list[Statement]) -> list[Statement]:
    """Mail clients put List-Unsubscribe's command in the subject, and people put HELP there."""
    if context.token or not all(isinstance(statement, Prose) for statement in statements):
        return statements
    parsed = command_parser.parse(line := command_parser.tidy(context.mail.subject))
    return [Command(line, parsed)] if parsed and parsed.name in ("help", "subscribe", "unsubscribe") else statements


def _first_request(context: MailContext, statements: Sequence[Statement]) -> Request | None:
    """Whose the lines above any SIGNON are. None if the mail was all press, or answered an old one."""
    token = context.token
    if token is None:
        return context.stranger
    signs_on = any(
        isinstance(s, BrokenSignon) or (isinstance(s, Command) and s.parsed.name in ("signon", "create", "takeover"))
        for s in statements
    )
    try:
        if token.purpose is Purpose.CONFIRM:
            return context.stranger if signs_on else confirmations.answer(context, token, statements)
        match, member = authentication.replier(context, token)
    except Refusal as refusal:
        if not signs_on:
            context.stranger.reply.warn(refusal.reason, Tone.BAD)
        return context.stranger
    if token.purpose is Purpose.STEP and token.about == match.game.serial:
        context.replier = member
        lead = next((s for s in statements if not mail_statements.is_blank(s)), None)
        if lead is not None and signs_on and mail_statements.opens_seat(lead):
            return context.stranger
        return context.enter(match, member, by_password=False)
    if signs_on:
        return context.stranger
    request = context.enter(match, member, by_password=False)
    if request.closed:
        return request
    try:
        if token.purpose is not Purpose.PRESS:
            raise Refusal(say("identity.old_mail" if token.purpose is Purpose.STEP else "identity.receipt"))
        press.reply(request, token.about, statements)
        request.reply.receipt = True
    except Refusal as refusal:
        why = say("press.not_sent", why=refusal.reason) if token.purpose is Purpose.PRESS else refusal.reason
        request.reply.warn(why, Tone.BAD)
        request.reply.briefed = token.purpose is not Purpose.PRESS
    return None


def _run_all(context: MailContext, statements: Sequence[Statement]) -> None:
    request = _first_request(context, statements)
    if request is None:
        return
    confirming = context.token is not None and context.token.purpose is Purpose.CONFIRM and context.proved
    for statement in statements:
        if isinstance(statement, Command) and _is_chat(request, statement):
            order_lines.take(request, statement.line)
        elif mail_statements.opens_seat(statement):
            request, confirming = _sign_on(request, statement), False
        elif request.closed or (request.actor and request.member.presence is not Presence.PRESENT):
            continue
        elif isinstance(statement, Command):
            _command(request, statement)
        elif isinstance(statement, Prose):
            if (
                confirming
                and confirmations.is_answer(statement.line)
                and not order_lines.orders_for_seat(request, statement.line)
            ):
                confirming = False
            else:
                order_lines.take(request, statement.line)
        elif request.actor is None:
            request.reply.warn(say("answer.needs_signon"), Tone.BAD)
        elif isinstance(statement, Message):
            press.run(request, statement)
        elif isinstance(statement, Rehearsal) and _may_look(request):
            order_lines.rehearse(request, statement.text)
    order_lines.file(request)
    for request in context.requests:
        if request.member is context.replier:
            own_quotes.notice_edited_quote(request)
    if context.unread and context.requests:
        order_lines.notice_unsigned(context.requests[0], context.unread)


def _is_chat(request: Request, statement: Command) -> bool:
    """`Join me tomorrow` and `Watch alpha closely`, from someone who is signed on."""
    if request.actor is None or statement.parsed.name not in ("join", "observe") or statement.line[:4].isupper():
        return False
    return request.tx.named((statement.parsed.args[0] or "").removeprefix("?")) in (None, request.match)


def _sign_on(request: Request, statement: Statement) -> Request:
    order_lines.file(request)
    try:
        if not isinstance(statement, Command):
            raise Refusal(say("identity.broken_signon"))
        opened = COMMANDS[statement.parsed.name].call(request, statement.parsed.args)
    except Refusal as refusal:
        request.context.stranger.reply.warn(say("identity.failed", why=refusal.reason), Tone.BAD)
        return request.context.dead_end()
    assert isinstance(opened, Request)
    return opened


def _may_look(request: Request) -> bool:
    """Maps, lists and histories cost more than the line that asks for them."""
    asked = [request] if request.actor is None else request.context.requests
    if not budget.has_room([piece for each in asked for piece in each.reply.extras], stranger=request.actor is None):
        request.reply.warn(say("intake.answer_full"), Tone.BAD)
        return False
    request.context.lookups += 1
    if request.context.lookups > MOST_LOOKUPS:
        request.reply.warn(say("intake.too_many_lookups", limit=MOST_LOOKUPS), Tone.BAD)
    return request.context.lookups <= MOST_LOOKUPS


def _command(request: Request, statement: Command) -> None:
    command = COMMANDS.get(statement.parsed.name)
    if (
        command is None
        or (request.actor is None and request.context.muted)
        or (command.costly and not _may_look(request))
    ):
        return
    if command.after_orders:
        order_lines.file(request)
    # A stranger's answer may go to a forged address, so it carries none of the stranger's text.
    shown = (
        command.keyword if request.actor is None or command.name == "password" else request.reply.echo(statement.line)
    )
    request.typed = statement.typed or statement.line
    try:
        said = command.call(request, statement.parsed.args)
    except NotACommand:
        order_lines.take(request, statement.line)
    except Refusal as refusal:
        request.target.lost_phase |= command.name in ("phase", "become")
        hidden = command.name not in ("password", "comment") and request.reply.holds_password(statement.line)
        request.reply.refused.append(Entry(shown, [say("answer.line_hidden") if hidden else refusal.reason], Tone.BAD))
    else:
        if isinstance(said, Phrase):
            request.reply.done.append(Entry(shown, [said], Tone.GOOD))
