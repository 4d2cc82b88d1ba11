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
    """A page that has the screen and the buttons, on a `SheetStack`."""

    patience = MENU_SECONDS  # for which it stays open with nobody touching it
    gives_way = True  # between games, a request from a phone may be asked over it
    secret = False  # taps of KEEP neither show nor sound, so that an onlooker cannot count them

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

    def tick(self) -> None:  # noqa: B027
        """Time has passed."""

    def resume(self) -> None:  # noqa: B027
        """The sheets above this one have closed."""

    def leave(self) -> None:  # noqa: B027
        """This sheet has closed, for whatever reason."""


@dataclass(frozen=True)
class MenuChoice:
    """`verb` labels STAND, and `dice` and `help` are shown on the page, while the cursor is here.

    With a reason `why_not`, it is greyed, and choosing it gives that reason.
    """

    item: Item
    act: Action
    verb: str = ""
    dice: tuple[DieView, ...] = ()
    why_not: str = ""
    help: str = ""


def choice(label: str, act: Action, value: str = "", help: str = "", why_not: str = "") -> MenuChoice:
    """A choice that is only words."""
    return MenuChoice(Item(label, value), act, why_not=why_not, help=help)


def stepped(cursor: int, gesture: Gesture, length: int) -> int:
    step = 1 if gesture in (Act.KEEP, Act.NEXT) else -1 if gesture is Act.PREVIOUS else 0
    return (cursor + step) % length


class ChoiceSheet(Sheet):
    """A page with a list of choices. Both are asked for afresh, so they can show what changes."""

    cursor = 0

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def choices(self) -> Sequence[MenuChoice]: ...

    def body(self) -> Body:
        page, choices = self.page(), self.choices()
        if not choices:
            return page
        at = self._at(choices)
        return replace(
            page,
            text=(*page.text, choices[at].help) if choices[at].help else page.text,
            dice=choices[at].dice or page.dice,
            items=tuple(replace(each.item, enabled=not each.why_not) for each in choices),
            cursor=at,
        )

    def labels(self) -> tuple[str, str]:
        if not (choices := self.choices()):
            return "", ""
        here, several = choices[self._at(choices)], len(choices) > 1
        verb = here.verb or ("Choose" if several else here.item.label)
        return "Next" if several else "", "" if here.why_not else verb

    def handle(self, gesture: Gesture) -> None:
        if not (choices := self.choices()):
            return
        self.cursor = stepped(self._at(choices), gesture, len(choices))
        if isinstance(gesture, Touch) and 0 <= gesture.index < len(choices):
            self.cursor = gesture.index
        elif gesture not in (Act.STAND, Act.ENTER):
            return
        if why_not := choices[self.cursor].why_not:
            raise Refused(why_not)
        choices[self.cursor].act()

    def _at(self, choices: Sequence[MenuChoice]) -> int:
        return min(self.cursor, len(choices) - 1)


class Menu(ChoiceSheet):
    """One that needs no class of its own. It is `slow` if people read it or talk over it."""

    def __init__(
        self,
        page: Page | Callable[[], Page],
        choices: Callable[[], Sequence[MenuChoice]],
        cursor: int = 0,
        *,
        slow: bool = False,
    ) -> None:
        self._page, self._choices, self.cursor = page, choices, cursor
        self.patience = SLOW_SECONDS if slow else MENU_SECONDS

    def page(self) -> Page:
        return self._page if isinstance(self._page, Page) else self._page()

    def choices(self) -> Sequence[MenuChoice]:
        return self._choices()


class Book(Sheet):
    """Pages to turn, with nothing to choose."""

    patience = SLOW_SECONDS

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
        self._body, self._keep, self._stand = body, keep, stand
        self.patience = SLOW_SECONDS if slow else MENU_SECONDS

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

    gives_way = False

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
