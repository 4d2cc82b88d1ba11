"""Stands between the table and the store, and keeps the store true when the disk misbehaves."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from kiosk.core.album import Album
from kiosk.operator.services import AtOnce
from kiosk.rules import Sitting
from kiosk.store import Damaged, Note, Opening, Store, StoreError
from kiosk.store.store import SET_ASIDE
from kiosk.table import log as table_log

log = logging.getLogger(__name__)

RETRY = 5.0  # seconds between tries at a disk that has failed, while the players wait for it
SLOW_RETRY = 30.0  # and while they do not, since opening the log holds up the screen
BACKUP_PAUSE = 600.0  # seconds, at least, between backups made because a deal has ended
BACKUP_MOVES = 150  # fewer than a sitting remembers, so that a restored backup can be brought up to date
LAST_FAULT = "last fault"


class Journal:
    """The table's sink. `sitting` is what the players have been shown.

    While there is `trouble` every move is refused, unless the players have chosen to go on `unsaved`.
    `store` is always usable: one in memory stands in for a log that cannot be opened.
    """

    def __init__(self, folder: Path | None = None, worker: Executor | None = None) -> None:
        self.folder = folder
        self.album = Album()
        self.store = Store(None)
        self.sitting: Sitting | None = None
        self.trouble: str | None = None
        self.unsaved = False
        self.adrift = False  # the log is too far behind this sitting to catch up
        self.on_move: Callable[[Sitting], None] = lambda sitting: None
        self._worker = worker or AtOnce()
        self._refused = self._played = False
        self._tried_at = self._backed_up_at = -inf
        self._since_backup = BACKUP_MOVES - 1  # the last backup may be from any time before this start
        self._backup: Future[None] | None = None
        self._try(self._open)

    @property
    def waiting(self) -> bool:
        """Whether a move has been refused, and the players have not chosen to go on unsaved."""
        return self._refused and not self.unsaved

    def resume(self, *, set_aside: bool = False) -> None:
        """Takes up the interrupted sitting, if there is one; or gives up on it."""
        self.sitting = None
        if set_aside:
            self._try(self.store.set_aside)
        else:
            self._try(self._resume)

    def close(self) -> None:
        self.store.close()

    # The table's sink

    def begin(self, sitting: Sitting) -> None:
        self._commit(lambda: self.store.begin(sitting))
        self.sitting, self.adrift, self._played = sitting, False, True

    def append(self, steps: Sequence[Sitting], notes: Sequence[table_log.Note]) -> None:
        if not self.adrift:
            self._commit(lambda: self._squeeze_in(notes, lambda stored: self.store.append(steps, stored)))
        self.sitting, self._played = steps[-1], True
        self._since_backup += len(steps)
        for step in steps:
            self.on_move(step)

    def note(self, note: table_log.Note) -> None:
        """No chips hang on a note, so the game does not stop for one."""
        self._offer(lambda: self._squeeze_in([note], lambda stored: self.store.note(stored[0])))

    def finish(self, why: str) -> None:
        self._commit(lambda: self.store.finish(why))
        self.sitting, self.adrift, self._played = None, False, True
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
        """What was done by hand in this deal, oldest first."""
        notes = []
        with suppress(StoreError):
            for kind in table_log.LISTED:
                notes += self.store.notes(limit=200, kind=kind, this_deal=True)
        return [note.text for note in sorted(notes, key=lambda note: note.id)]

    def began_as(self) -> Opening | None:
        with suppress(StoreError, StopIteration):
            return Opening.from_json(next(self.store.sittings()).opening)
        return None

    # Upkeep

    def tick(self, now: float) -> None:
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
            self._since_backup, self._backed_up_at = 0, now
            self._backup = self._worker.submit(self.store.backup)

    def _backup_is_due(self, now: float) -> bool:
        lull = (not self.sitting or self.sitting.state.over) and now - self._backed_up_at >= BACKUP_PAUSE
        return self._since_backup >= (1 if lull else BACKUP_MOVES)

    def _squeeze_in(self, notes: Sequence[table_log.Note], write: Callable[[list[Note]], object]) -> None:
        stored = [Note(note.kind, note.text, note.detail, self.album.jpeg(note.picture)) for note in notes]
        try:
            write(stored)
        except Damaged:
            raise
        except StoreError:  # a nearly full disk may still have room for all but the pictures
            write([replace(note, picture=None) for note in stored])

    def _offer(self, write: Callable[[], object]) -> None:
        """For what can be done without. If it fails, the next move may still fit, and must be tried."""

        def attempt() -> None:
            try:
                write()
            except Damaged:
                raise
            except StoreError as error:
                log.warning("a note was not kept: %s", error)

        self._try(attempt)

    def _commit(self, write: Callable[[], object]) -> None:
        if not self._try(write) and not self.unsaved:
            self._refused = True
            raise StoreError(self.trouble)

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
        """Opens the log afresh, which restores a damaged one, and writes whatever it has missed."""
        try:
            self._open()
            self.store.remember(LAST_FAULT, self.trouble)  # which also proves that it can be written
            if self._played or self.sitting:
                self.adrift = not _catch_up(self.store, self.sitting)
            else:
                self._resume()
        except StoreError as error:
            self._fail(error)
            return False
        self.trouble, self._refused, self.unsaved = None, False, False
        return True

    def _open(self) -> None:
        self.store.close()
        self.store = Store(None)
        if self.folder:
            opened = Store(self.folder)
            self.store.close()
            self.store = opened

    def _resume(self) -> None:
        self.sitting = self.store.resume()


def _catch_up(store: Store, shown: Sitting | None) -> bool:
    """Brings the log up to the sitting on the screen, if that remembers far enough back."""
    logged = store.resume()
    states = [*(step.before for step in shown.past), shown.state] if shown else []
    if logged is None or logged.state not in states:
        store.finish(SET_ASIDE)  # resumed after a power cut, it would show tabs that are out of date
        if shown is None:
            return True
        logged = Opening.of(states[0]).start()
        if logged.state != states[0]:
            return False
        store.begin(logged)
    steps = [logged]
    for _, move in shown.past[states.index(logged.state) :] if shown else ():
        steps.append(steps[-1].play(move))
    store.append(steps[1:])
    return True
