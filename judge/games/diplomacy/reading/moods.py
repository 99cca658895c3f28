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
        self.unknown_words = [token.text for token in tokens if token.tag is Tag.WORD]
        self.own = [noun for noun in self.named if writer.owns(noun)]
        self.is_comment = self.tags[0] in (Tag.BECAUSE, Tag.INF, Tag.AMEND) or tokens[0].text == "to"
        opening = {self.tags[0], *(tag for tag in self.tags if tag is not Tag.ASK)}  # only a first "what" asks
        self.mood = next((mood for tag, mood in _MOODS.items() if tag in opening), None)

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
        first, size, unknown = self.tokens[0], len(self.tokens), len(self.unknown_words)
        if self.own[:1] == [first.noun] and (first.noun.kind or (size < 5 and len(self.named) > 1)):
            return True
        dashed = any(token.tag is Tag.TO and token.is_symbol for token in self.tokens)
        if first.tag is Tag.UNIT and first.text in ("a", "f") and not self.is_foreign and unknown < 3:
            return bool(first.noun.places) or dashed or (bool(self.named) and self.has(*VERBS))
        if first.tag in (Tag.BUILD, Tag.DISBAND) and len(first.text) > 1 and 1 < size < 7:
            return self.has(*NOUNS) or not self.writer.phase.is_movement
        if size == 3 and dashed and self.named:
            return True
        solid = (token for token in self.tokens if token.tag not in (Tag.NOT, Tag.DOUBT, Tag.AT))
        for before, after in pairwise(solid):
            subject = after.tag in (*VERBS, Tag.TO, Tag.INF, Tag.BACKED) and self.writer.owns(before.noun)
            if subject or (before.tag in (*VERBS, Tag.BACKED) and self.writer.owns(after.noun)):
                noun = before.noun if subject else after.noun
                # Amid talk, a short word such as "war" or "den" is seldom a place.
                if unknown < 3 or noun.kind or (len(noun.typed) > 4 and not noun.guessed):
                    return True
        return False

    def shadow(self, earlier: Mood | None, *, opens: bool, comment: bool) -> Mood | None:
        """What it makes of the rest of its sentence, given what was made of it earlier."""
        if self.mood is Mood.CONDITIONAL or (opens and self.tokens[0].text == "in case" and len(self.tags) > 1):
            return Mood.CONDITIONAL
        if self.tags[0] is Tag.OR and not self.named:
            return Mood.CHOICE
        if earlier or comment or self.is_comment or self.mood is Mood.CHOICE:
            return earlier
        if opens and self.only(Tag.NATION):  # Dear France, I will move ...
            return Mood.FOREIGN
        if self.mood is Mood.NEGATED:  # but not "I don't trust France"
            return self.mood if self.own or not self.has(Tag.WORD, Tag.NATION, *NOUNS) else None
        if self.mood is Mood.PAST and self.unknown_words and not (self.named or self.has(*VERBS)):
            return None  # That was close, Paris to Burgundy
        if self.mood:
            return self.mood if self.as_heading() else None
        return Mood.UNCLEAR if self.tags[0] not in NOUNS | VERBS and self.looks_like_an_order else None

    def as_heading(self) -> Mood | None:
        """What it makes of the orders that it introduces."""
        if self.mood is Mood.CONDITIONAL:
            return self.mood
        replacing = self.has(Tag.EARLIER, Tag.PAST) and self.has(Tag.CANCEL, Tag.BECAUSE)
        if (self.is_comment and not self.is_foreign) or replacing:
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
        if self.is_comment or self.named or len(self.unknown_words) > 1:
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
        if self.is_comment or (self.tags[0] is Tag.FOR and not self.named) or self.tags[:2] == [Tag.NOT, Tag.PLACE]:
            return None
        if self.mood or self.has(Tag.BE):
            return self.mood or Mood.UNCLEAR
        return None if terse and not self.has(*NOUNS, *VERBS, *LINKS) else Mood.UNCLEAR
