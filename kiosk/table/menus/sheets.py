"""The kinds of page that open over the game: what each shows, and what the buttons do on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from kiosk.rules import Refused
from kiosk.rules.names import MAX_NAME
from kiosk.table.gestures import Act, Gesture
from kiosk.table.inputs import Touch, Typed
from kiosk.table.view import Body, DieView, Entry, Item, Page, Span

Action = Callable[[], object]

MENU_SECONDS = 15.0
SLOW_SECONDS = 120.0  # between deals, and for pages that people read or talk over
COUNTDOWN_SECONDS = 3.0


class Sheet(ABC):
    """A page that has the screen and the buttons. Going back from it is the table's business."""

    slow = False  # whether it is read or talked over, and so stays for `SLOW_SECONDS` even in a deal

    @abstractmethod
    def body(self) -> Body: ...

    @abstractmethod
    def labels(self) -> tuple[str, str]:
        """What a tap of KEEP and of STAND does."""

    @abstractmethod
    def handle(self, gesture: Gesture) -> None: ...


@dataclass(frozen=True)
class MenuChoice:
    """`verb` labels STAND, and `dice` are shown on the page, while the cursor is here."""

    item: Item
    act: Action
    verb: str = "Choose"
    dice: tuple[DieView, ...] = ()


def stepped(cursor: int, gesture: Gesture, length: int) -> int:
    step = 1 if gesture in (Act.KEEP, Act.NEXT) else -1 if gesture is Act.PREVIOUS else 0
    return (cursor + step) % length


def chosen(cursor: int, gesture: Gesture, length: int) -> int | None:
    if isinstance(gesture, Touch):
        return gesture.index if 0 <= gesture.index < length else None
    return cursor if gesture in (Act.STAND, Act.ENTER) else None


class Menu(Sheet):
    """`choices` is asked afresh each time, so an item can show the setting that it changes."""

    def __init__(
        self, page: Page, choices: Callable[[], Sequence[MenuChoice]], cursor: int = 0, *, slow: bool = False
    ) -> None:
        self._page, self._choices, self._cursor, self.slow = page, choices, cursor, slow

    def _now(self) -> tuple[Sequence[MenuChoice], int]:
        choices = self._choices()
        return choices, min(self._cursor, len(choices) - 1)

    def body(self) -> Page:
        choices, cursor = self._now()
        items = tuple(choice.item for choice in choices)
        return replace(self._page, items=items, cursor=cursor, dice=choices[cursor].dice or self._page.dice)

    def labels(self) -> tuple[str, str]:
        choices, cursor = self._now()
        return "Next" if len(choices) > 1 else "", choices[cursor].verb

    def handle(self, gesture: Gesture) -> None:
        choices, cursor = self._now()
        self._cursor = stepped(cursor, gesture, len(choices))
        if (index := chosen(cursor, gesture, len(choices))) is not None:
            self._cursor = index
            choices[index].act()


class Book(Sheet):
    """Pages to turn, with nothing to choose."""

    slow = True

    def __init__(self, pages: Sequence[Page], done: Action) -> None:
        self._pages, self._done, self._at = pages, done, 0

    def body(self) -> Page:
        count = len(self._pages)
        return replace(self._pages[self._at], step=(self._at + 1, count) if count > 1 else None)

    def labels(self) -> tuple[str, str]:
        return "Next" if len(self._pages) > 1 else "", "Done"

    def handle(self, gesture: Gesture) -> None:
        self._at = stepped(self._at, gesture, len(self._pages))
        if gesture in (Act.STAND, Act.ENTER):
            self._done()


class Decision(Sheet):
    """A page with one answer on each button."""

    def __init__(
        self, body: Body, keep: tuple[str, Action], stand: tuple[str, Action], *, slow: bool = False
    ) -> None:
        self._body, self._keep, self._stand, self.slow = body, keep, stand, slow

    def body(self) -> Body:
        return self._body

    def labels(self) -> tuple[str, str]:
        return self._keep[0], self._stand[0]

    def handle(self, gesture: Gesture) -> None:
        if gesture is Act.KEEP:
            self._keep[1]()
        elif gesture in (Act.STAND, Act.ENTER):
            self._stand[1]()


class Countdown(Sheet):
    """Something that happens unless anybody objects in time."""

    def __init__(self, page: Page, now: float, act: Action, cancel: Action) -> None:
        self.span = Span(now, now + COUNTDOWN_SECONDS)
        self._page = replace(page, text=(*page.text, "Press either button to cancel."), countdown=self.span)
        self.act, self.cancel = act, cancel

    def body(self) -> Page:
        return self._page

    def labels(self) -> tuple[str, str]:
        return "Cancel", "Cancel"

    def handle(self, gesture: Gesture) -> None:
        self.cancel()


class Speller(Sheet):
    """A name, from the grid or the keyboard. `done` raises `Refused` if it will not do."""

    KEYS = ("Done", *ascii_uppercase, "Space", "Delete")

    def __init__(self, title: str, done: Callable[[str], object], blank: Action) -> None:
        self._title, self._done, self._blank = title, done, blank
        self._text, self._cursor, self._problem = "", 0, ""

    def body(self) -> Entry:
        return Entry(self._title, self._text, tuple(map(Item, self.KEYS)), self._cursor, self._problem)

    def labels(self) -> tuple[str, str]:
        key = self.KEYS[self._cursor]
        return "Next", f"Add {key}" if len(key) == 1 else key

    def handle(self, gesture: Gesture) -> None:
        self._problem = ""
        self._cursor = stepped(self._cursor, gesture, len(self.KEYS))
        if isinstance(gesture, Typed):
            self._cursor = 0  # so that Enter finishes
            self._add("".join(letter for letter in gesture.text if letter.isprintable()))
        elif gesture is Act.ERASE:
            self._press("Delete")
        elif (index := chosen(self._cursor, gesture, len(self.KEYS))) is not None:
            self._cursor = index
            self._press(self.KEYS[index])

    def _press(self, key: str) -> None:
        if key == "Done":
            try:
                self._done(self._text) if self._text.strip() else self._blank()
            except Refused as refused:
                self._problem = str(refused)[:1].upper() + str(refused)[1:]
        elif key == "Delete":
            self._text = self._text[:-1]
        elif key == "Space":
            self._add(" ")
        else:
            self._add(key if self._text[-1:] in ("", " ") else key.lower())

    def _add(self, letters: str) -> None:
        if len(self._text + letters) > MAX_NAME:
            self._problem = f"A name has at most {MAX_NAME} characters"
        self._text = (self._text + letters)[:MAX_NAME]
