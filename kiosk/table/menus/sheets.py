"""The kinds of page that open over the game: what each shows, and what the buttons do on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kiosk.rules import Refused
from kiosk.table.buttons.gestures import Act, Gesture
from kiosk.table.buttons.inputs import Touch
from kiosk.table.view import Body, DieView, Item, Page, Span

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
    def handle(self, gesture: Gesture) -> None:
        """It may raise `Refused`, whose reason the table then shows."""

    def step_back(self) -> bool:
        """Takes a hold of STAND within the sheet, and says whether it did."""
        return False


@dataclass(frozen=True)
class MenuChoice:
    """`verb` labels STAND, and `dice` are shown on the page, while the cursor is here.

    With a reason `why_not`, it is greyed, and choosing it gives that reason.
    """

    item: Item
    act: Action
    verb: str = "Choose"
    dice: tuple[DieView, ...] = ()
    why_not: str = ""


def stepped(cursor: int, gesture: Gesture, length: int) -> int:
    step = 1 if gesture in (Act.KEEP, Act.NEXT) else -1 if gesture is Act.PREVIOUS else 0
    return (cursor + step) % length


def chosen(cursor: int, gesture: Gesture, length: int) -> int | None:
    if isinstance(gesture, Touch):
        return gesture.index if 0 <= gesture.index < length else None
    return cursor if gesture in (Act.STAND, Act.ENTER) else None


class Menu(Sheet):
    """`choices`, and `page` if it is a function, are asked afresh, so they can show what changes."""

    def __init__(
        self,
        page: Page | Callable[[], Page],
        choices: Callable[[], Sequence[MenuChoice]],
        cursor: int = 0,
        *,
        slow: bool = False,
    ) -> None:
        self._page, self._choices, self.cursor, self.slow = page, choices, cursor, slow

    def _now(self) -> tuple[Sequence[MenuChoice], int]:
        choices = self._choices()
        return choices, min(self.cursor, len(choices) - 1)

    def body(self) -> Page:
        choices, cursor = self._now()
        page = self._page if isinstance(self._page, Page) else self._page()
        items = tuple(replace(choice.item, enabled=not choice.why_not) for choice in choices)
        return replace(page, items=items, cursor=cursor, dice=choices[cursor].dice or page.dice)

    def labels(self) -> tuple[str, str]:
        choices, cursor = self._now()
        return "Next" if len(choices) > 1 else "", "" if choices[cursor].why_not else choices[cursor].verb

    def handle(self, gesture: Gesture) -> None:
        choices, cursor = self._now()
        self.cursor = stepped(cursor, gesture, len(choices))
        if (index := chosen(cursor, gesture, len(choices))) is not None:
            self.cursor = index
            if choices[index].why_not:
                raise Refused(choices[index].why_not)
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
