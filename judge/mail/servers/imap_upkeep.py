"""Keeps the mailbox from filling up."""

from datetime import UTC, datetime, timedelta

from aioimaplib.aioimaplib import quoted

from judge.mail.servers import imap_answers as answers
from judge.mail.servers.imap import BATCH_MAILS, Mailbox, Mark
from judge.mail.servers.imap_connection import uid_set

NEARLY_FULL = 85  # percent
_MOST_DELETED = 2000  # in one call, so that new mail does not wait long
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


async def percent_full(mailbox: Mailbox) -> int | None:
    connection = await mailbox.connected()
    if not connection.can("QUOTA"):
        return None
    return answers.percent_full(await connection.command("GETQUOTAROOT", quoted(mailbox.inbox)))


def _day(at: datetime) -> str:
    at = at.astimezone(UTC)
    return f"{at.day}-{_MONTHS[at.month - 1]}-{at.year}"


async def delete(mailbox: Mailbox, mark: Mark, since: datetime, before: datetime) -> int:
    """The inbox's mail that has been taken in, up to the mark, and that arrived between the two times."""
    if not mark.uid:
        return 0
    connection, margin = await mailbox.within(mailbox.inbox, mark.validity), timedelta(days=1)
    days = ("SINCE", _day(since - margin), "BEFORE", _day(before + 2 * margin))  # a search knows no hours or zones
    found = answers.uids(await connection.command("SEARCH", "UID", f"1:{mark.uid}", *days, by_uid=True))
    found = [uid for uid in found if uid <= mark.uid and uid not in mark.withheld]
    # On Gmail, a mail that is expunged from the inbox only loses that label.
    trash = answers.trash(await connection.command("LIST", '""', '"*"')) if connection.can("X-GM-EXT-1") else None
    count = 0
    for at in range(0, len(found), BATCH_MAILS):
        asked = found[at : at + BATCH_MAILS]
        dated = answers.fetched(await connection.fetch(asked, "(UID INTERNALDATE)"))
        old = [uid for uid, facts, _ in dated if uid in asked and since <= (answers.arrival(facts) or before) < before]
        if old and trash:
            await connection.command("MOVE", uid_set(old), quoted(trash), by_uid=True)
        elif old:
            await connection.command("STORE", uid_set(old), "+FLAGS.SILENT", r"(\Deleted)", by_uid=True)
            only_these = connection.can("UIDPLUS")
            await connection.command("EXPUNGE", *([uid_set(old)] if only_these else []), by_uid=only_these)
        if (count := count + len(old)) >= _MOST_DELETED:
            break
    return count
