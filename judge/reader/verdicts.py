"""What the answer says of the reader's findings, in words that serve every game."""

from collections.abc import Iterator, Sequence

from judge.contract import Phrase, Reading, Refusal, Verdict, say
from judge.reader.dialect import Doubt, Finding, Meaning, Outcome
from judge.reader.sentences import LONGEST_LINE
from judge.reader.words import Word

_MERE_TALK = (Doubt.PAST, Doubt.REPORTED, Doubt.RETRACTED)
_NOT_MEANT = (*_MERE_TALK, Doubt.NEGATED, Doubt.OTHER_PHASE, Doubt.OTHER_TIME, Doubt.FOREIGN)


def reason(finding: Finding[Meaning]) -> Phrase:
    unknown = next((word.typed for word in finding.words if not word.senses), "")
    return say(f"reader.{finding.doubt}", word=unknown, most=LONGEST_LINE)


def unfiled(finding: Finding[Meaning], offers: Sequence[str] = ()) -> Verdict:
    """For what is left. `offers` are the orders that its words could be."""
    if finding.outcome is Outcome.TALK:
        return Verdict(finding.typed, Reading.TALK)
    reading = Reading.TALK if finding.doubt in _MERE_TALK else Reading.REFUSED
    return Verdict(finding.typed, reading, (), (reason(finding),), () if finding.doubt in _NOT_MEANT else tuple(offers))


def why_asked(finding: Finding[Meaning]) -> tuple[Phrase, ...]:
    """Free wording needs no excuse. A plain order that is only proposed does."""
    return () if finding.doubt in (None, Doubt.UNCLEAR) else (reason(finding),)


def past_a_limit(text: str, refusal: Refusal) -> Verdict:
    return Verdict(text.strip()[:60].partition("\n")[0] or "...", Reading.REFUSED, notes=(refusal.reason,))


def misspelt(words: Sequence[Word], *tags: str) -> Iterator[tuple[Word, str]]:
    """Each name that was read from a slip, with its class. The answer reads it back."""
    return ((word, tag) for word in words if word.guessed for tag in tags if word.has(tag))
