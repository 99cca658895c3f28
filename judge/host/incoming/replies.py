"""The answers to a mail: one for each member that it spoke as, and one for the sender."""

from dataclasses import replace

from judge.contract import Paragraph, Tone, say
from judge.host.core import keys
from judge.host.core.keys import Purpose
from judge.host.members.mail_context import ALL_STRANGERS, Arrival, Visit
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.public import reports as public
from judge.store.games import Presence
from judge.store.mails import Priority
from judge.wording.blocks import Footnote, Piece

_REFERENCES_KEPT = 8


def _threaded(arrival: Arrival, letter: Letter, reader: str) -> Letter:
    """Into the sender's thread, but without its old tokens."""
    mail = arrival.mail
    if reader != arrival.sender or not mail.message_id:
        return letter
    earlier = [ref for ref in mail.references if not (found := keys.in_message_id(ref)) or found[0] is None]
    return replace(letter, in_reply_to=mail.message_id, references=[*earlier[-_REFERENCES_KEPT:], mail.message_id])


def _to_member(visit: Visit) -> None:
    arrival, match, member = visit.arrival, visit.match, visit.member
    subject = say("answer.subject", game=match.name, phase=public.title(match), seat=reports.name_of(member))
    if visit.resetting:
        visit.account.warn(say("account.reset_unused", game=match.name))
    if arrival.sender != member.address:
        visit.account.warn(say("answer.from_elsewhere", address=arrival.sender), Tone.PLAIN)
        arrival.stranger.account.warn(say("answer.went_to_owner"), Tone.PLAIN)
    pieces: list[Piece] = [*map(Paragraph, arrival.mail.notes), *visit.account.pieces()]
    if not pieces and not visit.extras and not visit.briefed:
        pieces.append(Paragraph(say("answer.nothing_typed")))
    said = [word for entry in visit.account.done for word in entry.words]
    pieces += [Paragraph(news) for news in match.news if news.args.get("change", news) not in said]
    if member.presence is not Presence.PRESENT:
        letter = Letter(subject, pieces, html=member.html)
        enqueue.to_address(visit.desk, member.address, _threaded(arrival, letter, member.address), Priority.ANSWER)
        return
    if visit.receipt:
        letter = Letter(subject, [*pieces, *visit.extras, Footnote(say("press.receipt"))])
        enqueue.to_member(match, member, _threaded(arrival, letter, member.address), Priority.ANSWER, Purpose.RECEIPT)
        return
    for power in dict.fromkeys([*visit.changed, *([member.power] if member.power else [])]) if match.running else ():
        on_file = reports.orders_on_file(match, power)
        pieces += [*on_file, *(reports.votes(match, power) if power == member.power else ())]
        if (owner := match.holder(power)) and owner is not member:
            enqueue.tell(
                match,
                [owner],
                replace(subject, args={**subject.args, "seat": power}),
                [Paragraph(say("answer.master_acted")), *on_file],
            )
    pieces += reports.briefing(match, member) if visit.briefed else reports.deadline(match, member)
    pieces += [*visit.extras, *(public.terms(match) if visit.shows_terms else ())]
    enqueue.to_member(match, member, _threaded(arrival, Letter(subject, pieces), member.address), Priority.ANSWER)


def _to_stranger(arrival: Arrival) -> None:
    visit = arrival.stranger
    pieces: list[Piece] = [*visit.account.pieces(), *visit.extras]
    if not pieces and not arrival.proved:
        pieces = [*map(Paragraph, arrival.mail.notes), Paragraph(say("answer.stranger"))]
    if pieces and not arrival.muted and arrival.desk.allows(ALL_STRANGERS, None):
        letter = Letter(say("answer.subject_stranger"), [*pieces, Footnote(say("answer.stranger_footer"))])
        enqueue.to_address(arrival.desk, arrival.sender, _threaded(arrival, letter, arrival.sender), Priority.STRANGER)


def send(arrival: Arrival) -> None:
    for visit in arrival.visits:
        _to_member(visit)
    _to_stranger(arrival)
