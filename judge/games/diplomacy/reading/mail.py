"""Reads a whole text: its limits, its IF blocks, and a verdict for each line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.contract import Amendment, Reading, Verdict
from judge.games.diplomacy.orders import WAIVE, Order
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.reading import lines as layout
from judge.games.diplomacy.reading.clauses import Clause
from judge.games.diplomacy.reading.conditions import Conditions
from judge.games.diplomacy.reading.discourse import Discourse
from judge.games.diplomacy.reading.filing import Filing, split
from judge.games.diplomacy.reading.moods import Mood
from judge.games.diplomacy.reading.scanner import Scanner
from judge.games.diplomacy.reading.sketch import of_order
from judge.games.diplomacy.reading.smoothing import tokenize
from judge.games.diplomacy.reading.tokens import Writer
from judge.games.diplomacy.review import standing_orders
from judge.text import plain

# Word turns --> into a letter of a symbol font, and that letter is what reaches the judge.
_WORD_ARROW = re.compile(r"(?<= )[àèð](?= )|[\uf0e0\uf0e8\uf0f0\uf0ae]")


class _Text:
    """With `every_branch`, the orders under IF and under ELSE are all read."""

    def __init__(self, writer: Writer, text: str, *, every_branch: bool = False) -> None:
        self.lines: list[str] = []
        self.settled: dict[int, Verdict] = {}  # the lines that are judged without their clauses
        self.clauses: list[Clause] = []
        if len(text) > layout.MOST_CHARACTERS:
            self._refuse_all(text, "limit_characters", layout.MOST_CHARACTERS)
        elif len(text.splitlines()) > layout.MOST_LINES:
            self._refuse_all(text, "limit_lines", layout.MOST_LINES)
        else:
            self.lines = list(layout.unwrapped(text))
            self._read(writer, every_branch)

    def _refuse_all(self, text: str, limit: str, most: int) -> None:
        self.lines, self.clauses = [text.strip()[:60].partition("\n")[0] or "..."], []
        self.settled = {0: Verdict(self.lines[0], Reading.REFUSED, notes=(say(limit, most=most),))}

    def _read(self, writer: Writer, every_branch: bool) -> None:
        scanner, discourse = Scanner(writer), Discourse(writer)
        texts = [layout.unbulleted(layout.uncelled(_WORD_ARROW.sub("→", plain(line)))) for line in self.lines]
        conditions = Conditions(scanner, [text.strip() for text in texts])
        self.clauses, signed = discourse.thread.clauses, False
        for number, (line, text) in enumerate(zip(self.lines, texts, strict=True)):
            if not text.strip():
                discourse.headings.gap()
            elif len(line) > layout.LONGEST_LINE:
                note = say("limit_line", most=layout.LONGEST_LINE)
                self.settled[number] = Verdict(line[:60], Reading.REFUSED, notes=(note,))
            elif keyword := conditions.take(text.strip()):
                said, faulty = keyword
                notes = (said,) if said and (faulty or not every_branch) else ()
                self.settled[number] = Verdict(line, Reading.REFUSED if faulty else Reading.NOTED, notes=notes)
            elif conditions.broken:
                self.settled[number] = Verdict(line, Reading.REFUSED, notes=(say("if_lost"),))
            elif not (conditions.active or every_branch):
                self.settled[number] = Verdict(line, Reading.NOTED, notes=(say("if_skipped"),))
            elif order := layout.as_canonical(writer.position.board, text):
                discourse.order(number, len(line), of_order(order, scanner.atlas))
            elif not line.startswith(">") and not (signed and layout.lists_offices(text)):
                signed = signed or layout.signs_off(text)
                discourse.read(number, tokenize(scanner, text))
            if len(self.clauses) > layout.MOST_ORDERS:
                self._refuse_all(line, "limit_orders", layout.MOST_ORDERS)
                return

    def verdicts(self, of_clauses: Sequence[Verdict]) -> tuple[Verdict, ...]:
        by_line: dict[int, list[tuple[Clause, Verdict]]] = {}
        for clause, verdict in zip(self.clauses, of_clauses, strict=True):
            by_line.setdefault(clause.line, []).append((clause, verdict))
        verdicts: list[Verdict] = []
        for number, line in enumerate(self.lines):
            found = by_line.get(number, [])
            for clause, verdict in found:
                verdicts += split(verdict, line if len(found) == 1 else line[slice(*clause.span)])
            if line and not found:
                verdicts.append(self.settled.get(number) or Verdict(line, Reading.TALK))
        return tuple(verdicts)


def amend(position: Position, power: str, on_file: Sequence[str], text: str) -> Amendment:
    """Files what is legal and clear, over the orders already on file."""
    writer = Writer(position, power, position.phase)
    read, filing = _Text(writer, text), Filing(writer, standing_orders(position, power, on_file))
    verdicts = read.verdicts(filing.file(read.clauses))
    if position.over:
        closed = Verdict("", Reading.REFUSED, notes=(say("game_over"),))
        return Amendment(
            (), tuple(v if v.reading is Reading.TALK else replace(closed, typed=v.typed) for v in verdicts)
        )
    return Amendment(tuple(map(str, filing.orders)), verdicts)


def read_for_all(position: Position, text: str) -> tuple[dict[str, list[str]], tuple[Verdict, ...]]:
    """Made-up orders for any powers. Each goes to the power whose unit or centre it names."""
    writer = Writer(position, None, position.phase)
    read, filing = _Text(writer, text), Filing(writer, ())
    verdicts = read.verdicts(filing.file(read.clauses))
    orders: dict[str, list[str]] = {}
    for order in filing.orders:
        orders.setdefault(_giver(writer, order), []).append(str(order))
    return orders, verdicts


def _giver(writer: Writer, order: Order) -> str:
    unit = writer.unit_in(order.province)
    return unit.power if unit else writer.position.owners[order.province]


def proofread(position: Position, power: str, phase: Phase, text: str) -> tuple[Verdict, ...]:
    """Checks only the form of orders for a later phase, since its position is not yet known."""
    read = _Text(Writer(position, power, phase), text, every_branch=True)
    return read.verdicts([_form(clause, phase) for clause in read.clauses])


def _form(clause: Clause, phase: Phase) -> Verdict:
    if clause.mood in (Mood.PAST, Mood.REPORTED, Mood.FOREIGN, Mood.RETRACTED):
        return Verdict("", Reading.TALK)
    if clause.mood:
        return Verdict("", Reading.REFUSED, notes=(say(f"unfiled_{clause.mood}", word=clause.unknown),))
    verb = clause.sketch.verb if clause.sketch else None
    name, verbs = (
        ("winter", "B D")
        if phase.is_adjustment
        else ("retreat", "R - D")
        if phase.is_retreat
        else ("movement", "H - S C")
    )
    if verb and verb not in verbs.split() and not (verb is WAIVE and phase.is_adjustment):
        return Verdict("", Reading.REFUSED, notes=(say(f"flaw_wrong_phase_{name}"),))
    return Verdict("", Reading.FILED, notes=(say("kept_for_later"),))
