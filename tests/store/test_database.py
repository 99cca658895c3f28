from judge.config import Settings
from judge.store.database import Database


def test_a_commit_is_flushed_to_disk_unless_it_asks_to_wait_for_the_next(tmp_path):
    database, levels = Database(Settings(tmp_path)), []
    for later in (False, True, False):
        with database.writing(flush_later=later) as session:
            levels.append(session.connection().exec_driver_sql("PRAGMA synchronous").scalar())
    database.close()
    assert levels == [2, 1, 2]  # FULL, NORMAL, FULL
