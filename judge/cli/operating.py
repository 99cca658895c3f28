"""The operator's commands: looking at games and queues, and mending, saving and moving what is stored."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from judge import config
from judge.cli import home, running
from judge.daemon import publishing
from judge.daemon.offered import registry
from judge.host.admin import after_restore, erase_person, import_export, maintenance
from judge.host.judge import Judge
from judge.mail.addresses import valid
from judge.public import standings as tables
from judge.store import backup as backups
from judge.store.games import Tournament
from judge.store.mails import Inbound, Outbound
from judge.text import file_text

_Row = TypeVar("_Row", Inbound, Outbound)


def _time(at: datetime | None) -> str:
    return f"{at:%Y-%m-%d %H:%M} UTC" if at else "never"


def show(name: str, as_json: bool) -> None:
    with home.opened() as judge:
        game = judge.show(name)
    if game is None:
        raise home.fail(f"there is no game named {name}")
    if as_json:
        print(json.dumps(game))
        return
    print(
        f"{game['name']} ({game['game']}): {game['status']}",
        *(f"{key} {game[key]}" for key in ("phase", "deadline") if game[key]),
        sep=", ",
    )
    for power, seat in game["seats"].items():
        print(f"  {power:<10} {seat['address'] or '(no player)':<32} {'; '.join(seat['orders'])}".rstrip())
    for label in ("winners", "waiting_for") if game["seats"] else ("joined",):
        if game[label]:
            print(f"{label.replace('_', ' ')}: {', '.join(game[label])}")


def standings(name: str, as_json: bool) -> None:
    with home.opened() as judge, judge.database.reading() as session:
        cup = session.get(Tournament, name.lower())
        people = tables.table(session, judge.registry, cup, secrets=True) if cup else None
    if people is None:
        raise home.fail(f"there is no tournament named {name}")
    if as_json:
        print(json.dumps({"players": [asdict(person) | {"score": person.score} for person in people]}))
        return
    for person in people:
        boards = (f"{b.game} {b.power} {b.score:.1f}{' (provisional)' if b.provisional else ''}" for b in person.boards)
        who = f"{person.name or ''} <{person.address}>".strip()
        print(f"{tables.place(person, people):>3} {who:<44} {person.score:>8.1f}  {'; '.join(boards)}")


def _metrics(health: maintenance.Health) -> Iterator[str]:
    yield "# TYPE judge_games gauge"
    yield from (f'judge_games{{status="{status}"}} {count}' for status, count in health.games.items())
    times = {
        "last_poll": health.polled,
        "oldest_queued": health.oldest_queued,
        "next_deadline": health.deadlines[0][1] if health.deadlines else None,
    }
    gauges = {
        "healthy": int(not health.problems),
        "games_overdue": health.overdue,
        "mail_queued": health.queued,
        "mail_failed": health.failed,
        "mail_quarantined": health.quarantined,
    } | {f"{name}_timestamp_seconds": int(at.timestamp()) for name, at in times.items() if at}
    for name, value in gauges.items():
        yield from (f"# TYPE judge_{name} gauge", f"judge_{name} {value}")


def status(prometheus: bool, now: str | None) -> int:
    with home.opened(status=2) as judge:
        health = maintenance.health(judge, home.clock(now)())
    if prometheus:
        print(*_metrics(health), sep="\n")
    else:
        print("games:", ", ".join(f"{count} {status}" for status, count in health.games.items()))
        for name, at in health.deadlines:
            print(f"deadline: {name}, {_time(at)}")
        print(f"mail: {health.queued} queued, {health.failed} failed, {health.quarantined} in quarantine")
        print("last good poll:", _time(health.polled))
        print(*(f"PROBLEM: {problem}" for problem in health.problems) if health.problems else ["all is well"], sep="\n")
    return int(bool(health.problems))


def _chosen(rows: Sequence[_Row], which: str) -> list[_Row]:
    chosen = [row for row in rows if which in ("all", str(row.id))]
    if not chosen and which != "all":
        raise home.fail(f"no mail in the list has the number {which}")
    return chosen


def quarantine(retry: str | None, drop: str | None) -> int:
    still = 0
    with home.opened(mails=bool(retry)) as judge:
        rows = maintenance.quarantined(judge)
        for row in _chosen(rows, drop) if drop else ():
            maintenance.drop_quarantined(judge, row)
            print(f"{row.id}: dropped")
        for row in _chosen(rows, retry) if retry else ():
            taken = maintenance.retry_quarantined(judge, row, datetime.now(UTC))
            print(f"{row.id}: {'taken in' if taken else 'failed again'}")
            still += not taken
        if retry:
            running.send(judge, home.clock(None))
        elif not drop:
            print(
                *(f"{r.id}  {_time(r.received_at)}  {r.sender}  {r.error}" for r in rows) if rows else ["none"],
                sep="\n",
            )
    return int(bool(still))


def failed(retry: str | None) -> None:
    with home.opened(mails=bool(retry)) as judge:
        rows = maintenance.failed(judge)
        if not retry:
            print(
                *(f"{r.id}  {_time(r.done_at)}  {r.recipient}  {r.error}" for r in rows) if rows else ["none"], sep="\n"
            )
            return
        for row in _chosen(rows, retry):
            maintenance.retry_failed(judge, row)
            print(f"{row.id}: queued again")
        running.send(judge, home.clock(None))


def backup(file: Path) -> None:
    with home.opened() as judge:
        backups.write(judge.database, judge.settings, file)
    print(f"Wrote {file}. It holds the secret key and the configuration, so keep it private.")


def restore(file: Path, trial: bool, now: str | None) -> None:
    at = home.clock(now)()
    with home.plain_errors():
        settings = config.load()  # the backup's own settings may name another judge's database
        made = backups.restore(settings, file, trial=trial)
        with closing(Judge(settings, registry(settings), create=False)) as judge:
            if paused := after_restore.secure(judge, made, at):
                print(
                    f"The backup is from {_time(made)}, so {paused} games are paused until their masters RESUME them."
                )
            print(f"Restored {sum(maintenance.health(judge, at).games.values())} games into {settings.home}.")
        restored = config.load()
    if restored.imap_url or restored.smtp_url:
        print(f"This judge uses the mailbox of {restored.address}. Do not start it while the original runs.")


def verify() -> int:
    steps = differing = 0
    with home.opened() as judge:
        if damage := judge.database.damage():
            raise home.fail(f"the database is damaged ({damage[0]}). Restore a backup into a new home")
        for name, count, faults in maintenance.verify(judge):
            steps, differing = steps + count, differing + len(faults)
            for fault in faults:
                print(f"{name}: {fault}")
    print(f"{steps} steps played again, {differing} differ")
    return int(bool(differing))


def erase(address: str) -> None:
    if (known := valid(address)) is None:
        raise home.fail(f"{address} is no mail address")
    with home.opened(mails=True) as judge:
        count = erase_person.erase(judge, known, datetime.now(UTC))
        print(f"Erased {known} from {count} seats, with their mail and press.")
        publishing.refresh(publishing.archive_of(judge))


def new_key() -> None:
    with home.plain_errors():
        maintenance.adopt_key(config.load())
    print("The database now uses this key. Replies to earlier mail prove nothing; passwords still work.")


def export(name: str, file: Path | None) -> None:
    from judge.games.diplomacy import saved

    with home.opened() as judge:
        game = import_export.take_out(judge, name)
        if game.kind != "diplomacy":
            raise home.fail(f"{name} is a game of {game.kind}; only Diplomacy has a saved-game format")
        text = json.dumps(saved.export_game(name, game.options, game.played, game.current, game.winners))
        if file:
            backups.require_not_own(judge.database, judge.settings, file)
            file.write_text(text + "\n", encoding="utf-8")
        else:
            print(text)


def import_(file: Path, name: str, master: str) -> None:
    from judge.games.diplomacy import saved

    with home.opened(mails=True, create=True) as judge:
        try:
            options, played, current = saved.import_game(json.loads(file_text(file.read_bytes())))
        except (ValueError, RecursionError) as error:
            raise home.fail(f"{file} is no saved game: {error}") from None
        import_export.bring_in(judge, name, "diplomacy", options, played, current, master, datetime.now(UTC))
        running.send(judge, home.clock(None))
    print(f"Imported {name} with {len(played)} phases. {master} has mail about it.")
