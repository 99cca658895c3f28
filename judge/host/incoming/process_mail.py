"""Runs one mail, inside one transaction."""

from collections.abc import Sequence

from judge.contract import Entry, Phrase, Refusal, Tone, say
from judge.host.commands import COMMANDS
from judge.host.commands.registry import NotACommand
from judge.host.core.keys import Purpose
from judge.host.incoming import order_lines, own_quotes, replies
from judge.host.members import authentication, confirmations, press
from judge.host.members.mail_context import Arrival, Visit
from judge.host.parsing import command_parser, mail_statements
from judge.host.parsing.mail_statements import BrokenSignon, Command, Message, Prose, Rehearsal, Statement
from judge.host.turns import deadlines
from judge.store.games import Presence

MOST_LOOKUPS = 10


def run(arrival: Arrival) -> None:
    arrival.token, arrival.answers = authentication.token_of(arrival.mail)
    private = arrival.token is not None and arrival.token.purpose is not Purpose.PRESS
    try:
        if arrival.mail.refusal:
            raise Refusal(arrival.mail.refusal)
        own_quotes.mark(arrival)
        statements = mail_statements.read(
            arrival.mail.parts, mail_statements.Answered(private, lambda: arrival.original_text)
        )
    except Refusal as refusal:
        _unreadable(arrival, refusal.reason)
    else:
        arrival.secrets |= mail_statements.passwords(statements)
        _run_all(arrival, _with_subject(arrival, statements))
    for match in arrival.desk.matches.values():
        deadlines.start_if_ready(match)
    replies.send(arrival)
    for match in list(arrival.desk.matches.values()):
        deadlines.settle(match, answered=[visit.member for visit in arrival.visits])


def _unreadable(arrival: Arrival, why: Phrase) -> None:
    visit, token = arrival.stranger, arrival.token
    try:
        if token and token.purpose is not Purpose.CONFIRM:
            visit = arrival.enter(*authentication.replier(arrival, token), by_password=False)
    except Refusal:
        visit = arrival.stranger
    visit.account.warn(say("answer.unreadable", why=why), Tone.BAD)


def _with_subject(arrival: Arrival, statements: list[Statement]) -> list[Statement]:
    """Mail clients put List-Unsubscribe's command in the subject, and people put HELP there."""
    if arrival.token or not all(isinstance(statement, Prose) for statement in statements):
        return statements
    parsed = command_parser.parse(line := command_parser.tidy(arrival.mail.subject))
    return [Command(line, parsed)] if parsed and parsed.name in ("help", "subscribe", "unsubscribe") else statements


def _first_visit(arrival: Arrival, statements: Sequence[Statement]) -> Visit | None:
    """The visit under which the lines above any SIGNON run. None if the mail was all press, or answered an old one."""
    token = arrival.token
    if token is None:
        return arrival.stranger
    signs_on = any(
        isinstance(s, BrokenSignon) or (isinstance(s, Command) and s.parsed.name in ("signon", "create", "takeover"))
        for s in statements
    )
    try:
        if token.purpose is Purpose.CONFIRM:
            return arrival.stranger if signs_on else confirmations.answer(arrival, token, statements)
        match, member = authentication.replier(arrival, token)
    except Refusal as refusal:
        if not signs_on:
            arrival.stranger.account.warn(refusal.reason, Tone.BAD)
        return arrival.stranger
    if token.purpose is Purpose.STEP and token.about == match.game.serial:
        arrival.replier = member
        lead = next((s for s in statements if not mail_statements.is_blank(s)), None)
        if lead is not None and signs_on and mail_statements.opens_seat(lead):
            return arrival.stranger
        return arrival.enter(match, member, by_password=False)
    if signs_on:
        return arrival.stranger
    visit = arrival.enter(match, member, by_password=False)
    if visit.closed:
        return visit
    try:
        if token.purpose is not Purpose.PRESS:
            raise Refusal(say("identity.old_mail" if token.purpose is Purpose.STEP else "identity.receipt"))
        press.reply(visit, token.about, statements)
        visit.receipt = True
    except Refusal as refusal:
        why = say("press.not_sent", why=refusal.reason) if token.purpose is Purpose.PRESS else refusal.reason
        visit.account.warn(why, Tone.BAD)
        visit.briefed = token.purpose is not Purpose.PRESS
    return None


def _run_all(arrival: Arrival, statements: Sequence[Statement]) -> None:
    visit = _first_visit(arrival, statements)
    if visit is None:
        return
    confirming = arrival.token is not None and arrival.token.purpose is Purpose.CONFIRM and arrival.proved
    for statement in statements:
        if isinstance(statement, Command) and _is_chat(visit, statement):
            order_lines.take(visit, statement.line)
        elif mail_statements.opens_seat(statement):
            visit, confirming = _sign_on(visit, statement), False
        elif visit.closed or (visit.who and visit.who.presence is not Presence.PRESENT):
            continue
        elif isinstance(statement, Command):
            _command(visit, statement)
        elif isinstance(statement, Prose):
            if (
                confirming
                and confirmations.is_answer(statement.line)
                and not order_lines.orders_for_seat(visit, statement.line)
            ):
                confirming = False
            else:
                order_lines.take(visit, statement.line)
        elif visit.who is None:
            visit.account.warn(say("answer.needs_signon"), Tone.BAD)
        elif isinstance(statement, Message):
            press.run(visit, statement)
        elif isinstance(statement, Rehearsal) and _may_look(visit):
            order_lines.rehearse(visit, statement.text)
    order_lines.file(visit)
    for visit in arrival.visits:
        if visit.who is arrival.replier:
            own_quotes.notice_edited_quote(visit)
    if arrival.unread and arrival.visits:
        order_lines.notice_unsigned(arrival.visits[0], arrival.unread)


def _is_chat(visit: Visit, statement: Command) -> bool:
    """`Join me tomorrow` and `Watch alpha closely`, from someone who is signed on."""
    if visit.who is None or statement.parsed.name not in ("join", "observe") or statement.line[:4].isupper():
        return False
    return visit.desk.named((statement.parsed.args[0] or "").removeprefix("?")) in (None, visit.match)


def _sign_on(visit: Visit, statement: Statement) -> Visit:
    order_lines.file(visit)
    try:
        if not isinstance(statement, Command):
            raise Refusal(say("identity.broken_signon"))
        opened = COMMANDS[statement.parsed.name].call(visit, statement.parsed.args)
    except Refusal as refusal:
        visit.arrival.stranger.account.warn(say("identity.failed", why=refusal.reason), Tone.BAD)
        return visit.arrival.dead_end()
    assert isinstance(opened, Visit)
    return opened


def _may_look(visit: Visit) -> bool:
    """Maps, lists and histories cost more than the line that asks for them."""
    visit.arrival.lookups += 1
    if visit.arrival.lookups > MOST_LOOKUPS:
        visit.account.warn(say("intake.too_many_lookups", limit=MOST_LOOKUPS), Tone.BAD)
    return visit.arrival.lookups <= MOST_LOOKUPS


def _command(visit: Visit, statement: Command) -> None:
    command = COMMANDS.get(statement.parsed.name)
    if command is None or (visit.who is None and visit.arrival.muted) or (command.costly and not _may_look(visit)):
        return
    if command.after_orders:
        order_lines.file(visit)
    # A stranger's answer may go to a forged address, so it carries none of the stranger's text.
    shown = command.keyword if visit.who is None or command.name == "password" else visit.account.echo(statement.line)
    visit.typed = statement.typed or statement.line
    try:
        said = command.call(visit, statement.parsed.args)
    except NotACommand:
        order_lines.take(visit, statement.line)
    except Refusal as refusal:
        visit.lost_phase |= command.name in ("phase", "become")
        hidden = command.name not in ("password", "comment") and visit.account.holds_password(statement.line)
        visit.account.refused.append(Entry(shown, [say("answer.line_hidden") if hidden else refusal.reason], Tone.BAD))
    else:
        if isinstance(said, Phrase):
            visit.account.done.append(Entry(shown, [said], Tone.GOOD))
