"""`judge board FILE`: checks a Diplomacy board before anyone plays on it."""

import sys
from pathlib import Path

from judge.contract import Phrase
from judge.games.diplomacy import boardfile
from judge.games.diplomacy.boardcheck import examine
from judge.games.diplomacy.phrases import say
from judge.wording.phrases import Phrasebook


def _print(book: Phrasebook, phrase: Phrase) -> None:
    """A board's names can hold letters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(book.words(phrase).encode(encoding, "backslashreplace").decode(encoding))


def check_board(path: Path) -> int:
    """Prints each fault, or what the board holds. Returns the exit status: 1 if there was a fault."""
    book = Phrasebook()
    tables, faults, warnings = examine(path)
    for fault in (*warnings, *faults):
        _print(book, fault)
    if faults:
        return 1
    board = boardfile.build(path.stem, tables)
    powers = [f"{power.name} ({power.letter})" if power.letter else power.name for power in board.powers.values()]
    counts = {"provinces": len(board.provinces), "centers": len(board.centers), "victory": board.victory}
    _print(book, say("board_sound", title=board.title, powers=powers, **counts))
    return 0
