"""Mail that did not arrive: the master hears of a player's, and a subscriber is dropped."""

from datetime import timedelta

from sqlmodel import select

from judge.contract import Paragraph, say
from judge.host.core import keys
from judge.host.core.environment import Limit
from judge.host.core.transaction import Transaction
from judge.host.outgoing import enqueue, reports
from judge.mail.reading.incoming import Incoming
from judge.store.games import Role
from judge.store.mails import Outbound, Priority, Subscriber

HARD_BOUNCES_ALLOWED = 1
_LIST_WARNINGS = Limit("warnings about a list", 1, timedelta(days=7))


def returned(tx: Transaction, mail: Incoming) -> None:
    """A bounce counts only if it names a mail of ours, which no outsider can do."""
    if mail.bounce is None or not mail.bounce.permanent:
        return
    ours = filter(None, map(keys.in_message_id, (*mail.bounce.message_ids, *mail.in_reply_to, *mail.references[::-1])))
    for _, key in list(ours)[:5]:
        row = tx.session.exec(select(Outbound).where(Outbound.key == key)).first()
        if row:
            if row.error is None:
                row.error = f"bounced: {mail.bounce.status}"
                undeliverable(tx, row)
            return


def undeliverable(tx: Transaction, row: Outbound) -> None:
    match = tx.numbered(row.game_id) if row.game_id else None
    member = match.member(row.member_id) if match else None
    if match and member:
        if not member.bouncing and member.address == row.recipient:
            member.bouncing = True
            for master in match.present(Role.MASTER):
                if master.address != member.address:
                    named = match.names_players_to(master) or not match.started
                    news = say("news.bouncing", seat=reports.name_of(member), address=member.address if named else None)
                    enqueue.tell(match, [master], say("news.subject_master", game=match.name), [Paragraph(news)])
    elif match and row.recipient in match.terms.announce:
        if tx.allows(_LIST_WARNINGS, (match.name, row.recipient)):
            enqueue.tell_masters(match, say("news.list_bouncing", address=row.recipient))
    elif row.priority == Priority.ANNOUNCEMENT:
        for subscriber in tx.session.exec(select(Subscriber).where(Subscriber.address == row.recipient)).all():
            subscriber.bounces += 1
            if subscriber.bounces > HARD_BOUNCES_ALLOWED:
                tx.session.delete(subscriber)
