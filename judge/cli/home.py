"""Opening the judge for a command, and turning what goes wrong into one line."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import typer

from judge import config
from judge.contract import Refusal
from judge.daemon.offered import registry
from judge.host.judge import Judge
from judge.mail.servers.faults import MailFault
from judge.store.database import Unavailable
from judge.wording import Phrasebook

TRY_AGAIN = 75  # EX_TEMPFAIL: a mail server keeps the mail and offers it again


def fail(line: str, status: int = 1) -> typer.Exit:
    print(f"judge: {line}", file=sys.stderr)
    return typer.Exit(status)


def clock(now: str | None) -> Callable[[], datetime]:
    if now is None:
        return lambda: datetime.now(UTC)
    try:
        fixed = datetime.fromisoformat(now)
    except ValueError:
        fixed = None
    if fixed is None or fixed.tzinfo is None:
        raise typer.BadParameter("write ISO 8601 with a zone, such as 2031-01-06T12:00:00+00:00", param_hint="--now")
    return lambda: fixed.astimezone(UTC)


def log_from(level: int) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("judge").setLevel(level)


@contextmanager
def plain_errors(status: int = 1) -> Iterator[None]:
    try:
        yield
    except (config.ConfigError, MailFault, Unavailable) as error:
        raise fail(str(error), status) from None
    except Refusal as refusal:
        raise fail(Phrasebook().words(refusal.reason), status) from None
    except BrokenPipeError:
        raise typer.Exit(status) from None
    except OSError as error:
        raise fail(f"{error.filename or 'a file'}: {error.strerror}", status) from None


@contextmanager
def opened(*, mails: bool = False, create: bool = False, status: int = 1) -> Iterator[Judge]:
    """`create` makes the database of a new judge, but only in a folder that is there: any other may be mistyped."""
    with plain_errors(status):
        settings = config.load()
        if mails:
            settings.require_address()
        judge = Judge(settings, registry(settings), create=create and settings.home.is_dir())
        try:
            yield judge
        finally:
            judge.close()
