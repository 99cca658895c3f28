"""Fills in what an order leaves to the clauses before it: "it", "there", "the same", or a verb."""

from dataclasses import replace
from typing import NamedTuple

from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, SUPPORT, WAIVE, Verb
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.reading.clauses import Thread
from judge.games.diplomacy.reading.moods import Aside
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.reading.tokens import Token
from judge.games.diplomacy.reading.vocabulary import VERBS, Tag


class Context(NamedTuple):
    phase: Phase
    thread: Thread
    verb: Verb | None  # of the heading above
    order: Sketch | None  # the piece before on this line, if it was an order
    aside: Aside | None  # or if it was an aside
    joint: Tag | None  # the separator between

    def completed(self, sketch: Sketch, tokens: list[Token]) -> Sketch | None:
        """None if it proves to be no order."""
        last = self.thread.latest[-1].sketch if self.thread.latest else None
        if self.phase.is_adjustment and sketch.verb is MOVE and len(tokens) == 2 and sketch.target and sketch.subjects:
            sketch = Sketch(None, (*sketch.subjects, sketch.target))  # Par Mar
        if sketch.same:
            return replace(last, subjects=sketch.subjects, backers=(), carriers=()) if last else None
        if sketch.verb is None:
            return self._listed(sketch)
        if sketch.subjects and sketch.subjects[0].word is Tag.IT:
            explains = tokens[0].noun.word is Tag.IT and self.order is not None and not self.order.excepted
            if self.order and self.order.other and self.order.is_open and sketch.verb in (HOLD, MOVE):
                if tokens[0].text == "which":  # Marseilles supports Paris, which holds
                    return replace(sketch, subjects=(self.order.other,))
            if explains or not self.thread.topic:  # Paris to Burgundy, which supports my plan
                return None
            sketch = replace(sketch, subjects=self.thread.topic)
        if sketch.target and sketch.target.word is Tag.IT:
            if not (last and last.target):
                return None
            sketch = replace(sketch, target=last.target)
        if sketch.verb in (SUPPORT, CONVOY) and not sketch.mutual:
            return self._helping(sketch)
        if sketch.subjects or sketch.verb is WAIVE:
            return sketch
        spelled = tokens[0].tag in VERBS and len(tokens[0].text) > 1  # a lone D may be a signature
        return sketch if spelled and self.phase.is_retreat else None

    def _helping(self, sketch: Sketch) -> Sketch | None:
        refers_back = sketch.other.word is Tag.IT if sketch.other else sketch.target is None
        if refers_back:
            clause = self.thread.latest[-1] if self.thread.latest else None
            if clause is None or clause.mood or clause.sketch is None or not clause.sketch.subjects:
                return None
            last = clause.sketch
            helped = last.other if last.verb in (SUPPORT, CONVOY) else last.subjects[0]
            sketch = replace(sketch, other=helped, target=sketch.target or last.target, follows=False)
        if not sketch.subjects and self.order and self.order.verb is HOLD and self.joint in (Tag.AND, Tag.COMMA):
            return replace(sketch, subjects=self.order.subjects)  # Paris stays and supports Burgundy
        return sketch if sketch.other or sketch.target else None

    def _listed(self, sketch: Sketch) -> Sketch | None:
        """Units with no verb: "A Par, F Bre" in winter, or under a heading that gives one."""
        winter, subjects = self.phase.is_adjustment, sketch.subjects
        if sketch.backers and not winter:  # Paris, supported by Marseilles
            return Sketch(SUPPORT, sketch.backers, subjects[0], follows=True)
        if self.aside and self.joint is not Tag.COLON and (self.aside.named or self.aside.mood):
            return None
        if not all(noun.places for noun in subjects):
            return None
        verb = self.order.verb if winter and self.order and self.order.verb in (BUILD, DISBAND) else self.verb
        if verb:
            return replace(sketch, verb=verb)
        return sketch if winter and all(noun.kind or not (self.aside or noun.guessed) for noun in subjects) else None
