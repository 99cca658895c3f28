"""Connections and transactions, on SQLite or PostgreSQL."""

import fcntl
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, create_engine, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlmodel import Session

from judge.config import ConfigError, Settings

USED = "database-made"
"""A file in each home that has had a database, so that a lost one is not quietly replaced by a blank one."""
BUSY_SECONDS = 30
_SQLITE_SIZES = ("cache_size=-16000", "wal_autocheckpoint=8000")  # 16 MB of cache, and up to 32 MB of log
# Quicker than the standard library's. They go as a pair, so that nothing is written that cannot be read.
_JSON = {"json_serializer": lambda value: to_json(value).decode(), "json_deserializer": from_json}
# Each end gives up on a machine that has vanished after two minutes. TCP would take two hours, with its locks held.
_KEEPALIVES = {"keepalives_idle": "60", "keepalives_interval": "10", "keepalives_count": "6"}
_PATIENCE = {"connect_timeout": "20", "tcp_user_timeout": "120000", **_KEEPALIVES}


class Unavailable(Exception):
    """The database cannot be used just now. Nothing was changed, and the work should be tried again."""


def absent(settings: Settings) -> ConfigError:
    home = settings.home
    if not home.is_dir():
        return ConfigError(f"There is no folder {home}. Check JUDGE_HOME; for a new judge, run `judge init`.")
    if (home / USED).exists():
        return ConfigError(
            f"The database of {home} is missing or empty. Bring it back with `judge restore`, or check database_url. "
            f"To start again with no games, delete {home / USED}."
        )
    return ConfigError(f"{home} has no database yet. Check JUDGE_HOME; `judge run` makes one for a new judge.")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # left to itself, the driver begins transactions too late
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", *_SQLITE_SIZES):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    options = connection.get_execution_options()
    if (level := options.get("synchronous", "FULL")) != connection.info.get("synchronous", "FULL"):
        connection.exec_driver_sql(f"PRAGMA synchronous={level}")
        connection.info["synchronous"] = level
    connection.exec_driver_sql("BEGIN" if options.get("reading") else "BEGIN IMMEDIATE")


def _prepare_postgres(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute("; ".join(f"SET tcp_{name} = {value}" for name, value in _KEEPALIVES.items()))
    connection.commit()


def take_turn(session: Session, task: str) -> None:
    """Waits until no other transaction is at this task. On SQLite, writers take turns anyway."""
    if (connection := session.connection()).dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(task.encode()))))


class Database:
    def __init__(self, settings: Settings, *, create: bool = True) -> None:
        """Without `create`, no folder or file is made."""
        if create:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.home = settings.home
        try:
            url = make_url(settings.database_url or "sqlite://")
        except (ArgumentError, ValueError):
            raise ConfigError("database_url is no URL; it looks like postgresql://user:password@host/name") from None
        self.file: Path | None = None
        if url.get_backend_name() == "sqlite":
            self.file = Path(url.database or settings.home / "judge.sqlite")
            if not create and not (self.file.exists() and self.file.stat().st_size):
                raise absent(settings)
            if not self.file.exists():  # closing an open database's file would drop SQLite's locks on it
                self.file.touch(mode=0o600)
            self.engine = create_engine(
                url.set(database=str(self.file)), connect_args={"timeout": BUSY_SECONDS}, **_JSON
            )
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        elif url.get_backend_name() in ("postgresql", "postgres"):
            try:
                url = url.set(drivername="postgresql+psycopg", query={**_PATIENCE, **url.query})
                self.engine = create_engine(url, pool_pre_ping=True)
            except ImportError:
                raise ConfigError("PostgreSQL needs its driver: install the judge with the extra [postgres]") from None
            event.listen(self.engine, "connect", _prepare_postgres)
        else:
            raise ConfigError("database_url must name SQLite or PostgreSQL")
        # SQLite's own lock makes a waiting thread sleep and poll, which a busy thread can starve.
        self._turn = threading.Lock() if self.file else nullcontext()
        self._unflushed = self.engine.execution_options(synchronous="NORMAL")
        self._reader = self.engine.execution_options(reading=True)

    @contextmanager
    def writing(self, *, flush_later: bool = False) -> Iterator[Session]:
        """With `flush_later`, a power cut can undo the commit until the next ordinary one, which flushes both."""
        engine = self._unflushed if flush_later else self.engine
        with self._turn, _faults(), Session(engine, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with _faults(), Session(self._reader, expire_on_commit=False, autoflush=False) as session:
            yield session

    @contextmanager
    def alone(self, task: str) -> Iterator[bool]:
        """Whether no other process is at this task. A process that dies lets go of it."""
        if self.file:
            with self.file.with_name(f"{self.file.name}.{task}.lock").open("a") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    yield False
                else:
                    yield True
        else:
            with _faults(), self.engine.begin() as connection:
                yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(zlib.crc32(task.encode())))))

    def damage(self) -> list[str]:
        """What SQLite finds wrong with its own pages. PostgreSQL checks them as it reads."""
        if self.file is None:
            return []
        with self.reading() as session:
            found = session.connection().exec_driver_sql("PRAGMA integrity_check(5)").scalars()
            return [" ".join(line.split()) for line in found if line != "ok"]

    def scrub(self) -> None:
        """Leaves no copy of deleted rows in SQLite's log."""
        if self.file:
            with closing(self.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def _faults() -> Iterator[None]:
    """Tells the database's troubles (locked, full, gone) from faults in what was asked of it."""
    try:
        yield
    except DBAPIError as error:
        if isinstance(error, IntegrityError) or type(error).__name__ in ("DataError", "ProgrammingError"):
            raise
        raise Unavailable(f"the database cannot be used: {str(error.orig).strip().splitlines()[0]}") from error
