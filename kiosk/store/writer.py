"""The log opened for writing: its lock, its repair, its transactions and its backups."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kiosk.store import files, progress, recovery
from kiosk.store.backlog import Backlog
from kiosk.store.errors import Damaged, StoreError
from kiosk.store.lock import FolderLock
from kiosk.store.log import Place
from kiosk.store.progress import Expected, Progress
from kiosk.store.reader import LogReader


class LogWriter(LogReader):
    """The log in `folder`, or in memory for None. From `open` until `close`, it has the folder to itself.

    Before `open`, and after one that failed, it reads as an empty log and refuses writes.
    Only `backup` may be called while another thread is using it. `clock` gives seconds since 1970.
    """

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        super().__init__(folder, files.connect_to_nothing())
        self.clock = clock
        self._backlog = Backlog()
        self._lock: FolderLock | None = None
        self._backing_up = threading.Lock()
        self._place: Place | None = None  # the end of the sitting in play
        self._progress: Progress | None = None  # at the last commit
        self._identity: list[int | None] = []
        self._retrying = False  # whether the last `open` checked the log, and then failed

    def open(self, remember: Mapping[str, Any] | None = None) -> None:
        """Opens the log afresh, repairs or migrates it, and writes whatever play it has missed.

        `remember` is written first, as a quick test of the disk.
        """
        self._shut()
        try:
            with self._guarded():
                expected = self._connect()
                if remember:
                    with self._transaction():
                        self._remember(remember)
                self._write_backlog(expected)
                self._after_opening()
        except StoreError:
            self._shut()
            raise
        self._retrying = False

    def close(self) -> None:
        super().close()
        if self._lock:
            self._lock.close()
            self._lock = None

    @property
    def locked(self) -> bool:
        """Whether it holds the folder's lock, which it does even if the log then failed to open."""
        return self._lock is not None

    def remember(self, key: str, value: Any) -> None:
        """Keeps a small value that JSON can hold, for `recall`."""
        with self._transaction():
            self._remember({key: value})

    def backup(self) -> None:
        if self.folder:
            with self._backing_up, self._guarded():
                files.back_up(self.folder)

    def _after_opening(self) -> None:
        """The last step of `open`, for a subclass."""

    def _shut(self) -> None:
        self._db.close()
        self._db, self._place, self._identity = files.connect_to_nothing(), None, []

    def _connect(self) -> Expected | None:
        """Gives what the log ought to hold, if that is known."""
        expected = None
        if self.folder:
            self._lock = self._lock or FolderLock(self.folder)
            expected = Expected(self._progress) if self._progress else progress.read(self.folder)
            said = recovery.repair(self.folder, expected, just_checked=self._retrying)
            self.notices += [sentence for sentence in said if sentence not in self.notices]
            self._retrying = True
        self._db.close()
        self._db = files.connect_to_write(self.folder)
        self._identity = files.identity(self.folder) if self.folder else []
        return expected

    def _write_backlog(self, expected: Expected | None) -> None:
        found, lost = Progress.of(self._db), 0
        if backlog := self._backlog:
            with self._transaction() as db:
                places = backlog.rewrite(db)
                found = Progress.of(db)
                backlog.write_unsaved(db, places)
            lost = backlog.committed(self._db, places)
            if backlog.current and not backlog.current.broken:
                self._place = places[backlog.current]
        stored, unsaved = expected or Expected(found)
        self.notices += progress.losses(stored, found, unsaved + lost)
        self._keep_progress(Progress.of(self._db))

    def _keep_progress(self, reached: Progress | None) -> None:
        self._progress = reached
        if self.folder and reached:
            progress.write(self.folder, Expected(reached, self._backlog.unsaved))

    def _now(self) -> int:
        return int(self.clock())

    def _remember(self, values: Mapping[str, Any]) -> None:
        for key, value in values.items():
            self._db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that begins or ends a sitting."""
        with self._transaction() as db:
            yield db
            reached = Progress.of(db)
        self._keep_progress(reached)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), self._db as db:
            if self.folder and self._identity and files.identity(self.folder) != self._identity:
                raise Damaged(f"the log in {self.folder} has been moved or deleted")
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with super()._guarded():
                yield
        except Damaged:
            self._retrying = False
            if self.folder:
                files.suspect(self.folder)
            raise
