"""What the folder holds, and how little of it a change rewrites."""

import re
import shutil

from sqlmodel import select

from judge.archive import listing, publishing
from judge.host.admin import erase_person
from judge.store.games import Game
from tests.archive.pages import Pages, play
from tests.support.club import POWERS, RUNNERS, address, password

GAME = "games/alpha/"
LISTS = {"index.html", "lists/1.html"}


def laps(club, count):
    """No one runs, so the race never ends."""
    for _ in range(count):
        club.send("Master", "PROCESS")


def unmarked(text):
    """Without the digests that tell one edition from another."""
    return sorted(re.sub(r"\b[0-9a-f]{12}\b", "", text).splitlines())


def test_the_front_page_tells_how_to_join_and_to_take_over(club, pages):
    club.create("race")
    club.join("Hare")
    assert "2 seats free" in pages.text("index.html")
    club.write("Tortoise", re.search(r"SIGNON \S+ ", pages.text("index.html"))[0] + password("Tortoise"))
    club.join("Snail")
    assert club.status == "playing" and "SIGNON" not in pages.text("index.html")
    club.send("Snail", "RESIGN")
    club.write("Slug", re.search(r"TAKEOVER \S+ ", pages.text("index.html"))[0] + password("Slug"))
    assert club.player("Snail") == address("Slug") and "TAKEOVER" not in pages.text("index.html")


def test_a_step_has_its_orders_and_reasons_and_the_news_and_press_of_its_time(alpha, pages):
    alpha.send("France", "A PAR - BUR\nBROADCAST\nBurgundy is mine.\nENDPRESS")
    alpha.send("Germany", "A MUN - BUR")
    alpha.send("Master", "SET NODIAS\nPROCESS")
    alpha.send("Germany", "BROADCAST\nIt is not.\nENDPRESS")
    spring = pages.text(GAME + "1.html")
    assert "A PAR - BUR" in spring and "Bounced by the German army in Munich" in spring
    assert "Broadcast from France Burgundy is mine." in spring and "may leave survivors out" in spring
    assert "It is not." not in spring and "It is not." in pages.text()
    assert "Deadline for Fall 1901" in pages.text()


def test_the_chart_scores_only_years_that_are_over(alpha, pages):
    alpha.send("Master", "PROCESS")
    assert "Centres over time" not in pages.text()
    alpha.send("Master", "PROCESS")
    alpha.send("Master", "PROCESS")
    chart = pages.text().partition("Centres over time")[2].partition("News")[0]
    assert alpha.phase == "F1902M" and "1901" in chart and "1902" not in chart


def test_all_broadcasts_stay_on_one_page(race, pages):
    race.send("Hare", "BROADCAST\nI shall nap.\nENDPRESS\nPRESS TO Snail\nPsst.\nENDPRESS")
    laps(race, 3)
    race.send("Snail", "BROADCAST\nI shall not.\nENDPRESS")
    press = pages.text(GAME + "press.html")
    assert re.search("Lap 4 .* I shall not. Lap 1 .* I shall nap.", press) and "Psst" not in press
    assert "All public press (2)" in pages.text()


def test_each_game_has_a_page_on_how_to_play(club, pages):
    club.create("borderlands")
    assert "Send it to judge@judge.test" in pages.text("index.html") and "How to play Borderlands" in pages.text()
    assert "three cities" in pages.text("how-to-play/borderlands.html")
    assert "34 supply centres" in pages.text("how-to-play/diplomacy.html")


def test_nothing_secret_is_written(alpha, pages):
    before = pages.everything()
    alpha.send("France", "A PAR - BUR\nVOTE DRAW\nPRESS TO England\nMeet me at dawn.\nENDPRESS")
    assert alpha.orders("France") == ["A PAR - BUR"]
    assert pages.refresh(everything=True)
    assert unmarked(pages.everything()) == unmarked(before)

    alpha.send("Italy", f"BROADCAST\nWrite to {address('Italy')}\nENDPRESS")
    alpha.send("Master", f"SET COMMENT Ask {address('Master')}\nSET ALLOW PLAYER {address('Pal')}\nPROCESS")
    alpha.send("Master", "TERMINATE")
    with alpha.judge.database.reading() as session:
        seed = session.exec(select(Game.seed)).one()
    written = pages.everything()
    assert "Write to (address hidden)" in written
    tokens = [mail["Message-ID"].strip("<>").partition("@")[0] for mail in alpha.all]
    secrets = ["players.test", "dawn", seed, *map(password, POWERS), *tokens]
    assert [secret for secret in secrets if secret in written] == []


def test_a_private_game_is_absent(race, pages):
    laps(race, 1)
    assert "alpha" in pages.everything()
    race.send("Master", "SET PRIVATE")
    assert "alpha" not in pages.everything() and not (pages.folder / GAME).exists()
    race.send("Master", "SET PUBLIC")
    assert "Results of Lap 1" in pages.text(GAME + "1.html") and "alpha" in pages.text("lists/1.html")


def test_a_rollback_removes_the_undone_phases(drawn):
    club = drawn.club
    club.start("pure")
    club.send("Master", "PROCESS")
    club.send("France", "A PAR - BER")
    club.send("Master", "PROCESS")
    assert "A PAR - BER" in drawn.text(GAME + "2.html")
    pictures = set(drawn.folder.glob(GAME + "step-*.png"))
    club.send("Master", "ROLLBACK")
    assert "rolled the game back to Fall 1901" in drawn.text() and "2.html" not in drawn.everything()
    assert len(pictures) == 2 and sum(path.exists() for path in pictures) == 1
    club.send("France", "A PAR - LON")
    club.send("Master", "PROCESS")
    assert "A PAR - LON" in drawn.text(GAME + "2.html")


def test_an_erased_persons_press_goes_even_from_long_ago(race, pages):
    race.send("Hare", "BROADCAST\nI shall nap.\nENDPRESS")
    race.send("Snail", "BROADCAST\nI shall not.\nENDPRESS")
    laps(race, 4)
    assert "I shall nap." in pages.text(GAME + "1.html")
    erase_person.erase(race.judge, address("Hare"), race.now)
    assert "I shall nap." not in pages.everything() and "I shall not." in pages.text(GAME + "1.html")


def test_a_step_rewrites_only_its_own_pages(race, pages):
    race.game = "beta"
    race.start("race")
    race.game = "alpha"
    laps(race, 12)
    pages.refresh()
    assert pages.refresh() == set()
    laps(race, 1)
    assert pages.refresh() == LISTS | {GAME + page for page in ("12.html", "13.html", "index.html")}
    race.send("Hare", "run 1\nPRESS TO Snail\nPsst.\nENDPRESS")
    assert pages.refresh() == set()


def test_each_picture_is_drawn_once(drawn):
    drawn.club.start("pure")
    drawn.club.send("Master", "PROCESS")
    drawn.refresh()
    drawn.club.send("Master", "PROCESS")
    drawn.refresh()
    assert drawn.drawn == ["step", "position"]
    drawn.club.send("France", "BROADCAST\nHello.\nENDPRESS")
    assert drawn.refresh() == LISTS | {GAME + "index.html", GAME + "press.html"} and drawn.drawn == []
    assert len(list(drawn.folder.glob(GAME + "*.png"))) == 3
    drawn.refresh(everything=True)
    assert drawn.drawn == ["step", "step", "position"] and len(list(drawn.folder.glob(GAME + "*.png"))) == 3


def test_many_games_share_out_the_lists(club, pages, monkeypatch):
    monkeypatch.setattr(listing, "GAMES_TO_A_LIST", 2)
    monkeypatch.setattr(listing, "NEWEST", 3)
    monkeypatch.setattr(publishing, "GAMES_AT_A_TIME", 2)
    for club.game in (f"game{number}" for number in range(1, 6)):
        club.create("race")
    assert set(re.findall(r"game\d", pages.text("index.html"))) == {"game3", "game4", "game5"}
    assert re.findall(r"game\d", pages.text("lists/1.html")) == ["game2", "game1"]
    club.game = "game4"
    club.join("Hare")
    assert pages.refresh() == {"index.html", "lists/2.html", "games/game4/index.html"}


def test_a_change_during_the_writing_is_not_lost(race, pages):
    def interrupt(subject, language):
        pages.archive.draw = lambda subject, language: None
        race.send("Hare", "BROADCAST\nMeanwhile.\nENDPRESS")

    pages.archive.draw = interrupt
    pages.refresh()
    assert "Meanwhile." not in (pages.folder / GAME / "index.html").read_text()
    assert "Meanwhile." in pages.text()


def test_one_process_writes_at_a_time(race, pages):
    with race.judge.database.alone("archive"):
        assert not pages.archive.refresh() and not pages.folder.exists()
    assert GAME + "index.html" in pages.refresh()


def test_a_lost_folder_and_new_wording_are_noticed(race, pages):
    laps(race, 1)
    first = pages.refresh()
    shutil.rmtree(pages.folder)
    assert pages.refresh() == first
    (race.settings.home / "mailtemplates/phrases/archive.toml").write_text('site = "The Track"')
    race.judge.phrasebook = type(race.judge.phrasebook)(race.settings.home / "mailtemplates")
    assert "The Track" in Pages(race).text(GAME + "1.html")


def test_rebuilding_clears_out_unknown_games_but_not_the_operators_files(race, pages):
    pages.refresh()
    shutil.copytree(pages.folder / GAME, pages.folder / "games/gone")
    (own := pages.folder / "games/house-rules/index.html").parent.mkdir()
    own.write_text("<p>Be kind.")
    pages.refresh(everything=True)
    assert sorted(path.name for path in (pages.folder / "games").iterdir()) == ["alpha", "house-rules"]


def test_a_picture_that_cannot_be_drawn_is_left_out(drawn, caplog):
    drawn.club.start("race")
    play(drawn.club)
    assert all(f"{runner} ran 2." in drawn.text(GAME + "1.html") for runner in RUNNERS)
    assert "<img" not in drawn.everything() and "could not be drawn" in caplog.text
    caplog.clear()


def test_a_game_that_cannot_be_written_holds_up_no_other_and_stays_due(race, pages, caplog):
    race.game = "beta"
    race.create("race")
    (blocker := pages.folder / "games/alpha").parent.mkdir(parents=True)
    blocker.touch()
    assert "games/beta/index.html" in pages.refresh() and "could not be written" in caplog.text
    caplog.clear()
    blocker.unlink()
    assert GAME + "index.html" in Pages(race).refresh()
