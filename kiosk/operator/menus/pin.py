"""Asking for the PIN, and choosing one. The screen never shows which digits are entered."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from kiosk.operator.screen import Choice, Desk, OperatorScreen
from kiosk.settings.schema import PIN_DIGITS
from kiosk.table.view import NO_CURSOR, Cue, Entry, Item

DIGITS = "0123456789"  # in this order, a digit is as many taps from the start as its value
HINT = "Tap KEEP as many times as the digit, then STAND. The taps do not show."
TRIES = 3
WAIT = 30.0  # seconds, after each run of wrong tries


class Keypad(OperatorScreen):
    """Collects a PIN from the buttons, a keyboard or touches, and passes it to `entered`.

    The cursor starts each digit on 0, and shows only on Erase and Cancel: an onlooker sees just dots.
    """

    patience = 30.0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.digits = ""

    def entered(self, pin: str) -> None:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        keys = [Choice(digit, partial(self.type, digit)) for digit in DIGITS]
        return [*keys, Choice("Erase", partial(self.type, "\b")), Choice("Cancel", self.back)]

    def type(self, text: str) -> None:
        self.cursor = 0
        for key in text:
            if key == "\b":
                self.digits = self.digits[:-1]
            elif key in DIGITS:
                self.digits += key
            if len(self.digits) == PIN_DIGITS:
                pin, self.digits = self.digits, ""
                self.entered(pin)
                return

    def entry(self, title: str, choices: Sequence[Choice], problem: str) -> Entry:
        keys = tuple(Item(choice.label) for choice in choices)
        cursor = NO_CURSOR if self.cursor < len(DIGITS) else self.cursor
        return Entry(title, "•" * len(self.digits), keys, cursor, problem, hint=HINT, secret=True)


class Gate(Keypad):
    """Calls `admit` for the right PIN. After each `TRIES` wrong ones, it takes no digits for `WAIT`."""

    def __init__(self, desk: Desk, admit: Callable[[], None]) -> None:
        super().__init__(desk)
        self._admit = admit
        self._refused = False

    def body(self, choices: Sequence[Choice]) -> Entry:
        wait = self.services.lockout.until - self.desk.now
        problem = "That is not the PIN." if self._refused and not self.digits else ""
        if wait > 0:
            problem = f"Too many wrong tries. Wait {ceil(wait)} s."
        return self.entry("Operator's PIN", choices, problem)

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

    def body(self, choices: Sequence[Choice]) -> Entry:
        if self._first:
            return self.entry("Enter the same PIN again", choices, "")
        problem = "The two did not match. Start again." if self._differed and not self.digits else ""
        return self.entry(f"Choose a PIN of {PIN_DIGITS} digits", choices, problem)

    def entered(self, pin: str) -> None:
        if not self._first:
            self._first = pin
        elif pin != self._first:
            self._first, self._differed = "", True
            self.desk.sound(Cue.REFUSED)
        else:
            self.services.settings.change("pin", pin)
            self.desk.say("The PIN is set. To use it, hold KEEP and choose Operator.")
            self.desk.close(self)
            if self._then:
                self._then()
