"""Spelling a name with two buttons: each press halves the keys that are left."""

from collections.abc import Callable
from string import ascii_uppercase

from kiosk.rules import Refused
from kiosk.rules.names import MAX_NAME
from kiosk.rules.refusal import capitalised
from kiosk.table.buttons.gestures import Act, Gesture
from kiosk.table.buttons.inputs import Touch, Typed
from kiosk.table.menus.sheets import SLOW_SECONDS, Action, Sheet
from kiosk.table.view import Entry, Item

KEYS = (*ascii_uppercase, "Space", "Delete", "Done")
# Done fills the last four of 32 places, so it takes three presses where any other key takes five.
_PLACES = 32
_SHOWN = 40  # characters, from the end of a longer text


class Speller(Sheet):
    """A name, from the buttons, touches or a keyboard.

    `done` is given the text, and raises `Refused` if it will not do. `blank` is for Done with no text.
    It starts with `text`, and takes up to `longest` characters of `what` is being spelt.
    """

    patience = SLOW_SECONDS
    gives_way = False

    def __init__(
        self,
        title: str,
        done: Callable[[str], object],
        blank: Action,
        *,
        text: str = "",
        keys: tuple[str, ...] = KEYS,
        longest: int = MAX_NAME,
        what: str = "A name",
    ) -> None:
        self._title, self._done, self._blank = title, done, blank
        self._text, self._first_text, self._problem = text, text, ""
        self._keys, self._longest, self._what = keys, longest, what
        self._places = self._left = range(max(len(keys), _PLACES))

    def body(self) -> Entry:
        keep, stand = self._halves()
        halves = keep.start, stand.start, min(stand.stop, len(self._keys))
        undo = (
            "starts it again" if self._left != self._places else "deletes" if self._changed else "goes back"
        )
        hint = f"Each time, press the button with your letter. Holding STAND {undo}."
        text = f"…{self._text[-_SHOWN:]}" if len(self._text) > _SHOWN else self._text
        return Entry(
            self._title, text, tuple(map(Item, self._keys)), -1, self._problem, hint=hint, halves=halves
        )

    def labels(self) -> tuple[str, str]:
        keep, stand = self._halves()
        return _named(self._keys[keep.start : keep.stop]), _named(self._keys[stand.start : stand.stop])

    def handle(self, gesture: Gesture) -> None:
        if gesture in (Act.KEEP, Act.STAND):
            self._problem, self._left = "", self._halves()[gesture is Act.STAND]
            if len(self._keys[self._left.start : self._left.stop]) == 1:
                self._press(self._keys[self._left.start])
        elif isinstance(gesture, Typed):
            self._write(self._text + "".join(letter for letter in gesture.text if letter.isprintable()))
        elif isinstance(gesture, Touch) and 0 <= gesture.index < len(self._keys):
            self._press(self._keys[gesture.index])
        elif gesture in (Act.ERASE, Act.ENTER):
            self._press("Delete" if gesture is Act.ERASE else "Done")

    def step_back(self) -> bool:
        if self._left == self._places and not self._changed:
            return False
        self._write(self._text[:-1] if self._left == self._places else self._text)
        return True

    @property
    def _changed(self) -> bool:
        return self._text not in ("", self._first_text)

    def _halves(self) -> tuple[range, range]:
        middle = len(self._left) // 2
        return self._left[:middle], self._left[middle:]

    def _press(self, key: str) -> None:
        text = self._text
        if key == "Done":
            self._write(text)
            try:
                self._done(text) if text.strip() else self._blank()
            except Refused as refused:
                self._problem = capitalised(str(refused))
        elif key == "Delete":
            self._write(text[:-1])
        elif key == "Space":
            self._write(text + " ")
        else:
            self._write(text + (key if text[-1:] in ("", " ") else key.lower()))

    def _write(self, text: str) -> None:
        self._problem = (
            f"{self._what} has at most {self._longest} characters" if len(text) > self._longest else ""
        )
        self._text, self._left = text[: self._longest], self._places


def _named(keys: tuple[str, ...]) -> str:
    """A run of keys, short enough for a button."""
    letters = [key for key in keys if len(key) == 1]
    run = f"{letters[0]} to {letters[-1]}" if len(letters) > 4 else " ".join(letters)
    words = keys[len(letters) :]
    return ", ".join(filter(None, [run, *(words[-1:] if len(keys) > 4 else words)]))
