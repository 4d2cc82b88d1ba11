"""The first screen on a desktop that has cameras, when none has been named."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from hardware.cameras import CameraInfo
from kiosk.screens.controls import Command, Control
from kiosk.screens.display import Display
from kiosk.table.buttons.gestures import Gestures
from kiosk.table.buttons.inputs import Button
from kiosk.table.menus.sheets import Menu, choice
from kiosk.table.view import Page, View

POLL = 0.02  # seconds
TEXT = (
    "For real dice, point a camera down at a table or a box lid, and throw five there.",
    "Click, or press K for the next and S to choose.",
)


class CameraChoice:
    """A menu of `cameras`. `chosen` is the name of the one that has been picked."""

    def __init__(self, cameras: Sequence[CameraInfo], now: float) -> None:
        self.chosen: str | None = None
        choices = [choice(camera.label, partial(self._choose, camera.name)) for camera in cameras]
        self._menu = Menu(Page("Real dice, or virtual ones?", TEXT), lambda: choices)
        self._gestures = Gestures()
        self._gestures.prompt(now, menu=True)

    def step(self, controls: Sequence[Control], now: float) -> None:
        inputs = [control for control in controls if not isinstance(control, Command)]
        for gesture in [*(g for it in inputs for g in self._gestures.feed(it)), *self._gestures.tick(now)]:
            self._menu.handle(gesture)

    def view(self) -> View:
        keep, stand = map(self._gestures.button_view, Button, self._menu.labels())
        return View(self._menu.body(), keep, stand)

    def _choose(self, name: str) -> None:
        self.chosen = name


def ask_for_camera(
    display: Display, cameras: Sequence[CameraInfo], clock: Callable[[], float] = time.monotonic
) -> str | None:
    """Waits for a choice on an open display. None if the window is closed instead."""
    choice = CameraChoice(cameras, clock())
    while choice.chosen is None:
        display.show(choice.view(), clock())
        if Command.QUIT in (controls := display.events(clock())):
            return None
        choice.step(controls, clock())
        time.sleep(POLL)
    return choice.chosen
