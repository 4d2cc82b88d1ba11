"""Phones and a television in real Chromium, which talks only to the kiosk's own port on loopback."""

import json
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from kiosk.web.address import LOOPBACK
from tests.needs import need
from tests.web.client import PATIENCE, until

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
# With no graphics card, the moving sea would take a whole core.
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "reduce"}
OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE {LOOPBACK}",
)


@contextmanager
def chromium(program):
    need(find_spec("playwright"), "playwright")
    with import_module("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--mute-audio"])
        yield browser
        browser.close()


class BrowserDevices:
    """`step` is one pass of the kiosk, which runs only while a test waits for something."""

    def __init__(self, browser, web, step):
        self.browser, self.web, self.step = browser, web, step
        self.faults, self._contexts = [], []

    @property
    def url(self):
        return until(self.step, lambda: self.web.link.status.url)

    def open(self, path, device, before=""):
        """`before` is a script that runs before the page's own."""
        self._contexts.append(self.browser.new_context(**device))
        page = self._contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on(
            "request", lambda sent: urlsplit(sent.url).hostname == LOOPBACK or self.faults.append(sent.url)
        )
        page.add_init_script(before or ";")
        page.goto(self.url + path)
        return page

    def phone(self, before="", **options):
        """One that has scanned the code."""
        page = self.open(f"/#{self.web.phones.seating.code}", PHONE | options, before)
        self.see(page, "Take a seat")
        return page

    def television(self):
        return self.open("/tv", TELEVISION)

    def see(self, page, words, within="body"):
        try:
            until(self.step, lambda: words in page.inner_text(within))
        except AssertionError:
            pytest.fail(f"{words!r} is not in {page.inner_text(within)!r}; {self.faults}")

    def ask_for_seat(self, page, name):
        page.get_by_placeholder("Your name").fill(name)
        tap(page, "Join")
        self.see(page, "must press STAND")

    def claim(self, page, name):
        until(self.step, page.locator("#claim button").filter(has_text=name).count)
        if page.locator("#claim details:not([open])").count():
            page.locator("#claim summary").tap()
        page.locator("#claim").get_by_role("button", name=name, exact=True).tap()
        self.see(page, "must press STAND")

    def catch_up(self, *pages):
        """Waits until these have drawn the kiosk's latest word, with all the television's art."""
        self.step()

        def has_it(page):
            public = json.loads(json.dumps(self.web.link._latest[0].public))
            loading = "typeof artwork === 'object' && Object.keys(artwork).length < ART_FILES.length"
            shown = json.loads(page.evaluate(f"JSON.stringify(!({loading}) && latest || {{}})"))
            return public.items() <= shown.items()

        for page in pages:
            until(self.step, partial(has_it, page))

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, label):
    page.get_by_role("button", name=label).first.tap()


@cache
def script(name):
    """The function in this file, without the comment on its first line."""
    return (Path(__file__).parent / name).read_text().partition("\n")[2].rstrip(";\n")


def text_faults(page):
    """A line for each piece of text that is cut off, has left its box, or lies over another."""
    return page.evaluate(script("text_faults.js"))
