"""The parts that every page of operator mode is made from."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from hardware.cameras import CameraError
from hardware.stick import StickError
from kiosk.backup import BackupError
from kiosk.operator.services import Services
from kiosk.rules.refusal import sentence
from kiosk.store import StoreError
from kiosk.table.menus.speller import Speller
from kiosk.table.view import Banner, Cue, Entry, Item, Mark, Moment, Page, Point, Tone
from vision.reading import Die
from vision.types import Array, Image, VisionError

T = TypeVar("T")

NOTICE_SECONDS = 4.0
SILENCE = 3.0  # seconds with no frame

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choice:
    """A line of a menu. `help` is shown while the cursor is on it."""

    label: str
    action: Callable[[], object]
    value: str = ""
    help: str = ""


class Desk:
    """The pile of open screens, of which the top one shows, and all that they share."""

    def __init__(self, services: Services, now: float) -> None:
        self.services = services
        self.now = now
        self.touched = now  # when the operator last showed that they are there
        self.seen = now  # when the last frame came
        self.screens: list[OperatorScreen] = []
        self.pictures: dict[str, Image] = {}
        self.moment: Moment | None = None
        self._notice: tuple[Banner, float] | None = None

    @property
    def blind(self) -> bool:
        return self.now - self.seen > SILENCE

    def open(self, screen: "OperatorScreen") -> None:
        self.screens.append(screen)

    def swap(self, screen: "OperatorScreen") -> None:
        """Opens a screen in place of the top one, so that going back skips it."""
        self.screens.pop().leave()
        self.open(screen)

    def close(self, screen: "OperatorScreen | None" = None) -> None:
        """Closes the top screen, or the one given and all above it."""
        keep = self.screens.index(screen) if screen else len(self.screens) - 1
        while len(self.screens) > keep:
            self.screens.pop().leave()
        if self.screens:
            self.screens[-1].resume()

    def return_to(self, screen: "OperatorScreen") -> None:
        self.close(self.screens[self.screens.index(screen) + 1])

    def close_all(self) -> None:
        if self.screens:
            self.close(self.screens[0])

    def sound(self, cue: Cue) -> None:
        self.moment = Moment(self.moment.serial + 1 if self.moment else 1, cue, self.now)

    def say(self, text: str, tone: Tone = Tone.GOOD) -> None:
        self._notice = (Banner(text, tone), self.now)

    @property
    def notices(self) -> tuple[Banner, ...]:
        return (self._notice[0],) if self._notice and self.now - self._notice[1] < NOTICE_SECONDS else ()


class OperatorScreen:
    """One page: what it says, what can be chosen, and what it does meanwhile."""

    patience = 120.0  # seconds untouched, after which operator mode closes rather than stand open

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.services = desk.services
        self.cursor = 0

    def page(self) -> Page:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        return [self.way_back]

    @property
    def way_back(self) -> Choice:
        return Choice("Back", self.back)

    def body(self, choices: Sequence[Choice]) -> Page | Entry:
        page = self.page()
        tip = (choices[self.cursor].help,) if choices and choices[self.cursor].help else ()
        items = tuple(Item(choice.label, choice.value) for choice in choices)
        return replace(page, text=page.text + tip, items=items, cursor=self.cursor)

    def back(self) -> None:
        self.desk.close()

    def type(self, text: str) -> None:
        """Keys typed; a backspace comes as its own character."""

    def see(self, image: Image) -> None:
        """A new frame from the camera."""

    def tick(self) -> None:
        """Time has passed."""

    def resume(self) -> None:
        """The screens above this one have closed."""

    def leave(self) -> None:
        """This screen has closed, for whatever reason."""


class Confirm(OperatorScreen):
    """A question whose safe answer comes first. `otherwise` is called if it closes with no yes."""

    def __init__(
        self,
        desk: Desk,
        question: str,
        text: str,
        yes: str,
        action: Callable[[], object],
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(desk)
        self._page = Page(question, (text,), Tone.WARNING)
        self._yes, self._action, self._otherwise = yes, action, otherwise

    def page(self) -> Page:
        return self._page

    def choices(self) -> list[Choice]:
        return [Choice("No, go back", self.back), Choice(self._yes, self._agree)]

    def leave(self) -> None:
        if self._otherwise:
            self._otherwise()

    def _agree(self) -> None:
        self._otherwise = None
        self.desk.close()
        self._action()


class SheetScreen(OperatorScreen):
    """Shows the table's keys for a name. The sheet takes every gesture but back."""

    def __init__(self, desk: Desk, sheet: Speller) -> None:
        super().__init__(desk)
        self.sheet = sheet

    def choices(self) -> list[Choice]:
        return []

    def body(self, choices: Sequence[Choice]) -> Page | Entry:
        return self.sheet.body()


class Job(Generic[T]):
    """Slow work, one piece at a time. `problem` says in words why the last piece failed."""

    def __init__(self, services: Services) -> None:
        self.problem = ""
        self._services = services
        self._future: Future[T] | None = None

    @property
    def busy(self) -> bool:
        return self._future is not None

    def start(self, work: Callable[[], T]) -> None:
        self.follow(self._services.worker.submit(work))

    def follow(self, future: Future[T]) -> None:
        self._future = future

    def result(self) -> T | None:
        """The answer, once only, when it is ready."""
        if self._future is None or not self._future.done():
            return None
        future, self._future, self.problem = self._future, None, ""
        try:
            return future.result()
        except (VisionError, CameraError, StoreError, BackupError, StickError) as error:
            self.problem = sentence(str(error))
        except Exception:
            log.exception("A job failed in operator mode")
            self.problem = "Something went wrong inside the kiosk. Please try that again."
        return None


def marks(dice: Sequence[Die]) -> tuple[Mark, ...]:
    return tuple(Mark(d.x, d.y, d.size, d.face, Tone.WARNING if d.doubt else Tone.PLAIN) for d in dice)


def points(outline: Array) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in outline)
