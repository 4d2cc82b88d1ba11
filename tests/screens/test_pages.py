"""The parts of a page that other screens lack: a code to scan, columns, a close-up and dice to tap."""

import cv2
import numpy as np
import pytest
import segno

from kiosk.table.view import DieView, Item, Mark, Picture, QrCode, Row
from tests.screens import views
from tests.screens.looking import drawn, faults, pixels

SIZES = [(800, 480), (1280, 720), (480, 800)]
HEADING = Row("Player", "Chips", cells=("Deals", "Wins"), heading=True)


def standings(count):
    rows = (
        Row(name, str(900 - 95 * n), cells=(str(7 ** (n % 4)), "3")) for n, name in enumerate(views.CROWD)
    )
    return views.page("Standings", rows=(HEADING, *rows)[: count + 1])


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_code_on_the_screen_can_be_scanned(size):
    address = "http://192.168.1.20:8080/?k=abcdefghijklmnop"
    code = QrCode(tuple(map(bytes, segno.make(address).matrix)), "192.168.1.20:8080")
    screen = drawn(views.page("Phones", code=code, text=("Scan this.",), items=(Item("Back"),)), size)
    assert faults(screen) == []
    # Debian's OpenCV finds a code but has no decoder, so the modules are read off here.
    grey = pixels(screen)[..., 0].T.copy()
    found, corners = cv2.QRCodeDetector().detect(grey)
    assert found
    middles = (np.arange(len(code.modules)) + 0.5) / len(code.modules)
    x, y = (np.interp(middles, (0, 1), ends).round().astype(int) for ends in corners[0, ::2].T)
    assert tuple(map(bytes, (grey[np.ix_(y, x)] == 0).tolist())) == code.modules


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_top_ten_fits_one_page_with_its_columns_in_line(size):
    screen = drawn(standings(10), size)
    assert faults(screen) == []
    assert all(name in screen.text for name in views.CROWD[:10])
    ends = [line.ink.right for line in screen.written if line.text in ("Deals", "1", "7", "49", "343")]
    assert len(ends) == 11
    assert max(ends) - min(ends) <= 4


def test_the_heading_is_on_every_page_of_a_long_table():
    screen, seen = drawn(standings(20)), ""
    for second in range(0, 18, 6):
        screen.draw(standings(20), second)
        assert "Deals" in screen.text
        seen += screen.text
    assert all(name in seen for name in views.CROWD)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_disputed_die_is_shown_at_least_twice_as_wide_as_in_the_whole_frame(size):
    frame = np.zeros((720, 1280, 3), np.uint8)
    frame[300:350, 500:550] = (255, 0, 255)
    picture = Picture("old", (Mark(525, 325, 50, "6"), Mark(700, 450, 50, "2"), Mark(640, 260, 50, "1")))

    def width(close_up):
        view = views.page("A throw", text=("Tom: 6 2 1",), picture=picture, close_up=close_up)
        return (pixels(drawn(view, size, pictures={"old": frame}.get)) == (255, 0, 255)).all(2).any(1).sum()

    assert width(close_up=True) >= 2.5 * width(close_up=False) > 0


def test_only_a_die_that_says_so_can_be_tapped():
    screen = drawn(views.page("Which?", dice=(DieView("1", touch=4), DieView("2"), DieView("3", touch=0))))
    across = [screen.target_at((x, 240)) for x in range(0, 800, 4)]
    assert [target for target in dict.fromkeys(across) if target is not None] == [4, 0]
