"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Exit, Option

app = typer.Typer(
    help="A play-by-email judge for Diplomacy and Borderlands.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

CaseFile = Annotated[Path | None, Argument(help="JSON Lines; default standard input.", dir_okay=False, exists=True)]
InputFile = Annotated[Path, Argument(dir_okay=False, exists=True)]
Now = Annotated[str | None, Option(metavar="TIME", help="Act as if it were this time (ISO 8601 with a zone).")]
Retry = Annotated[str | None, Option(metavar="N|all", help="Try this mail again.")]


@app.command()
def demo(
    game: Annotated[str, Argument(help="diplomacy, one of its variants, or borderlands.")] = "diplomacy",
    play: Annotated[str | None, Option(metavar="SEAT", help="Keep this seat for you and your mail client.")] = None,
    years: Annotated[int, Option(min=0, help="Years of Diplomacy before a draw; 0 plays on to a win.")] = 4,
    folder: Annotated[
        Path | None, Option(file_okay=False, help="Where to keep it; default a new temporary one.")
    ] = None,
    language: Annotated[str, Option(help="The language of its mail and pages: en, da or ru.")] = "en",
) -> None:
    """Play a game by real mail on this machine, with nothing to configure."""
    from judge.cli import home
    from judge.demo.show import main

    with home.plain_errors():
        main(game, play, years, folder, language)


@app.command()
def init(
    address: Annotated[str | None, Option(help="The judge's own address.")] = None,
    imap: Annotated[str | None, Option(metavar="URL", help="imaps://user:password@host")] = None,
    smtp: Annotated[str | None, Option(metavar="URL", help="smtps://user:password@host")] = None,
    creators: Annotated[str | None, Option(help="Who may create games: addresses, or *.")] = None,
) -> None:
    """Write a configuration."""
    from judge.cli import setup

    raise Exit(setup.init(address, imap, smtp, creators))


@app.command()
def check() -> None:
    """Try the configuration against both mail servers, and say what to fix."""
    from judge.cli.check import check

    raise Exit(check())


@app.command()
def login(port: Annotated[int, Option(min=0, max=65535, help="For Google's redirect; 0 takes any.")] = 0) -> None:
    """Sign in to Google or Microsoft, and keep the OAuth2 token."""
    from judge.cli import setup

    raise Exit(setup.login(port))


@app.command()
def run() -> None:
    """Run the daemon."""
    from judge.cli import running

    running.run()


@app.command()
def tick(now: Now = None) -> None:
    """Make one pass of the daemon: fetch, advance, send."""
    from judge.cli import running

    running.tick(now)


@app.command()
def deliver(
    files: Annotated[list[Path] | None, Argument(help="Default: one mail on standard input.")] = None, now: Now = None
) -> None:
    """Take in mails and send the answers. Exits 75 if they should be offered again."""
    from judge.cli import running

    running.deliver(files or [], now)


@app.command()
def serve(port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8000) -> None:
    """Show the web pages to this machine alone, and keep them up to date."""
    from judge.cli import pages

    pages.serve(port)


@app.command()
def rebuild() -> None:
    """Write every web page and picture again."""
    from judge.cli import pages

    pages.rebuild()


@app.command()
def show(game: str, as_json: Annotated[bool, Option("--json")] = False) -> None:
    """Show a game, with the orders on file."""
    from judge.cli import operating

    operating.show(game, as_json)


@app.command()
def standings(tournament: str, as_json: Annotated[bool, Option("--json")] = False) -> None:
    """Show a tournament's table, with addresses, and with its private and anonymous games."""
    from judge.cli import operating

    operating.standings(tournament, as_json)


@app.command()
def status(prometheus: Annotated[bool, Option("--prometheus", help="As metrics.")] = False, now: Now = None) -> None:
    """Report on games and mail. Exits 1 on a problem, and 2 if the judge cannot be opened."""
    from judge.cli import operating

    raise Exit(operating.status(prometheus, now))


@app.command()
def quarantine(
    retry: Retry = None, drop: Annotated[str | None, Option(metavar="N|all", help="Give it up.")] = None
) -> None:
    """List the incoming mail that the judge failed on."""
    from judge.cli import operating

    raise Exit(operating.quarantine(retry, drop))


@app.command()
def failed(retry: Retry = None) -> None:
    """List the outgoing mail that was given up."""
    from judge.cli import operating

    operating.failed(retry)


@app.command()
def backup(file: Annotated[Path, Argument(dir_okay=False)]) -> None:
    """Save the database, the secret key and the home's files, while the judge runs."""
    from judge.cli import operating

    operating.backup(file)


@app.command()
def restore(
    file: InputFile,
    trial: Annotated[bool, Option("--trial", help="Leave out the mail servers, to try the backup safely.")] = False,
    now: Now = None,
) -> None:
    """Fill an empty home or database from a backup."""
    from judge.cli import operating

    operating.restore(file, trial, now)


@app.command()
def verify() -> None:
    """Check the database for damage, and play every stored step again."""
    from judge.cli import operating

    raise Exit(operating.verify())


@app.command()
def erase(address: str) -> None:
    """Erase a person's addresses, mail and press."""
    from judge.cli import operating

    operating.erase(address)


@app.command()
def new_key() -> None:
    """Go on with a new secret key, after the old one was lost."""
    from judge.cli import operating

    operating.new_key()


@app.command()
def export(game: str, file: Annotated[Path | None, Argument(help="Default: standard output.")] = None) -> None:
    """Write a Diplomacy game as the saved-game JSON of the `diplomacy` package."""
    from judge.cli import operating

    operating.export(game, file)


@app.command("import")
def import_(file: InputFile, game: str, master: Annotated[str, Option(help="Its master's address.")]) -> None:
    """Read such a file as a new game, paused and with every seat open."""
    from judge.cli import operating

    operating.import_(file, game, master)


@app.command()
def board(file: InputFile) -> None:
    """Check a Diplomacy board file, and name each fault."""
    from judge.cli import boards

    raise Exit(boards.check_board(file))


@app.command()
def adjudicate(file: CaseFile = None) -> None:
    """Play rule cases. Needs no home or database."""
    from judge.cli import cases

    raise Exit(cases.answer_each(file, cases.adjudicate))


@app.command()
def parse(file: CaseFile = None) -> None:
    """Read free-text Diplomacy orders. Needs no home or database."""
    from judge.cli import cases

    raise Exit(cases.answer_each(file, cases.parse))
