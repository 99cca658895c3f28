"""The answers to a mail: one for each member that it spoke as, and one for the sender."""

from collections.abc import Sequence
from dataclasses import replace

from judge.contract import Heading, Paragraph, Text, Tone, say
from judge.host.core import keys
from judge.host.core.keys import Purpose
from judge.host.members.mail_context import ALL_STRANGERS, MailContext, Request
from judge.host.outgoing import enqueue, reports
from judge.host.outgoing.letters import Letter
from judge.public import reports as public
from judge.store.games import Presence
from judge.store.mails import Priority
from judge.wording.blocks import Footnote, Opening, Piece

_REFERENCES_KEPT = 8


def _threaded(context: MailContext, letter: Letter, reader: str) -> Letter:
    """Into the sender's thread, but without its old tokens."""
    mail = context.mail
    if reader != context.sender or not mail.message_id:
        return letter
    earlier = [ref for ref in mail.references if not (found := keys.in_message_id(ref)) or found[0] is None]
    return replace(letter, in_reply_to=mail.message_id, references=[*earlier[-_REFERENCES_KEPT:], mail.message_id])


def _topic(pieces: Sequence[Piece]) -> Text:
    """What the subject says: the mail's first heading or sentence."""
    first = pieces[0] if pieces else None
    return first.text if isinstance(first, Heading | Paragraph) else say("answer.arrived")


def _on_file(request: Request) -> list[Piece]:
    """The orders of each power that the mail acted for. A player for whom the master acted is told."""
    match, member, pieces = request.match, request.member, list[Piece]()
    for power in dict.fromkeys([*request.reply.powers, *([member.power] if member.power else [])]):
        on_file = reports.orders_on_file(match, power)
        pieces += [*on_file, *(reports.votes(match, power) if power == member.power else ())]
        if (owner := match.holder(power)) and owner is not member:
            acted = say("answer.master_acted")
            enqueue.tell(match, [owner], say("news.subject", game=match.name, news=acted), [Paragraph(acted), *on_file])
    return request.reply.merge_into(pieces)


def _for_newcomer(request: Request) -> list[Piece]:
    if not request.reply.joined or not request.match.forming:
        return []
    how = say("lobby.how_to_prefer", seats=reports.lettered_seats(request.match))
    return [Paragraph(say("lobby.waiting")), *([] if request.member.preference else [Paragraph(how)])]


def _to_member(request: Request) -> None:
    context, match, member, reply = request.context, request.match, request.member, request.reply
    present = member.presence is Presence.PRESENT
    if reply.awaits_password:
        reply.warn(say("account.reset_unused", game=match.name))
    if context.sender != member.address:
        reply.warn(say("answer.from_elsewhere", address=context.sender), Tone.PLAIN)
        context.stranger.reply.warn(say("answer.went_to_owner"), Tone.PLAIN)
    if not (context.mail.notes or reply.pieces() or reply.extras or reply.briefed):
        reply.warn(say("answer.nothing_typed"), Tone.PLAIN)
    said = [word for entry in reply.done for word in entry.words]
    news = [Paragraph(news) for news in match.news if news.args.get("change", news) not in said]
    on_file = _on_file(request) if match.running and present and not reply.receipt else []
    outcome = reply.take_outcome()
    pieces: list[Piece] = [*map(Paragraph, context.mail.notes), *reply.pieces(), *news]
    topic = outcome.text if outcome else say("answer.filed") if reply.filed else _topic([*pieces, *reply.extras])
    if outcome is None and (reply.filed or not pieces or not isinstance(pieces[0], Paragraph)):
        pieces.insert(0, Opening([] if match.running else [Paragraph(topic)]))  # the task says enough
    pieces = [*([outcome] if outcome else []), *pieces]
    seat, phase = reports.name_of(member), public.title(match)
    subject = say("answer.subject", game=match.name, phase=phase, seat=seat, topic=topic)
    if not present:
        letter = Letter(subject, pieces, html=member.html)
        enqueue.to_address(request.tx, member.address, _threaded(context, letter, member.address), Priority.ANSWER)
    elif reply.receipt:
        letter = Letter(subject, [*pieces, *reply.extras, Footnote(say("press.receipt"))])
        enqueue.to_member(match, member, _threaded(context, letter, member.address), Priority.ANSWER, Purpose.RECEIPT)
    else:
        pieces += [*_for_newcomer(request), *on_file, *(reports.briefing(match, member) if reply.briefed else ())]
        pieces += [*reply.extras, *(public.terms(match) if reply.shows_terms else ())]
        enqueue.to_member(match, member, _threaded(context, Letter(subject, pieces), member.address), Priority.ANSWER)


def _to_stranger(context: MailContext) -> None:
    reply = context.stranger.reply
    outcome = reply.take_outcome()
    pieces: list[Piece] = [*([outcome] if outcome else []), *reply.pieces(), *reply.extras]
    if not pieces and not context.proved:
        pieces = [Paragraph(say("answer.not_done"), Tone.BAD), *map(Paragraph, context.mail.notes)]
        pieces.append(Paragraph(say("answer.stranger")))
    if pieces and not context.muted and context.tx.allows(ALL_STRANGERS, None):
        subject = say("answer.subject_stranger", topic=_topic(pieces))
        letter = Letter(subject, [*pieces, Footnote(say("answer.stranger_footer"))], language=context.stranger_language)
        enqueue.to_address(context.tx, context.sender, _threaded(context, letter, context.sender), Priority.STRANGER)


def send(context: MailContext) -> None:
    for request in context.requests:
        _to_member(request)
    _to_stranger(context)
