"""The first screen on a desktop that has cameras, when none has been named."""

import time
from collections.abc import Callable, Sequence

from hardware.cameras import CameraInfo
from kiosk.screens.controls import Command, Control
from kiosk.screens.display import Display
from kiosk.table.buttons.gestures import Act, Gestures
from kiosk.table.buttons.inputs import Button, Touch
from kiosk.table.view import Item, Page, View

POLL = 0.02  # seconds
MOVES = {Act.KEEP: 1, Act.NEXT: 1, Act.PREVIOUS: -1}
TEXT = (
    "For real dice, point a camera down at a table or a box lid, and throw five there.",
    "Click, or press K for the next and S to choose.",
)


class CameraChoice:
    """A menu of `cameras`. `chosen` is the name of the one that has been picked."""

    def __init__(self, cameras: Sequence[CameraInfo], now: float) -> None:
        self.chosen: str | None = None
        self._cameras, self._cursor = cameras, 0
        self._gestures = Gestures()
        self._gestures.prompt(now, menu=True)

    def step(self, controls: Sequence[Control], now: float) -> None:
        inputs = [control for control in controls if not isinstance(control, Command)]
        for gesture in [*(g for it in inputs for g in self._gestures.feed(it)), *self._gestures.tick(now)]:
            if isinstance(gesture, Touch) and 0 <= gesture.index < len(self._cameras):
                self.chosen = self._cameras[gesture.index].name
            elif gesture in (Act.STAND, Act.ENTER):
                self.chosen = self._cameras[self._cursor].name
            elif isinstance(gesture, Act):
                self._cursor = (self._cursor + MOVES.get(gesture, 0)) % len(self._cameras)

    def view(self) -> View:
        items = tuple(Item(camera.label) for camera in self._cameras)
        return View(
            Page("Real dice, or virtual ones?", TEXT, items=items, cursor=self._cursor),
            self._gestures.button_view(Button.KEEP, "Next"),
            self._gestures.button_view(Button.STAND, "Choose"),
        )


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
