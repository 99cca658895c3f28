"""Real Chromium, which may load files and loopback and nothing else."""

import base64
import shutil
from contextlib import contextmanager

from tests.support.outside import need

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
_OWN = ("file:", "data:", "http://127.0.0.1:")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# The lowest WCAG ratio between any visible text and what lies behind it.
_CONTRAST = """() => {
  const parts = (colour) => [...colour.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
  const over = ([r, g, b, a], back) => [r, g, b].map((value, n) => value * a + back[n] * (1 - a));
  const canvas = matchMedia("(prefers-color-scheme: dark)").matches ? [18, 18, 18] : [255, 255, 255];
  const behind = (node) =>
    node ? over(parts(getComputedStyle(node).backgroundColor), behind(node.parentElement)) : canvas;
  const light = (colour) => colour.map((value) => value / 255)
    .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
    .reduce((sum, value, n) => sum + value * [0.2126, 0.7152, 0.0722][n], 0.05);
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const shown = [...document.body.querySelectorAll("*")]
    .filter((node) => hasText(node) && node.checkVisibility() && !node.closest("svg, [aria-hidden]"));
  return Math.min(...shown.map((node) => {
    const style = getComputedStyle(node), [r, g, b, a] = parts(style.color), back = behind(node);
    const pair = [light(over([r, g, b, a * style.opacity], back)), light(back)];
    return Math.max(...pair) / Math.min(...pair);
  }));
}"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, viewport=PHONE, **options):
    """Fails on a script's error, a dialogue, or a request to the outside, which is never let through."""
    context, faults = browser.new_context(viewport=viewport, **options), []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(_OWN), refuse)
    page = context.new_page()
    page.set_default_timeout(20_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    try:
        yield page
    finally:
        context.close()
    assert faults == []


def show_mail(page, mail):
    """As a mail client does: each cid: is the part of that name."""
    html = mail.html
    for part in mail.message.walk():
        if name := part["Content-ID"]:
            data = base64.b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{name.strip('<> ')}", f"data:{part.get_content_type()};base64,{data}")
    page.set_content(html)


def overflow(page):
    """Pixels by which the page is wider than the screen."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def contrast(page):
    return page.evaluate(_CONTRAST)


def broken_images(page):
    return page.evaluate("[...document.images].filter((image) => !image.naturalWidth).map((image) => image.alt)")
