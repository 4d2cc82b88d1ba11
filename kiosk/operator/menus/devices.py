"""Tests of the buttons, lamps, sound and camera, for the operator's own eyes and ears."""

from collections import Counter
from functools import partial

from kiosk.operator.calibration.survey import Survey
from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.table.buttons.gestures import Act, Gesture
from kiosk.table.buttons.inputs import Button
from kiosk.table.menus.sheets import Menu, choice
from kiosk.table.view import Cue, Page, Row, Tone
from vision.types import Image

BLINK = 1.0  # seconds for which each lamp is lit in turn


def device_tests(desk: Desk) -> Menu:
    volume = f"volume {desk.services.settings.settings.volume}%"
    silent = "You should hear a fanfare. If not, check the volume and the speaker's plug."
    return desk.menu(
        Page("Test the devices"),
        choice(
            "Buttons and lamps", lambda: desk.open(ButtonTest(desk)), help="Counts taps and blinks each lamp."
        ),
        choice("Sound", partial(desk.sound, Cue.WIN), volume, silent),
        choice("Camera", lambda: desk.open(CameraTest(desk)), help="Shows and judges what the camera sees."),
    )


class ButtonTest(OperatorScreen):
    """Taps are counted rather than obeyed. It closes by itself, in case STAND is the broken one."""

    patience = 300.0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._taps: Counter[Button] = Counter()
        self._opened = self._tapped = desk.now

    @property
    def _lit(self) -> Button:
        return Button.STAND if int((self.desk.now - self._opened) / BLINK) % 2 else Button.KEEP

    def labels(self) -> tuple[str, str]:
        """A lamp is lit while its button has a label."""
        return ("Lamp on", "") if self._lit is Button.KEEP else ("", "Lamp on")

    def handle(self, gesture: Gesture) -> None:
        if gesture in (Act.KEEP, Act.STAND):
            self._taps[Button.KEEP if gesture is Act.KEEP else Button.STAND] += 1
            self._tapped = self.desk.now
        else:
            super().handle(gesture)

    def tick(self) -> None:
        if self.desk.now - self._tapped > 20:
            self.back()

    def page(self) -> Page:
        text = (
            "Tap each button: every tap should count once. The lamps should light in turn.",
            "Hold STAND to go back.",
        )
        taps = (
            Row(f"{b.name} taps", str(self._taps[b]), Tone.GOOD if self._taps[b] else Tone.PLAIN)
            for b in Button
        )
        return Page("Buttons and lamps", text, rows=(*taps, Row("Lamp lit now", self._lit.name)))


class CameraTest(OperatorScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._survey = Survey(desk)

    def see(self, image: Image) -> None:
        self._survey.see(image)

    def tick(self) -> None:
        self._survey.tick()

    def page(self) -> Page:
        return self._survey.page("Camera test", "The picture is good.")
