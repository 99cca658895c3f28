"""Opens the judge's database in today's format. Only a home that never had one gets a new one."""

from contextlib import suppress

from judge.config import Settings
from judge.store import backup, migrations
from judge.store.database import USED, Database, absent


def open_database(settings: Settings, *, create: bool) -> Database:
    new = create and not (settings.home / USED).exists()
    database = Database(settings, create=new)
    try:
        if not new:
            with database.reading() as session:
                if migrations.revision(session) is None:
                    raise absent(settings)
        migrations.upgrade(database, lambda old: backup.before_migration(database, settings, old))
    except BaseException:
        database.close()
        raise
    if new:
        with suppress(OSError):  # with PostgreSQL, the home may be read-only
            (settings.home / USED).touch()
    return database
