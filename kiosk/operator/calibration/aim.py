"""Step 1: choose the camera and point it."""

from dataclasses import replace
from functools import partial

from hardware.cameras import CameraInfo
from hardware.stream_address import is_stream
from kiosk.operator.calibration.draft import STEPS, CalibrationStep, Draft
from kiosk.operator.calibration.survey import Survey
from kiosk.operator.calibration.tray import EmptyTray, Lock
from kiosk.operator.menus.options import stepper
from kiosk.operator.menus.restore import restore_on_new_card
from kiosk.operator.screen import Desk, Job
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Page
from vision.types import Image

RELIST = 5.0  # seconds, so that a camera plugged in late is offered


class Aim(CalibrationStep):
    """The first page. It stays open under the later ones, and puts the camera back when it closes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Draft(self))
        self._old_camera, self._old_profile = self.services.camera_name, self.services.profiles.current
        self._cameras: list[CameraInfo] = []
        self._listing: Job[list[CameraInfo]] = Job(self.services)
        self._listed = desk.now - RELIST
        self.resume()

    def resume(self) -> None:
        self._look_through(self.services.camera_name)

    def leave(self) -> None:
        old = self._old_profile
        if self.services.profiles.current is old:
            self.services.use_camera(self._old_camera, dict(old.camera) if old else self._automatic)

    def back(self) -> None:
        self.ask_to_stop()

    def see(self, image: Image) -> None:
        self._survey.see(image)

    def tick(self) -> None:
        self._survey.tick()
        if self.services.camera and not self._listing.busy and self.desk.now - self._listed >= RELIST:
            self._listed = self.desk.now
            self._listing.start(self.services.cameras)
        if (cameras := self._listing.result()) is not None:
            self._cameras = cameras

    def page(self) -> Page:
        return replace(self._survey.page("Aim the camera", "The picture is good."), step=(1, STEPS))

    def choices(self) -> list[MenuChoice]:
        found = self._survey.findings
        go_on = choice("Go on", self._go_on, "anyway" if found and found.advice else "")
        choices = [] if self.desk.blind else [go_on]
        if self.services.camera:
            mains = stepper(self, "mains_hz", " Hz")
            choices += [
                choice("Camera", self._next_camera, self._label),
                replace(mains, act=partial(self._change_mains, mains)),
            ]
        return [*choices, *restore_on_new_card(self.desk), self.way_out]

    @property
    def _automatic(self) -> dict[str, int]:
        return {"mains_hz": self.services.settings.settings.mains_hz}

    @property
    def _place(self) -> int | None:
        """Which of the cameras is in use, if any. "auto" is the first, and "usb" the first of its kind."""
        name = self.services.camera_name
        places = (n for n, it in enumerate(self._cameras) if name == "auto" or it.name in (name, f"{name}:0"))
        return next(places, None)

    @property
    def _label(self) -> str:
        name = self.services.camera_name
        if self._place is not None:
            return self._cameras[self._place].label
        return "A stream" if is_stream(name) else f"Camera {name}" if name.isdecimal() else "not found"

    def _next_camera(self) -> None:
        if self._cameras:
            following = 0 if self._place is None else (self._place + 1) % len(self._cameras)
            self._look_through(self._cameras[following].name)

    def _change_mains(self, mains: MenuChoice) -> None:
        mains.act()
        self.resume()

    def _look_through(self, name: str) -> None:
        self.services.use_camera(name, self._automatic)
        self._survey = Survey(self.desk)

    def _go_on(self) -> None:
        self.desk.open((Lock if self.services.camera else EmptyTray)(self.desk, self.draft))
