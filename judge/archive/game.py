"""One game's folder: a page and a picture for each played step, and `index.html` for the game as it stands."""

import shutil
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from judge.archive import chart, files, ordering, timeline
from judge.archive.site import Site
from judge.archive.timeline import Chapter
from judge.contract import Json, Verbatim, say
from judge.public import reports
from judge.public.game_view import Sitting
from judge.store import queries
from judge.store.games import Game, Step
from judge.text import name_key
from judge.wording import moments


def write(site: Site, game_id: int, stopping: threading.Event) -> bool:
    """False if it was stopped before the end."""
    with site.database.reading() as session:
        game = session.get_one(Game, game_id)
        folder = site.folder / "games" / game.name
        if game.private:
            if folder.exists():
                shutil.rmtree(folder)
            return True
        sitting = Sitting(session, game, site.registry[game.kind])
        chapters = timeline.chapters(sitting)
        kept = {chapter.page for chapter in chapters}
        for number, chapter in enumerate(chapters[:-1]):
            picture = f"step-{files.digest(site.edition.pictures, chapter.step_id, chapter.played_at)}.png"
            kept.add(picture)
            around = _around(chapters, number)
            mark = files.digest(site.edition, chapter, around, sitting.terms.zone)
            if files.mark_of(folder / chapter.page) != mark:
                if stopping.is_set():
                    return False
                page = _step(site, sitting, chapter, folder / picture)
                site.write_page(folder / chapter.page, "step", mark, **page, **around)
                session.commit()  # a long game must not hold one snapshot of the database throughout
        now = f"now-{files.digest(site.edition.pictures, game.state)}"
        orders = f"orders-{files.digest(site.edition, game.state)}"
        page = _present(site, sitting, chapters) | _board(site, sitting, folder / f"{now}.png", folder / orders)
        site.write_page(folder / "index.html", "game", **page, **_around(chapters, len(chapters) - 1))
    for path in folder.iterdir():
        if path.name not in kept and not path.name.startswith((now, orders)) and path.is_file():
            path.unlink()
    return True


def _around(chapters: Sequence[Chapter], number: int) -> Json:
    """The pages that this one links to. None of it changes once a later step has been played."""
    return {
        "first": chapters[0].page if number else None,
        "previous": chapters[number - 1].page if number else None,
        "following": chapters[number + 1].page if number + 1 < len(chapters) else None,
    }


def _step(site: Site, sitting: Sitting, chapter: Chapter, picture: Path) -> Json:
    step = sitting.session.get_one(Step, chapter.step_id)
    before, after = sitting.load(step.before), sitting.load(step.after)
    title = sitting.rules.prompt(before).phase.title
    figure = replace(reports.step_figure(sitting, step, title), alt=say("archive.alt_step", phase=title))
    return {
        "name": sitting.name,
        "title": title,
        "played_at": moments.moment(step.played_at, sitting.terms.zone),
        "picture": site.picture(picture, figure),
        "report": sitting.rules.report(before, step.events, after, None),
        "position": sitting.rules.position(after),
        "items": timeline.items(sitting, chapter, site.layout),
    }


def _present(site: Site, sitting: Sitting, chapters: Sequence[Chapter]) -> Json:
    periods = []
    for period, played in groupby(chapters[:-1], key=lambda chapter: chapter.period):
        firsts = [next(same) for _, same in groupby(played, key=lambda chapter: chapter.title)]
        periods.append((period, firsts))
    terms = [
        Verbatim(timeline.without_addresses(piece.text, site.layout)) if isinstance(piece, Verbatim) else piece
        for piece in reports.terms(sitting)
    ]
    return {
        "name": sitting.name,
        "title": reports.title(sitting),
        "state": reports.state_of(sitting),
        "forming": sitting.forming,
        "joinable": sitting.forming and sitting.places_left > 0,
        "open_seats": {power: name_key(power) for power in sitting.open_seats},
        "deadline": reports.deadline_in(sitting, sitting.terms.zone),
        "last_played": chapters[-2] if len(chapters) > 1 else None,
        "periods": periods,
        "items": [item for chapter in chapters[-2:] for item in timeline.items(sitting, chapter, site.layout)],
        "position": sitting.rules.position(sitting.state) if sitting.started else [],
        "scores": reports.scores(sitting) if sitting.finished and sitting.game.winners else [],
        "score_table": reports.chart(sitting)[1:] if sitting.started else [],
        "terms": terms,
    }


def _board(site: Site, sitting: Sitting, png: Path, orders: Path) -> Json:
    """A game whose picture cannot be drawn is ordered by buttons alone."""
    if not sitting.started:
        return {"picture": None, "chart": None, "form": None}
    figure = replace(reports.board_figure(sitting), alt=say("archive.alt_position", game=sitting.name))
    picture = site.picture(png, figure)
    colours = sitting.rules.artist(site.layout.labels).colours(sitting.state) if picture else {}
    form = ordering.write(site, sitting, orders, colours, with_spots=picture is not None) if sitting.running else None
    return {"picture": picture, "chart": _chart(sitting, colours), "form": form}


def _chart(sitting: Sitting, colours: Mapping[str, str]) -> chart.Chart | None:
    by_period = queries.scores_by_period(sitting.session, sitting.game)
    if not by_period:
        return None
    first = queries.steps(sitting.session, sitting.game, limit=1)[0]
    opening = sitting.rules.standing(sitting.load(first.before)).scores
    rows = [("", opening), *((str(period), scores) for period, scores in by_period.items())]
    return chart.plot(rows, colours, say("game.chart", unit=sitting.standing.unit))
