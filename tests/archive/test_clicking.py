"""Players at the pages in Chromium. What they click is mailed to the judge."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.archive.pages import play
from tests.support.browser import DESKTOP, PHONE, contrast, overflow, tab
from tests.support.club import JUDGE, password

CONVOY_AND_SUPPORT = {
    "F NTH C A YOR - NWY": ["North Sea", "Convoy", "Yorkshire", "Norway"],
    "A YOR - NWY VIA": ["Yorkshire", "Move by convoy", "Norway"],
    "F NWG S A YOR - NWY": ["Norwegian Sea", "Support a move", "Yorkshire", "Norway"],
}


def sit(page, pages, seat):
    page.goto(pages.url())
    page.select_option("#seat", label=seat)
    page.wait_for_selector("#picks button")


def offered(page):
    return page.locator("#picks button").all_inner_texts()


def press(page, *names):
    for name in names:
        page.locator("#picks").get_by_role("button", name=name, exact=True).click()


def on_map(page, name):
    """Where the spot's centre is on the screen, or None if the map does not offer it."""
    return page.evaluate(
        """(name) => {
          const spot = [...document.scripts].find((s) => s.src.endsWith("-map.js")).data.find((s) => s.title === name);
          if (!spot || !document.querySelector(`[data-spot="${spot.name}"]`)) return null;
          scrollTo(0, 0);
          const at = new DOMPoint(...spot.centre).matrixTransform(document.getElementById("board").getScreenCTM());
          return [at.x, at.y];
        }""",
        name,
    )


def by_mouse(page, name):
    page.mouse.click(*at) if (at := on_map(page, name)) else press(page, name)


def by_touch(page, name):
    page.touchscreen.tap(*at) if (at := on_map(page, name)) else page.get_by_role("button", name=name, exact=True).tap()


def by_keyboard(page, name):
    for _ in offered(page):
        if page.evaluate("document.activeElement.textContent") == name:
            break
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def mail(page, club, seat):
    """Follows the mailto: link, and types the password."""
    link = urlsplit(page.get_attribute("#send", "href"))
    fields = {name: value for name, [value] in parse_qs(link.query).items()}
    assert (link.scheme, link.path) == ("mailto", JUDGE)
    body = fields["body"].replace("YOUR-PASSWORD", password(seat))
    return club.write(seat, body, headers={"Subject": fields["subject"]})


@pytest.fixture
def fall(drawn):
    """England is ready to convoy. Only the archive draws."""
    club = drawn.club
    club.judge.pictures.get = lambda subject: None
    club.start()
    club.send("England", "F LON - NTH\nF EDI - NWG\nA LVP - YOR")
    club.send("Master", "PROCESS")
    return drawn


@pytest.mark.parametrize(
    ("hand", "screen"),
    [(by_mouse, {"viewport": DESKTOP}), (by_touch, {"has_touch": True, "is_mobile": True}), (by_keyboard, {})],
)
def test_a_support_and_a_convoy_are_filed(browser, fall, hand, screen):
    with tab(browser, **screen) as page:
        sit(page, fall, "England")
        assert offered(page) == ["North Sea", "Norwegian Sea", "Yorkshire"]
        assert on_map(page, "Yorkshire") and not on_map(page, "Paris")
        if hand is by_keyboard:
            page.focus("#seat")
            page.keyboard.press("Tab")
        for names in CONVOY_AND_SUPPORT.values():
            for name in names:
                hand(page, name)
        assert page.locator("#board text").all_text_contents() == ["1", "2", "3"] and overflow(page) == 0
        assert "NOT done" not in mail(page, fall.club, "England")
    assert fall.club.orders("England") == sorted(CONVOY_AND_SUPPORT)


def test_second_thoughts_and_the_text_for_a_reply(browser, fall):
    club = fall.club
    with tab(browser, DESKTOP) as page:
        sit(page, fall, "France")
        press(page, "Paris", "Move")
        assert offered(page) == ["Brest", "Burgundy", "Gascony", "Picardy"]
        page.keyboard.press("Escape")
        press(page, "Hold", "Brest", "Hold")
        for name in ("Paris", "Burgundy", "Marseilles", "Spain"):
            by_mouse(page, name)
        page.get_by_label("Remove F BRE H").click()
        page.reload()
        expect(page.locator("#chosen code")).to_have_text(["A PAR - BUR", "A MAR - SPA"])
        page.check("#ready")
        page.click("#copy")
        expect(page.locator("#copied")).to_have_text("Copied.")
        answer = club.reply(club.latest("France"), page.input_value("#text"))
        assert club.orders("France") == ["A MAR - SPA", "A PAR - BUR"] and "READY" in answer

        club.send("Master", "PROCESS")
        assert "NOT done" in mail(page, club, "France") and club.orders("France") == []
        fall.refresh()
        page.select_option("#seat", label="Italy")
        expect(page.locator("#prompt")).to_contain_text("load this page again")


def test_no_more_builds_are_offered_than_are_due(browser, alpha, pages):
    """There is no picture here, so the buttons must do."""
    alpha.send("Russia", "F STP - BOT\nA MOS - UKR\nF SEV - RUM\nA WAR - GAL")
    alpha.send("Master", "PROCESS")
    alpha.send("Russia", "F BOT - SWE")
    alpha.send("Master", "PROCESS")
    with tab(browser) as page:
        sit(page, pages, "Russia")
        press(page, "STP", "Build a fleet")
        assert len(offered(page)) == 2
        press(page, offered(page)[0], "WAR", "Build an army")
        assert offered(page) == ["STP", "WAR"]
        mail(page, alpha, "Russia")
        assert alpha.orders("Russia") == ["A WAR B", "F STP/NC B"]
        for _ in range(2):
            page.locator("#chosen button").first.click()
        press(page, "Waive a build", "Waive a build")
        assert offered(page) == []
        alpha.send("Russia", "CLEAR")
        mail(page, alpha, "Russia")
        assert alpha.orders("Russia") == ["WAIVE", "WAIVE"]


def test_borderlands_claims_and_an_attack_are_filed(browser, drawn):
    club = drawn.club
    club.judge.pictures.get = lambda subject: None
    club.start("borderlands", "SET PLAYERS 2", seats=["Red", "Blue"])
    with tab(browser, has_touch=True) as page:
        sit(page, drawn, "Red")
        for region in ("Elm", "Alder"):
            by_touch(page, region)
        mail(page, club, "Red")
        assert "".join(club.show()["seats"]["Red"]["orders"]).replace("claim", "").replace(",", "") == " Elm Alder"

        while not club.phase.endswith("W"):
            play(club)
        sit(page, drawn, "Red")
        for region in offered(page):
            by_touch(page, region)
            if "Attack Blue" in offered(page):
                break
            page.click("#undo")
        press(page, "Attack Blue")
        mail(page, club, "Red")
        assert club.orders("Red") == [f"attack {region}"]


def test_stepping_through_the_phases_by_key_and_button(browser, fall):
    fall.club.send("Master", "PROCESS")
    with tab(browser, DESKTOP) as page:
        page.goto(fall.url("index.html"))
        page.get_by_role("link", name="alpha").click()
        for key, phase in [
            ("ArrowLeft", "Fall 1901"),
            ("ArrowLeft", "Spring 1901"),
            ("Shift+ArrowRight", "Spring 1902"),
            ("Shift+ArrowLeft", "Spring 1901"),
            ("ArrowRight", "Fall 1901"),
        ]:
            page.wait_for_load_state()
            page.keyboard.press(key)
            expect(page.locator("h1")).to_have_text(phase)
        page.get_by_label("Later").click()
        expect(page.locator("h1")).to_have_text("Spring 1902")


def test_the_pages_are_read_without_javascript(browser, fall):
    with tab(browser, java_script_enabled=False) as page:
        page.goto(fall.url())
        expect(page.locator("#orders")).to_be_hidden()
        assert "needs JavaScript" in page.inner_text("main")
        page.get_by_text("The board", exact=True).click()
        assert "F NTH" in page.inner_text("main")
        page.get_by_label("Earlier").click()
        expect(page.locator("main")).to_contain_text("The fleet in London moves to the North Sea.")
        page.get_by_text("Zoom").click()
        assert page.locator("img").bounding_box()["width"] > 2 * PHONE["width"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_can_be_read(browser, fall, scheme):
    fall.club.send("Italy", f"BROADCAST\n{'A' * 300}\nENDPRESS\nRESIGN")
    with tab(browser, color_scheme=scheme) as page:
        sit(page, fall, "England")
        press(page, "Yorkshire", "Hold", "North Sea")
        for name in (None, "index.html", "lists/1.html", "games/alpha/1.html"):
            if name:
                page.goto(fall.url(name))
            page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
            assert overflow(page) == 0 and contrast(page) >= 4.5, name
