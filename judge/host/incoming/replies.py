"""The answers to a mail: one for each member that it spoke as, and one for the sender."""

from dataclasses import replace

from judge.contract import Paragraph, Tone, say
from judge.host.core import keys
from judge.host.core.keys import Purpose
from judge.host.members.mail_context import ALL_STRANGERS, MailContext, Request
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.public import reports as public
from judge.store.games import Presence
from judge.store.mails import Priority
from judge.wording.blocks import Footnote, Piece

_REFERENCES_KEPT = 8


def _threaded(context: MailContext, letter: Letter, reader: str) -> Letter:
    """Into the sender's thread, but without its old tokens."""
    mail = context.mail
    if reader != context.sender or not mail.message_id:
        return letter
    earlier = [ref for ref in mail.references if not (found := keys.in_message_id(ref)) or found[0] is None]
    return replace(letter, in_reply_to=mail.message_id, references=[*earlier[-_REFERENCES_KEPT:], mail.message_id])


def _to_member(request: Request) -> None:
    context, match, member = request.context, request.match, request.member
    subject = say("answer.subject", game=match.name, phase=public.title(match), seat=reports.name_of(member))
    if request.reply.awaits_password:
        request.reply.warn(say("account.reset_unused", game=match.name))
    if context.sender != member.address:
        request.reply.warn(say("answer.from_elsewhere", address=context.sender), Tone.PLAIN)
        context.stranger.reply.warn(say("answer.went_to_owner"), Tone.PLAIN)
    pieces: list[Piece] = [*map(Paragraph, context.mail.notes), *request.reply.pieces()]
    if not pieces and not request.reply.extras and not request.reply.briefed:
        pieces.append(Paragraph(say("answer.nothing_typed")))
    said = [word for entry in request.reply.done for word in entry.words]
    pieces += [Paragraph(news) for news in match.news if news.args.get("change", news) not in said]
    if member.presence is not Presence.PRESENT:
        letter = Letter(subject, pieces, html=member.html)
        enqueue.to_address(request.tx, member.address, _threaded(context, letter, member.address), Priority.ANSWER)
        return
    if request.reply.receipt:
        letter = Letter(subject, [*pieces, *request.reply.extras, Footnote(say("press.receipt"))])
        enqueue.to_member(match, member, _threaded(context, letter, member.address), Priority.ANSWER, Purpose.RECEIPT)
        return
    for power in (
        dict.fromkeys([*request.reply.powers, *([member.power] if member.power else [])]) if match.running else ()
    ):
        on_file = reports.orders_on_file(match, power)
        pieces += [*on_file, *(reports.votes(match, power) if power == member.power else ())]
        if (owner := match.holder(power)) and owner is not member:
            enqueue.tell(
                match,
                [owner],
                replace(subject, args={**subject.args, "seat": power}),
                [Paragraph(say("answer.master_acted")), *on_file],
            )
    pieces += reports.briefing(match, member) if request.reply.briefed else reports.deadline(match, member)
    pieces += [*request.reply.extras, *(public.terms(match) if request.reply.shows_terms else ())]
    enqueue.to_member(match, member, _threaded(context, Letter(subject, pieces), member.address), Priority.ANSWER)


def _to_stranger(context: MailContext) -> None:
    request = context.stranger
    pieces: list[Piece] = [*request.reply.pieces(), *request.reply.extras]
    if not pieces and not context.proved:
        pieces = [*map(Paragraph, context.mail.notes), Paragraph(say("answer.stranger"))]
    if pieces and not context.muted and context.tx.allows(ALL_STRANGERS, None):
        letter = Letter(say("answer.subject_stranger"), [*pieces, Footnote(say("answer.stranger_footer"))])
        enqueue.to_address(context.tx, context.sender, _threaded(context, letter, context.sender), Priority.STRANGER)


def send(context: MailContext) -> None:
    for request in context.requests:
        _to_member(request)
    _to_stranger(context)
