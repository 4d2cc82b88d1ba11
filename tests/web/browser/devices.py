"""Phones and a television in real Chromium, which talks only to the kiosk's own port on loopback."""

from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from kiosk.web.address import LOOPBACK
from tests.needs import need
from tests.web.client import PATIENCE, until

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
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

    def open(self, path, device):
        self._contexts.append(self.browser.new_context(**device))
        page = self._contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on(
            "request", lambda sent: urlsplit(sent.url).hostname == LOOPBACK or self.faults.append(sent.url)
        )
        page.goto(self.url + path)
        return page

    def phone(self, **options):
        """One that has scanned the code."""
        page = self.open(f"/#{self.web.phones.seating.code}", PHONE | options)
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

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, label):
    page.get_by_role("button", name=label).first.tap()


def overflowing(page):
    """The text of whatever shows beyond the sides of the window, or on a television beyond its foot."""
    return page.evaluate(
        """() => [...document.querySelectorAll("body *:not(.name *)")].filter((node) => {
            const box = node.getBoundingClientRect();
            const low = location.pathname === "/tv" && !node.closest(".news") && box.bottom > innerHeight;
            return box.width && (box.left < 0 || box.right > document.documentElement.clientWidth + 1 || low);
        }).map((node) => node.outerHTML.slice(0, 80))"""
    )
