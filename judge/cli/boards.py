"""`judge board FILE`: checks a Diplomacy board before anyone plays on it."""

from pathlib import Path

from judge.games.diplomacy import boardfile
from judge.games.diplomacy.boardcheck import examine
from judge.games.diplomacy.phrases import say
from judge.wording.phrases import Phrasebook


def check_board(path: Path) -> int:
    """Prints each fault, or what the board holds. Returns the exit status: 1 if there was a fault."""
    words = Phrasebook().words
    tables, faults = examine(path)
    for fault in faults:
        print(words(fault))
    if faults:
        return 1
    board = boardfile.build(path.stem, tables)
    powers = [f"{power.name} ({power.letter})" for power in board.powers.values()]
    counts = {"provinces": len(board.provinces), "centers": len(board.centers), "victory": board.victory}
    print(words(say("board_sound", title=board.title, powers=powers, **counts)))
    return 0
