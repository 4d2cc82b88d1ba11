"""A calibration in the making. Nothing of it is saved until it has been proved."""

from dataclasses import dataclass, field, replace
from math import inf

from hardware.cameras import Controls, is_device
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.operator.services import Services
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Body, Page, Tone
from vision.calibration.stillness import Stillness
from vision.profile import Profile
from vision.types import Array, Image

STEPS = 4
CAMERA_NAME = "name"  # kept beside the locked controls, which suit that camera alone


@dataclass
class Draft:
    """What the steps of one calibration have found so far."""

    first: OperatorScreen  # closing it ends the calibration
    controls: Controls = field(default_factory=dict)


def put_in_force(services: Services, profile: Profile) -> None:
    services.profiles.adopt(profile)
    name = str(profile.camera.get(CAMERA_NAME, services.camera_name))
    if services.camera and is_device(name):
        services.settings.change("camera", name)
    services.use_camera(name if is_device(name) else services.camera_name, dict(profile.camera))


class CalibrationStep(OperatorScreen):
    """A page of the calibration. It can be cancelled, and can take a shot each time the tray is still."""

    def __init__(self, desk: Desk, draft: Draft, outline: Array | None = None) -> None:
        super().__init__(desk)
        self.draft = draft
        self.frame: Image | None = None
        self.stillness = Stillness(outline)
        self._shot_at_rest = 0
        self._hurried = False
        # With no calibration to go back to, there is no hurry.
        self.patience = 600.0 if self.services.profiles.current else inf

    def see(self, image: Image) -> None:
        self.frame = image
        self.stillness.see(image, self.desk.now)

    def body(self) -> Body:
        body = super().body()
        problem = self.desk.blind and self.services.vitals().camera_problem
        return replace(body, text=(problem,), tone=Tone.BAD) if problem and isinstance(body, Page) else body

    def shot(self) -> Image | None:
        """The newest frame, once for each time that the tray comes to rest."""
        if not self._hurried and (not self.stillness.still or self.stillness.rests == self._shot_at_rest):
            return None
        self._shot_at_rest, self._hurried = self.stillness.rests, False
        return self.frame

    def hurry(self) -> None:
        """Takes a shot without waiting. As a page's first choice, it makes an impatient press harmless."""
        self._hurried = True

    def choices(self) -> list[MenuChoice]:
        return [self.way_back, self.way_out]

    @property
    def way_out(self) -> MenuChoice:
        return choice("Stop calibrating", self.ask_to_stop)

    def ask_to_stop(self) -> None:
        old = self.services.profiles.current
        text = (
            "The old calibration stays in use."
            if old
            else "Until it is calibrated, the kiosk reads less well."
        )
        self.desk.open(Confirm(self.desk, "Stop calibrating?", text, "Yes, stop", self.finish))

    def ask_to_reteach(self) -> None:
        """Asks before going back, since one slow press of STAND would undo a minute's work."""
        text = "What the kiosk has just learnt of the dice will be forgotten."
        self.desk.open(Confirm(self.desk, "Teach the dice again?", text, "Yes, start afresh", self.desk.back))

    def finish(self) -> None:
        self.desk.back_past(self.draft.first)
