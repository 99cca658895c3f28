"""The `judge` command."""

import gc


def main() -> None:
    # Importing makes many objects and no garbage, and looking for some would take a quarter of a short run.
    gc.set_threshold(200_000)
    from judge.cli.app import app

    try:
        app()
    finally:
        gc.freeze()  # or the interpreter looks through them all once more as it exits
