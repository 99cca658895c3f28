"""The `judge` command."""


def main() -> None:
    from judge.cli.app import app

    app()
