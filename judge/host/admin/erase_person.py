"""Erasing a person's data."""

import re
from dataclasses import replace
from datetime import datetime

from sqlalchemy import String, cast
from sqlmodel import Session, col, delete, select, update

from judge.contract import Phrase, Verbatim, say
from judge.host.judge import Judge
from judge.host.members import lobby
from judge.host.outgoing import enqueue
from judge.host.outgoing.letters import Letter
from judge.host.turns import deadlines
from judge.store import queries
from judge.store.games import ERASED, Game, Member, Note, Presence, Press, Role
from judge.store.mails import Confirmation, Delivery, Fate, Inbound, Outbound, Subscriber
from judge.wording import blocks


def erase(judge: Judge, address: str, now: datetime) -> int:
    """Removes a person's addresses, mail and press. Their orders stay, as the game's history. Returns their seats."""
    with judge.transaction(now) as tx:
        session, count, addresses = tx.session, 0, {address}
        written: set[tuple[datetime, str]] = set()
        mentions = queries.has_address(address)
        listing = select(Game.id).where(cast(Game.terms, String).contains(address, autoescape=True))
        for game_id in sorted({*session.exec(select(Member.game_id).where(mentions)), *session.exec(listing)}):
            match = tx.numbered(game_id)
            assert match is not None
            own = [member for member in match.everyone if address in member.addresses]
            for member in own:
                addresses |= member.addresses
                if member.role is not Role.MASTER and member.presence in (Presence.PRESENT, Presence.INVITED):
                    lobby.leave(match, member, Presence.LEFT)
                elif member.presence is Presence.PRESENT and not match.finished:
                    enqueue.announce(match, say("news.member_left", seat="Master", ejected=False))
                member.presence, member.address, member.also, member.password = Presence.LEFT, ERASED, [], None
                member.name, member.zone, member.language, member.absences = None, None, None, []
                member.digest_at = member.digest_days = None
                written |= {(now, text) for text in session.exec(select(Note.text).where(Note.author_id == member.id))}
                session.exec(delete(Note).where(col(Note.author_id) == member.id))
                written |= set(session.exec(select(Press.at, Press.text).where(Press.author_id == member.id)))
                session.exec(update(Press).where(col(Press.author_id) == member.id).values(text=""))
            match.agree(
                allow=tuple(ERASED if a == address else a for a in match.terms.allow),  # an empty list would admit all
                deny=tuple(a for a in match.terms.deny if a != address),
                announce=tuple(a for a in match.terms.announce if a != address),
            )
            match.game.unpublished += 1
            deadlines.settle(match)
            count += len(own)
            if own:  # letters to others hold their press and their address too
                session.exec(
                    delete(Outbound).where(col(Outbound.game_id) == game_id, col(Outbound.delivery) != Delivery.QUEUED)
                )
        sent_by = col(Inbound.sender).in_(addresses)
        session.exec(update(Inbound).where(sent_by).values(sender=None, raw=None, kept_since=None, fate=Fate.IGNORED))
        session.exec(delete(Outbound).where(col(Outbound.recipient).in_(addresses)))
        session.exec(delete(Subscriber).where(col(Subscriber.address).in_(addresses)))
        session.exec(delete(Confirmation).where(col(Confirmation.address).in_(addresses)))
        _clean_outbox(session, addresses, {(at, text) for at, text in written if text})
    judge.database.scrub()
    return count


def _clean_outbox(session: Session, addresses: set[str], press: set[tuple[datetime, str]]) -> None:
    """Any letter may repeat their press or name them, such as the answer to a stranger's HISTORY."""
    texts = {text for _, text in press}
    named = re.compile(rf"(?<![\w.+-])(?:{'|'.join(map(re.escape, addresses))})(?!\.?[\w-])")
    for number in session.exec(select(Outbound.id)).all():
        if (row := session.get(Outbound, number)) is None:
            continue
        letter = Letter.unpack(row.letter)
        theirs = [piece for piece in letter.pieces if isinstance(piece, Verbatim) and piece.text in texts]
        is_press = isinstance(letter.subject, Phrase) and letter.subject.key == "press.subject"
        if is_press and any((row.created_at, piece.text) in press for piece in theirs):
            session.delete(row)
            continue
        kept = [piece for piece in letter.pieces if is_press or piece not in theirs]
        stored = blocks.dumps(vars(replace(letter, pieces=kept)))
        if len(kept) < len(letter.pieces) or named.search(stored):
            row.letter = Letter(**blocks.loads(named.sub(ERASED, stored))).pack()
