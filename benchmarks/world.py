"""Judges full of games, for the host's benchmarks."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import text
from sqlmodel import select

from judge.daemon.publishing import archive_of
from judge.host.core import keys
from judge.store.games import Game, Member, Seat
from tests.support.club import POWERS, Club

NO_ARCHIVE = {"JUDGE_ARCHIVE": "false"}
OPENING = {
    "Austria": ["A VIE - GAL", "A BUD - SER", "F TRI - ALB"],
    "England": ["F LON - NTH", "F EDI - NWG", "A LVP - YOR"],
    "France": ["A PAR - BUR", "A MAR S A PAR - BUR", "F BRE - MAO"],
    "Germany": ["A BER - KIE", "A MUN - BUR", "F KIE - DEN"],
    "Italy": ["A VEN H", "A ROM - APU", "F NAP - ION"],
    "Russia": ["A MOS - UKR", "A WAR - GAL", "F SEV - BLA", "F STP/SC - BOT"],
    "Turkey": ["A CON - BUL", "A SMY - CON", "F ANK - BLA"],
}


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"{what}: {ours} is not {theirs}")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@contextmanager
def judge_with(games: int, *, ordered: bool = False, **settings: Any) -> Iterator[Club]:
    """`alpha` is started by mail, just now. The others are copies of its rows, named g2, g3 and so on."""
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as home:
        began = datetime.fromtimestamp(time.time() - 600, UTC).isoformat()
        club = Club(Path(home), began, pictures=True, **settings)
        club.start()
        if ordered:
            club.deliver(*(club.signed(power, "\n".join(OPENING[power])) for power in POWERS))
        archive_of(club.judge).refresh()  # the copies count as published
        _copy(club, games)
        try:
            yield club
        finally:
            club.judge.close()


def _copy(club: Club, games: int) -> None:
    with club.judge.database.writing() as session:
        connection = session.connection()
        for table in (Game.__table__, Member.__table__, Seat.__table__):
            first = [dict(found._mapping) for found in connection.execute(table.select())]
            for number in range(2, games + 1):
                change = (
                    {"id": number, "name": f"g{number}", "unpublished": 0}
                    if table.name == "game"
                    else {"game_id": number}
                )
                copies = [{key: value for key, value in old.items() if key != "id"} | change for old in first]
                connection.execute(table.insert(), copies)
        if club.judge.database.file is None:
            connection.execute(text("ANALYZE"))


def players(club: Club) -> Sequence[tuple[Member, str]]:
    """Each player, and the Message-ID of a mail that they can answer."""
    with club.judge.database.reading() as session:
        found = session.exec(select(Member, Game.serial).join(Game).where(Member.power.is_not(None))).all()
    token = club.judge.keys.token
    return [
        (member, keys.message_id(token(keys.Purpose.STEP, member.id, serial, member.epoch), "0" * 24, "judge.test"))
        for member, serial in found
    ]


def orders_mail(club: Club, member: Member, answering: str) -> bytes:
    """A reply with a greeting and a power's opening in one of the usual notations."""
    lines = [order.title().replace(" - ", "-") for order in OPENING[member.power]]
    typed = "Hi,\n\n" + "\n".join(lines) + "\n\nThanks"
    return club.letter(member.address, typed, headers={"In-Reply-To": answering}, date=datetime.now(UTC))
