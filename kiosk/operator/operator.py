"""Runs operator mode: gestures in, a view out."""

from kiosk.operator.calibration.aim import Aim
from kiosk.operator.menus.devices import ButtonTest
from kiosk.operator.menus.home import Home, NoPinHome
from kiosk.operator.menus.pin import Gate, NewPin
from kiosk.operator.screen import Choice, Desk, OperatorScreen, SheetScreen
from kiosk.operator.services import Services
from kiosk.rules import Refused
from kiosk.rules.refusal import sentence
from kiosk.store import StoreError
from kiosk.table.buttons.gestures import Act, Gesture, Gestures
from kiosk.table.buttons.inputs import Button, Input, Touch, Typed
from kiosk.table.view import ButtonView, Cue, Entry, Page, Tone, View
from vision.types import Image

MOVES = {Act.KEEP: 1, Act.NEXT: 1, Act.PREVIOUS: -1}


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
        self._shown: tuple[OperatorScreen, list[str]] | None = None
        self._choices: list[Choice] = []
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
        self._refresh()

    @property
    def closed(self) -> bool:
        return not self._desk.screens

    @property
    def screen(self) -> OperatorScreen | None:
        return None if self.closed else self._desk.screens[-1]

    @property
    def is_locked(self) -> bool:
        """Whether whoever is here has yet to show that they are the operator."""
        return not self.closed and isinstance(self._desk.screens[0], Gate | NoPinHome)

    def close(self) -> None:
        """Leaves at once. An unfinished calibration is dropped, and the camera put back as it was."""
        self._desk.close_all()

    def see(self, image: Image, now: float) -> None:
        self._desk.now = self._desk.seen = now
        if screen := self.screen:
            screen.see(image)

    def handle(self, event: Input, now: float) -> None:
        self._desk.now = now
        for gesture in self._gestures.feed(event):
            self._obey(gesture)

    def tick(self, now: float) -> None:
        self._desk.now = now
        for gesture in self._gestures.tick(now):
            self._obey(gesture)
        if screen := self.screen:
            screen.tick()
            if now - self._desk.touched > screen.patience:
                self.close()
        self._refresh()

    def picture(self, key: str) -> Image | None:
        return self._desk.pictures.get(key)

    def view(self) -> View:
        screen, desk = self.screen, self._desk
        if screen is None:
            return View(Page("Operator"))
        if isinstance(screen, ButtonTest):
            keep, stand = screen.labels
        elif isinstance(screen, SheetScreen):
            keep, stand = screen.sheet.labels()
        else:
            keep = "Next" if len(self._choices) > 1 else ""
            stand = "Choose" if len(self._choices) > 1 else "".join(choice.label for choice in self._choices)
        body = screen.body(self._choices)
        # On the PIN pad KEEP never shows as pressed, or an onlooker could count the taps.
        secret = isinstance(body, Entry) and body.secret
        return View(
            body,
            ButtonView("Count") if secret else self._gestures.button_view(Button.KEEP, keep),
            self._gestures.button_view(Button.STAND, stand, "back"),
            self._gestures.banners + desk.notices,
            (desk.moment,) if desk.moment else (),
        )

    def _obey(self, gesture: Gesture) -> None:
        screen = self.screen
        if screen is None:
            return
        self._desk.touched = self._desk.now
        try:
            if isinstance(screen, SheetScreen) and gesture is not Act.BACK:
                screen.sheet.handle(gesture)
            elif not (isinstance(screen, SheetScreen) and screen.sheet.step_back()):
                self._act(screen, gesture)
        except Refused as refused:
            self._desk.say(sentence(str(refused)), Tone.WARNING)
        except StoreError as error:
            self._desk.say(str(error), Tone.BAD)
        self._refresh()

    def _act(self, screen: OperatorScreen, gesture: Gesture) -> None:
        if isinstance(gesture, Typed):
            screen.type(gesture.text)
        elif isinstance(gesture, Touch):
            self._choose(screen, gesture.index)
        elif isinstance(screen, ButtonTest) and gesture in (Act.KEEP, Act.STAND):
            screen.count(Button.KEEP if gesture is Act.KEEP else Button.STAND)
        elif gesture is Act.ERASE:
            screen.type("\b")
        elif gesture is Act.BACK:
            screen.back()
        elif gesture in (Act.STAND, Act.ENTER):
            self._choose(screen, screen.cursor)
        elif gesture in MOVES and self._choices:
            screen.cursor = (screen.cursor + MOVES[gesture]) % len(self._choices)

    def _choose(self, screen: OperatorScreen, index: int) -> None:
        if 0 <= index < len(self._choices):
            screen.cursor = index
            self._desk.sound(Cue.CLICK)
            self._choices[index].action()

    def _refresh(self) -> None:
        """New choices are a new prompt: a press that was meant for the old ones must not land on them."""
        screen = self.screen
        if screen is None:
            return
        self._choices = screen.choices()
        shown = (screen, [choice.label for choice in self._choices])
        if shown != self._shown:
            if (self._shown and self._shown[0] is screen) or screen.cursor >= len(self._choices):
                screen.cursor = 0
            self._shown, self._desk.touched = shown, self._desk.now
            self._gestures.prompt(self._desk.now, menu=True)
