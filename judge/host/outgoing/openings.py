"""What a mail says first, in its subject and its opening lines: the outcome, the reader's task, and the deadline."""

from collections.abc import Sequence
from dataclasses import replace

from judge.contract import Heading, Paragraph, Phrase, Text, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing.letters import Letter
from judge.public.reports import deadline_in, title
from judge.store.games import Member, Status
from judge.wording import moments
from judge.wording.blocks import Opening, Piece


def lifted(pieces: Sequence[Piece], more: Sequence[Paragraph] = ()) -> list[Piece]:
    """The first heading or paragraph is the outcome, and becomes the opening. `more` is added to that."""
    match pieces:
        case [Opening(paragraphs), *rest]:
            first = list(paragraphs)
        case [Heading(text, minor=False), *rest]:
            first = [Paragraph(text)]
        case [Paragraph() as paragraph, *rest]:
            first = [paragraph]
        case _:
            first, rest = [], list(pieces)
    return [Opening([*first, *more]), *rest] if first or more else rest


def _duty(match: LockedGame, member: Member | None) -> str | None:
    """None for a reader who has no seat in play."""
    if member is None or member.power is None or member.power not in match.standing.survivors:
        return None
    if member.power not in match.prompt.seats:
        return "nothing"
    if match.complete(member.power):
        return "complete"
    return "incomplete" if match.seats[member.power].ordered else "missing"


def task(match: LockedGame, member: Member | None, *, asks: bool = True) -> list[Paragraph]:
    """A mail whose reply is press must not ask for orders."""
    if not match.running:
        return []
    zone, deadline = match.zone(member), match.game.deadline
    duty = _duty(match, member) if asks else None
    clock = [piece for piece in deadline_in(match, zone) if isinstance(piece, Paragraph)]
    if duty is None:
        return clock
    if deadline is None or match.overdue or match.game.status is Status.PAUSED:
        return [Paragraph(say(f"openings.{duty}", phase=title(match))), *clock]
    return [Paragraph(say(f"openings.{duty}_by", phase=title(match), at=moments.moment(deadline, zone)))]


def _subject(match: LockedGame, member: Member | None, topic: Text) -> Text:
    deadline, duty = match.game.deadline, _duty(match, member) if match.running else None
    if not match.running or deadline is None:
        return topic
    if duty == "nothing":
        return say("openings.subject_nothing", topic=topic)
    if match.game.status is Status.PAUSED:
        return say("openings.subject_paused", topic=topic)
    owing = duty in ("missing", "incomplete")
    if match.overdue:
        return say("openings.subject_overdue", topic=topic) if owing else topic
    day = moments.near_day(deadline, match.zone(member))
    return say("openings.subject_due" if owing else "openings.subject_deadline", topic=topic, day=day)


def with_task(match: LockedGame, member: Member | None, letter: Letter, *, asks: bool = True) -> Letter:
    """Press keeps its subject, so that a conversation stays in one thread in Gmail too."""
    pieces = lifted(letter.pieces, task(match, member, asks=asks))
    return replace(letter, subject=_subject(match, member, letter.subject) if asks else letter.subject, pieces=pieces)


def sentences(said: Sequence[Phrase]) -> Phrase:
    return say("openings.sentences", sentences=said)
