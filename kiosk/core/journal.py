"""Stands between the table and the store, and keeps the store true when the disk misbehaves."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from kiosk.core.history import StoredHistory
from kiosk.core.throw_pictures import ThrowPictures
from kiosk.operator.services import AtOnce
from kiosk.rules import Sitting
from kiosk.store import Damaged, InUse, Opening, Store, StoredNote, StoreError
from kiosk.store.league.nights import NightTimer
from kiosk.store.log import SET_ASIDE
from kiosk.table import log as table_log
from kiosk.table.views.recap import first_deal_shown

log = logging.getLogger(__name__)

RETRY = 5.0  # seconds between tries at a disk that has failed, while the players wait for it
SLOW_RETRY = 30.0  # and while they do not, since opening the log holds up the screen
BACKUP_PAUSE = 600.0  # seconds, at least, between backups made because a deal has ended
BACKUP_MOVES = 150
COUNTING_PAUSE = 20.0  # seconds with no move in a deal, after which an old log may be counted on
NEWS_MOVES = 4  # for which news stays up: after a power cut, nobody may be there for hours
LAST_FAULT = "last fault"


class Journal:
    """The table's sink. `sitting` is what the players have been shown.

    While there is `trouble` every move is refused, unless the players have chosen to go on `unsaved`.
    It is `adrift` if the log has lost moves of this sitting for good, so that no more can be stored.
    Raises `InUse` if another program has the folder. See `NightTimer` for `date_is_doubtful`.
    """

    def __init__(
        self,
        folder: Path | None = None,
        worker: Executor | None = None,
        date_is_doubtful: Callable[[], bool] = lambda: False,
    ) -> None:
        self.folder = folder
        self.pictures = ThrowPictures()
        self._now = self._moved_at = 0.0  # on the main loop's clock, as of the last tick
        self.store = Store(folder, opened=False, night_timer=NightTimer(lambda: self._now, date_is_doubtful))
        self.history = StoredHistory(self.store, self.pictures)
        self.sitting: Sitting | None = None
        self.trouble: str | None = None
        self.unsaved = False
        self.adrift = False
        self.on_move: Callable[[Sitting], None] = lambda sitting: None
        self._worker = worker or AtOnce()
        self._refused = self._played = False
        self._tried_at = self._backed_up_at = -inf
        self._since_backup = BACKUP_MOVES - 1  # the last backup may be from any time before this start
        self._news_age = self._decided = 0
        self._counting = True  # until a tick finds the league up to date
        self._backup: Future[None] | None = None
        try:
            self.store.open()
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
        self.sitting, self.adrift = None, False
        if not set_aside:
            self._try(self._resume)
        elif not self._try(self.store.set_aside):
            self.store.finish_unsaved(SET_ASIDE)

    def close(self) -> None:
        if self._backup and not self._backup.cancel():
            wait([self._backup])  # it must not write once the folder's lock has gone
        if self.unsaved:
            self._mend()  # the disk may have come back since the last try
        self._backup, self.unsaved = None, False
        self.store.close()

    # The table's sink

    def begin(self, sitting: Sitting) -> None:
        self._commit(lambda: self.store.begin(sitting), lambda: self.store.begin_unsaved(sitting))
        self.sitting, self.adrift = sitting, False

    def append(self, steps: Sequence[Sitting], notes: Sequence[table_log.Note]) -> None:
        stored = self._with_pictures(notes)
        hold = partial(self.store.append_unsaved, steps, stored)

        def write() -> None:
            if self.adrift:  # which a repair may have found out just now
                hold()
            else:
                _dropping_pictures_if_full(partial(self.store.append, steps), stored)

        if self.adrift:
            hold()
        else:
            self._commit(write, hold)
        self.sitting, self._moved_at = steps[-1], self._now
        self._since_backup += len(steps)
        self._news_age = self._news_age + 1 if self.news else 0
        if self._news_age > NEWS_MOVES:
            self.store.notices.clear()
            self._news_age = 0
        if self.store.sitting_number:
            self.history.note_records()
        for step in steps:
            self.on_move(step)

    def note(self, note: table_log.Note) -> None:
        """No chips hang on a note, so the game does not stop for one."""
        stored = self._with_pictures([note])
        self._offer(lambda: _dropping_pictures_if_full(lambda notes: self.store.note(notes[0]), stored))

    def finish(self, why: str) -> None:
        self._commit(lambda: self.store.finish(why), lambda: self.store.finish_unsaved(why))
        self.sitting, self.adrift = None, False
        self._since_backup += 1

    # Things that are good to keep, but not worth stopping for

    def remember(self, key: str, value: Any) -> None:
        if self.recall(key) != value:
            self._offer(lambda: self.store.remember(key, value))

    def recall(self, key: str) -> Any:
        with suppress(StoreError):
            return self.store.recall(key)
        return None

    def listed(self) -> list[str]:
        """What was done by hand in the deals that the table still shows, oldest first."""
        notes = []
        deal = first_deal_shown(self.sitting) if self.sitting else 0
        with suppress(StoreError):
            for kind in table_log.LISTED:
                notes += self.store.notes(limit=200, kind=kind, from_deal=deal)
        return [note.text for note in sorted(notes, key=lambda note: note.id)]

    def began_as(self) -> Opening | None:
        with suppress(StoreError, StopIteration):
            return Opening.from_json(next(self.store.sittings()).opening)
        return None

    # Upkeep

    def tick(self, now: float) -> None:
        self._now = now
        self.history.tick(now)
        if self._backup and self._backup.done():
            error, self._backup = self._backup.exception(), None
            if error:
                log.warning("no backup was made: %s", error)
            if isinstance(error, Damaged):
                self._fail(error)
        if self._backup:
            return
        if self.trouble:
            if now - self._tried_at >= (RETRY if self.waiting else SLOW_RETRY):
                self._tried_at = now
                self._mend()
        elif self._backup_is_due(now):
            self._since_backup, self._backed_up_at, self._decided = 0, now, self.store.decided
            self._backup = self._worker.submit(self.store.backup)
        elif self._counting and (self._between_deals or now - self._moved_at >= COUNTING_PAUSE):
            self._counting = False  # and so it stays if the disk fails, until the log is opened again
            self._offer(self._count_on)

    @property
    def _between_deals(self) -> bool:
        return not self.sitting or self.sitting.state.over

    def _count_on(self) -> None:
        if self.store.is_behind:
            self.store.count_on()
            self._counting = True

    def _backup_is_due(self, now: float) -> bool:
        lull = self._between_deals and now - self._backed_up_at >= BACKUP_PAUSE
        return self._decided != self.store.decided or self._since_backup >= (1 if lull else BACKUP_MOVES)

    def _with_pictures(self, notes: Sequence[table_log.Note]) -> list[StoredNote]:
        return [
            StoredNote(note.kind, note.text, note.detail, self.pictures.jpeg(note.picture)) for note in notes
        ]

    def _offer(self, write: Callable[[], object]) -> None:
        """For what can be done without. If it fails, the next move may still fit, and must be tried."""

        def attempt() -> None:
            try:
                write()
            except Damaged:
                raise
            except StoreError as error:
                log.warning("something that can wait was not stored: %s", error)

        self._try(attempt)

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
        if isinstance(error, Damaged):
            self._since_backup = BACKUP_MOVES  # the backups may be damaged too

    def _mend(self) -> bool:
        """Opens the log afresh, which repairs it and writes whatever it has missed."""
        try:
            self.store.open({LAST_FAULT: self.trouble})
            if self.sitting:
                self._compare(self.sitting)
            elif not self._played:
                self._resume()
        except StoreError as error:
            self._fail(error)
            return False
        self.trouble, self._refused, self.unsaved, self._counting = None, False, False, True
        return True

    def _compare(self, shown: Sitting) -> None:
        logged = self.store.sitting
        self.adrift = logged is None or logged.state != shown.state
        if logged and self.adrift:
            self.store.finish(SET_ASIDE)  # resumed after a power cut, it would show other tabs

    def _resume(self) -> None:
        self.sitting = self.store.resume()


def _dropping_pictures_if_full(write: Callable[[list[StoredNote]], object], notes: list[StoredNote]) -> None:
    try:
        write(notes)
    except Damaged:
        raise
    except StoreError:  # a nearly full disk may still have room for all but the pictures
        if not any(note.picture for note in notes):
            raise
        write([replace(note, picture=None) for note in notes])
