"""The lines of a mail that are no commands: a seat's orders, or a master's word to the game."""

from rapidfuzz.distance import OSA

from judge.contract import Entry, Heading, Reading, Refusal, Tone, Verdict, say
from judge.host.commands import COMMANDS
from judge.host.commands.master import game_command
from judge.host.core.keys import Purpose
from judge.host.incoming import misspelt_commands
from judge.host.members.mail_context import Visit
from judge.host.outgoing import enqueue, reports
from judge.host.parsing import command_parser
from judge.host.turns import pending_orders
from judge.public import reports as public
from judge.store.games import Role

MOST_SLIPS_SOUGHT = 200


def orders_for_seat(visit: Visit, text: str) -> bool:
    """Whether the text would file anything for the seat that is signed on."""
    power = visit.acting or (visit.who.power if visit.who else None)
    return power is not None and visit.match.running and pending_orders.would_file(visit.match, power, text)


def _misdirects(visit: Visit, text: str) -> str | None:
    """A mistyped PHASE or BECOME, below which the orders are for some other phase or power."""
    first, _, rest = text.partition(" ")
    meant = next((name for name in ("phase", "become") if OSA.distance(first.lower(), name) <= 1), None)
    fits = meant == "phase" and visit.match.rules.phase_named(rest.rstrip(".:")) is not None
    fits = fits or (meant == "become" and rest.title() in visit.match.letters)
    return meant if fits or (first.isupper() and first != "PAUSE") else None


def take(visit: Visit, line: str) -> None:
    """Orders are gathered, and read together by `file`."""
    visit.lines_taken += 1
    text = command_parser.tidy(line) if visit.lines_taken <= MOST_SLIPS_SOUGHT else ""
    match = visit.where
    if text and visit.is_master:
        try:
            if news := game_command(visit, text):
                visit.account.done.append(Entry(visit.account.echo(text), [news], Tone.GOOD))
                return
        except Refusal as refusal:
            visit.account.refused.append(Entry(visit.account.echo(text), [refusal.reason], Tone.BAD))
            return
    if match and match.running and (meant := _misdirects(visit, text)):
        file(visit)
        visit.lost_phase = True
        nearest = say("answer.nearest_command", spelling=COMMANDS[meant].spellings[0])
        visit.account.refused.append(Entry(visit.account.echo(text), [nearest], Tone.BAD))
        return
    slip = (
        misspelt_commands.explain(text, list(match.rules.usage()) if match and visit.is_master else [])
        if text
        else None
    )
    if slip and not orders_for_seat(visit, line):
        # Its arguments are not shown: the command that it was meant to be may take a password.
        shown = " ".join(text.split()[: 2 if text.lower().startswith("set ") else 1])
        visit.account.refused.append(Entry(visit.account.echo(shown) if visit.who else "(...)", [slip], Tone.BAD))
    elif line.strip() or visit.prose:
        visit.prose.append(line)


def file(visit: Visit) -> None:
    lines, visit.prose = visit.prose, []
    if visit.who is None or not lines:
        visit.arrival.unread += lines
        return
    match, text = visit.match, "\n".join(lines).strip("\n")
    if not match.running or not (visit.acting or visit.member.power):
        if not match.running and visit.member.role is Role.PLAYER and not visit.account.pieces():
            visit.account.warn(say("orders.none_taken", over=match.finished), Tone.PLAIN)
        visit.account.with_verdicts(Verdict(line, Reading.TALK) for line in lines)
        if match.running and any(pending_orders.would_file(match, power, text) for power in match.letters):
            visit.account.warn(say("answer.needs_seat", master=visit.is_master), Tone.BAD)
        return
    power = visit.power()
    try:
        if visit.ahead and not visit.lost_phase:
            kept = "\n".join(line for line in lines if not visit.account.unsafe(line)).strip("\n")
            if kept != text:
                visit.account.warn(say("orders.ahead_line_dropped"))
            visit.account.with_verdicts(pending_orders.send_ahead(match, power, visit.ahead, kept, visit.written()))
        elif why := say("orders.lost_phase") if visit.lost_phase else visit.lateness():
            raise Refusal(why)
        else:
            _file_now(visit, power, text)
    except Refusal as refusal:
        visit.account.warn(refusal.reason, Tone.BAD)
        unfiled = [visit.account.echo(line) for line in lines if line.strip()]
        visit.account.refused += [Entry(line, [say("orders.not_filed")], Tone.BAD) for line in unfiled]


def _file_now(visit: Visit, power: str, text: str) -> None:
    match, written = visit.match, visit.written()
    seat = match.seats[power]
    overtaken = pending_orders.overtaken(seat, written, orders_only=True)
    found = pending_orders.amend(match, power, text, written)
    visit.account.with_verdicts(found)
    if pending_orders.filed(found):
        if overtaken:
            visit.account.warn(say("orders.overtaken"))
        if seat.offered and visit.member.power == power:
            seat.offered, visit.member.missed_running = False, 0
            enqueue.announce(match, say("news.is_back", power=power))


def notice_unsigned(visit: Visit, lines: list[str]) -> None:
    """What stands above the SIGNON line is no one's."""
    token = visit.arrival.token
    if token and token.purpose is Purpose.PRESS:
        visit.account.warn(say("press.above_signon"), Tone.BAD)
    if orders_for_seat(visit, "\n".join(lines)):
        visit.account.warn(say("orders.above_signon"), Tone.BAD)


def rehearse(visit: Visit, text: str) -> None:
    match = visit.match
    if not match.running:
        visit.account.refused.append(Entry("TRY", [say("answer.not_now", status=match.game.status)], Tone.BAD))
        return
    found, outcome = match.rules.rehearse(match.state, visit.acting or visit.member.power, text)
    visit.account.with_verdicts(verdict for verdict in found if verdict.reading is Reading.REFUSED)
    visit.account.done.append(Entry("TRY", [say("orders.tried")], Tone.GOOD))
    visit.extras += [Heading(say("orders.rehearsal", phase=public.title(match))), *reports.what_if(match, outcome)]
