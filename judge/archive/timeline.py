"""A game's steps in outline, each with the news and public press of its time. Reads no position or text."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlmodel import col, func, select

from judge.contract import Phrase, Text, say
from judge.public import reports
from judge.public.game_view import GameView
from judge.store import queries
from judge.store.games import Event, Press, Step
from judge.wording import moments
from judge.wording.blocks import restored
from judge.wording.layout import Layout

_ADDRESS = re.compile(r"(?<![\w.+%-])[\w.+%-]+@[\w-]+(?:\.[\w-]+)+")


@dataclass(slots=True)
class Chapter:
    """A played step, or the time since the last."""

    page: str
    title: Text
    period: int | None = None
    step_id: int | None = None
    played_at: datetime | None = None
    events: list[int] = field(default_factory=list)
    press: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Item:
    at: Phrase
    heading: str
    text: str | None = None  # press has one


def chapters(view: GameView) -> list[Chapter]:
    """What was said in a phase that a rollback undid falls to the next one played."""
    session, game = view.session, view.game
    columns: tuple[Any, ...] = (Step.id, Step.number, Step.phase, Step.rank, Step.period, Step.played_at)
    steps = session.exec(select(*columns).where(queries.stands(game)).order_by(col(Step.number))).all()
    found = []
    for step in steps:
        phase = view.rules.phase_named(step.phase)
        title = phase.title if phase else step.phase
        found.append(Chapter(f"{step.number}.html", title, step.period, step.id, step.played_at))
    found.append(Chapter("index.html", reports.title(view)))
    ends = [(step.played_at, step.rank) for step in steps]

    def chapter(at: datetime, rank: int | None) -> Chapter:
        return found[bisect_left(ends, (at, -1 if rank is None else rank))]

    events = select(Event.id, Event.at, Event.rank).where(Event.game_id == game.id)
    for number, at, rank in session.exec(events.order_by(col(Event.id))):
        chapter(at, rank).events.append(number)
    # Erasing a person leaves their press without text.
    press = select(Press.id, Press.at, Press.rank).where(Press.game_id == game.id, Press.public)
    for number, at, rank in session.exec(press.where(func.length(Press.text) > 0).order_by(col(Press.id))):
        chapter(at, rank).press.append(number)
    return found


def without_addresses(text: str, layout: Layout) -> str:
    """People sign their press, and the web is read by those who collect addresses."""
    return _ADDRESS.sub(lambda _: layout.words(say("archive.address_hidden")), text)


def items(view: GameView, chapter: Chapter, layout: Layout) -> list[Item]:
    session, zone = view.session, view.terms.zone
    dated = []
    for event in (session.get_one(Event, number) for number in chapter.events):
        news = without_addresses(layout.words(restored(event.phrase)), layout)
        dated.append((event.at, Item(moments.moment(event.at, zone), news)))
    for press in (session.get_one(Press, number) for number in chapter.press):
        heading, text = layout.words(reports.press_heading(press)), without_addresses(press.text, layout)
        dated.append((press.at, Item(moments.moment(press.at, zone), heading, text)))
    return [item for _, item in sorted(dated, key=lambda pair: pair[0])]
