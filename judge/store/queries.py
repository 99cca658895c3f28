"""Questions that more than one part of the judge asks."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, String, bindparam, cast, insert, text
from sqlmodel import Session, col, func, or_, select

from judge.store.games import Game, Member, Note, Role, Seat, Step
from judge.store.mails import Delivery, Fact, Inbound, Outbound

# Every mail runs these, and building a statement costs more than running it.
_MEMBERS = select(Member).where(Member.game_id == bindparam("game")).order_by(col(Member.id))
_SEATS = select(Seat).where(Seat.game_id == bindparam("game"))
_SEEN = select(Inbound.id).where(Inbound.digest == bindparam("digest"))
_SENT = select(Outbound).where(Outbound.key == bindparam("key"))
_INSERT = {table: insert(table) for table in (Inbound, Outbound)}


def has_address(address: str) -> ColumnElement[bool]:
    """The condition that a member has this address, as the registered one or a second."""
    return or_(col(Member.address) == address, cast(Member.also, String).contains(f'"{address}"', autoescape=True))


def seen(session: Session, digest: str) -> bool:
    return session.connection().scalar(_SEEN, {"digest": digest}) is not None


def outbound(session: Session, key: str) -> Outbound | None:
    return session.exec(_SENT, params={"key": key}).first()


def add_mail(session: Session, table: type[Inbound] | type[Outbound], **values: object) -> None:
    """For a row that this transaction will not look at again, at a third of the cost of `session.add`."""
    session.connection().execute(_INSERT[table], values)


def game_named(session: Session, name: str) -> Game | None:
    return session.exec(select(Game).where(Game.name == name.lower())).first()


def members(session: Session, game: Game) -> list[Member]:
    return list(session.exec(_MEMBERS, params={"game": game.id}))


def seats(session: Session, game: Game) -> dict[str, Seat]:
    return {seat.power: seat for seat in session.exec(_SEATS, params={"game": game.id})}


def stands(game: Game) -> ColumnElement[bool]:
    latest = select(func.max(Step.id)).where(Step.game_id == game.id, Step.number <= game.played)
    return col(Step.id).in_(latest.group_by(col(Step.number)))


def steps(session: Session, game: Game, *conditions: ColumnElement[bool], limit: int | None = None) -> Sequence[Step]:
    """The steps that no rollback has undone, oldest first."""
    return session.exec(select(Step).where(stands(game), *conditions).order_by(col(Step.number)).limit(limit)).all()


def last_step(session: Session, game: Game) -> Step | None:
    query = select(Step).where(Step.game_id == game.id, Step.number == game.played)
    return session.exec(query.order_by(col(Step.id).desc()).limit(1)).first()


def scores_by_period(session: Session, game: Game) -> dict[int, dict[str, int]]:
    """The scores at the end of each year or round."""
    rows = session.exec(select(Step.period, Step.scores).where(stands(game)).order_by(col(Step.number)))
    return {period: dict(scores) for period, scores in rows}


def fact(session: Session, key: str) -> str | None:
    row = session.get(Fact, key)
    return row.value if row else None


def first_fact(session: Session, key: str, value: str) -> str:
    """Sets it unless it is set, and returns what stands."""
    add = text("INSERT INTO fact (key, value) VALUES (:key, :value) ON CONFLICT DO NOTHING")
    session.connection().execute(add, {"key": key, "value": value})
    return session.get_one(Fact, key).value


def set_fact(session: Session, key: str, value: str) -> None:
    session.merge(Fact(key=key, value=value))


def has_queued_mail(session: Session) -> bool:
    return session.exec(select(Outbound.id).where(Outbound.delivery == Delivery.QUEUED).limit(1)).first() is not None


def chosen_language(session: Session, address: str) -> str | None:
    """That of the newest membership of this address that has one."""
    chosen = select(Member.language).where(Member.address == address, col(Member.language).is_not(None))
    return session.exec(chosen.order_by(col(Member.id).desc()).limit(1)).first()


def chosen_name(session: Session, address: str) -> str | None:
    """That of the newest membership of this address that has one."""
    chosen = select(Member.name).where(Member.address == address, col(Member.name).is_not(None))
    return session.exec(chosen.order_by(col(Member.id).desc()).limit(1)).first()


def boards(session: Session, tournament: str) -> Sequence[Game]:
    return session.exec(select(Game).where(Game.tournament == tournament).order_by(col(Game.id))).all()


def powers_held(session: Session, tournament: str, address: str) -> set[str | None]:
    """On the tournament's boards so far."""
    held = select(Member.power).join(Game).where(Game.tournament == tournament, Member.address == address)
    return set(session.exec(held.where(Member.role == Role.PLAYER)))


def notes(session: Session, game: Game) -> Sequence[Note]:
    return session.exec(select(Note).where(Note.game_id == game.id).order_by(col(Note.id))).all()


def has_digest(session: Session, address: str) -> bool:
    wanted = select(Member.id).where(Member.address == address, col(Member.digest_at).is_not(None))
    return session.exec(wanted.limit(1)).first() is not None
