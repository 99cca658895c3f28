"""What must not grow with the number of games or their age, and what each piece of work costs.

python -m benchmarks.steady
"""

import asyncio
import compileall
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import judge
from benchmarks.world import OPENING, agree, judge_with, orders_mail, players, row, seconds
from judge.daemon.service import Daemon
from judge.host.admin import maintenance
from judge.host.core.passwords import Passwords, SlowWork, Verified
from judge.store import queries
from tests.support.club import POWERS, Club
from tests.support.running import Installed


def in_turn(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The median seconds of each. They take turns, so that a slow spell of the machine falls on all."""
    return [median(times) for times in zip(*([seconds(work) for work in works] for _ in range(rounds)), strict=True)]


def idle_tick() -> None:
    async def tick(club: Club) -> None:
        await Daemon(club.judge).tick()

    with judge_with(10_000) as many, judge_with(100) as few:
        large, small = in_turn(200, *(lambda club=club: asyncio.run(tick(club)) for club in (many, few)))
    row(
        "An idle tick with 10,000 games",
        f"{large * 1e3:.1f} ms",
        f"100 games {small * 1e3:.1f} ms",
        f"{large / small:.2f} times",
    )


def old_game() -> None:
    """The units never move, so that both mails meet the same position."""
    with judge_with(1) as old, judge_with(1) as young:
        old.judge.pictures.get = lambda subject, language: None
        while old.phase != "S1940M":
            old.deliver(*(old.signed(power, "All hold\nPRESS TO ALL\nPeace!\nENDPRESS") for power in POWERS))
            old.send("Master", "PROCESS")

        def order(club: Club) -> Callable[[], object]:
            mails = iter([orders_mail(club, *player) for player in players(club) * 40])
            return lambda: club.judge.receive(next(mails), club.now)

        late, early = in_turn(280, order(old), order(young))
        agree("orders", old.show()["seats"], young.show()["seats"])
    row(
        "A mail to a game in its 40th year",
        f"{late * 1e3:.1f} ms",
        f"first year {early * 1e3:.1f} ms",
        f"{late / early:.2f} times",
    )


def deliver() -> None:
    compileall.compile_dir(Path(judge.__file__).parent, quiet=1)
    with judge_with(1) as club:
        club.send("France", "SET NOHTML")
        command = Installed(club.settings.home)
        france = next(player for player in players(club) if player[0].power == "France")
        floor = [sys.executable, "-c", "import sqlmodel, lark"]
        ours, theirs = in_turn(
            15, lambda: command("deliver", stdin=orders_mail(club, *france)), lambda: subprocess.run(floor, check=True)
        )
        agree("orders", club.orders("France"), sorted(OPENING["France"]))
        agree("answers", len(list(club.settings.home.glob("outbox/new/*"))), 15)
    row("`judge deliver`, text only", f"{ours:.2f} s", f"the two imports {theirs:.2f} s", f"{ours / theirs:.2f} times")


def hashing() -> None:
    def hash_one() -> None:
        try:
            Passwords(Verified()).hash("baguette", "benchmark")
        except SlowWork as slow:
            slow.work()

    row("Hashing a password", f"{in_turn(15, hash_one)[0] * 1e3:.0f} ms", "", "")


def size(club: Club) -> int:
    club.judge.database.scrub()
    with club.judge.database.reading() as session:
        pragma = session.connection().exec_driver_sql
        return (pragma("PRAGMA page_count").scalar() - pragma("PRAGMA freelist_count").scalar()) * pragma(
            "PRAGMA page_size"
        ).scalar()


def whole_game() -> None:
    """Computer players reply to each result, without press."""
    with judge_with(1) as club:
        rules, first, spent, steps = club.judge.registry["diplomacy"], size(club), [0.0, 0.0, 0.0], 0
        while club.status == "playing":
            with club.judge.database.reading() as session:
                game = queries.game_named(session, "alpha")
            state = rules.load(game.options, game.state)
            for seat in rules.prompt(state).seats:
                mail = club.letter(seat, "\n".join(rules.suggest(state, seat)), answering=club.latest(seat))
                start = time.process_time()
                club.judge.receive(mail, club.now)
                spent[0] += time.process_time() - start
            club.now, start = club.deadline, time.process_time()
            club.judge.advance(club.now)
            middle = time.process_time()
            club.collect()
            spent[1], spent[2], steps = spent[1] + middle - start, spent[2] + time.process_time() - middle, steps + 1
        fresh = size(club) - first
        maintenance.tidy(club.judge, club.now.replace(year=club.now.year + 4))
        kept = size(club) - first
    row(
        f"A whole game of {steps} steps",
        f"{fresh / 1e3:.0f} kB with its mail",
        f"{kept / 1e3:.0f} kB once that has expired",
        "",
    )
    taking, playing, writing = (f"{1e3 * total / steps:.0f} ms" for total in spent)
    sent = sum(len(mail.raw) for mail in club.all) / steps
    row("… processor time a step", f"orders {taking}, playing {playing}", f"writing mail with maps {writing}", "")
    row("… mail sent a step", f"{len(club.all) / steps:.0f} mails", f"{sent / 1e6:.1f} MB", "")


if __name__ == "__main__":
    for measure in (idle_tick, old_game, deliver, hashing, whole_game):
        measure()
