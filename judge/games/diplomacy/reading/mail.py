"""Reads a whole text, and gives a verdict for each part of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from judge.contract import Amendment, Reading, Refusal, Verdict
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.reading import conditions
from judge.games.diplomacy.reading.choosing import Writer
from judge.games.diplomacy.reading.dialect import DiplomacyDialect
from judge.games.diplomacy.reading.filing import Filing
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.review import standing_orders
from judge.reader import decision, verdicts
from judge.reader.dialect import Finding, Outcome
from judge.reader.lexicon import BASE_LANGUAGE

_Judged = list[tuple[Finding[Sketch], Verdict]]


def _verdicts(
    text: str, dialect: DiplomacyDialect, judge: Callable[[Sequence[Finding[Sketch]]], _Judged]
) -> tuple[Verdict, ...]:
    try:
        lines = decision.prepared(text).split("\n")
        settled = dict(conditions.settled(lines, dialect))
        lines = ["" if number in settled else line for number, line in enumerate(lines)]
        findings = decision.read("\n".join(lines), dialect)
    except Refusal as refusal:
        return (verdicts.past_a_limit(text, refusal),)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    placed = [(starts[number], verdict) for number, verdict in settled.items()]
    placed += [(found.start, verdict) for found, verdict in judge(findings)]
    return tuple(verdict for _, verdict in sorted(placed, key=lambda each: each[0]))


def amend(
    position: Position, power: str, on_file: Sequence[str], text: str, language: str = BASE_LANGUAGE
) -> Amendment:
    """Files what is legal and clear, over the orders already on file. What is only likely is proposed."""
    writer = Writer(position, power, position.phase)
    filing = Filing(writer, standing_orders(position, power, on_file))
    found = _verdicts(text, DiplomacyDialect(writer, language), filing.file)
    if position.over:
        closed = Verdict("", Reading.REFUSED, notes=(say("game_over"),))
        return Amendment((), tuple(v if v.reading is Reading.TALK else replace(closed, typed=v.typed) for v in found))
    return Amendment(tuple(map(str, filing.orders)), found)


def read_for_all(
    position: Position, text: str, language: str = BASE_LANGUAGE
) -> tuple[dict[str, list[str]], tuple[Verdict, ...]]:
    """Made-up orders for any powers. Each goes to the power whose unit or centre it names. A likely one will do."""
    writer = Writer(position, None, position.phase)
    filing = Filing(writer, ())
    found = _verdicts(text, DiplomacyDialect(writer, language), filing.file)
    orders: dict[str, list[str]] = {}
    for order in (*filing.orders, *filing.asked):
        orders.setdefault(writer.giver(order), []).append(str(order))
    return orders, found


def proofread(
    position: Position, power: str, phase: Phase, text: str, language: str = BASE_LANGUAGE
) -> tuple[Verdict, ...]:
    """Checks only the form of orders for a later phase, since its position is not yet known."""
    dialect = DiplomacyDialect(Writer(position, power, phase), language)
    dialect.ahead = True
    part = "winter" if phase.is_adjustment else "retreat" if phase.is_retreat else "movement"

    def form(found: Finding[Sketch]) -> Verdict:
        if found.meaning is None or found.outcome is not Outcome.ACT:
            return verdicts.unfiled(found)
        if dialect.legal(found.meaning):
            return Verdict(found.typed, Reading.FILED, notes=(say("kept_for_later"),))
        return Verdict(found.typed, Reading.REFUSED, notes=(say(f"flaw_wrong_phase_{part}"),))

    return _verdicts(text, dialect, lambda findings: [(found, form(found)) for found in findings])
