"""A member's own affairs: password, addresses, absences, how mail looks, and leaving."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from judge.contract import Phrase, Refusal, say
from judge.host.commands.registry import Topic, When, Who, command
from judge.host.members import confirmations
from judge.host.members.mail_context import Request
from judge.host.outgoing import enqueue
from judge.host.parsing import dates, names
from judge.host.turns import schedule
from judge.store.games import Role
from judge.store.mails import ConfirmationKind
from judge.wording import moments

MOST_ABSENCES = 10
_MOMENT = timedelta(seconds=1)


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "SET PASSWORD new")
def password(request: Request, new: str) -> Phrase:
    hashed = request.context.passwords.hash(new, f"member {request.member.id}")
    request.reply.awaits_password = False
    return confirmations.guarded(request, ConfirmationKind.PASSWORD, {"hash": hashed})


@command(Topic.ACCOUNT, Who.ANYONE, When.ALWAYS, "RESET PASSWORD game")
def reset_password(request: Request, name: str) -> Phrase:
    match = request.tx.named(name.rpartition("@")[2].rstrip("."))
    for member in match.present() if match else ():
        if request.reader in member.addresses:
            confirmations.ask(request.tx, ConfirmationKind.RESET, member.address, match, member)
    return say("account.reset")


def _new_address(request: Request, address: str, second: bool) -> Phrase:
    if address == request.member.address or (second and address in request.member.also):
        raise Refusal(say("account.address_known", address=address))
    return confirmations.guarded(request, ConfirmationKind.ALLOW_ADDRESS, {"address": address, "second": second})


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "SET ADDRESS [address]")
def address(request: Request, text: str | None) -> Phrase:
    new = names.address(text, request.tx.settings.address) if text else request.context.sender
    return _new_address(request, new, second=False)


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "IAMALSO address")
def iamalso(request: Request, text: str) -> Phrase:
    """Sent from the new address, it names the old one."""
    named = names.address(text, request.tx.settings.address)
    return _new_address(request, request.context.sender if named in request.member.addresses else named, second=True)


def _merged(spans: list[schedule.Absence]) -> list[schedule.Absence]:
    merged: list[schedule.Absence] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


@command(
    Topic.ACCOUNT, Who.MEMBER, When.UNFINISHED, "SET [NO]ABSENCE date [TO date]", "SET HOLIDAY ...", "SET VACATION ..."
)
def absence(request: Request, no: str | None, first: str | None, last: str | None) -> Phrase:
    match, now, zone = request.match, request.tx.now, request.zone
    member = match.holder(request.power()) if request.target.acting else request.member
    if member is None or member.role is not Role.PLAYER:
        raise Refusal(say("answer.needs_seat", master=False))
    first, last = dates.ends(first, last) if first else (first, last)
    if not (first or last or no):
        raise Refusal(say("dates.unreadable"))

    def midnight(text: str, after: datetime) -> datetime:
        local = dates.instant(text, after, zone, time.min).astimezone(ZoneInfo(zone))
        return local.replace(hour=0, minute=0, second=0, microsecond=0)

    start = midnight(first or "today", now)
    end = midnight(last, start) + schedule.DAY if last else start + schedule.DAY
    booked = [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in member.absences]
    booked = [span for span in booked if span[1] > now]
    if no:
        kept = [(a, b) for a, b in booked if (first or last) and (b <= start or a >= end)]
        member.absences = [[a.isoformat(), b.isoformat()] for a, b in kept]
        return say("account.absence_dropped", count=len(booked) - len(kept))
    if end <= start or end <= now:
        raise Refusal(say("account.absence_backwards"))
    spans = _merged([*booked, (start, end)])
    longest = max(b - a for a, b in spans if a <= start < b)
    if round(longest / schedule.DAY) > match.terms.max_absence or len(spans) > MOST_ABSENCES:
        raise Refusal(say("account.absence_too_long", days=match.terms.max_absence, most=MOST_ABSENCES))
    member.absences = [[a.isoformat(), b.isoformat()] for a, b in spans]
    days = {"first": moments.day(start, zone), "last": moments.day(end - _MOMENT, zone)}
    enqueue.tell_masters(
        match, say("account.absence_booked", power=None if match.terms.gunboat else member.power, **days)
    )
    covers = match.game.deadline is not None and start <= match.game.deadline < end
    return say("account.absence", covers_deadline=covers, **days)


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "SET ZONE Europe/Copenhagen")
def zone(request: Request, text: str) -> Phrase:
    request.member.zone = dates.zone(text.rstrip("."))
    return say("account.zone", zone=request.member.zone)


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "SET [NO]HTML")
def html(request: Request, no: str | None) -> Phrase:
    request.member.html = not no
    return say("account.html", on=not no)


@command(Topic.ACCOUNT, Who.MEMBER, When.ALWAYS, "RESIGN", "WITHDRAW", after_orders=True)
def resign(request: Request) -> Phrase:
    return confirmations.guarded(request, ConfirmationKind.RESIGN)
