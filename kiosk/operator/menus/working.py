"""Pages for work with a USB stick: while it goes on, and when it is over."""

from collections.abc import Callable
from math import inf
from typing import Generic, TypeVar

from kiosk.operator.screen import Desk, Job, OperatorScreen
from kiosk.table.menus.sheets import MenuChoice, Sheet
from kiosk.table.view import Cue, Page, Tone

T = TypeVar("T")

MAY_PULL = "You can pull the stick out."


class Working(OperatorScreen, Generic[T]):
    """Runs `work` away from the main loop. Then gives way to the page that `done` makes of its result.

    If it fails, a page with the title `failed` gives the cause.
    """

    patience = inf

    def __init__(
        self,
        desk: Desk,
        title: str,
        failed: str,
        work: Callable[[], T],
        done: Callable[[T], Sheet],
        advice: str = "Leave the stick in.",
    ) -> None:
        super().__init__(desk)
        self._page = Page(f"{title}…", (advice,), Tone.WARNING)
        self._failed, self._done = failed, done
        self._job: Job[T] = Job(self.services)
        self.future = self.services.worker.submit(work)
        self._job.follow(self.future)

    def page(self) -> Page:
        return self._page

    def choices(self) -> list[MenuChoice]:
        return []

    def back(self) -> None:
        """The work cannot be called off, and the operator must see how it ends."""

    def tick(self) -> None:
        if (result := self._job.result()) is not None:
            self.desk.swap(self._done(result))
        elif self._job.problem:
            self.desk.sound(Cue.REFUSED)
            text = (
                self._job.problem,
                "Nothing on the kiosk was changed. If a stick is in, you can pull it out.",
            )
            self.desk.swap(self.desk.menu(Page(self._failed, text, Tone.BAD)))
