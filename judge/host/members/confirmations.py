"""Things that wait for an answer from one address: invitations, and changes that a reply alone may not make."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from judge.contract import Json, Paragraph, Phrase, Refusal, Tone, say
from judge.host.core.keys import Purpose, Token
from judge.host.core.locked_game import Match
from judge.host.core.transaction import Desk, Limit
from judge.host.members import authentication, lobby
from judge.host.members.mail_context import Arrival, Visit
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.host.parsing.mail_statements import Prose, Statement
from judge.store.games import Member, Presence, Role
from judge.store.mails import Confirmation, Errand, Priority, Subscriber
from judge.text import plain
from judge.wording.blocks import Piece

ASKED_OF_AN_ADDRESS = Limit("confirmations asked of an address", 12, timedelta(days=1))
MOST_ADDRESSES = 5
INVITATION_LASTS = timedelta(days=30)
_YES = re.compile(
    r"\b(yes|yeah|yep|aye|ok|okay|sure|confirm(ed)?|accept(ed)?|gladly|count me in|i'?m in|i am in|ja|oui)\b", re.I
)
_NO = re.compile(
    r"\b(no(?! (problem|worries))|nope|not|never|decline|cannot|(can|won|don|didn)'?t(?! wait)|unable|sorry"
    r"|count me out|i'?m out|pass|unsubscribe|stop|busy|remove|unfortunately|afraid|maybe|who|spam|nein|non|nej)\b",
    re.I,
)


def require_askable(desk: Desk, address: str) -> None:
    if desk.spent(ASKED_OF_AN_ADDRESS, address):
        raise Refusal(say("errands.too_many", address=address))


def ask(
    desk: Desk,
    errand: Errand,
    address: str,
    match: Match | None,
    member: Member | None,
    details: Json | None = None,
    more: Sequence[Piece] = (),
) -> None:
    require_askable(desk, address)
    desk.count(ASKED_OF_AN_ADDRESS, address)
    lasts = INVITATION_LASTS if errand is Errand.INVITATION else authentication.CONFIRMATION_LASTS
    pending = Confirmation(
        errand=errand,
        nonce=secrets.token_hex(16),
        address=address,
        game_id=match.game.id if match else None,
        member_id=member.id if member else None,
        details=details or {},
        expires_at=desk.now + lasts,
    )
    desk.session.add(pending)
    desk.session.flush()
    _send(desk, pending, match, member, more)


def _send(desk: Desk, pending: Confirmation, match: Match | None, member: Member | None, more: Sequence[Piece]) -> None:
    game = match.name if match else None
    question = say(
        f"errands.{pending.errand}",
        game=game,
        seat=reports.name_of(member) if member else None,
        address=pending.details.get("address"),
        masters=[master.address for master in match.present(Role.MASTER)] if match else [],
    )
    subject = say("errands.subject", game=game, invitation=pending.errand is Errand.INVITATION)
    token = desk.keys.token(Purpose.CONFIRM, pending.id, 0, pending.nonce)
    letter = Letter(subject, [Paragraph(question), *more])
    enqueue.to_address(
        desk,
        pending.address,
        letter,
        Priority.ANSWER,
        token=token,
        game_id=pending.game_id,
        member_id=pending.member_id,
    )


def _assent(statements: Sequence[Statement], presumed: bool) -> bool | None:
    """None where the answer says both, or neither and nothing may be presumed."""
    typed = plain(" ".join([s.line for s in statements if isinstance(s, Prose) and s.line.strip()][:4]))[:1000]
    yes, no = bool(_YES.search(typed)), bool(_NO.search(typed))
    if presumed and re.match(r"\W*yes\b", typed, re.I):
        return True
    if no and not yes:
        return False if re.match(r"\W*(no|nope|decline)\b(?! (problem|worries))", typed, re.I) else None
    return None if no or not (yes or presumed) else True


def is_answer(line: str) -> bool:
    return bool(_YES.search(plain(line[:1000])))


def answer(arrival: Arrival, token: Token, statements: Sequence[Statement]) -> Visit:
    """Returns the visit under which the mail's commands run."""
    desk = arrival.desk
    pending = desk.session.get(Confirmation, token.holder)
    if pending is None or not desk.keys.genuine(token, pending.nonce) or pending.expires_at < desk.now:
        raise Refusal(say("errands.gone"))
    authentication.require_sender(arrival, {pending.address})
    match = desk.numbered(pending.game_id) if pending.game_id else None
    # It may have been used or revoked while this mail waited for the game.
    if desk.session.get(Confirmation, pending.id, populate_existing=True, with_for_update=True) is None:
        raise Refusal(say("errands.gone"))
    member = match.member(pending.member_id) if match else None
    wanted = Presence.INVITED if pending.errand is Errand.INVITATION else Presence.PRESENT
    if member and member.presence is not wanted:
        raise Refusal(say("errands.gone"))
    arrival.proved, arrival.junk = True, False
    if pending.errand is Errand.RESET and match and member:
        desk.session.delete(pending)
        visit = arrival.enter(match, member, by_password=True)
        visit.resetting = True
        return visit
    agreed = _assent(statements, presumed=pending.errand is Errand.INVITATION)
    if agreed is None:
        if desk.allows(ASKED_OF_AN_ADDRESS, pending.address):
            _send(desk, pending, match, member, [Paragraph(say("errands.yes_or_no"), Tone.WARNING)])
        return arrival.dead_end()
    desk.session.delete(pending)
    if not agreed:
        if pending.errand is Errand.INVITATION and match and member:
            lobby.decline(match, member)
        arrival.stranger.account.warn(say("errands.declined"), Tone.PLAIN)
        return arrival.dead_end()
    if match is None or member is None:
        desk.session.merge(Subscriber(topic=match.name if match else enqueue.JUDGE_NEWS, address=pending.address))
        arrival.stranger.account.warn(say("lists.subscribed", topic=match.name if match else ""), Tone.GOOD)
        return arrival.stranger
    if pending.errand is Errand.INVITATION:
        if member.power and not (match.running and match.seats[member.power].offered):
            member.presence, member.power = Presence.LEFT, None
            raise Refusal(say("errands.seat_gone"))
        return lobby.accept(arrival, match, member)
    visit = arrival.enter(match, member, by_password=False)
    try:
        visit.account.warn(carry_out(match, member, pending.errand, pending.details, pending), Tone.GOOD)
    except Refusal as refusal:
        visit.account.warn(refusal.reason, Tone.BAD)
    return visit if member.presence is Presence.PRESENT else arrival.dead_end()


def guarded(visit: Visit, errand: Errand, details: Json | None = None) -> Phrase:
    """Done at once under the password. A mere reply must be confirmed from the registered address."""
    if visit.by_password:
        return carry_out(visit.match, visit.member, errand, details or {})
    ask(visit.desk, errand, visit.member.address, visit.match, visit.member, details)
    return say("errands.asked", address=visit.member.address)


def carry_out(
    match: Match, member: Member, errand: Errand, details: Json, confirmed: Confirmation | None = None
) -> Phrase:
    if errand is Errand.RESIGN:
        return lobby.leave(match, member, Presence.LEFT)
    if errand is Errand.PASSWORD:
        for twin in [m for m in match.present() if m is member or (m.password and m.password == member.password)]:
            twin.password = details["hash"]
            authentication.revoke(match, twin, confirmed)
        return say("account.password_changed")
    address = details["address"]
    if errand is Errand.ALLOW_ADDRESS:
        ask(match.desk, Errand.OWN_ADDRESS, address, match, member, details)
        return say("errands.asked", address=address)
    if any(other is not member and address in other.addresses for other in match.players if member in match.players):
        raise Refusal(say("account.address_taken"))
    authentication.revoke(match, member, confirmed)
    played = (m.id for m in match.present(Role.MASTER, Role.OBSERVER) if match.has_played(m))
    match.agree(partial_masters=tuple(played))
    others = [other for other in member.also if other != address]
    if details["second"]:
        member.also = [*others, address][-MOST_ADDRESSES:]
        return say("account.address_added", address=address)
    enqueue.farewell(match, member, say("account.address_changed", address=address))
    member.address, member.also = address, others
    match.game.unpublished += 1
    return say("account.address_changed", address=address)
