"""Regenerates phones.png, from the real pages in Chromium: `python -m docs.images.make_phones`."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from docs.images.make import few_colours
from kiosk.web.link import ServerLink
from tests.table.harness import STAND
from tests.web.browser.devices import BrowserDevices, chromium, tap
from tests.web.client import until
from tests.web.room import Room

PLAYERS = "Ann Bo Priya Tom Zoë"
TRIPS = ("X X X 2 b3", "X X X X b3", "X X V V b3", "X X X V b3", "X X X X b2") * 2
HEIGHT, GAP = 540, 12


def pages(table: Room, devices: BrowserDevices) -> list[Image.Image]:
    """The television, a phone that has made an offer, and the phone whose turn it is."""
    television, ann, bo = devices.television(), devices.phone(), devices.phone()
    for phone, name in ((ann, "Ann"), (bo, "Bo")):
        devices.claim(phone, name)
        table.answer(STAND)
    table.play(*(move for trip in TRIPS for move in (f"roll {trip}", "stand")), "bet Tom Zoë Priya 100 3 5")
    table.throw("X X 3 4 star")
    tap(bo, "Bets")
    devices.see(bo, "Tom bets Zoë")
    tap(bo, "Offer the bet")
    for page, words in ((ann, "Bo offers a bet"), (bo, "Withdraw"), (television, "stand on 50")):
        devices.see(page, words)
    until(table.step, lambda: bo.is_hidden("#toast") and ann.is_hidden("#toast"))
    devices.catch_up(television, bo, ann)
    return [Image.open(io.BytesIO(page.screenshot(animations="disabled"))) for page in (television, bo, ann)]


def main(path: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Room(Path(folder), players=PLAYERS, link=ServerLink, target=300)) as table,
        chromium("/usr/bin/chromium") as browser,
    ):
        shots = pages(table, BrowserDevices(browser, table.web, table.step))
    shots = [shot.resize((shot.width * HEIGHT // shot.height, HEIGHT), Image.LANCZOS) for shot in shots]
    sheet, left = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT), "white"), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    few_colours(sheet).save(path, optimize=True)


if __name__ == "__main__":
    main(Path(__file__).parent / "phones.png")
