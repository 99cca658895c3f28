"""Reads the orders that a player typed."""

from collections.abc import Sequence

from judge.contract import Amendment, Reading, Verdict
from judge.games.diplomacy import words
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import Order, canonical
from judge.games.diplomacy.position import Position


def amend(position: Position, power: str, on_file: Sequence[str], text: str) -> Amendment:
    filed = {canonical(line).province or str(n): line for n, line in enumerate(on_file)}
    verdicts = []
    for n, line in enumerate(filter(str.strip, text.splitlines()), len(filed)):
        try:
            order = canonical(line.replace("-", " - "))
        except ValueError:
            verdicts.append(Verdict(line, Reading.TALK))
            continue
        if isinstance(legal := vet(position, power, order), Order):
            filed[legal.province or str(n)] = str(legal)
            verdicts.append(Verdict(line, Reading.FILED, (str(legal),)))
        else:
            verdicts.append(Verdict(line, Reading.REFUSED, notes=(words.flaw(position, order, legal),)))
    return Amendment(tuple(filed.values()), tuple(verdicts))
