"""The one door to the log."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from kiosk.rules import Refused, Sitting
from kiosk.rules.moves import Move, Undo
from kiosk.store import files, log, notes, records
from kiosk.store.errors import Damaged, StoreError, explain
from kiosk.store.log import Opening, Place, Stored
from kiosk.store.notes import Logged, Note
from kiosk.store.records import Records

SET_ASIDE = "set aside"


class Store:
    """The log in `folder`, or in memory for None. Every failure is a `StoreError`.

    `notices` gathers what the operator should be told, such as a backup having been restored.
    Only `backup` may be called while another thread is using the store.
    """

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        self.folder = folder.absolute() if folder else None
        self.notices: list[str] = []
        self._clock = clock
        self._place: Place | None = None
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    # The sitting in play

    def begin(self, sitting: Sitting) -> None:
        """Makes a sitting that has just started the one in play."""
        with self._writing() as db:
            place = log.begin(db, sitting, self._now())
        self._place = place

    def resume(self, opening: Opening | None = None) -> Sitting | None:
        """Takes up the sitting played last, unless it has ended; or the open one with this opening."""
        try:
            return self._resume(opening)
        except Damaged:
            self.close()
            self._open()
            return self._resume(opening)

    def append(
        self,
        after: Sitting | Sequence[Sitting],
        notes: Iterable[Note] = (),
        remember: Mapping[str, Any] | None = None,
    ) -> None:
        """Commits the move that made each sitting, with its notes and things to remember: all, or nothing."""
        place = self._in_play()
        deal = self._deal()
        with self._writing() as db:
            for step in [after] if isinstance(after, Sitting) else after:
                _check_follows(place.sitting, step)
                place = log.append(db, place, step, self._now())
            for note in notes:
                self._add_note(note, deal, place.row)
            for key, value in (remember or {}).items():
                self._remember(key, value)
        self._place = place

    def play(self, move: Move) -> Sitting:
        """Plays and commits a move. Unlike `Sitting.play`, it can undo all the way to the first one."""
        place = self._in_play()
        with self._writing() as db:
            sitting = place.sitting
            if isinstance(move, Undo) and place.depth and not sitting.past:
                sitting = self._replayed(self.find(place.number)).sitting
            place = log.append(db, place, sitting.play(move), self._now())
        self._place = place
        return place.sitting

    def finish(self, why: str = "settled") -> None:
        """Ends the sitting in play, if there is one, so that it is never resumed."""
        if self._place:
            with self._writing() as db:
                log.end(db, self._place.number, why)
            self._place = None

    def set_aside(self) -> None:
        """Ends the sitting played last without replaying it: for one that keeps crashing the kiosk."""
        stored = next(self.sittings(), None)
        if stored and not stored.ended:
            self._set_aside(stored, "it kept stopping the kiosk")

    # Any sitting

    def sittings(self) -> Iterator[Stored]:
        """The most recently played first."""
        with self._guarded():
            yield from log.sittings(self._db)

    def find(self, number: int) -> Stored:
        for stored in self.sittings():
            if stored.number == number:
                return stored
        raise StoreError(f"there is no sitting {number} in the log")

    def moves(self, stored: Stored) -> Iterator[str]:
        with self._guarded():
            yield from log.moves(self._db, stored.number)

    def replay(self, stored: Stored) -> Sitting:
        return self._replayed(stored).sitting

    # Notes, records and memory

    def note(self, note: Note) -> int:
        """Logs something that led to no move, and gives its id."""
        with self._writing():
            return self._add_note(note, self._deal(), None)

    def notes(
        self, limit: int = 20, kind: str | None = None, pictures_only: bool = False, this_deal: bool = False
    ) -> list[Logged]:
        """The latest notes, newest first."""
        if this_deal and not self._place:
            return []
        with self._guarded():
            return notes.latest(self._db, limit, kind, pictures_only, self._deal() if this_deal else None)

    def picture(self, note: int) -> bytes | None:
        with self._guarded():
            return notes.picture(self._db, note)

    def records(self) -> Records:
        with self._guarded():
            return records.read(self._db)

    def reset_records(self) -> None:
        with self._writing() as db:
            records.reset(db)

    def audit(self) -> dict[str, int]:
        """Counts of sittings, games won, moves, throws, undos, and "notes.KIND" for each kind of note."""
        with self._guarded():
            return records.audit(self._db)

    def remember(self, key: str, value: Any) -> None:
        with self._writing():
            self._remember(key, value)

    def recall(self, key: str, default: Any = None) -> Any:
        with self._guarded():
            row = self._db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
        return notes.from_json(row[0], default) if row else default

    def backup(self) -> None:
        if self.folder:
            with self._guarded():
                files.back_up(self.folder)

    def _open(self) -> None:
        with self._guarded():
            self._db = files.open_log(self.folder, self.notices)

    def _resume(self, opening: Opening | None) -> Sitting | None:
        self._place = None
        stored = next(
            (each for each in self.sittings() if not opening or (not each.ended and each.began_as(opening))),
            None,
        )
        if stored is None or stored.ended:
            return None
        with self._guarded():
            try:
                place = log.replay(self._db, stored)
            except sqlite3.Error:
                raise
            except Exception as error:  # whatever it is, it would be the same at every start
                self._set_aside(stored, str(error))
                return None
        if opening:
            with self._writing() as db:
                log.make_recent(db, stored.number)
        self._place = place
        return place.sitting

    def _replayed(self, stored: Stored) -> Place:
        with self._guarded():
            try:
                return log.replay(self._db, stored)
            except (Refused, TypeError) as error:
                raise StoreError(f"sitting {stored.number} cannot be replayed: {error}") from error

    def _set_aside(self, stored: Stored, cause: str) -> None:
        with self._writing() as db:
            log.end(db, stored.number, SET_ASIDE)
        self._place = None
        self.notices.append(f"Sitting {stored.number} could not be resumed and was set aside: {cause}.")

    def _in_play(self) -> Place:
        if self._place is None:
            raise StoreError("no sitting is in play")
        return self._place

    def _deal(self) -> tuple[int, int] | None:
        return (self._place.number, self._place.sitting.state.deal) if self._place else None

    def _now(self) -> int:
        return int(self._clock())

    def _add_note(self, note: Note, deal: tuple[int, int] | None, move: int | None) -> int:
        return notes.add(self._db, note, deal, move, self._now())

    def _remember(self, key: str, value: Any) -> None:
        self._db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                raise explain(error, self.folder) from error
        except Damaged:
            if self.folder:
                files.suspect(self.folder)
            raise


def _check_follows(before: Sitting, after: Sitting) -> None:
    """A log with a move left out would replay to other tabs than the players were shown."""
    try:
        follows = after.move is not None and before.play(after.move).state == after.state
    except Refused:
        follows = False
    if not follows:
        raise StoreError(f"{after.move} does not follow from the last move in the log")
