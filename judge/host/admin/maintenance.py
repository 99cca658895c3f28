"""The operator's work: health, quarantine, retention, and replaying history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlmodel import col, delete, func, select, update

from judge.config import Settings
from judge.host.core.keys import Keys
from judge.host.judge import Judge
from judge.host.members import lobby
from judge.host.turns import deadlines, wrong_clock
from judge.store import queries
from judge.store.games import Game, Presence, Status, Step
from judge.store.mails import Confirmation, Delivery, Fate, Inbound, Outbound, Tally
from judge.store.opening import open_database

SENT_MAIL_KEPT = timedelta(days=30)
"""Long enough to recognise a late bounce, or a change inside a quote."""
_TALLIES_KEPT = timedelta(days=8)
_PATIENCE = timedelta(hours=1)
_RECENT = timedelta(days=1)
_DEADLINES_SHOWN = 5


@dataclass(frozen=True)
class Health:
    games: dict[str, int]
    deadlines: Sequence[tuple[str, datetime]]
    overdue: int
    queued: int
    oldest_queued: datetime | None
    failed: int
    quarantined: int
    polled: datetime | None
    problems: Sequence[str]


def health(judge: Judge, now: datetime) -> Health:
    with judge.database.reading() as session:
        counts = dict(session.exec(select(Game.status, func.count()).group_by(col(Game.status))).all())
        playing = select(Game.name, Game.deadline).where(Game.status == Status.PLAYING, col(Game.deadline) > now)
        deadlines = session.exec(playing.order_by(col(Game.deadline)).limit(_DEADLINES_SHOWN)).all()
        overdue = session.exec(select(func.count()).where(col(Game.wake_at) < now - _PATIENCE)).one()
        queue = select(func.count(), func.min(Outbound.created_at)).where(Outbound.delivery == Delivery.QUEUED)
        queued, oldest = session.exec(queue).one()
        failed = session.exec(select(func.count()).where(Outbound.delivery == Delivery.FAILED)).one()
        given_up = select(Outbound.id).where(
            Outbound.delivery == Delivery.FAILED, col(Outbound.done_at) > now - _RECENT
        )
        failed_lately = session.exec(given_up.limit(1)).first()
        errors = select(Outbound.error).where(Outbound.delivery == Delivery.QUEUED, col(Outbound.error).is_not(None))
        refusal = session.exec(errors.order_by(col(Outbound.id).desc()).limit(1)).first()
        quarantined = session.exec(select(func.count()).where(Inbound.fate == Fate.QUARANTINED)).one()
        polled = datetime.fromisoformat(text) if (text := queries.fact(session, "polled")) else None
        withheld, full = queries.fact(session, "withheld"), queries.fact(session, "nearly full")
    silence = max(timedelta(minutes=10), timedelta(seconds=3 * judge.settings.poll_seconds))
    checks = {
        "the mailbox has not been read lately": judge.settings.imap_url and (not polled or now - polled > silence),
        f"the IMAP server will not hand over the inbox's mail with UID {withheld}": judge.settings.imap_url
        and withheld,
        f"the mailbox is {full}% full": judge.settings.imap_url and full,
        "games are more than an hour overdue": overdue,
        "mail has been queued for more than an hour": oldest and now - oldest > _PATIENCE,
        f"mail cannot be sent. {refusal}": refusal,
        "mail was given up in the last day; see `judge failed`": failed_lately,
        "mail is in quarantine": quarantined,
    }
    return Health(
        games={status.value: counts.get(status, 0) for status in Status},
        deadlines=[(name, at) for name, at in deadlines if at],
        overdue=overdue,
        queued=queued,
        oldest_queued=oldest,
        failed=failed,
        quarantined=quarantined,
        polled=polled,
        problems=[problem for problem, found in checks.items() if found],
    )


def quarantined(judge: Judge) -> Sequence[Inbound]:
    with judge.database.reading() as session:
        return session.exec(select(Inbound).where(Inbound.fate == Fate.QUARANTINED).order_by(col(Inbound.id))).all()


def retry_quarantined(judge: Judge, row: Inbound, now: datetime) -> bool:
    """The old row goes only once the mail has been run again, so a crash in between loses nothing."""
    if row.raw is None:
        return False
    with judge.database.writing() as session:
        session.get_one(Inbound, row.id).digest = f"retried {row.id}"
    fate = judge.receive(judge.keys.unseal(row.raw), now)
    with judge.database.writing() as session:
        session.delete(session.get_one(Inbound, row.id))
    return fate is not Fate.QUARANTINED


def drop_quarantined(judge: Judge, row: Inbound) -> None:
    with judge.database.writing() as session:
        session.get_one(Inbound, row.id).fate = Fate.IGNORED


def failed(judge: Judge) -> Sequence[Outbound]:
    with judge.database.reading() as session:
        return session.exec(
            select(Outbound).where(Outbound.delivery == Delivery.FAILED).order_by(col(Outbound.id))
        ).all()


def retry_failed(judge: Judge, row: Outbound) -> None:
    with judge.database.writing() as session:
        row = session.get_one(Outbound, row.id)
        row.delivery, row.attempts, row.done_at, row.retry_at, row.error = Delivery.QUEUED, 0, None, None, None


def tidy(judge: Judge, now: datetime) -> None:
    """Forgets what has had its time, and mends what a wrong clock has done."""
    if judge.doubts_clock(now):
        return
    with judge.transaction(now) as tx:
        wrong_clock.bring_back(tx)
        session, kept = tx.session, timedelta(days=judge.settings.keep_mail_days)
        old = col(Inbound.fate).in_([Fate.TAKEN, Fate.IGNORED]), col(Inbound.kept_since) < now - kept
        session.exec(update(Inbound).where(*old).values(raw=None, kept_since=None, sender=None))
        done = col(Outbound.delivery).in_([Delivery.SENT, Delivery.FAILED])
        session.exec(delete(Outbound).where(done, col(Outbound.done_at) < now - SENT_MAIL_KEPT))
        session.exec(delete(Tally).where(col(Tally.since) < now - _TALLIES_KEPT))
        for pending in session.exec(select(Confirmation).where(col(Confirmation.expires_at) < now)).all():
            session.delete(pending)
            match = tx.numbered(pending.game_id) if pending.game_id else None
            guest = match.member(pending.member_id) if match else None
            renewed = select(Confirmation.id).where(Confirmation.member_id == pending.member_id)
            if match and guest and guest.presence is Presence.INVITED and not session.exec(renewed).first():
                lobby.decline(match, guest, expired=True)
                deadlines.settle(match)


def verify(judge: Judge) -> Iterator[tuple[str, int, list[str]]]:
    """Plays every stored step again. Yields each game's name, its steps, and those that came out otherwise."""
    with judge.database.reading() as session:
        for game in session.exec(select(Game).order_by(col(Game.id))).all():
            rules, faults = judge.registry[game.kind], []
            steps = session.exec(select(Step).where(Step.game_id == game.id).order_by(col(Step.id))).all()
            for step in steps:
                try:
                    outcome = rules.resolve(rules.load(game.options, step.before), step.orders)
                    if rules.dump(outcome.state) != rules.dump(rules.load(game.options, step.after)):
                        faults.append(f"{step.phase} gives another position")
                except Exception as error:
                    faults.append(f"{step.phase} cannot be played: {error!r}")
            yield game.name, len(steps), faults


def adopt_key(settings: Settings) -> None:
    """After the secret key was lost. Stored raw mail is gone, and so is every reply token."""
    database = open_database(settings, create=False)
    with database.writing() as session:
        queries.set_fact(session, "key", Keys(settings.secret()).digest("fingerprint"))
        # Old mail is no longer recognised, so all that is older than this must stay unread.
        queries.set_fact(session, "forgotten_until", datetime.now(UTC).isoformat())
        session.exec(update(Inbound).values(raw=None, kept_since=None))
    database.close()
