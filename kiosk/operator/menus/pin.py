"""Asking for the PIN, and choosing one."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from kiosk.operator.screen import Choice, Desk, OperatorScreen
from kiosk.settings.schema import PIN_DIGITS
from kiosk.table.view import Cue, Entry, Item, Page

DIGITS = "1234567890"
TRIES = 3
WAIT = 30.0  # seconds, after each run of wrong tries


class Keypad(OperatorScreen):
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
        for key in text:
            if key == "\b":
                self.digits = self.digits[:-1]
            elif key in DIGITS:
                self.digits += key
            if len(self.digits) == PIN_DIGITS:
                pin, self.digits, self.cursor = self.digits, "", 0
                self.entered(pin)
                return

    def entry(self, title: str, shown: str, choices: Sequence[Choice], problem: str = "") -> Entry:
        return Entry(title, shown, tuple(Item(choice.label) for choice in choices), self.cursor, problem)


class Gate(Keypad):
    def __init__(self, desk: Desk, admit: Callable[[], None]) -> None:
        super().__init__(desk)
        self._admit = admit
        self._refused = False

    def body(self, choices: Sequence[Choice]) -> Entry:
        wait = self.services.lockout.until - self.desk.now
        problem = "That is not the PIN." if self._refused and not self.digits else ""
        if wait > 0:
            problem = f"Too many wrong tries. Wait {ceil(wait)} s."
        return self.entry("Operator's PIN", "•" * len(self.digits), choices, problem)

    def tick(self) -> None:
        if self.desk.now < self.services.lockout.until:
            self.desk.touched = self.desk.now  # waiting as told is not walking away

    def type(self, text: str) -> None:
        if self.desk.now >= self.services.lockout.until:
            super().type(text)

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
    """The digits show, and are then confirmed: with two buttons that is quicker than entering them twice."""

    patience = 120.0

    def __init__(self, desk: Desk, then: Callable[[], None] | None = None) -> None:
        super().__init__(desk)
        self._then = then

    def body(self, choices: Sequence[Choice]) -> Entry:
        return self.entry(f"Choose a PIN of {PIN_DIGITS} digits", self.digits, choices)

    def entered(self, pin: str) -> None:
        self.desk.open(CheckPin(self.desk, pin, partial(self._save, pin)))

    def _save(self, pin: str) -> None:
        self.services.settings.change("pin", pin)
        self.desk.say("The PIN is set.")
        self.desk.close(self)
        if self._then:
            self._then()


class CheckPin(OperatorScreen):
    def __init__(self, desk: Desk, pin: str, save: Callable[[], None]) -> None:
        super().__init__(desk)
        self._pin, self._save = pin, save

    def page(self) -> Page:
        use = "To get back to these menus, hold KEEP, choose Operator and enter it."
        return Page(f"Your PIN is {self._pin}", ("Make a note of it.", use))

    def choices(self) -> list[Choice]:
        return [Choice("Keep this PIN", self._save), Choice("Choose another", self.back)]
