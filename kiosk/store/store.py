"""The one way to write to the log."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kiosk.rules import Sitting
from kiosk.rules.moves import Move
from kiosk.store import files, log, notes, progress, records, recovery
from kiosk.store.backlog import Backlog
from kiosk.store.errors import Damaged, StoreError
from kiosk.store.lock import FolderLock
from kiosk.store.log import SET_ASIDE, Opening, Place, Played, Stored
from kiosk.store.notes import Logged, StoredNote
from kiosk.store.progress import Expected, Progress
from kiosk.store.reader import LogReader


class Store(LogReader):
    """The log in `folder`, or in memory for None. It has the folder to itself until it is closed.

    With `opened` false, and after an `open` that failed, it reads as an empty log and refuses writes.
    Only `backup` may be called while another thread is using the store.
    """

    def __init__(
        self, folder: Path | None, clock: Callable[[], float] = time.time, *, opened: bool = True
    ) -> None:
        super().__init__(folder, files.connect_to_nothing())
        self.clock = clock
        self._backlog = Backlog()
        self._lock: FolderLock | None = None
        self._place: Place | None = None
        self._progress: Progress | None = None  # at the last commit
        self._identity: list[int | None] = []
        self._retrying = False  # whether the last `open` checked the log, and then failed
        if opened:
            try:
                self.open()
            except StoreError:
                self.close()
                raise

    def open(self, remember: Mapping[str, Any] | None = None) -> None:
        """Opens the log afresh, repairs it, and writes whatever play it has missed.

        `remember` is written first, as a quick test of the disk.
        """
        self._shut()
        try:
            with self._guarded():
                expected = self._connect()
                if remember:
                    with self._transaction():
                        self._remember(remember)
                self._catch_up(expected)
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

    # The sitting in play

    @property
    def sitting(self) -> Sitting | None:
        """The sitting in play, as the log has it."""
        return self._place.sitting if self._place else None

    def begin(self, sitting: Sitting) -> None:
        """Makes a sitting that has just started the one in play."""
        opening, now = log.opening_of(sitting), self._now()
        with self._writing() as db:
            place = log.begin(db, opening, now)
        self._place = place
        self._backlog.begin(opening, now, place.number)

    def resume(self, opening: Opening | None = None) -> Sitting | None:
        """Takes up the sitting played last, unless it has ended; or the open one with this opening."""
        try:
            return self._resume(opening)
        except Damaged:
            self.open()
            return self._resume(opening)

    def append(
        self,
        after: Sitting | Sequence[Sitting],
        notes: Iterable[StoredNote] = (),
        remember: Mapping[str, Any] | None = None,
    ) -> None:
        """Commits the move that made each sitting, with its notes and things to remember: all, or nothing."""
        place, deal, now = self._in_play(), self._deal(), self._now()
        steps = [after] if isinstance(after, Sitting) else after
        for before, step in zip([place.sitting, *steps], steps, strict=False):
            log.check_follows(before, step)
        with self._transaction() as db:
            place = log.append(db, place, steps, now)
            for note in notes:
                self._add_note(note, deal, place.row)
            self._remember(remember or {})
        self._moved(place, steps, now)

    def play(self, move: Move) -> Sitting:
        """Plays and commits a move, repairing the log if need be. It can undo all the way to the first."""
        try:
            return self._play(move)
        except Damaged:
            self.open()
            return self._play(move)

    def finish(self, why: str = "settled") -> None:
        """Ends the sitting in play, if there is one, so that it is never resumed."""
        if self._place:
            with self._writing() as db:
                log.end(db, self._place.number, why)
        self.finish_unsaved(why)

    def set_aside(self) -> None:
        """Ends the sitting played last without replaying it: for one that keeps crashing the kiosk."""
        stored = next(self.sittings(), None)
        if stored and not stored.ended:
            self._set_aside(stored, "it kept stopping the kiosk")

    # Play that cannot be stored yet. It is held in memory, and written by the next `open` that succeeds

    def begin_unsaved(self, sitting: Sitting) -> None:
        self._place = None
        self._backlog.begin(log.opening_of(sitting), self._now())

    def append_unsaved(self, steps: Sequence[Sitting], notes: Sequence[StoredNote] = ()) -> None:
        self._place = None
        self._backlog.add_unsaved(steps, notes, self._now())
        self._keep_progress(self._progress)

    def finish_unsaved(self, why: str) -> None:
        self._place = None
        self._backlog.finish(why)

    # Notes, records and memory

    def note(self, note: StoredNote) -> int:
        """Logs something that led to no move, and gives its id."""
        with self._transaction():
            return self._add_note(note, self._deal(), None)

    def notes(
        self, limit: int = 20, kind: str | None = None, pictures_only: bool = False, this_deal: bool = False
    ) -> list[Logged]:
        """The latest notes, newest first."""
        if this_deal and not self._place:
            return []
        with self._guarded():
            return notes.latest(self._db, limit, kind, pictures_only, self._deal() if this_deal else None)

    def reset_records(self) -> None:
        with self._transaction() as db:
            records.reset(db)

    def remember(self, key: str, value: Any) -> None:
        with self._transaction():
            self._remember({key: value})

    def backup(self) -> None:
        if self.folder:
            with self._guarded():
                files.back_up(self.folder)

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

    def _catch_up(self, expected: Expected | None) -> None:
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

    def _play(self, move: Move) -> Sitting:
        place, now = self._in_play(), self._now()
        with self._transaction() as db:
            place = log.play(db, place, Played(str(move), now))
        self._moved(place, [place.sitting], now)
        return place.sitting

    def _moved(self, place: Place, steps: Sequence[Sitting], now: int) -> None:
        self._place = place
        self._backlog.add_stored(steps, now)
        if self._progress and steps:
            self._keep_progress(self._progress._replace(moves=place.checksum.row))

    def _resume(self, opening: Opening | None) -> Sitting | None:
        self._place = self._backlog.current = None
        stored = next(
            (each for each in self.sittings() if not opening or (not each.ended and each.began_as(opening))),
            None,
        )
        if stored is None or stored.ended:
            return None
        with self._guarded():
            try:
                place = log.replay(self._db, stored)
            except (sqlite3.Error, Damaged):
                raise
            except Exception as error:  # whatever it is, it would be the same at every start
                self._set_aside(stored, str(error))
                return None
            if opening:
                with self._transaction() as db:
                    log.make_recent(db, stored.number)
            self._backlog.take_up(self._db, stored, place)
        self._place = place
        return place.sitting

    def _set_aside(self, stored: Stored, cause: str) -> None:
        with self._writing() as db:
            log.end(db, stored.number, SET_ASIDE)
        self._place = self._backlog.current = None
        self._backlog.forget(stored.number)
        self.notices.append(f"Sitting {stored.number} could not be resumed and was set aside: {cause}.")

    def _in_play(self) -> Place:
        if self._place is None:
            raise StoreError("no sitting is in play")
        return self._place

    def _deal(self) -> tuple[int, int] | None:
        return (self._place.number, self._place.sitting.state.deal) if self._place else None

    def _now(self) -> int:
        return int(self.clock())

    def _add_note(self, note: StoredNote, deal: tuple[int, int] | None, move: int | None) -> int:
        return notes.add(self._db, note, deal, move, self._now())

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
