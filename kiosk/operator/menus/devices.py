"""Tests of the buttons, lamps, sound and camera, for the operator's own eyes and ears."""

from collections import Counter
from functools import partial

from kiosk.operator.calibration.survey import Survey
from kiosk.operator.screen import Choice, Desk, OperatorScreen
from kiosk.table.buttons.inputs import Button
from kiosk.table.view import Cue, Page, Row, Tone
from vision.types import Image

BLINK = 1.0  # seconds for which each lamp is lit in turn


class DeviceTests(OperatorScreen):
    def page(self) -> Page:
        return Page("Test the devices")

    def choices(self) -> list[Choice]:
        desk = self.desk
        volume = f"volume {self.services.settings.settings.volume}%"
        silent = "You should hear a fanfare. If not, check the volume and the speaker's plug."
        return [
            Choice(
                "Buttons and lamps",
                lambda: desk.open(ButtonTest(desk)),
                help="Counts taps and blinks each lamp.",
            ),
            Choice("Sound", partial(desk.sound, Cue.WIN), volume, silent),
            Choice(
                "Camera", lambda: desk.open(CameraTest(desk)), help="Shows and judges what the camera sees."
            ),
            self.way_back,
        ]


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

    @property
    def labels(self) -> tuple[str, str]:
        """A lamp is lit while its button has a label."""
        return ("Lamp on", "") if self._lit is Button.KEEP else ("", "Lamp on")

    def count(self, button: Button) -> None:
        self._taps[button] += 1
        self._tapped = self.desk.now
        self.desk.sound(Cue.CLICK)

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
