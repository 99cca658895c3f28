"""A mail's clauses so far, and what the next one can refer to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from judge.games.diplomacy.reading.moods import Mood
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.reading.tokens import Noun, Token


@dataclass(slots=True, eq=False)
class Clause:
    """An order, or an order taken back. With a mood it only looks like one."""

    line: int
    span: tuple[int, int]
    sketch: Sketch | None = None
    mood: Mood | None = None
    unknown: str = ""  # the first word that was not understood
    withdraws: tuple[Noun, ...] = ()  # the unit, and perhaps the other places, of the order to take back
    terse: bool = False  # in notation rather than in words

    def names_a_unit_of(self, sketch: Sketch) -> bool:
        places = {code for noun in sketch.subjects for code in noun.places}
        return self.sketch is not None and any(places.intersection(noun.places) for noun in self.sketch.subjects)


def span(tokens: Sequence[Token]) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end


def unmake(clauses: Iterable[Clause], mood: Mood | None) -> list[Clause]:
    """Gives the mood to those that had none, and returns them."""
    orders = [clause for clause in clauses if clause.mood is None]
    for clause in orders:
        clause.mood = mood
    return orders


@dataclass(slots=True)
class Thread:
    clauses: list[Clause] = field(default_factory=list)
    latest: list[Clause] = field(default_factory=list)  # the orders of the last sentence that had any
    lines_since: int = 0  # since `latest`, without the blank ones
    retracted: list[Clause] = field(default_factory=list)  # by a "no wait" that may prove to mean just one
    topic: tuple[Noun, ...] = ()  # what "it" means

    @property
    def recent(self) -> list[Clause]:
        """The orders that "that" can mean: those on this line or the one above."""
        return self.latest if self.lines_since <= 1 else []

    def add_order(self, clause: Clause, sketch: Sketch, *, new_sentence: bool) -> None:
        if any(each.names_a_unit_of(sketch) for each in self.retracted):
            for each in self.retracted:
                each.mood = each.mood if each.names_a_unit_of(sketch) else None
        if new_sentence:
            self.latest = []
        self.latest.append(clause)
        self.clauses.append(clause)
        self.lines_since, self.retracted = 0, []
        self.topic = sketch.excepted or sketch.subjects or self.topic
