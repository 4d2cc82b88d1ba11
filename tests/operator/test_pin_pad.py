import numpy as np
import pygame
import pytest
from pygame.event import Event

from kiosk.screens.controls import Controls
from kiosk.table.buttons.inputs import Button, Edge, Touch
from tests.operator.landlord import Landlord, services_in
from tests.screens.looking import drawn, faults, pixels


def keypad(folder, pin="2580"):
    """The pad that asks for `pin`; with none, the pad for choosing one."""
    services = services_in(folder)
    services.settings.change("pin", pin)
    landlord = Landlord(services)
    if not pin:
        landlord.choose("Change PIN")
    return landlord


def watched(landlord, digits):
    """Each change that an onlooker sees or hears while the digits are entered with the buttons."""
    seen, heard = [], frozenset()
    for digit in digits:
        for button in [Button.KEEP] * int(digit) + [Button.STAND]:
            for down in (True, False):
                landlord.wait(0.5 if down else 0.1)
                landlord.operator.handle(Edge(button, down, landlord.now, clean=True), landlord.now)
                view = landlord.view
                heard |= {moment.serial for moment in view.moments}
                look = view.body, view.keep, view.stand.down, view.banners, heard
                if look not in seen[-1:]:
                    seen.append(look)
    return seen


def test_a_digit_is_as_many_taps_as_its_value(tmp_path):
    landlord = keypad(tmp_path, "9071")
    watched(landlord, "9071")
    assert landlord.page.title == "Operator"


@pytest.mark.parametrize(("pin", "times"), [("2580", 1), ("", 2)])
def test_any_two_pins_look_and_sound_alike(tmp_path_factory, pin, times):
    one, other = (
        watched(keypad(tmp_path_factory.mktemp("table"), pin), digits * times) for digits in ("1907", "4263")
    )
    assert len(one) > 4
    assert one == other


def test_a_touched_key_leaves_no_mark(tmp_path_factory):
    screens = []
    for digit in (3, 8):
        landlord = keypad(tmp_path_factory.mktemp("table"))
        landlord.wait(0.5)
        landlord.operator.handle(Touch(digit, landlord.now), landlord.now)
        assert landlord.page.text == "•"
        screens.append(pixels(drawn(landlord.view)))
    assert np.array_equal(*screens)


def test_the_cursor_shows_on_erase_and_cancel(tmp_path):
    landlord = keypad(tmp_path)
    landlord.wait(0.5)
    for _ in range(10):
        landlord.press(Button.KEEP)
    assert landlord.labels[landlord.page.cursor] == "Erase"


def test_k_and_s_are_the_buttons_and_digits_can_still_be_typed(tmp_path):
    landlord, controls = keypad(tmp_path), Controls(lambda *_: None)
    for key in "kks" + "5" + "kkkkkkkks" + "0":
        landlord.wait(0.5)
        events = [Event(kind, key=ord(key), scancode=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
        for event in (events[0], Event(pygame.TEXTINPUT, text=key), events[1]):
            for control in controls.translate(event, landlord.now, (800, 480), landlord.page):
                landlord.operator.handle(control, landlord.now)
    assert landlord.page.title == "Operator"


@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (480, 800)])
def test_the_pad_says_how_it_works(tmp_path, size):
    screen = drawn(keypad(tmp_path).view, size)
    assert "as many times as the digit" in screen.text
    assert not faults(screen)
