"""The pages of no one game: the front page, the lists of all games, and how to play each kind."""

import logging
from collections.abc import Iterable

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from judge.archive import files, tournaments
from judge.archive.site import Site
from judge.contract import Json
from judge.public import reports
from judge.public.game_view import GameView
from judge.store.games import Game, Seat, Status
from judge.text import name_key

log = logging.getLogger(__name__)

NEWEST = 24
GAMES_TO_A_LIST = 100
_RUNNING = col(Game.status).in_([Status.PLAYING, Status.PAUSED])


def write(site: Site, changed: Iterable[int]) -> None:
    """A game's number fixes its list, so a change touches one list however many there are."""
    with site.database.reading() as session:
        count = _list_of(session.exec(select(func.max(Game.id))).one() or 0)
        for number in {_list_of(game_id) for game_id in changed}:
            _write_list(site, session, number)
        offering = col(Game.id).in_(select(Seat.game_id).where(Seat.offered))
        site.write_page(
            site.folder / "index.html",
            "index",
            forming=_cards(site, session, col(Game.status) == Status.FORMING),
            vacant=[card for card in _cards(site, session, _RUNNING & offering) if card["open_seats"]],
            running=_cards(site, session, _RUNNING),
            finished=_cards(site, session, col(Game.status) == Status.FINISHED),
            tournaments=tournaments.write(site, session),
            kinds={kind: rules.introduction()[0] for kind, rules in site.registry.items()},
            lists=[_span(number) for number in range(count, 0, -1)],
        )


def start_afresh(site: Site) -> None:
    for page in site.folder.glob("lists/*.html"):
        if files.mark_of(page) is not None:
            page.unlink()
    for kind in site.registry:
        write_guide(site, kind)
    write(site, ())


def write_guide(site: Site, kind: str) -> str:
    """Returns its file's name."""
    path, mark = site.folder / "how-to-play" / f"{kind}{site.suffix}.html", files.digest(site.edition)
    if not site.suffix or files.mark_of(path) != mark:
        name, introduction = site.registry[kind].introduction()
        guide = {"kind": kind, "game_name": name, "introduction": introduction, "manual": site.registry[kind].manual()}
        site.write_page(path, "guide", mark, **guide)
    return path.name


def _list_of(game_id: int) -> int:
    return (game_id - 1) // GAMES_TO_A_LIST + 1


def _span(number: int) -> Json:
    return {"number": number, "first": (number - 1) * GAMES_TO_A_LIST + 1, "last": number * GAMES_TO_A_LIST}


def _write_list(site: Site, session: Session, number: int) -> None:
    span = _span(number)
    query = select(Game.name, Game.kind, Game.status, Game.created_at).where(~col(Game.private))
    games = session.exec(query.where(col(Game.id).between(span["first"], span["last"])).order_by(col(Game.id).desc()))
    site.write_page(site.folder / "lists" / f"{number}.html", "list", games=games.all(), **span)


def _cards(site: Site, session: Session, which: ColumnElement[bool]) -> list[Json]:
    cards = []
    for game in session.exec(select(Game).where(which, ~col(Game.private)).order_by(col(Game.id).desc()).limit(NEWEST)):
        try:
            cards.append(_card(GameView(session, game, site.registry[game.kind])))
        except Exception:
            log.exception("the game %s is left off the front page", game.name)
    return cards


def _card(view: GameView) -> Json:
    return {
        "name": view.name,
        "kind": view.game.kind,
        "about": view.rules.describe(view.game.options)[:1],
        "gunboat": view.terms.gunboat,
        "state": reports.state_of(view),
        "joinable": view.forming and view.places_left > 0,
        "open_seats": {power: name_key(power) for power in view.open_seats},
    }
