"""Tells the operator of trouble with the mailbox."""

import logging
from datetime import datetime, timedelta

from judge.contract import say
from judge.host.core.environment import Limit
from judge.host.judge import Judge
from judge.host.outgoing import enqueue
from judge.mail.servers.faults import MailFault
from judge.mail.servers.imap import Batch
from judge.mail.servers.imap_upkeep import NEARLY_FULL
from judge.store import queries
from judge.wording import moments

log = logging.getLogger(__name__)

_PATIENCE = timedelta(minutes=30)
_DAILY = Limit("warnings about the mailbox", 1, timedelta(days=1))
_OF_MAILS = Limit("warnings about a mail that is set aside", 10, timedelta(days=1))


def unread(judge: Judge, now: datetime, fault: MailFault) -> None:
    with judge.transaction(now) as tx:
        polled = queries.fact(tx.session, "polled")
        since = datetime.fromisoformat(polled) if polled else judge.created
        if now - since > _PATIENCE and tx.allows(_DAILY, "unread"):
            enqueue.tell_operator(tx, say("news.mailbox_unread", at=moments.moment(since, "UTC"), error=str(fault)))


def set_aside(judge: Judge, now: datetime, batch: Batch, uid: int, words: str) -> None:
    log.warning("The mail with UID %d in %s is set aside. %s", uid, batch.folder, words)
    with judge.transaction(now) as tx:
        if tx.allows(_OF_MAILS, batch.folder):
            enqueue.tell_operator(tx, say("news.mail_set_aside", uid=uid, folder=batch.folder, error=words))


def quota(judge: Judge, now: datetime, percent: int | None) -> None:
    near = percent is not None and percent >= NEARLY_FULL
    with judge.transaction(now) as tx:
        queries.set_fact(tx.session, "nearly full", str(percent) if near else "")
        if near and tx.allows(_DAILY, "quota"):
            log.warning("The mailbox is %d%% full.", percent)
            enqueue.tell_operator(tx, say("news.quota", percent=percent))
