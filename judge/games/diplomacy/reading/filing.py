"""Turns a mail's clauses into the orders on file, with a verdict for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.contract import Phrase, Reading, Verdict
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.orders import HOLD, MOVE, WAIVE, WAIVED, Order
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.reading.choosing import Choice, Chooser
from judge.games.diplomacy.reading.clauses import Clause
from judge.games.diplomacy.reading.moods import Mood
from judge.games.diplomacy.reading.offers import nearest
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.reading.tokens import Noun, Writer
from judge.games.diplomacy.reading.vocabulary import Tag

_MERE_TALK = (Mood.PAST, Mood.REPORTED, Mood.FOREIGN)


class Filing:
    def __init__(self, writer: Writer, on_file: Sequence[Order]) -> None:
        self.writer, self.position = writer, writer.position
        self.earlier = list(on_file)  # from other mails
        self.fresh: list[Order] = []

    @property
    def orders(self) -> list[Order]:
        return self.earlier + self.fresh

    def file(self, clauses: Sequence[Clause]) -> list[Verdict]:
        """A verdict for each clause, with `typed` left empty."""
        chosen = self._choose(clauses)
        return [
            self._verdict(clause, chosen[clause]) if clause in chosen else self._unfiled(clause) for clause in clauses
        ]

    def _choose(self, clauses: Sequence[Clause]) -> dict[Clause, list[Choice]]:
        """Twice over: an order such as "the rest hold" or "Marseilles supports the attack" hangs on the others."""
        sketches = {clause: clause.sketch for clause in clauses if clause.sketch and clause.mood is None}
        alone = Chooser(self.writer, {})
        chosen = {clause: alone.choose(sketch) for clause, sketch in sketches.items() if _stands_alone(sketch)}
        settled = [choice.order for choices in chosen.values() for choice in choices if choice.order]
        spoken_for = {order.province for order in settled}
        spoken_for.update(choice.unit for choices in chosen.values() for choice in choices)
        for clause in clauses:
            if clause.sketch and clause.mood in (Mood.UNCLEAR, Mood.CHOICE, Mood.CONDITIONAL):
                spoken_for.update(code for noun in clause.sketch.subjects for code in noun.places)
        plans = {order.province: order for order in (*self.earlier, *settled)}
        informed = Chooser(self.writer, plans)
        for clause, sketch in sorted(sketches.items(), key=lambda item: _is_rest(item[1])):
            if sketch.verb is WAIVE:
                chosen[clause] = []
            elif clause not in chosen or not all(choice.order for choice in chosen[clause]):
                chosen[clause] = informed.choose(sketch, frozenset(spoken_for))
                for order in filter(None, (choice.order for choice in chosen[clause])):
                    plans[order.province] = order
                    spoken_for.add(order.province)
        return chosen

    def _verdict(self, clause: Clause, choices: list[Choice]) -> Verdict:
        if clause.sketch and clause.sketch.verb is WAIVE:
            choices = self._waives(clause.sketch.count)
        filed: list[str] = []
        notes: list[Phrase] = []
        refused = False
        for choice in choices:
            notes += choice.notes
            if choice.order and self._has_room(choice.order):
                notes += self._put(choice.order)
                filed.append(str(choice.order))
            else:
                refused = True
                notes += [say("flaw_too_many")] if choice.order else []
        offers = tuple(offer for choice in choices for offer in choice.offers)
        reading = Reading.REFUSED if refused else Reading.FILED if filed else Reading.TALK
        return Verdict("", reading, tuple(filed), tuple(notes), offers)

    def _due(self) -> int:
        return self.position.adjustments[self.writer.power] if self.writer.power else 0

    def _waives(self, count: int) -> list[Choice]:
        if not self.writer.phase.is_adjustment:
            return [
                Choice(
                    None,
                    (say("flaw_wrong_phase_retreat" if self.writer.phase.is_retreat else "flaw_wrong_phase_movement"),),
                )
            ]
        if self._due() <= 0:
            return [Choice(None, (say("flaw_no_builds"),))] if count and self.writer.power else []
        return [Choice(WAIVED)] * (count or self._due() - len(self.fresh))

    def _has_room(self, order: Order) -> bool:
        if not self.writer.phase.is_adjustment or self.writer.power is None:
            return True
        return sum(not _replaces(order, other) for other in self.fresh) < abs(self._due())

    def _put(self, order: Order) -> Iterator[Phrase]:
        for old in self.fresh:
            if _replaces(order, old) and old != order and old.verb is not HOLD:
                yield say("replaces", order=str(old))
        self.earlier = [old for old in self.earlier if not _replaces(order, old)]
        self.fresh = [*(old for old in self.fresh if not _replaces(order, old)), order]
        if self.writer.phase.is_adjustment and self.earlier and len(self.orders) > abs(self._due()):
            oldest = WAIVED if WAIVED in self.earlier else self.earlier[0]
            self.earlier.remove(oldest)
            yield say("replaces", order=str(oldest))

    def _unfiled(self, clause: Clause) -> Verdict:
        withdrawn = self._withdraw(clause) if clause.withdraws and clause.mood in (None, Mood.NEGATED) else []
        taken_back = tuple(say("withdrawn", order=str(order)) for order in withdrawn)
        if clause.mood is None:
            return Verdict(
                "", Reading.FILED if withdrawn else Reading.REFUSED, notes=taken_back or (say("not_on_file"),)
            )
        sketch = clause.sketch
        note = say(f"unfiled_{clause.mood}", word=clause.unknown)
        ours = sketch is None or sketch.verb is WAIVE or any(self._is_ours(noun, clause) for noun in sketch.subjects)
        if not ours or (clause.mood in _MERE_TALK and sketch is None) or clause.mood is Mood.RETRACTED:
            return Verdict("", Reading.TALK, notes=(note,) if ours else ())
        return Verdict("", Reading.REFUSED, notes=(note, *taken_back), offers=self._offers(clause))

    def _is_ours(self, noun: Noun, clause: Clause) -> bool:
        return self.writer.owns(noun) if noun.places else bool(noun.kind) or clause.mood is not Mood.UNCLEAR

    def _offers(self, clause: Clause) -> tuple[str, ...]:
        sketch = clause.sketch
        if sketch is None or sketch.verb is WAIVE or clause.mood in (Mood.NEGATED, Mood.OTHER_PHASE):
            return ()
        if sketch.verb is None and self.writer.power and sketch.subjects[0].places:
            return nearest(self.position, self.writer.power, Order(MOVE, "A", sketch.subjects[0].places[0]))
        choices = Chooser(self.writer, {}).choose(sketch)
        return tuple(line for choice in choices for line in ([str(choice.order)] if choice.order else choice.offers))

    def _withdraw(self, clause: Clause) -> list[Order]:
        """ "Cancel Paris" reaches the orders on file; "don't move Paris" only those above it in the mail."""

        def meant(order: Order) -> bool:
            places = {province_of(place) for place in (order.place, order.other, order.target)}
            named = clause.withdraws
            return order.province in named[0].places and all(places.intersection(noun.places) for noun in named)

        gone = [order for order in self.fresh if meant(order) and not (clause.mood and order.verb is HOLD)]
        gone += [order for order in self.earlier if meant(order) and clause.mood is None]
        self.fresh = [order for order in self.fresh if order not in gone]
        self.earlier = [order for order in self.earlier if order not in gone]
        return gone


def _is_rest(sketch: Sketch) -> bool:
    return any(noun.word is Tag.REST for noun in sketch.subjects)


def _stands_alone(sketch: Sketch) -> bool:
    return bool(sketch.subjects) and all(noun.places for noun in sketch.subjects)


def _replaces(order: Order, old: Order) -> bool:
    return order.verb is not WAIVE and order.province == old.province


def split(verdict: Verdict, typed: str) -> list[Verdict]:
    """A clause that is filed in part gets two verdicts."""
    if verdict.reading is Reading.REFUSED and verdict.orders:
        return [Verdict(typed, Reading.FILED, verdict.orders), replace(verdict, typed=typed, orders=())]
    return [replace(verdict, typed=typed)]
