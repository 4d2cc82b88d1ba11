"""The log opened for writing: its lock, its repair, its commits and its backups."""

import sqlite3
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from kiosk.store import entries, files, notes, receipt, recovery, replay
from kiosk.store.contents import Stored
from kiosk.store.dates import Calendar, DateSource
from kiosk.store.entries import LogEntry
from kiosk.store.errors import Damaged, StoreError, unless_disk_fails
from kiosk.store.league.summary import Summary
from kiosk.store.lock import FolderLock
from kiosk.store.reader import LogReader
from kiosk.store.receipt import Receipt

RECENT = 2_000  # entries held in memory for a repair: many backups' worth
SUMMARISED_AT_OPENING = 2_000  # moves, each refereed again while the first screen waits
_OFFSET = "date offset"  # in the `memory` table


class LogWriter(LogReader):
    """The log in `folder`, or in memory for None. From opening until `close`, it has the folder to itself.

    Before it is opened, and after that has failed, it reads as an empty log and refuses writes.
    Only `backup` may be called while another thread is using it.
    """

    def __init__(self, folder: Path | None, calendar: Calendar | None = None) -> None:
        super().__init__(folder)
        self.calendar = calendar or Calendar()
        self.written = 0  # entries of sittings, since the start
        self.damage: Damaged | None = None  # any that has been met since the log was opened
        self._lock: FolderLock | None = None
        self._backing_up = threading.Lock()
        self._receipt = Receipt()  # as it was last written
        self._recent: deque[LogEntry] = deque(maxlen=RECENT)  # the last that were committed
        self._shut()

    def close(self) -> None:
        if self.is_erasing:
            with suppress(StoreError):  # the next start tries again
                self.backup()
        super().close()
        if self._lock:
            self._lock.close()
            self._lock = None

    @property
    def locked(self) -> bool:
        """Whether it holds the folder's lock, which it does even if the log then failed to open."""
        return self._lock is not None

    @property
    def is_erasing(self) -> bool:
        """Whether an erased name is waiting for the next backup to take it out of the other files."""
        return self.locked and self.folder is not None and (self.folder / files.ERASING).exists()

    def backup(self) -> None:
        if self.folder:
            with self._backing_up, self._guarded():
                files.back_up(self.folder)

    def remember(self, key: str, value: Any) -> None:
        """Keeps a small value that JSON can hold, for `recall`."""
        with self._transaction() as db:
            notes.remember(db, key, value)

    def set_date(self, at: int) -> None:
        """The time is now `at`, in seconds since 1970. The machine's own clock is left alone."""
        self.calendar.set(at)
        self.remember(_OFFSET, self.calendar.offset)
        self.revision += 1

    def count_unsaved(self, moves: int) -> None:
        """The log lacks so many moves that have been played. If that lasts, the next start says so."""
        self._write_receipt(self._receipt._replace(unsaved=moves))

    # Opening

    def _shut(self) -> None:
        self._opened.close()
        db = self._opened.enter_context(closing(files.connect_to_empty_log()))
        db.execute("PRAGMA query_only = ON")
        self._identity: list[int | None] = []
        self._load(db)

    @contextmanager
    def _reopening(self, *, one_commit: bool) -> Iterator[None]:
        """Opens the log afresh, repairing or upgrading it. `one_commit` is for play that was unsaved."""
        self._shut()
        try:
            with self._guarded():
                if self.folder:
                    self._connect(self.folder)
                self._db.execute("PRAGMA query_only = OFF")
                self._finish_opening()
                with self._transaction() if one_commit else nullcontext():
                    yield
                if one_commit:
                    self._recent = deque(self._last_entries(), RECENT)
                    self._write_receipt(Receipt(self._contents.extent))
        except StoreError:
            self._shut()
            raise

    def _connect(self, folder: Path) -> None:
        if first := not self._lock:
            self._lock, self._receipt = FolderLock(folder), recovery.expected_in(folder)
            self.notices += self._receipt.unsaved_play()
            self._receipt = self._receipt._replace(unsaved=0)
        said = recovery.repair(folder, self._receipt, self._recent, check=first)
        self.notices += [sentence for sentence in said if sentence not in self.notices]
        self.damage = None
        self._opened.close()
        db = self._db = self._opened.enter_context(closing(files.connect_to_write(folder)))
        self._identity = files.identity(folder)
        # A commit that reported a failure may still have reached the disk. Nobody was shown it.
        if self._recent and entries.last_id(db) > (last := self._recent[-1].id):
            with self._transaction():
                notes.delete(db, "move > ?", last)
                db.execute("DELETE FROM log WHERE id > ?", (last,))
        self._reload()
        self.notices += self._receipt.losses(self._contents.extent)
        self._write_receipt(self._receipt._replace(stored=self._contents.extent))

    def _finish_opening(self) -> None:
        with unless_disk_fails():
            if self.calendar.source() is DateSource.SYSTEM and self.recall(_OFFSET):
                self.remember(_OFFSET, 0)  # the clock that it corrected has been set
            self.calendar.offset = self.calendar.offset or self.recall(_OFFSET, 0)
            if self.is_erasing:
                self._wipe_unused_space()
                self.backup()
        self.catch_up(SUMMARISED_AT_OPENING)

    def _reload(self) -> None:
        self._load(self._db)
        self._recent = deque(self._last_entries(), RECENT)

    def _last_entries(self) -> list[LogEntry]:
        return entries.select(self._db, f"1 ORDER BY id DESC LIMIT {RECENT}")[::-1]

    def _wipe_unused_space(self) -> None:
        """Deleted rows are overwritten, but a page that was once rearranged may still hold stray bytes."""
        with self._guarded():
            self._db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    # Writing

    @contextmanager
    def _logging(self, *drafts: LogEntry) -> Iterator[list[LogEntry]]:
        """Gives these their ids and the date, and commits them with whatever the block writes."""
        at, numbered = self.calendar.now().at, enumerate(drafts, self._contents.last_id + 1)
        logged = [draft._replace(id=number, at=at) for number, draft in numbered]
        with self._transaction() as db:
            entries.add(db, logged)
            yield logged
        for entry in logged:
            self._contents.take(entry)
            self.written += bool(entry.sitting)
        if not self._db.in_transaction:
            self._recent += logged
            self._write_receipt(self._receipt._replace(stored=self._contents.extent))

    def _log(self, kind: str, text: str = "", sitting: int = 0) -> LogEntry:
        with self._logging(LogEntry(sitting=sitting, kind=kind, text=text)) as (entry,):
            self.revision += 1
        return entry

    def _write_receipt(self, new: Receipt) -> None:
        if self.folder and self._lock:
            receipt.write(self.folder, new, self._receipt)
        self._receipt = new

    def _keep(self, stored: Stored, summary: Summary, checkpoints: tuple[replay.Checkpoint, ...]) -> None:
        super()._keep(stored, summary, checkpoints)
        # After a failure SQLite may have rolled back all of a transaction that this is only part of.
        with nullcontext() if self._db.in_transaction else unless_disk_fails(), self._transaction() as db:
            replay.save(db, stored.last, summary, () if stored.ended else checkpoints)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Within another, it is part of that one."""
        with self._guarded():
            if self._db.in_transaction:
                yield self._db
                return
            if self.folder and self._identity and files.identity(self.folder) != self._identity:
                raise Damaged(f"the log in {self.folder} has been moved or deleted")
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with super()._guarded():
                yield
        except Damaged as error:
            self.damage = error
            if self.folder and self._lock:
                with suppress(OSError):
                    (self.folder / files.SUSPECT).touch()
            raise
