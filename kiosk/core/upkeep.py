"""What is done to the log while nobody is waiting for it: backups, and summaries of earlier sittings."""

import logging
from concurrent.futures import Executor, Future, wait
from math import inf

from kiosk.store import Damaged, Store

BACKUP_PAUSE = 600.0  # seconds, at least, between backups made because a deal has ended
BACKUP_ENTRIES = 150
QUIET = 20.0  # seconds with no move in a deal, after which earlier sittings may be summarised
SUMMARISED_IN_A_STEP = 200  # moves, each refereed again while the screen waits


class LogUpkeep:
    def __init__(self, store: Store, worker: Executor) -> None:
        self._store, self._worker = store, worker
        self._backup: Future[None] | None = None
        self._written, self._written_at = 0, -inf
        self._backed_up, self._backed_up_at, self._decided = 0, -inf, 0

    def tick(self, now: float, between_deals: bool) -> None:
        """Raises `Damaged` if anything has found the log to be so."""
        store = self._store
        if store.damage:
            raise store.damage
        if self._written != store.written:
            self._written, self._written_at = store.written, now
        if self._backup:
            if self._backup.done():
                self._hear(self._backup)
            return
        # The last backup may be from any time before this start, so the first move calls for another.
        first = self._backed_up_at == -inf and store.sitting is not None and store.sitting.move is not None
        lull = first or (between_deals and now - self._backed_up_at >= BACKUP_PAUSE)
        if self._decided != store.decided or store.written - self._backed_up >= (
            1 if lull else BACKUP_ENTRIES
        ):
            self._backed_up, self._backed_up_at, self._decided = store.written, now, store.decided
            self._backup = self._worker.submit(store.backup)
        elif store.is_behind and (between_deals or now - self._written_at >= QUIET):
            store.catch_up(SUMMARISED_IN_A_STEP)

    def close(self) -> None:
        """A backup must not go on once the log is opened afresh, or the folder's lock has gone."""
        if self._backup and not self._backup.cancel():
            wait([self._backup])
        self._backup = None

    def _hear(self, backup: Future[None]) -> None:
        error, self._backup = backup.exception(), None
        if error and not isinstance(error, Damaged):
            logging.getLogger(__name__).warning("no backup was made: %s", error)
            if self._store.is_erasing:
                self._store.notices.append(f"An erased name is still in older copies of the log: {error}.")
