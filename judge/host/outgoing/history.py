"""A game's past, as blocks: what an observer saw, and a member's own correspondence."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from judge.contract import Heading, Paragraph, Phase, Verbatim, say
from judge.host.core.locked_game import LockedGame
from judge.public.reports import press_heading
from judge.store import queries
from judge.store.games import Event, Member, Press, Step
from judge.wording import moments
from judge.wording.blocks import Piece, restored

MOST_STEPS = 25
MOST_ITEMS = 200
MOST_PRESS_TEXT = 500_000
MOST_BROADCAST_TEXT = 100_000  # in a game's history, which any stranger can have sent to any address
Bound = Phase | datetime | None


def press_shown(press: Press) -> list[Piece]:
    return [Heading(press_heading(press), minor=True), Verbatim(press.text)]


def _within(table: type[Step] | type[Event] | type[Press], first: Bound, last: Bound) -> list[ColumnElement[bool]]:
    at = col(table.played_at if table is Step else table.at)  # type: ignore[union-attr]
    conditions = []
    if first:
        conditions.append(col(table.rank) >= first.rank if isinstance(first, Phase) else at >= first)
    if last:
        conditions.append(col(table.rank) <= last.rank if isinstance(last, Phase) else at <= last)
    return conditions


def _dated_press(
    match: LockedGame, presses: Sequence[Press], zone: str, room: int
) -> list[tuple[datetime, list[Piece]]]:
    """The newest, up to a limit of size."""
    items = []
    for press in presses:
        if (room := room - len(press.text)) < 0:
            break
        heading = say("history.dated", at=moments.moment(press.at, zone), what=press_heading(press))
        items.append((press.at, list[Piece]([Heading(heading, minor=True), Verbatim(press.text)])))
    return items[::-1]


def between(match: LockedGame, reader: Member | None, first: Bound, last: Bound) -> list[Piece]:
    session, game, zone = match.env.session, match.game, match.terms.zone
    steps = queries.steps(session, game, *_within(Step, first, last), limit=MOST_STEPS + 1)
    more: list[Piece] = []
    if len(steps) > MOST_STEPS:
        more = [Paragraph(say("history.more", game=game.name, phase=steps[-1].phase))]
        steps, last = steps[:-1], steps[-2].played_at

    events = select(Event).where(Event.game_id == game.id, *_within(Event, first, last))
    public = select(Press).where(Press.game_id == game.id, Press.public, *_within(Press, first, last))
    broadcasts = session.exec(public.order_by(col(Press.id).desc()).limit(MOST_ITEMS)).all()
    items = _dated_press(match, broadcasts, zone, MOST_BROADCAST_TEXT)
    if len(items) < len(broadcasts):
        more.append(Paragraph(say("history.broadcasts_cut")))
    for step in steps:
        before, happened, after = match.step_seen_by(step, reader)
        heading = say(
            "history.dated", at=moments.moment(step.played_at, zone), what=match.rules.prompt(before).phase.title
        )
        items.append((step.played_at, [Heading(heading), *match.rules.report(before, happened, after, None)]))
    for event in reversed(session.exec(events.order_by(col(Event.id).desc()).limit(MOST_ITEMS)).all()):
        items.append(
            (
                event.at,
                [Paragraph(say("history.dated", at=moments.moment(event.at, zone), what=restored(event.phrase)))],
            )
        )
    pieces = [piece for _, item in sorted(items, key=lambda item: item[0]) for piece in item]
    return [*pieces, *more] or [Paragraph(say("history.nothing"))]


def latest(match: LockedGame, reader: Member | None, count: int) -> list[Piece]:
    """The last few steps, and what went with them."""
    earlier = queries.steps(match.env.session, match.game, col(Step.number) > match.game.played - count, limit=1)
    first = match.rules.phase_named(earlier[0].phase) if earlier and earlier[0].number > 1 else None
    return between(match, reader, first, None)


def correspondence(match: LockedGame, member: Member) -> list[Piece]:
    query = select(Press).where(Press.game_id == match.game.id).order_by(col(Press.id).desc())
    own = [press for press in match.env.session.exec(query) if press.public or member.id in press.circle]
    items = _dated_press(match, own, match.zone(member), MOST_PRESS_TEXT)
    cut = [Paragraph(say("history.press_cut", count=len(own) - len(items)))] if len(items) < len(own) else []
    return [*cut, *(piece for _, item in items for piece in item)] or [Paragraph(say("history.nothing"))]
