"""Draws the pictures that letters name: when they are sent, and once for all who share one."""

import json
import logging
from functools import lru_cache

from judge.contract import Json, Registry
from judge.resources import BASE_LANGUAGE
from judge.store import queries
from judge.store.database import Database, Unavailable
from judge.store.games import Game, Step
from judge.wording import Phrasebook

log = logging.getLogger(__name__)
_KEPT = 64


class Pictures:
    def __init__(self, database: Database, registry: Registry, phrasebook: Phrasebook) -> None:
        self.database, self.registry, self.phrasebook = database, registry, phrasebook
        self._cached = lru_cache(_KEPT)(self._attempt)

    def get(self, subject: Json, language: str = BASE_LANGUAGE) -> bytes | None:
        """None if it cannot be drawn: no picture holds up a mail."""
        return self._cached(json.dumps(subject), language)

    def _attempt(self, subject: str, language: str) -> bytes | None:
        try:
            return self._draw(json.loads(subject), self.phrasebook.in_language(language))
        except Unavailable:
            raise  # the picture is not at fault, and is not remembered as failed
        except Exception:
            log.exception("a picture could not be drawn, and is left out")
            return None

    def _draw(self, subject: Json, phrasebook: Phrasebook) -> bytes:
        kind = subject["kind"]
        with self.database.reading() as session:
            game = session.get_one(Game, subject["game"])
            step = session.get_one(Step, subject["step"]) if kind == "step" else None
            steps = queries.steps(session, game) if kind in ("chart", "replay") else ()
        rules = self.registry[game.kind]
        artist = rules.artist(phrasebook.labels)

        def load(data: Json) -> object:
            return rules.load(game.options, data)

        if step and "viewer" in subject:
            seen = rules.view_step(load(step.before), step.orders, step.events, load(step.after), subject["viewer"])
            return artist.draw_result(*seen)
        if step:
            return artist.draw_result(load(step.before), step.events, load(step.after))
        if kind == "position":
            return artist.draw(load(subject["state"]))
        if kind == "orders":
            return artist.draw_orders(
                rules.view(load(subject["state"]), subject["seat"]), subject["seat"], subject["orders"]
            )
        if kind == "what_if":
            return artist.draw_result(load(subject["before"]), subject["events"], load(subject["after"]))

        from judge.host.outgoing import closing_pictures

        first, words = load(steps[0].before), phrasebook.words
        ends = list({step.period: step for step in steps}.values())
        if kind == "chart":
            scores = [("", rules.standing(first).scores), *((str(step.period), step.scores) for step in ends)]
            return closing_pictures.chart(
                [(period, {words(seat): score for seat, score in row.items()}) for period, row in scores],
                {words(seat): colour for seat, colour in artist.colours(first).items()},
                words(rules.standing(first).unit),
            )
        frames = closing_pictures.thinned([steps[0].before, *(step.after for step in ends)])
        return closing_pictures.replay(artist.draw(load(state)) for state in frames)
