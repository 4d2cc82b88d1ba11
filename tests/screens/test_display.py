import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame.event import Event

from kiosk.screens import display as display_module
from kiosk.screens.controls import Command
from kiosk.screens.display import ROTATIONS, Display, DisplayError
from kiosk.table.buttons.inputs import Button, Edge, Key, KeyPress, Touch, Typed
from tests.screens.looking import drawn
from tests.screens.views import VIEWS

SIZE = (800, 480)


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    """Opening a display sets SDL's variables."""
    for name in ("SDL_NO_SIGNAL_HANDLERS", "SDL_RENDER_SCALE_QUALITY"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield
    pygame.display.quit()


@pytest.fixture
def window(monkeypatch):
    """SDL's dummy driver, passed off as one that can be seen."""
    monkeypatch.setattr(display_module, "INVISIBLE_DRIVERS", ())
    display = Display("window", SIZE)
    display.open()
    display.show(VIEWS["ship"], 0)
    return display


def send(display, *events):
    pygame.event.clear()
    for event in events:
        pygame.event.post(event)
    return display.events(7)


def down(key, scancode=0):
    return Event(pygame.KEYDOWN, key=key, scancode=scancode)


def up(key):
    return Event(pygame.KEYUP, key=key)


def finger(kind, x, y, number=1):
    return Event(kind, finger_id=number, x=x, y=y)


def click(kind, place, **more):
    return Event(kind, pos=place, **{"button": 1, **more})


def edges(button):
    return [Edge(button, True, 7, clean=True), Edge(button, False, 7, clean=True)]


def place_of(text, view, size=SIZE):
    return next(line for line in drawn(view, size).written if line.text == text).ink.center


@pytest.mark.parametrize("driver", ["dummy", "offscreen", "nonsense"])
def test_a_window_that_nobody_could_see_is_refused(driver, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    display = Display("window")
    with pytest.raises(DisplayError, match=driver):
        display.open()
    assert not display.is_open
    assert not display.show(VIEWS["ship"], 0)
    assert display.events(0) == []


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_the_kiosk_insists_on_kmsdrm_and_can_wait_for_a_late_screen(monkeypatch):
    asked, start = [], pygame.display.init
    screens = iter([None, "offscreen", "KMSDRM"])

    def init():
        asked.append(os.environ["SDL_VIDEODRIVER"])
        driver = next(screens)
        if driver is None:
            raise pygame.error("kmsdrm not available")
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        start()
        monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)

    monkeypatch.setattr(pygame.display, "init", init)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    display = Display("kiosk")
    for cause in ("kmsdrm not available", "offscreen"):
        with pytest.raises(DisplayError, match=cause):
            display.open()
    display.open()
    assert asked == ["kmsdrm"] * 3
    assert display.show(VIEWS["ship"], 0)
    assert display.surface.get_size() == (1920, 1080)


def test_a_lost_screen_is_reported_and_lets_go_of_the_buttons(window, monkeypatch):
    def gone():
        raise pygame.error("no such device")

    send(window, down(pygame.K_k))
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "flip", gone)
        with pytest.raises(DisplayError, match="no such device"):
            window.show(VIEWS["menu"], 1)
    assert window.events(7) == edges(Button.KEEP)[1:]
    window.open()
    assert window.show(VIEWS["menu"], 2)


def test_headless_needs_no_driver_and_prints_nothing():
    program = (
        "from kiosk.screens.display import Display; from kiosk.table.view import *\n"
        "display = Display('headless'); display.open(); assert display.show(View(Page('Hello')), 0)"
    )
    environment = {**os.environ, "SDL_VIDEODRIVER": "nonsense"}
    environment.pop("PYGAME_HIDE_SUPPORT_PROMPT")
    result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux" or Path("/dev/dri").exists(), reason="there may be a screen here")
def test_with_no_desktop_a_window_is_refused_without_a_word_from_sdl(monkeypatch, capfd):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(DisplayError, match="desktop"):
        Display("window").open()
    assert capfd.readouterr() == ("", "")


def test_an_unchanged_screen_is_flipped_again_only_when_uncovered_or_turned(window):
    assert not window.show(VIEWS["ship"], 1)
    send(window, Event(pygame.WINDOWEXPOSED))
    assert window.show(VIEWS["ship"], 2)
    window.rotation = 180
    assert window.show(VIEWS["ship"], 3)
    assert not window.show(VIEWS["ship"], 4)


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_touch_lands_on_what_is_under_it_whichever_way_up(window, rotation):
    window.rotation = rotation
    window.show(VIEWS["menu"], 1)
    upright = pygame.surfarray.array3d(window.surface)
    glass = pygame.surfarray.array3d(pygame.display.get_surface())
    assert (np.rot90(upright.swapaxes(0, 1), -rotation // 90) == glass.swapaxes(0, 1)).all()
    # The chosen item is the only bright plate.
    x, y = np.median(np.argwhere((glass[..., 0] > 220) & (glass[..., 2] < 150)), axis=0)
    assert send(window, finger(pygame.FINGERDOWN, x / SIZE[0], y / SIZE[1])) == [Touch(2, 7)]
    assert send(window, click(pygame.MOUSEBUTTONDOWN, (x, y))) == [Touch(2, 7)]


def test_a_rotation_must_be_a_quarter_turn():
    with pytest.raises(ValueError, match="45"):
        Display("headless", rotation=45)


def test_k_and_s_are_the_buttons(window):
    assert send(window, down(pygame.K_k), down(pygame.K_k), up(pygame.K_k)) == edges(Button.KEEP)
    assert send(window, down(pygame.K_s), Event(pygame.TEXTINPUT, text="s"), up(pygame.K_s)) == edges(
        Button.STAND
    )
    assert send(window, down(ord("л"), pygame.KSCAN_K), up(ord("л"))) == edges(Button.KEEP)


@pytest.mark.parametrize(
    ("event", "meaning"),
    [
        (down(pygame.K_UP), KeyPress(Key.UP, 7)),
        (down(pygame.K_RIGHT), KeyPress(Key.RIGHT, 7)),
        (down(pygame.K_KP_ENTER), KeyPress(Key.ENTER, 7)),
        (down(pygame.K_ESCAPE), KeyPress(Key.ESCAPE, 7)),
        (Event(pygame.MOUSEWHEEL, y=-1), KeyPress(Key.DOWN, 7)),
        (down(pygame.K_F2), Command.OPERATOR),
        (down(pygame.K_SPACE), Command.THROW),
        (Event(pygame.QUIT), Command.QUIT),
    ],
)
def test_the_other_keys(window, event, meaning):
    assert send(window, event, down(pygame.K_q)) == [meaning]


def test_k_s_and_space_are_letters_in_a_name(window):
    window.show(VIEWS["name"], 1)
    typed = [
        event for key in "k sé" for event in (down(ord(key)), Event(pygame.TEXTINPUT, text=key), up(ord(key)))
    ]
    assert send(window, *typed) == [Typed(key, 7) for key in "k sé"]
    assert send(window, down(pygame.K_BACKSPACE)) == [KeyPress(Key.BACKSPACE, 7)]
    assert send(window, click(pygame.MOUSEBUTTONDOWN, place_of("Done", VIEWS["name"]))) == [Touch(30, 7)]


def test_a_finger_holds_a_drawn_button_until_it_lifts_wherever_that_is(window):
    echo = click(pygame.MOUSEBUTTONDOWN, (200, 450), touch=True)
    assert send(window, finger(pygame.FINGERDOWN, 0.75, 0.95), echo) == edges(Button.STAND)[:1]
    assert send(window, finger(pygame.FINGERDOWN, 0.8, 0.95, 2), finger(pygame.FINGERUP, 0.8, 0.95, 2)) == []
    assert send(window, finger(pygame.FINGERUP, 0.1, 0.1)) == edges(Button.STAND)[1:]


def test_a_button_is_let_go_when_the_window_loses_the_keyboard(window):
    assert send(window, down(pygame.K_k), Event(pygame.WINDOWFOCUSLOST), up(pygame.K_k)) == edges(Button.KEEP)


def test_a_touch_opens_the_menu_and_one_on_the_scores_does_nothing(window):
    assert send(window, click(pygame.MOUSEBUTTONDOWN, place_of("hold: menu", VIEWS["ship"]))) == [
        KeyPress(Key.ESCAPE, 7)
    ]
    assert send(window, click(pygame.MOUSEBUTTONDOWN, place_of("Ann", VIEWS["ship"]))) == []
    assert send(window, click(pygame.MOUSEBUTTONDOWN, (200, 450), button=3)) == []


def test_a_finger_turns_the_pages_of_a_long_menu(window):
    window.show(VIEWS["menu-long"], 1)
    x, y = place_of("11–20 of 20", VIEWS["menu-long"])
    assert send(window, click(pygame.MOUSEBUTTONDOWN, (x - 120, y))) == [KeyPress(Key.UP, 7)] * 6
