"""Who is writing: a seat is proven by its password, or by a reply from its own address."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import select

from judge.contract import Paragraph, Refusal, Tone, say
from judge.host.core import keys
from judge.host.core.environment import Limit
from judge.host.core.keys import Purpose, Token
from judge.host.core.locked_game import LockedGame
from judge.host.members.mail_context import MailContext
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.confirmation_mail import CONFIRMATION_LASTS
from judge.mail.reading.incoming import Incoming
from judge.store.games import Member
from judge.store.mails import Confirmation

GUESSES_BY_SENDER = Limit("wrong passwords from an address", 10)
GUESSES_BY_STRANGERS = Limit("wrong passwords for a seat from other addresses", 30, timedelta(days=1))
GUESSES_AS_OWNER = Limit("wrong passwords for a seat from its own address", 10)
CHECKS_UNDER_SIEGE = Limit("passwords checked while a seat's are not accepted", 50)


def token_of(mail: Incoming) -> tuple[Token | None, str | None]:
    """The token of the mail that this one answers, and that mail's outbox key."""
    for message_id in (*mail.in_reply_to, *reversed(mail.references)):
        if found := keys.in_message_id(message_id):
            return found
    token = next(filter(None, map(keys.in_address, mail.recipients)), None)
    if token and token.purpose is Purpose.PRESS and not mail.in_reply_to:
        # A new mail to a remembered address. Whatever it holds, it was not meant as that press.
        return None, None
    return token, None


def replier(context: MailContext, token: Token) -> tuple[LockedGame, Member]:
    tx = context.tx
    match = tx.of_member(token.holder)
    member = match.member(token.holder) if match else None
    if not (match and member and member in match.present() and tx.keys.genuine(token, member.epoch)):
        raise Refusal(say("identity.not_recognised"))
    require_sender(context, member.addresses)
    return match, member


def require_sender(context: MailContext, addresses: set[str]) -> None:
    if context.sender not in addresses:
        raise Refusal(say("identity.not_recognised"))
    if not context.vouched:
        raise Refusal(say("identity.not_vouched"))


def revoke(match: LockedGame, member: Member, confirmed: Confirmation | None = None) -> None:
    """No mail sent so far can be answered in this member's name.

    What this very mail asked for still stands, and so does what was asked together with the thing just confirmed.
    """
    member.epoch += 1
    spared = (match.env.now + CONFIRMATION_LASTS, confirmed.expires_at if confirmed else None)
    for pending in match.env.session.exec(select(Confirmation).where(Confirmation.member_id == member.id)).all():
        if pending.expires_at not in spared:
            match.env.session.delete(pending)


def by_password(context: MailContext, match: LockedGame, candidates: Sequence[Member], password: str) -> Member | None:
    """Raises Refusal when too many guesses have been made to try another.

    Guesses are counted apart by how much the mail shows of being the owner's, so that those who
    can show less cannot lock out those who can show more.
    """
    tx = context.tx
    owner = next((member for member in candidates if context.sender in member.addresses), None)
    if owner is None:
        seat = [member.id for member in candidates]
        limits: list[tuple[Limit, object]] = [(GUESSES_BY_SENDER, context.sender), (GUESSES_BY_STRANGERS, seat)]
    else:
        limits = [(GUESSES_AS_OWNER, (owner.id, context.vouched, context.replier is owner))]
    if any(tx.spent(*limit) for limit in limits):
        if owner:
            _under_siege(context, match, owner, password)
        raise Refusal(say("identity.too_many_guesses"))
    for member in sorted(candidates, key=lambda member: member is not owner):
        if context.passwords.match(member.password, password):
            return member
    if [tx.count(*limit) for limit in limits] == [GUESSES_AS_OWNER.most] and owner:
        _warn(match, owner, "identity.siege")
    return None


def _under_siege(context: MailContext, match: LockedGame, owner: Member, password: str) -> None:
    """A right password does nothing now, or guessing could go on. But its owner, and no one else, hears so."""
    known = owner.password is not None and context.passwords.verified.holds(owner.password, password)
    if known or (match.env.allows(CHECKS_UNDER_SIEGE, owner.id) and context.passwords.match(owner.password, password)):
        if match.env.allows(GUESSES_AS_OWNER, ("told", owner.id)):
            _warn(match, owner, "identity.siege_mail_dropped")


def _warn(match: LockedGame, owner: Member, key: str) -> None:
    subject = say("identity.subject_siege", game=match.name)
    enqueue.tell(match, [owner], subject, [Paragraph(say(key, seat=reports.name_of(owner)), Tone.WARNING)])
