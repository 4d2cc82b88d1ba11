"""Stands between the table and the store, and keeps the store true when the disk misbehaves."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from kiosk.core.history import StoredHistory
from kiosk.core.throw_pictures import ThrowPictures
from kiosk.core.upkeep import LogUpkeep
from kiosk.operator.services import AtOnce
from kiosk.rules import Sitting
from kiosk.store import Damaged, InUse, Store, StoredNote, StoreError
from kiosk.store.dates import Calendar, DateSource
from kiosk.store.errors import unless_disk_fails
from kiosk.store.notes import dropping_pictures_if_full
from kiosk.store.unsaved import UnsavedPlay
from kiosk.table import log as table_log

log = logging.getLogger(__name__)

RETRY = 5.0  # seconds between tries at a disk that has failed, while the players wait for it
SLOW_RETRY = 30.0  # and while they do not, since opening the log holds up the screen
NEWS_MOVES = 4  # for which news stays up: after a power cut, nobody may be there for hours
LAST_FAULT = "last fault"


class Journal:
    """The table's sink. `sitting` is what the players have been shown. Raises `InUse` for a busy folder.

    While there is `trouble` every move is refused, unless the players have chosen to go on `unsaved`.
    If the log loses moves of the sitting for good, `sitting` becomes what is left, and `rewinds` rises.
    """

    def __init__(
        self,
        folder: Path | None = None,
        worker: Executor | None = None,
        date_source: Callable[[], DateSource] = lambda: DateSource.SYSTEM,
    ) -> None:
        self.folder, self.pictures = folder, ThrowPictures()
        self._started: float | None = None  # on the main loop's clock
        self._now = 0.0  # seconds from then to the last tick
        self.store = Store(folder, Calendar(steady=lambda: self._now, source=date_source), opened=False)
        self.history = StoredHistory(self.store, self.pictures)
        self.sitting: Sitting | None = None
        self.trouble: str | None = None
        self.unsaved = False
        self.rewinds = 0
        self.on_move: Callable[[Sitting], None] = lambda sitting: None
        self._upkeep, self._held = LogUpkeep(self.store, worker or AtOnce()), UnsavedPlay(self.store)
        self._refused = self._played = False
        self._tried_at, self._news_age = -inf, 0
        try:
            self.store.repairing(self.store.open)
        except InUse:
            raise
        except StoreError as error:
            self._fail(error)

    @property
    def waiting(self) -> bool:
        """Whether a move has been refused, and the players have not chosen to go on unsaved."""
        return self._refused and not self.unsaved

    @property
    def news(self) -> str:
        """What the store has to tell, such as that moves were lost. It lasts a few moves, not seconds."""
        return " ".join(self.store.notices)

    def resume(self, *, set_aside: bool = False) -> None:
        """Takes up the interrupted sitting, if there is one; or gives up on it."""
        self.sitting = None
        if not set_aside:
            self.sitting = self.store.sitting if self._try(self.store.resume) else None
        elif not self._try(self.store.set_aside):
            self._held.add(self.store.set_aside)

    def tick(self, now: float) -> None:
        self._started = now if self._started is None else self._started
        self._now = now - self._started
        self.history.tick(now)
        if not self.trouble:
            self._offer(partial(self._upkeep.tick, now, not self.sitting or self.sitting.state.over))
        if self.trouble and now - self._tried_at >= (RETRY if self.waiting else SLOW_RETRY):
            self._tried_at = now
            self._mend()

    def close(self) -> None:
        self._upkeep.close()
        if self.unsaved:
            self._mend()  # the disk may have come back since the last try
        self.unsaved = False
        self.store.close()

    # The table's sink

    def begin(self, sitting: Sitting) -> None:
        def write() -> None:
            self.store.give_way()  # a sitting that the table never saw, as the disk was out when it started
            self.store.begin(sitting)

        self._commit(write, partial(self._held.add, write))
        self.sitting = sitting

    def append(self, steps: Sequence[Sitting], notes: Sequence[table_log.Note]) -> None:
        stored = list(map(self._with_picture, notes))
        self._commit(
            partial(dropping_pictures_if_full, partial(self.store.append, steps), stored),
            partial(self._held.add_moves, self.sitting, steps, stored),
        )
        self.sitting = steps[-1]
        self._news_age = self._news_age + 1 if self.news else 0
        if self._news_age > NEWS_MOVES:
            self.store.notices.clear()
        self.history.note_records()
        for step in steps:
            self.on_move(step)

    def note(self, note: table_log.Note) -> None:
        """No chips hang on a note, so the game does not stop for one."""
        self._offer(
            partial(dropping_pictures_if_full, lambda its: self.store.note(*its), [self._with_picture(note)])
        )

    def finish(self, why: str) -> None:
        self.write(partial(self.store.finish, why))
        self.sitting = None

    def settle(self, number: int) -> None:
        self.write(partial(self.store.settle, number))

    def write(self, action: Callable[[], object]) -> None:
        """Writes to the store as a move does: now, or later if play is unsaved. Raises `StoreError`."""
        self._commit(action, partial(self._held.add, action))

    # Things that are good to keep, but not worth stopping for

    def remember(self, key: str, value: Any) -> None:
        if self.recall(key) != value:
            self._offer(partial(self.store.remember, key, value))

    def recall(self, key: str) -> Any:
        with suppress(StoreError):
            return self.store.recall(key)
        return None

    def _with_picture(self, note: table_log.Note) -> StoredNote:
        return StoredNote(note.kind, note.text, note.detail, self.pictures.jpeg(note.picture))

    def _offer(self, write: Callable[[], object]) -> None:
        """If it fails, the next move may still fit, and must be tried."""
        self._try(unless_disk_fails()(write))

    def _commit(self, write: Callable[[], object], hold: Callable[[], object]) -> None:
        """Writes to the disk, or else holds the play in memory if the players have agreed to that."""
        if not self._try(write):
            if not self.unsaved:
                self._refused = True
                raise StoreError(self.trouble)
            hold()
        self._played = True

    def _try(self, action: Callable[[], object], *, again: bool = True) -> bool:
        if self.trouble:
            return False
        try:
            action()
        except StoreError as error:
            self._fail(error)
            return isinstance(error, Damaged) and again and self._mend() and self._try(action, again=False)
        return True

    def _fail(self, error: StoreError) -> None:
        if str(error) != self.trouble:
            log.warning("%s", error)
        self.trouble = str(error)

    def _mend(self) -> bool:
        """Opens the log afresh, which repairs it, and writes whatever it has missed."""
        self._upkeep.close()
        try:
            self._held.write_after(partial(self.store.remember, LAST_FAULT, self.trouble))
            if not self.sitting and not self._played:
                self.sitting = self.store.resume()
        except StoreError as error:
            self._fail(error)
            return False
        logged = self.store.sitting
        if self.sitting and (logged is None or logged.state != self.sitting.state):
            self.sitting, self.rewinds = logged, self.rewinds + 1
        self.trouble, self._refused, self.unsaved = None, False, False
        return True
