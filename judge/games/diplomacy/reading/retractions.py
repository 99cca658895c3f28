"""The ways in which a writer takes orders back."""

from enum import Enum, auto

from judge.games.diplomacy.reading.moods import Aside
from judge.games.diplomacy.reading.vocabulary import CORRECTIONS, Tag


class Retraction(Enum):
    NAMED = auto()  # cancel the Paris move
    LAST = auto()  # no wait, ignore that
    ALL = auto()  # ignore all of the above; those were last turn's


def retraction(aside: Aside) -> Retraction | None:
    if aside.has(Tag.IF):
        return None
    if aside.tokens[0].text in CORRECTIONS and aside.has(Tag.UNIT) and aside.tokens[-1].noun.kind:
        return Retraction.LAST  # make it an army
    cancels = aside.has(Tag.CANCEL) and not aside.has(Tag.NOT, Tag.NATION, Tag.REPORT, Tag.DOUBT)
    if aside.named:
        if cancels and aside.own and aside.tags[0] is Tag.CANCEL:
            return Retraction.NAMED
        return Retraction.LAST if aside.has(Tag.RETRACT) else None
    unknown = aside.unknown_words
    other_mail = aside.has(Tag.EARLIER, Tag.PAST) or not {"mail", "email"}.isdisjoint(unknown)
    cancels = cancels and not other_mail and len(unknown) < 2
    pointed = aside.has(Tag.THESE) or any(token.noun.word is Tag.IT for token in aside.tokens)
    forbids = aside.has(Tag.NOT) and aside.only(Tag.NOT, Tag.THESE, Tag.UNIT, Tag.MOVE, Tag.BE) and pointed
    dates = aside.has(Tag.PAST) and len(aside.tags) > 2 and aside.only(Tag.PAST, Tag.THESE, Tag.UNIT, Tag.MOVE, Tag.FOR)
    wide = aside.has(Tag.THESE) or any(token.noun.word is Tag.ALL for token in aside.tokens)
    if aside.has(Tag.RETRACT_ALL) or (dates and pointed) or ((cancels or forbids) and wide and not unknown):
        return Retraction.ALL
    return Retraction.LAST if cancels or forbids or aside.has(Tag.RETRACT) else None
