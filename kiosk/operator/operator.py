"""Runs operator mode: gestures in, a view out."""

from kiosk.operator.calibration.aim import Aim
from kiosk.operator.menus.home import Home, NoPinHome
from kiosk.operator.menus.pin import Gate, NewPin
from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.operator.services import Services
from kiosk.store import StoreError
from kiosk.table.buttons.gestures import Gesture, Gestures
from kiosk.table.buttons.inputs import Input
from kiosk.table.menus.sheets import Sheet
from kiosk.table.view import Page, Tone, View
from vision.types import Image


class Operator:
    """Takes the Table's place in the main loop until it is `closed`.

    `ask_pin` is for a way in that anybody may take. With `choose_pin` it shows only the pad for a new PIN.
    """

    def __init__(
        self,
        services: Services,
        gestures: Gestures,
        now: float,
        *,
        ask_pin: bool = True,
        calibrate: bool = False,
        choose_pin: bool = False,
    ) -> None:
        self._desk = desk = Desk(services, now)
        self._gestures = gestures
        self._shown: tuple[Sheet, list[str]] | None = None
        if calibrate:
            desk.open(Aim(desk))
        elif choose_pin:
            desk.open(NewPin(desk))
        elif ask_pin:
            has_pin = services.settings.settings.pin
            desk.open(Gate(desk, lambda: desk.swap(Home(desk))) if has_pin else NoPinHome(desk))
        else:
            desk.open(Home(desk))
            if services.installed and not services.settings.settings.pin:
                desk.open(NewPin(desk))
        self._guard()

    @property
    def closed(self) -> bool:
        return not self._desk

    @property
    def screen(self) -> Sheet | None:
        return None if self.closed else self._desk.top

    @property
    def is_locked(self) -> bool:
        """Whether whoever is here has yet to show that they are the operator."""
        return not self.closed and isinstance(self._desk.sheets[0], Gate | NoPinHome)

    def close(self) -> None:
        """Leaves at once. An unfinished calibration is dropped, and the camera put back as it was."""
        self._desk.close()

    def see(self, image: Image, now: float) -> None:
        self._desk.announcer.tick(now)
        self._desk.seen = now
        if isinstance(screen := self.screen, OperatorScreen):
            screen.see(image)

    def handle(self, event: Input, now: float) -> None:
        self._desk.announcer.tick(now)
        self._obey(self._gestures.feed(event))

    def tick(self, now: float) -> None:
        self._desk.announcer.tick(now)
        self._obey(self._gestures.tick(now))
        if screen := self.screen:
            screen.tick()
            if now - self._desk.touched > screen.patience:
                self.close()
        self._guard()

    def picture(self, key: str) -> Image | None:
        return self._desk.pictures.get(key)

    def view(self) -> View:
        desk, notice = self._desk, self._desk.announcer.notice
        if self.closed:
            return View(Page("Operator"))
        banners = self._gestures.banners + ((notice,) if notice else ())
        return View(desk.top.body(), *desk.buttons(self._gestures), banners, desk.announcer.moments)

    def _obey(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            if self.closed:
                return
            self._desk.touched = self._desk.now
            try:
                self._desk.handle(gesture)
            except StoreError as error:
                self._desk.say(str(error), Tone.BAD)
            self._guard()

    def _guard(self) -> None:
        """A page here may change by itself. A press that was meant for the old choices must not land."""
        screen = self.screen
        if screen is None:
            return
        labels = [it.item.label for it in screen.choices()] if isinstance(screen, OperatorScreen) else []
        if (screen, labels) != self._shown:
            if self._shown and self._shown[0] is screen and isinstance(screen, OperatorScreen):
                screen.cursor = 0
            self._shown, self._desk.touched = (screen, labels), self._desk.now
            self._gestures.prompt(self._desk.now, menu=True)
