"""What operator mode adds to the table's sheets: the kiosk's services, the camera's frames and slow work."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from hardware.cameras import CameraError
from hardware.stick import StickError
from kiosk.backup import BackupError
from kiosk.operator.services import Services
from kiosk.rules.refusal import sentence
from kiosk.store import StoreError
from kiosk.table.menus.sheets import SLOW_SECONDS, ChoiceSheet, Menu, MenuChoice, choice
from kiosk.table.menus.stack import SheetStack
from kiosk.table.speech.announce import Announcer
from kiosk.table.view import Cue, Mark, Page, Point, Tone
from vision.reading import Die
from vision.types import Array, Image, VisionError

T = TypeVar("T")

SILENCE = 3.0  # seconds with no frame

log = logging.getLogger(__name__)


class Desk(SheetStack):
    """The operator's open sheets, and all that they share."""

    def __init__(self, services: Services, now: float) -> None:
        super().__init__(Announcer())
        self.announcer.tick(now)
        self.services = services
        self.touched = now  # when the operator last showed that they are there
        self.seen = now  # when the last frame came
        self.pictures: dict[str, Image] = {}

    @property
    def now(self) -> float:
        return self.announcer.now

    @property
    def blind(self) -> bool:
        return self.now - self.seen > SILENCE

    def sound(self, cue: Cue) -> None:
        self.announcer.cue(cue)

    def say(self, text: str, tone: Tone = Tone.GOOD) -> None:
        self.announcer.say(text, tone, Cue.CLICK)

    def menu(self, page: Page, *choices: MenuChoice) -> Menu:
        """A page whose choices never change, and end with the way back."""
        return Menu(page, lambda: [*choices, choice("Back", self.back)], slow=True)


class OperatorScreen(ChoiceSheet):
    """A page that follows the kiosk. Once its `patience` runs out, all of operator mode closes."""

    patience = SLOW_SECONDS

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.services = desk.services

    def choices(self) -> list[MenuChoice]:
        return [self.way_back]

    @property
    def way_back(self) -> MenuChoice:
        return choice("Back", self.back)

    def back(self) -> None:
        self.desk.back()

    def step_back(self) -> bool:
        self.back()
        return True

    def see(self, image: Image) -> None:
        """A new frame from the camera."""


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

    def choices(self) -> list[MenuChoice]:
        return [choice("No, go back", self.back), choice(self._yes, self._agree)]

    def leave(self) -> None:
        if self._otherwise:
            self._otherwise()

    def _agree(self) -> None:
        self._otherwise = None
        self.desk.back()
        self._action()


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
