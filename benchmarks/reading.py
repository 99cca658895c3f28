"""Reading a mail's orders through the grammar.

    python -m benchmarks.reading

Each figure is the median CPU time of one `amend`. The grammar is loaded, but what it has learnt of
earlier lines is cleared before every mail.
"""

import sys
from statistics import median
from time import process_time

from judge.contract import Reading
from judge.games.diplomacy import load
from judge.games.diplomacy.reading import amend
from judge.reader.grammar import grammar

ROUNDS = 200
POSITION = {
    "phase": "F1905M",
    "units": {
        "France": ["A PAR", "A MAR", "A GAS", "A PIC", "A BRE", "A PIE", "F ENG", "F MAO", "F LYO", "F POR"],
        "Germany": ["A BUR", "A MUN", "F HOL"],
    },
}
FILED = [
    *("A PAR - BUR", "A MAR S A PAR - BUR", "A GAS S A PAR - BUR", "A PIC - BEL", "A BRE - WAL VIA"),
    *("F ENG C A BRE - WAL", "F MAO - SPA/SC", "F LYO - TYS", "A PIE H", "F POR H"),
]
USUAL = """\
A Par-Bur
A Mar S A Par-Bur
Army Gascony SUPPORT Army Paris -> Burgundy.
a pic - bel
A Bre-Eng-Wal
F Eng C A Bre-Wal
F Mid - Spa(sc)
Fleet Gulf of Lyon -> Tyrrhenian Sea
A Pie Holds
F Por H
"""
PROSE = """\
Hi Sam,

Sorry these are late, it has been a long week. I think Germany will play Munich to Burgundy again,
and last year he told me that he would leave Belgium alone. Do you believe a word of it?

Paris attacks Burgandy, supported by Marseilles and Gascony. Please move my army in Picardy to Belgium,
and convoy Brest to Wales with the English Channel. The Mid-Atlantic sails to the south coast of Spain
while the Gulf of Lyons heads for the Tyrhenian Sea. The rest hold.

Thanks for running the game,
Ann
"""


def seconds(text: str) -> float:
    position = load(POSITION)
    grammar("diplomacy").forget()
    start = process_time()
    verdicts = amend(position, "France", (), text).verdicts
    spent = process_time() - start
    filed = [order for each in verdicts if each.reading in (Reading.FILED, Reading.PROPOSED) for order in each.orders]
    if sorted(filed) != sorted(FILED):
        sys.exit(f"the wrong orders were filed: {filed}")
    return spent


def growth(text: str) -> float:
    """The cost of a line in a text near the limits, against that in one a tenth as long."""

    def each(times: int) -> float:
        position, start = load(POSITION), process_time()
        amend(position, "France", (), f"{text}\n" * times)
        return (process_time() - start) / times

    return min(each(80) for _ in range(3)) / min(each(8) for _ in range(3))


def main() -> None:
    for work, text, target in (("10 orders in the usual notations", USUAL, 5), ("10 orders in loose prose", PROSE, 50)):
        seconds(text)
        print(
            f"| Reading {work} | {1000 * median(seconds(text) for _ in range(ROUNDS)):.1f} ms | | under {target} ms |"
        )
        print(f"| The same, 80 times in one mail against 8 times, for each time | {growth(text):.2f} | | linear |")


if __name__ == "__main__":
    main()
