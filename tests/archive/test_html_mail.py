"""The HTML part of mail in Chromium, and text that tries to be markup, in mail and on the pages."""

import json

import pytest

from judge.contract import Choice
from tests.archive.pages import play
from tests.support import race
from tests.support.browser import broken_images, contrast, overflow, show_mail, tab
from tests.support.club import password

MARKUP = "<i id=x>\"'&amp;{{7*7}}{%x%}</script><img src=data:, onerror=alert(1)>"


def stays_text(page):
    text = page.text_content("body")
    assert page.locator("#x, i, [onerror]").count() == 0 and overflow(page) == 0, text
    return text


@pytest.mark.parametrize(
    ("game", "seats"),
    [("standard", None), ("borderlands", ["Red", "Blue", "Green", "Yellow"])],
)
def test_every_kind_of_mail_fits_a_phone_and_can_be_read(browser, new_club, game, seats):
    club = new_club(pictures=True, archive_url="https://judge.test/")
    reader, other = (seats or ["France", "England"])[:2]
    draw = club.judge.pictures.get
    club.judge.pictures.get = lambda subject, language: (
        draw(subject, language) if subject.get("seat", reader) == reader else None
    )
    club.start(game, seats=seats)
    play(club, 2)
    club.send(other, f"BROADCAST\n{'Long' * 100}\n\n    indented\nENDPRESS")
    club.send(reader, f"HELP\nHELP {game.replace('standard', 'diplomacy')}\nHELP commands\nLIST alpha")
    club.send("Master", "TERMINATE")
    mails = club.all.to(reader)
    for words in ("has started", "Orders on file", "Results of", "Summary of"):
        assert any(mail.parts("image/png") for mail in mails.saying(words)), words
    assert mails.saying("Summary of")[-1].parts("image/gif") and "How to use" in mails and "Broadcast from" in mails
    with tab(browser) as page:
        for mail in mails:
            show_mail(page, mail)
            assert overflow(page) == 0 and broken_images(page) == [], mail
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                assert contrast(page) >= 4.5, mail


def test_places_titles_comments_and_press_stay_text(browser, drawn):
    club, power, province = drawn.club, "Tan", f"Keep {MARKUP}"
    (club.settings.home / "boards").mkdir()
    (club.settings.home / "boards/odd.toml").write_text(f"""
        title = {json.dumps(MARKUP + chr(10) + "Bcc: spy@players.test")}
        victory = 3
        [powers.Tan]
        adjective = {json.dumps(MARKUP)}
        homes = ["AAA"]
        units = ["A AAA"]
        [powers.Plain]
        adjective = "Plain"
        homes = ["BBB"]
        units = ["A BBB"]
        [provinces]
        AAA = {{name = {json.dumps(province)}, kind = "land", center = true}}
        BBB = {{name = "Bee", kind = "land", center = true}}
        CCC = {{name = "Sea\\nside", kind = "land", center = true}}
        [army]
        AAA = "BBB CCC"
        BBB = "AAA CCC"
        CCC = "AAA BBB"
    """)
    created = club.create("odd", f"SET COMMENT {MARKUP}")
    club.join("Plain", "Tan")
    assert club.status == "playing", created
    club.send("Plain", f"BROADCAST\n{MARKUP}\nsecond line\nENDPRESS")
    club.send("Master", "PROCESS")

    with tab(browser) as page:
        for name in ("index.html", "games/alpha/1.html", "games/alpha/index.html"):
            page.goto(drawn.url(name))
            assert MARKUP in stays_text(page)
        assert page.inner_text(".item blockquote") == f"{MARKUP}\nsecond line"
        page.select_option("#seat", label=power)
        for name in (province, "Hold"):
            page.locator("#picks").get_by_role("button", name=name, exact=True).click()
        assert province in page.inner_text("#chosen") and stays_text(page)
        signon = f"SIGNON {page.input_value('#seat')}@alpha {password('Tan')}\n"
        club.write("Tan", signon + page.input_value("#text"))
        assert club.orders(power) == ["A AAA H"]

    club.send("Master", "LIST alpha\nTERMINATE")
    with tab(browser) as page:
        shown = []
        for mail in club.all.to("Tan") + club.all.to("Master"):
            assert mail["Bcc"] is None
            show_mail(page, mail)
            shown.append(stays_text(page))
        assert all(any(words in text for text in shown) for words in (province, f"{MARKUP}second line"))


def test_a_seats_name_stays_text(browser, club, pages, monkeypatch):
    """No board may name a power so, but another game might."""
    monkeypatch.setattr(race, "RUNNERS", {"Hare": "H", MARKUP: "X"})
    monkeypatch.setattr(race.Race, "choices", lambda *_: [Choice("run 1", (MARKUP,))])
    club.start("race", seats=["Hare", "X"])
    club.send("Master", "PROCESS")
    with tab(browser) as page:
        for mail in club.all.to("X").saying("Lap 1"):
            show_mail(page, mail)
            assert MARKUP in stays_text(page)
        page.goto(pages.url())
        page.select_option("#seat", label=MARKUP)
        page.click("#picks button")
        assert MARKUP in page.inner_text("#chosen") and MARKUP in stays_text(page)
