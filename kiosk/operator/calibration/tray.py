"""Step 2: lock the camera, picture the empty tray and agree its outline."""

from functools import partial
from itertools import cycle

from hardware.cameras import Controls, is_device
from kiosk.operator.calibration.dice import WhichDice
from kiosk.operator.calibration.draft import CAMERA_NAME, STEPS, CalibrationStep, Draft
from kiosk.operator.calibration.survey import Findings, examine
from kiosk.operator.screen import Desk, Job, points
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Cue, Mark, Page, Picture, Tone
from vision.calibration.aim import Advice
from vision.calibration.outline import whole_picture
from vision.calibration.shapes import SHAPES, adjusted, reshaped
from vision.reading import Die
from vision.types import Image

STEP = (2, STEPS)
NUDGE = 0.02  # of the outline's size

ADJUSTMENTS = {
    "Bigger": {"wider": NUDGE, "taller": NUDGE},
    "Smaller": {"wider": -NUDGE, "taller": -NUDGE},
    "Wider": {"wider": NUDGE},
    "Narrower": {"wider": -NUDGE},
    "Left": {"right": -NUDGE},
    "Right": {"right": NUDGE},
    "Up": {"down": -NUDGE},
    "Down": {"down": NUDGE},
}


class Lock(CalibrationStep):
    """Locks the camera's focus and exposure, while dice still lie in the tray for it to focus on."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._job: Job[Controls] = Job(self.services)
        self._lock()

    def _lock(self) -> None:
        assert self.services.camera
        self._job.follow(self.services.camera.lock(self.services.settings.settings.mains_hz))

    def tick(self) -> None:
        if (controls := self._job.result()) is not None:
            # A profile goes into bug reports, and a stream's address may hold a password.
            name = self.services.camera_name
            self.draft.controls = {**controls, CAMERA_NAME: name if is_device(name) else ""}
            self.desk.swap(EmptyTray(self.desk, self.draft))

    def page(self) -> Page:
        if self._job.busy:
            text = (
                "Keep your hands clear for a moment.",
                "The camera is fixing its brightness, colour and focus.",
            )
            return Page("Setting the camera", text, picture=Picture(), step=STEP)
        return Page("The camera would not set", (self._job.problem,), Tone.BAD, picture=Picture(), step=STEP)

    def choices(self) -> list[MenuChoice]:
        return [self.way_out] if self._job.busy else [choice("Try again", self._lock), *super().choices()]


class EmptyTray(CalibrationStep):
    """Takes the picture of the empty tray."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._job: Job[tuple[Image, Findings]] = Job(self.services)
        self._left: tuple[Die, ...] = ()
        self._insisted = False

    def tick(self) -> None:
        if not self._job.busy and (shot := self.shot()) is not None:
            self._job.start(lambda: (shot, examine([shot])))
        if result := self._job.result():
            empty, findings = result
            self._left = findings.dice
            if self._insisted or not (findings.dice or findings.hand):
                self.desk.sound(Cue.KEEP)
                self.desk.swap(Outline(self.desk, self.draft, empty, findings))

    def page(self) -> Page:
        text = self._job.problem or "Take everything out of the tray, then take your hand away."
        picture = Picture(marks=tuple(Mark(die.x, die.y, die.size, tone=Tone.WARNING) for die in self._left))
        return Page("Empty the tray", (text, "The picture takes itself."), picture=picture, step=STEP)

    def choices(self) -> list[MenuChoice]:
        # A crest printed on the floor may look like a die, and only the operator can say that it is not.
        return [choice("Look now", self.hurry), choice("It is empty already", self._insist), self.way_out]

    def _insist(self) -> None:
        if not self._job.busy:
            self._insisted = True
            self.hurry()


class Outline(CalibrationStep):
    """Shows the tray's outline, for the operator to accept or adjust."""

    def __init__(self, desk: Desk, draft: Draft, empty: Image, findings: Findings) -> None:
        super().__init__(desk, draft)
        self.empty = empty
        self.found = self.outline = findings.tray.outline if findings.tray else whole_picture(empty)
        self._trouble = [
            str(advice) for advice in findings.advice if advice in (Advice.CUT_OFF, Advice.GLARE)
        ]
        if findings.dice or findings.hand:
            self._trouble = [
                "Something seems to be in the tray. If so, take it out and take the picture again."
            ]
        elif findings.tray is None:
            self._trouble = ["No tray was found, so the whole picture is used. Adjust the line to fit."]

    def page(self) -> Page:
        text = (
            *self._trouble[:1],
            "The line should take in all of the floor. Anything outside it is ignored.",
        )
        tone = Tone.WARNING if self._trouble else Tone.PLAIN
        return Page("Is this the tray?", text, tone, picture=Picture(outline=points(self.outline)), step=STEP)

    def choices(self) -> list[MenuChoice]:
        desk, draft = self.desk, self.draft
        return [
            choice("Yes, go on", lambda: desk.open(WhichDice(desk, draft, self.empty, self.outline))),
            choice("Adjust the line", lambda: desk.open(Adjust(desk, draft, self))),
            choice("Take it again", lambda: desk.swap(EmptyTray(desk, draft))),
            self.way_out,
        ]


class Adjust(CalibrationStep):
    """Moves, stretches or reshapes the outline."""

    def __init__(self, desk: Desk, draft: Draft, tray: Outline) -> None:
        super().__init__(desk, draft)
        self._tray = tray
        self._shapes = cycle(SHAPES)
        self._shape = ""

    def page(self) -> Page:
        text = ("A little of the rim inside the line does no harm.",)
        return Page("Adjust the line", text, picture=Picture(outline=points(self._tray.outline)), step=STEP)

    def choices(self) -> list[MenuChoice]:
        return [
            choice("Done", self.back),
            *(choice(label, partial(self._adjust, change)) for label, change in ADJUSTMENTS.items()),
            choice("Shape", self._reshape, self._shape),
            choice("As it was found", self._reset),
        ]

    def _adjust(self, change: dict[str, float]) -> None:
        self._tray.outline = adjusted(self._tray.outline, self._tray.empty.shape, **change)

    def _reshape(self) -> None:
        self._shape = next(self._shapes)
        self._tray.outline = reshaped(self._tray.outline, self._shape)

    def _reset(self) -> None:
        self._tray.outline, self._shape = self._tray.found, ""
