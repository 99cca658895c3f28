"""Brings a database to today's format. Alembic is loaded only when there is work for it."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import inspect, text
from sqlmodel import Session

from judge.config import ConfigError
from judge.store.database import Database

FOLDER = Path(__file__).parent
_MIGRATION_LOCK = 0x4A55_0001


def revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def revision(session: Session) -> str | None:
    connection = session.connection()
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def require_known(found: str) -> None:
    if found not in revisions():
        raise ConfigError(
            f"the database has format {found}, from a newer release; this one reads up to {revisions()[-1]}. "
            "It was left untouched: upgrade the judge"
        )


def apply(session: Session, target: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, target)


def upgrade(database: Database, back_up: Callable[[str], object]) -> None:
    """`back_up` is called with the old revision before anything stored is changed."""
    with database.reading() as session:
        found = revision(session)
    if found == revisions()[-1]:
        return
    if found is not None:
        require_known(found)
        back_up(found)
    with database.writing() as session:
        if database.file is None:
            session.connection().execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        apply(session)
