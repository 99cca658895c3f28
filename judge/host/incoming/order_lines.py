"""The lines of a mail that are no commands: a seat's orders, or a master's word to the game."""

from rapidfuzz.distance import OSA

from judge.contract import Entry, Heading, Reading, Refusal, Tone, Verdict, say
from judge.host.commands import COMMANDS
from judge.host.commands.master import game_command
from judge.host.core.keys import Purpose
from judge.host.incoming import misspelt_commands
from judge.host.members.mail_context import Request
from judge.host.outgoing import enqueue, reports
from judge.host.turns import pending_orders
from judge.public import reports as public
from judge.reader import command_parser
from judge.store.games import Role

MOST_SLIPS_SOUGHT = 200


def orders_for_seat(request: Request, text: str) -> bool:
    """Whether the text would file anything for the seat that is signed on."""
    power = request.target.acting or (request.member.power if request.actor else None)
    return power is not None and request.match.running and pending_orders.would_file(request.match, power, text)


def _misdirects(request: Request, text: str) -> str | None:
    """A mistyped PHASE or BECOME, below which the orders are for some other phase or power."""
    first, _, rest = text.partition(" ")
    meant = next((name for name in ("phase", "become") if OSA.distance(first.lower(), name) <= 1), None)
    fits = meant == "phase" and request.match.rules.phase_named(rest.rstrip(".:")) is not None
    fits = fits or (meant == "become" and rest.title() in request.match.letters)
    return meant if fits or (first.isupper() and first != "PAUSE") else None


def take(request: Request, line: str) -> None:
    """Orders are gathered, and read together by `file`."""
    request.target.lines_taken += 1
    text = command_parser.tidy(line) if request.target.lines_taken <= MOST_SLIPS_SOUGHT else ""
    match = request.match if request.actor else None
    if text and request.is_master:
        try:
            if news := game_command(request, text):
                request.reply.done.append(Entry(request.reply.echo(text), [news], Tone.GOOD))
                return
        except Refusal as refusal:
            request.reply.refused.append(Entry(request.reply.echo(text), [refusal.reason], Tone.BAD))
            return
    if match and match.running and (meant := _misdirects(request, text)):
        file(request)
        request.target.lost_phase = True
        nearest = say("answer.nearest_command", spelling=COMMANDS[meant].spellings[0])
        request.reply.refused.append(Entry(request.reply.echo(text), [nearest], Tone.BAD))
        return
    slip = (
        misspelt_commands.explain(text, list(match.rules.usage()) if match and request.is_master else [])
        if text
        else None
    )
    if slip and not orders_for_seat(request, line):
        # Its arguments are not shown: the command that it was meant to be may take a password.
        shown = " ".join(text.split()[: 2 if text.lower().startswith("set ") else 1])
        request.reply.refused.append(Entry(request.reply.echo(shown) if request.actor else "(...)", [slip], Tone.BAD))
    elif line.strip() or request.target.lines:
        request.target.lines.append(line)


def file(request: Request) -> None:
    lines, request.target.lines = request.target.lines, []
    if request.actor is None or not lines:
        request.context.unread += lines
        return
    match, text = request.match, "\n".join(lines).strip("\n")
    if not match.running or not (request.target.acting or request.member.power):
        if not match.running and request.member.role is Role.PLAYER and not request.reply.pieces():
            request.reply.warn(say("orders.none_taken", over=match.finished), Tone.PLAIN)
        request.reply.with_verdicts(Verdict(line, Reading.TALK) for line in lines)
        if match.running and any(pending_orders.would_file(match, power, text[:2000]) for power in match.letters):
            request.reply.warn(say("answer.needs_seat", master=request.is_master), Tone.BAD)
        return
    power = request.power()
    try:
        if request.target.ahead and not request.target.lost_phase:
            kept = "\n".join(line for line in lines if not request.reply.unsafe(line)).strip("\n")
            if kept != text:
                request.reply.warn(say("orders.ahead_line_dropped"))
            request.reply.with_verdicts(
                pending_orders.send_ahead(match, power, request.target.ahead, kept, request.written())
            )
        elif why := say("orders.lost_phase") if request.target.lost_phase else request.lateness():
            raise Refusal(why)
        else:
            _file_now(request, power, text)
    except Refusal as refusal:
        request.reply.warn(refusal.reason, Tone.BAD)
        unfiled = [request.reply.echo(line) for line in lines if line.strip()]
        request.reply.refused += [Entry(line, [say("orders.not_filed")], Tone.BAD) for line in unfiled]


def _file_now(request: Request, power: str, text: str) -> None:
    match, written = request.match, request.written()
    seat = match.seats[power]
    overtaken = pending_orders.overtaken(seat, written, orders_only=True)
    found = pending_orders.amend(match, power, text, written)
    request.reply.with_verdicts(found)
    if pending_orders.filed(found):
        if overtaken:
            request.reply.warn(say("orders.overtaken"))
        if seat.offered and request.member.power == power:
            seat.offered, request.member.missed_running = False, 0
            enqueue.announce(match, say("news.is_back", power=power))


def notice_unsigned(request: Request, lines: list[str]) -> None:
    """What stands above the SIGNON line is no one's."""
    token = request.context.token
    if token and token.purpose is Purpose.PRESS:
        request.reply.warn(say("press.above_signon"), Tone.BAD)
    if orders_for_seat(request, "\n".join(lines)):
        request.reply.warn(say("orders.above_signon"), Tone.BAD)


def rehearse(request: Request, text: str) -> None:
    match = request.match
    if not match.running:
        request.reply.refused.append(Entry("TRY", [say("answer.not_now", status=match.game.status)], Tone.BAD))
        return
    found, outcome = match.rules.rehearse(
        match.seen_by(request.member),
        request.target.acting or request.member.power,
        text,
        match.language_of(request.member),
    )
    request.reply.with_verdicts(verdict for verdict in found if verdict.reading is Reading.REFUSED)
    request.reply.done.append(Entry("TRY", [say("orders.tried")], Tone.GOOD))
    request.reply.extras += [
        Heading(say("orders.rehearsal", phase=public.title(match))),
        *reports.what_if(match, request.member, outcome),
    ]
