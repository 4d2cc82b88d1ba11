"""Asking for the PIN, and choosing one. The screen never shows which digits are entered."""

from collections.abc import Callable
from functools import partial
from math import ceil

from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.settings.schema import PIN_DIGITS
from kiosk.table.buttons.gestures import Act, Gesture
from kiosk.table.buttons.inputs import Typed
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import NO_CURSOR, Cue, Entry, Page

DIGITS = "0123456789"  # in this order, a digit is as many taps from the start as its value
HINT = "Tap KEEP as many times as the digit, then STAND. The taps do not show."
TRIES = 3
WAIT = 30.0  # seconds, after each run of wrong tries


class Keypad(OperatorScreen):
    """Collects a PIN from the buttons, a keyboard or touches, and passes it to `entered`.

    The cursor starts each digit on 0, and shows only on Erase and Cancel: an onlooker sees just dots.
    Its `page` gives the title, and as its text any problem.
    """

    patience = 30.0
    secret = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.digits = ""

    def entered(self, pin: str) -> None:
        raise NotImplementedError

    def choices(self) -> list[MenuChoice]:
        keys = [choice(digit, partial(self.type, digit)) for digit in DIGITS]
        return [*keys, choice("Erase", partial(self.type, "\b")), choice("Cancel", self.back)]

    def labels(self) -> tuple[str, str]:
        return "Count", "Choose"

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, Typed):
            self.type(gesture.text)
        elif gesture is Act.ERASE:
            self.type("\b")
        else:
            super().handle(gesture)

    def type(self, text: str) -> None:
        """A backspace comes as its own character."""
        self.cursor = 0
        self.desk.sound(Cue.CLICK)
        for key in text:
            if key == "\b":
                self.digits = self.digits[:-1]
            elif key in DIGITS:
                self.digits += key
            if len(self.digits) == PIN_DIGITS:
                pin, self.digits = self.digits, ""
                self.entered(pin)
                return

    def body(self) -> Entry:
        page, keys = self.page(), tuple(key.item for key in self.choices())
        cursor = NO_CURSOR if self.cursor < len(DIGITS) else self.cursor
        return Entry(
            page.title, "•" * len(self.digits), keys, cursor, "".join(page.text), hint=HINT, secret=True
        )


class Gate(Keypad):
    """Calls `admit` for the right PIN. After each `TRIES` wrong ones, it takes no digits for `WAIT`."""

    def __init__(self, desk: Desk, admit: Callable[[], None]) -> None:
        super().__init__(desk)
        self._admit = admit
        self._refused = False

    def page(self) -> Page:
        wait = self.services.lockout.until - self.desk.now
        problem = "That is not the PIN." if self._refused and not self.digits else ""
        if wait > 0:
            problem = f"Too many wrong tries. Wait {ceil(wait)} s."
        return Page("Operator's PIN", (problem,))

    def tick(self) -> None:
        if self.desk.now < self.services.lockout.until:
            self.desk.touched = self.desk.now  # waiting as told is not walking away

    def type(self, text: str) -> None:
        super().type(text if self.desk.now >= self.services.lockout.until else "")

    def entered(self, pin: str) -> None:
        lockout = self.services.lockout
        if pin == self.services.settings.settings.pin:
            lockout.wrong = 0
            self._admit()
            return
        self._refused = True
        self.desk.sound(Cue.REFUSED)
        lockout.wrong += 1
        if lockout.wrong % TRIES == 0:
            lockout.until = self.desk.now + WAIT


class NewPin(Keypad):
    """Saves a PIN that is entered twice alike, closes, and calls `then`."""

    patience = 120.0

    def __init__(self, desk: Desk, then: Callable[[], None] | None = None) -> None:
        super().__init__(desk)
        self._then = then
        self._first = ""
        self._differed = False

    def page(self) -> Page:
        if self._first:
            return Page("Enter the same PIN again")
        problem = "The two did not match. Start again." if self._differed and not self.digits else ""
        return Page(f"Choose a PIN of {PIN_DIGITS} digits", (problem,))

    def entered(self, pin: str) -> None:
        if not self._first:
            self._first = pin
        elif pin != self._first:
            self._first, self._differed = "", True
            self.desk.sound(Cue.REFUSED)
        else:
            self.services.settings.change("pin", pin)
            self.desk.say("The PIN is set. To use it, hold KEEP and find Operator.")
            self.desk.back_past(self)
            if self._then:
                self._then()
