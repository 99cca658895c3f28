"""Many games due in the same minute, under the real daemon, while players write.

    python -m benchmarks.rush [GAMES]

The daemon reads from Dovecot and sends results with their maps to Postfix all the while. The archive is
off. The clock runs from the daemon's start until the last game's results are queued. Every two seconds a
master sends STATUS, and the time until its answer is sent is taken from the daemon's own tables.
"""

import re
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from sqlmodel import col, func, select, update

from benchmarks.intake import USERS
from benchmarks.world import NO_ARCHIVE, agree, judge_with, row
from judge.store.games import Game, Step
from judge.store.mails import Outbound, Priority
from tests.support.club import JUDGE, Club, address, password
from tests.support.embedded import eventually
from tests.support.mailstack import MailStack
from tests.support.postgres import Postgres
from tests.support.running import Installed


def make_due(club: Club) -> None:
    due = datetime.now(UTC) - timedelta(seconds=1)
    with club.judge.database.writing() as session:
        session.exec(update(Game).values(deadline=due, wake_at=due))


def played(club: Club) -> int:
    with club.judge.database.reading() as session:
        return session.exec(select(func.max(Step.id))).one() or 0


def require_all_played(club: Club, games: int) -> None:
    with club.judge.database.reading() as session:
        agree("steps", session.exec(select(func.count(), func.count(col(Step.game_id).distinct()))).one(), (games,) * 2)
        agree("positions", len({str(state) for state in session.exec(select(Game.state))}), 1)


def rush(games: int) -> tuple[float, float, list[float]]:
    """Seconds, the daemon's peak memory in MB, and the seconds that each answer took."""
    with MailStack(USERS) as stack, judge_with(games, ordered=True) as club:
        command, asked = Installed(club.settings.home, **stack.environment(), **NO_ARCHIVE), []
        with command.daemon() as process:
            eventually(lambda: "is running" in command.log, 60)
            make_due(club)
            start = time.perf_counter()
            while played(club) < games:
                if not asked or datetime.now(UTC) - asked[-1] > timedelta(seconds=2):
                    asked.append(datetime.now(UTC))
                    text = f"SIGNON master@g{len(asked) + 1} {password('Master')}\nSTATUS"
                    stack.send(address("Master"), JUDGE, club.letter("Master", text, date=asked[-1]))
                time.sleep(0.1)
            spent = time.perf_counter() - start
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            time.sleep(3)
        require_all_played(club, games)
        with club.judge.database.reading() as session:
            answers = select(Outbound.done_at).where(
                Outbound.priority == Priority.ANSWER, Outbound.created_at >= asked[0]
            )
            done = session.exec(answers.order_by(col(Outbound.id))).all()
    return spent, int(peak[1]) / 1024, [(sent - at).total_seconds() for at, sent in zip(asked, done, strict=True)]


def workers(count: int, games: int) -> float:
    """Seconds for so many `judge run` processes to play the games on PostgreSQL. The results stay queued."""
    with Postgres(durable=True) as server, ExitStack() as running:
        url = server.new_database()
        club = running.enter_context(judge_with(games, ordered=True, database_url=url))
        quiet = {"JUDGE_POLL_SECONDS": "0.2", "JUDGE_SEND_PER_DAY": "1", **NO_ARCHIVE}
        command = Installed(club.settings.home, url, **quiet)
        for _ in range(count):
            running.enter_context(command.daemon())
        eventually(lambda: command.log.count("is running") == count, 60)
        make_due(club)
        start = time.perf_counter()
        while played(club) < games:
            time.sleep(0.1)
        spent = time.perf_counter() - start
        time.sleep(0.5)
        require_all_played(club, games)
    return spent


def main(games: int) -> None:
    few, _, _ = rush(games // 10)
    many, memory, answers = rush(games)
    row(
        f"{games:,} games due at once", f"{many:.0f} s", f"{games // 10:,} games {few:.1f} s", f"{many / few:.1f} times"
    )
    row("… peak memory", f"{memory:.0f} MB", "", "")
    row(f"… {len(answers)} answers meanwhile", f"median {median(answers):.1f} s", "", f"slowest {max(answers):.1f} s")
    one, two = (workers(count, games // 10) for count in (1, 2))
    row(
        f"{games // 10:,} games on PostgreSQL", f"two workers {two:.1f} s", f"one {one:.1f} s", f"{one / two:.2f} times"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
