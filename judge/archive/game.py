"""One game's folder: a page and a picture for each played step, and `index.html` for the game as it stands."""

import shutil
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from judge.archive import chart, files, listing, ordering, timeline
from judge.archive.site import Site
from judge.archive.timeline import Chapter
from judge.contract import Json, Verbatim, say
from judge.public import reports
from judge.public.game_view import GameView
from judge.store import queries
from judge.store.games import Game, Step
from judge.text import name_key
from judge.wording import moments

_PRESS = "press.html"


def write(site: Site, game_id: int, stopping: threading.Event) -> bool:
    """False if it was stopped before the end."""
    with site.database.reading() as session:
        game = session.get_one(Game, game_id)
        folder = site.folder / "games" / game.name
        if game.private:
            if folder.exists():
                shutil.rmtree(folder)
            return True
        view = GameView(session, game, site.registry[game.kind])
        site = site.in_language(view.terms.language)
        chapters, hidden = timeline.chapters(view), ["hidden"] * view.hides_from(None)
        kept = {_PRESS, *(chapter.page for chapter in chapters)}
        _write_press(site, view, chapters, folder / _PRESS)
        for number, chapter in enumerate(chapters[:-1]):
            picture = f"step-{files.digest(*site.picture_marks, chapter.step_id, chapter.played_at, *hidden)}.png"
            kept.add(picture)
            around = _around(chapters, number)
            mark = files.digest(site.edition, chapter, around, view.terms.zone, *hidden)
            if files.mark_of(folder / chapter.page) != mark:
                if stopping.is_set():
                    return False
                page = _step(site, view, chapter, folder / picture)
                site.write_page(folder / chapter.page, "step", mark, **page, **around)
                session.commit()  # a long game must not hold one snapshot of the database throughout
        shown = view.stored_for(None) if view.started else None
        now = f"now-{files.digest(*site.picture_marks, shown)}"
        orders = f"orders-{files.digest(site.edition, shown)}"
        page = _present(site, view, chapters) | _board(site, view, folder / f"{now}.png", folder / orders)
        site.write_page(folder / "index.html", "game", **page, **_around(chapters, len(chapters) - 1))
    for path in folder.iterdir():
        if path.name not in kept and not path.name.startswith((now, orders)) and path.is_file():
            path.unlink()
    return True


def _write_press(site: Site, view: GameView, chapters: Sequence[Chapter], path: Path) -> None:
    """Every broadcast, the newest first."""
    spoken = [replace(chapter, events=[]) for chapter in reversed(chapters) if chapter.press]
    mark = files.digest(site.edition, spoken, view.terms.zone)
    if not spoken:
        path.unlink(missing_ok=True)
    elif files.mark_of(path) != mark:
        phases = [(chapter, timeline.items(view, chapter, site.layout)[::-1]) for chapter in spoken]
        site.write_page(path, "press", mark, name=view.name, phases=phases)


def _around(chapters: Sequence[Chapter], number: int) -> Json:
    """The pages that this one links to. None of it changes once a later step has been played."""
    return {
        "first": chapters[0].page if number else None,
        "previous": chapters[number - 1].page if number else None,
        "following": chapters[number + 1].page if number + 1 < len(chapters) else None,
    }


def _step(site: Site, view: GameView, chapter: Chapter, picture: Path) -> Json:
    step = view.session.get_one(Step, chapter.step_id)
    before, events, after = view.step_seen_by(step, None)
    title = view.rules.prompt(before).phase.title
    figure = replace(reports.step_figure(view, step, title), alt=say("archive.alt_step", phase=title))
    return {
        "name": view.name,
        "title": title,
        "played_at": moments.moment(step.played_at, view.terms.zone),
        "picture": site.picture(picture, figure),
        "report": view.rules.report(before, events, after, None),
        "position": view.rules.position(after),
        "items": timeline.items(view, chapter, site.layout),
    }


def _present(site: Site, view: GameView, chapters: Sequence[Chapter]) -> Json:
    periods = []
    for period, played in groupby(chapters[:-1], key=lambda chapter: chapter.period):
        firsts = [next(same) for _, same in groupby(played, key=lambda chapter: chapter.title)]
        periods.append((period, firsts))
    terms = [
        Verbatim(timeline.without_addresses(piece.text, site.layout)) if isinstance(piece, Verbatim) else piece
        for piece in reports.terms(view)
    ]
    return {
        "name": view.name,
        "kind": view.game.kind,
        "guide": listing.write_guide(site, view.game.kind) if site.suffix else f"{view.game.kind}.html",
        "game_name": view.rules.introduction()[0],
        "broadcasts": sum(len(chapter.press) for chapter in chapters),
        "title": reports.title(view),
        "state": reports.state_of(view),
        "forming": view.forming,
        "joinable": view.forming and view.places_left > 0,
        "open_seats": {power: name_key(power) for power in view.open_seats},
        "deadline": reports.deadline_in(view, view.terms.zone),
        "last_played": chapters[-2] if len(chapters) > 1 else None,
        "periods": periods,
        "items": [item for chapter in chapters[-2:] for item in timeline.items(view, chapter, site.layout)],
        "position": view.rules.position(view.seen_by(None)) if view.started else [],
        "scores": reports.scores(view) if view.finished and view.game.winners else [],
        "score_table": reports.chart(view)[1:] if view.started else [],
        "terms": terms,
    }


def _board(site: Site, view: GameView, png: Path, orders: Path) -> Json:
    """A game whose picture cannot be drawn is ordered by buttons alone."""
    if not view.started:
        return {"picture": None, "chart": None, "form": None}
    figure = replace(reports.board_figure(view), alt=say("archive.alt_position", game=view.name))
    picture = site.picture(png, figure)
    colours = view.rules.artist(site.layout.labels).colours(view.state) if picture else {}
    clickable = view.running and not view.hides_from(None)
    form = ordering.write(site, view, orders, colours, with_spots=picture is not None) if clickable else None
    return {"picture": picture, "chart": _chart(view, colours), "form": form}


def _chart(view: GameView, colours: Mapping[str, str]) -> chart.Chart | None:
    by_period = reports.past_scores(view)
    if not by_period:
        return None
    first = queries.steps(view.session, view.game, limit=1)[0]
    opening = view.rules.standing(view.load(first.before)).scores
    rows = [("", opening), *((str(period), scores) for period, scores in by_period.items())]
    return chart.plot(rows, colours, say("game.chart", unit=view.standing.unit))
