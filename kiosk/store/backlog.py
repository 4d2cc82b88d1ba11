"""The latest play, held in memory so that it can be written to a log that has missed it.

That is the moves played while the disk was out, and those that a restored backup lacks.
"""

import sqlite3
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kiosk.rules import Refused
from kiosk.store import log, marks, notes
from kiosk.store.errors import StoreError
from kiosk.store.log import Place, Played, Stored
from kiosk.store.notes import StoredNote

STORED_MOVES = 1000  # of each sitting: well over two backups' worth
STORED_SITTINGS = 20
UNSAVED_MOVES = 10_000  # in all. Each is refereed again when it is written, while the screen waits


class UnsavedMoves(NamedTuple):
    """Moves that belong together, with their notes."""

    moves: list[Played]
    notes: list[StoredNote]


@dataclass(eq=False)
class HeldSitting:
    """The end of one sitting. `number` is None until it is in the log."""

    opening: str
    at: int
    number: int | None = None
    length: int = 0  # how many of its moves have been committed
    stored: deque[Played] = field(default_factory=lambda: deque(maxlen=STORED_MOVES))  # the last of those
    unsaved: list[UnsavedMoves] = field(default_factory=list)
    ended: str | None = None
    broken: bool = False  # some of its moves are neither here nor in the log, so no more can be stored


class Backlog:
    """`current` is the sitting in play. `unsaved` counts the moves that have never been committed."""

    def __init__(self) -> None:
        self.current: HeldSitting | None = None
        self.unsaved = 0
        self._sittings: list[HeldSitting] = []
        self._queued = 0

    def __bool__(self) -> bool:
        return bool(self._sittings)

    def take_up(self, db: sqlite3.Connection, stored: Stored, place: Place) -> None:
        """A sitting in the log is the one in play."""
        self.forget(stored.number)
        _load(db, self.begin(stored.opening, stored.at, stored.number), place)

    def begin(self, opening: str, at: int, number: int | None = None) -> HeldSitting:
        """A new sitting is in play. Without a number, it is unsaved, and so may be those before it."""
        self.current = HeldSitting(opening, at, number)
        self._sittings = [*(self._sittings[-STORED_SITTINGS:] if number else self._sittings), self.current]
        return self.current

    def forget(self, number: int) -> None:
        self._sittings = [held for held in self._sittings if held.number != number]

    def forget_all_but_current(self) -> None:
        self._sittings = [held for held in self._sittings if held is self.current]

    def add_stored(self, moves: Sequence[Played]) -> None:
        if self.current:
            self.current.length += len(moves)
            self.current.stored.extend(moves)

    def add_unsaved(self, moves: list[Played], its_notes: Sequence[StoredNote]) -> None:
        """Of a note only the kind and text are held. Past the limit, the sitting is given up."""
        if (held := self.current) is None:
            return
        self.unsaved += len(moves)
        held.broken |= self._queued + len(moves) > UNSAVED_MOVES
        if not held.broken:
            self._queued += len(moves)
            held.unsaved.append(UnsavedMoves(moves, [StoredNote(note.kind, note.text) for note in its_notes]))

    def finish(self, why: str) -> None:
        if self.current:
            self.current.ended, self.current = why, None

    def rewrite(self, db: sqlite3.Connection) -> dict[HeldSitting, Place | None]:
        """Puts back the committed moves that this log lacks. Gives where each sitting stands, if it can."""
        return {held: _rewrite(db, held) for held in self._sittings}

    def write_unsaved(self, db: sqlite3.Connection, places: dict[HeldSitting, Place | None]) -> None:
        """Appends the unsaved moves after `rewrite`, in the same transaction, and moves `places` on."""
        for held in self._sittings:
            if held.number is None:
                # Numbered at once: should this commit fail and yet reach the disk, it is not begun twice.
                begun = places[held] = log.begin(db, held.opening, held.at)
                held.number = begun.number
            place = places[held]
            places[held] = place and _append_unsaved(db, held, place)
            if place and places[held] and not held.broken:
                log.make_recent(db, place.number)
                if held.ended:
                    log.end(db, place.number, held.ended)
            else:
                log.end(db, held.number, log.SET_ASIDE)  # resumed, it would show tabs that are out of date

    def committed(self, db: sqlite3.Connection, places: dict[HeldSitting, Place | None]) -> int:
        """Call it once that transaction is on the disk. Gives the number of unsaved moves that were lost."""
        lost, self.unsaved, self._queued = self.unsaved, 0, 0
        for held, place in places.items():
            if place:
                lost -= sum(len(batch.moves) for batch in held.unsaved)
                _load(db, held, place)
            held.broken |= place is None
            held.unsaved.clear()
        self._sittings = [held for held in self._sittings if not held.broken]
        return lost


def _load(db: sqlite3.Connection, held: HeldSitting, place: Place) -> None:
    held.number, held.length = place.number, place.checksum.length
    held.stored.clear()
    last = log.last_moves(db, place.number, place.checksum.row, STORED_MOVES)
    held.stored.extend(log.with_marks(last, marks.between(db, min(last, default=0), place.checksum.row)))


def _rewrite(db: sqlite3.Connection, held: HeldSitting) -> Place | None:
    if held.number is None:
        return None
    try:
        with log.savepoint(db):
            stored = log.find(db, held.number)
            place = log.replay(db, stored) if stored else log.begin(db, held.opening, held.at, held.number)
            missing = held.length - place.checksum.length
            if missing > len(held.stored):
                raise Refused("the moves that are held do not go back far enough")
            for move in list(held.stored)[len(held.stored) - missing :]:
                place = log.play(db, place, move)
            if held.ended and not held.unsaved:
                log.end(db, place.number, held.ended)
            return place
    except (Refused, StoreError):
        return None


def _append_unsaved(db: sqlite3.Connection, held: HeldSitting, place: Place) -> Place | None:
    try:
        with log.savepoint(db):
            # A commit that reported a failure may still have reached the disk. Nobody was shown it.
            for text in log.reversals(db, place.number, place.checksum.length - held.length):
                place = log.play(db, place, Played(text, held.at))
            for moves, its_notes in held.unsaved:
                deal = place.number, place.sitting.state.deal
                for move in moves:
                    place = log.play(db, place, move)
                for note in its_notes:
                    notes.add(db, note, deal, place.row, moves[-1].at)
            return place
    except Refused:
        return None
