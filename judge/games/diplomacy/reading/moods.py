"""What an aside says about the orders around it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import pairwise

from judge.games.diplomacy.reading.tokens import Noun, Token, Writer
from judge.games.diplomacy.reading.vocabulary import LINKS, NOUNS, VERBS, Tag


class Mood(StrEnum):
    """Why words that read as an order are not one."""

    CONDITIONAL = auto()
    CHOICE = auto()
    NEGATED = auto()
    QUESTION = auto()
    DOUBTFUL = auto()
    OTHER_PHASE = auto()
    OTHER_TIME = auto()
    REPORTED = auto()
    PAST = auto()
    FOREIGN = auto()
    RETRACTED = auto()
    UNCLEAR = auto()


# Where an aside has several, the first of these names it.
_MOODS = {
    Tag.IF: Mood.CONDITIONAL,
    Tag.ASK: Mood.QUESTION,
    Tag.PHASE: Mood.OTHER_PHASE,
    Tag.LATER: Mood.OTHER_TIME,
    Tag.REPORT: Mood.REPORTED,
    Tag.PAST: Mood.PAST,
    Tag.EARLIER: Mood.PAST,
    Tag.NOT: Mood.NEGATED,
    Tag.CANCEL: Mood.NEGATED,
    Tag.DOUBT: Mood.DOUBTFUL,
    Tag.OR: Mood.CHOICE,
}
_PREPOSITIONS = (Tag.AT, Tag.FOR, Tag.TO, Tag.FROM)


class Aside:
    def __init__(self, tokens: Sequence[Token], writer: Writer) -> None:
        self.tokens, self.writer = tokens, writer
        self.tags = [token.tag for token in tokens]
        self.named = [token.noun for token in tokens if token.noun.places]
        self.own = [noun for noun in self.named if writer.owns(noun)]
        self.is_comment = self.tags[0] in (Tag.BECAUSE, Tag.INF, Tag.AMEND) or tokens[0].text == "to"
        self.mood = next((mood for tag, mood in _MOODS.items() if tag in self.tags), None)
        if self.mood is Mood.QUESTION and self.tags[0] is not Tag.ASK:
            self.mood = next((mood for tag, mood in _MOODS.items() if tag in self.tags and tag is not Tag.ASK), None)

    def has(self, *tags: Tag) -> bool:
        return any(tag in self.tags for tag in tags)

    def only(self, *tags: Tag) -> bool:
        return all(tag in tags for tag in self.tags)

    @property
    def is_foreign(self) -> bool:
        """Whether another power is its subject or its addressee."""
        first = next((token for token in self.tokens if token.tag not in (*_PREPOSITIONS, Tag.ASK)), self.tokens[0])
        return first.noun.nation is not None and self.writer.power not in (None, first.noun.nation)

    @property
    def lone_place(self) -> Noun | None:
        """The place in "Picardy", "to Picardy" or "I mean Picardy"."""
        others = (Tag.TO, Tag.AMEND, Tag.RETRACT, Tag.MOVE, Tag.BECAUSE)
        corrects = not self.has(Tag.BECAUSE) or self.tokens[0].text == "sorry"
        return self.named[0] if len(self.named) == 1 and self.only(Tag.PLACE, *others) and corrects else None

    @property
    def looks_like_an_order(self) -> bool:
        """Whether the writer should hear that nothing was filed."""
        first, unknown = self.tokens[0], self.tags.count(Tag.WORD)
        if (
            first.tag is Tag.UNIT
            and first.noun.kind
            and self.writer.power in (None, first.noun.nation or self.writer.power)
        ):
            lettered = len(first.text) == 1 and (first.noun.places or self.has(*VERBS, Tag.TO))
            if (lettered and unknown < 3 and (self.named or any(t.is_symbol for t in self.tokens))) or self.own[:1] == [
                first.noun
            ]:
                return True
        if first.tag in (Tag.BUILD, Tag.DISBAND) and len(first.text) > 1 and 1 < len(self.tags) < 5 and not self.mood:
            return self.has(*NOUNS) or not self.writer.phase.is_movement
        if self.tags in ([Tag.WORD, Tag.TO, Tag.PLACE], [Tag.PLACE, Tag.TO, Tag.WORD]) and self.tokens[1].is_symbol:
            return True
        for before, after in pairwise(token for token in self.tokens if token.tag not in (Tag.NOT, Tag.DOUBT, Tag.AT)):
            acts = before.noun in self.own and after.tag in (*VERBS, Tag.TO, Tag.INF, Tag.BACKED)
            if acts or (before.tag in VERBS | {Tag.FROM, Tag.BACKED} and after.noun in self.own):
                noun = before.noun if acts else after.noun
                if unknown < 3 or noun.kind or (len(noun.typed) > 4 and not noun.guessed):
                    return True
        return False

    def as_heading(self) -> Mood | None:
        """What it makes of the orders that it introduces."""
        if self.mood is Mood.CONDITIONAL:
            return self.mood
        replacing = self.has(Tag.EARLIER, Tag.PAST) and self.has(Tag.CANCEL, Tag.BECAUSE)
        if self.is_comment and not self.is_foreign or replacing:
            return Mood.OTHER_PHASE if self.has(Tag.PHASE) and not self.has(Tag.WORD) else None
        if self.mood is Mood.QUESTION and self.only(Tag.ASK, Tag.BE, Tag.MOVE):  # here is what I want to do
            return None
        return self.mood or (Mood.FOREIGN if self.is_foreign else None)

    def as_remark(self) -> Mood | None:
        """What it makes of the order before it, when set off by a comma or by brackets."""
        if self.has(Tag.IF) or self.tags[0] is Tag.OR:
            return Mood.CONDITIONAL if self.has(Tag.IF) else Mood.CHOICE
        if self.has(Tag.RETRACT, Tag.RETRACT_ALL) or (self.has(Tag.CANCEL) and len(self.tags) < 3 and not self.named):
            return Mood.RETRACTED
        if self.tags == [Tag.QUERY]:
            return Mood.QUESTION
        if self.is_comment or self.named or self.tags.count(Tag.WORD) > 1:
            return None
        if self.mood is Mood.REPORTED:  # ..., says Germany
            return self.mood if Tag.REPORT in (self.tags[0], self.tags[-1]) else None
        if self.mood is Mood.NEGATED:  # (not sure), but not (no support)
            return self.mood if len(self.tags) < 3 and not self.has(*VERBS, Tag.NATION) else None
        return self.mood if len(self.tags) < 4 else None

    def as_tail(self, *, terse: bool) -> Mood | None:
        """What it makes of the order that it follows with nothing between."""
        if mood := self.as_remark():
            return mood
        if self.is_comment or self.tags[0] is Tag.FOR and not self.named or self.tags[:2] == [Tag.NOT, Tag.PLACE]:
            return None
        if self.mood or self.has(Tag.BE):
            return self.mood or Mood.UNCLEAR
        return None if terse and not self.has(*NOUNS, *VERBS, *LINKS) else Mood.UNCLEAR
