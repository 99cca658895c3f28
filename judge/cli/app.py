"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    help="A play-by-email judge for Diplomacy and Borderlands.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

CaseFile = Annotated[Path | None, typer.Argument(help="JSON Lines; default standard input.", dir_okay=False, exists=True)]


@app.command()
def adjudicate(file: CaseFile = None) -> None:
    """Play rule cases. Needs no home or database."""
    from judge.cli import cases

    raise typer.Exit(cases.answer_each(file, cases.adjudicate))


@app.command()
def parse(file: CaseFile = None) -> None:
    """Read free-text Diplomacy orders. Needs no home or database."""
    from judge.cli import cases

    raise typer.Exit(cases.answer_each(file, cases.parse))
