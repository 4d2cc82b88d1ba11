"""Rescues from a damaged log the moves that were played after its backup.

Most of the file is pictures, so most damage leaves the moves readable. None is taken on trust:
a sitting's later moves are added only if they come to the checksum that the damaged log holds for it.
Their marks and the operator's later decisions come with them, where those can be read.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kiosk.rules import Refused
from kiosk.store import checksums, decisions, files, log, marks, schema
from kiosk.store.checksums import Checksum
from kiosk.store.errors import Damaged, StoreError, is_damage
from kiosk.store.log import Stored
from kiosk.store.progress import Progress

MOST_MOVES = 10_000  # each is refereed again, while the first screen waits


def salvage(path: Path, db: sqlite3.Connection) -> int:
    """Adds to `db` what it lacks of the damaged log at `path`, and gives the number of moves added."""
    if files.is_empty(path):
        return 0
    before = Progress.of(db).moves
    with _unless_spoilt(), files.reading(path) as damaged, db:
        db.execute("BEGIN")
        theirs, ours = checksums.saved(damaged), checksums.saved(db)
        sittings = list(log.sittings(db))
        with _unless_spoilt():
            sittings = list(log.sittings(damaged))
        for stored in reversed(sittings):
            if (wanted := theirs.get(stored.number)) is not None:
                room = (
                    MOST_MOVES - (Progress.of(db).moves - before) if wanted != ours.get(stored.number) else 0
                )
                with _unless_spoilt(), log.savepoint(db):
                    _salvage_sitting(damaged, db, stored, wanted, room)
        for stored in sittings[:1]:
            log.make_recent(db, stored.number)
        with _unless_spoilt():
            last = Progress.of(db).moves
            for _, decision in decisions.since(damaged, decisions.last_number(db)):
                decisions.add(db, decision._replace(move=min(decision.move, last)))
    return Progress.of(db).moves - before


def _salvage_sitting(
    damaged: sqlite3.Connection, db: sqlite3.Connection, stored: Stored, wanted: Checksum, room: int
) -> None:
    known = log.find(db, stored.number)
    if room:
        place = log.replay(db, known) if known else log.begin(db, stored.opening, stored.at, stored.number)
        missing = wanted.length - place.checksum.length
        if not 0 <= missing <= room:
            return
        later, marked = log.last_moves(damaged, stored.number, wanted.row, missing), {}
        with _unless_spoilt():
            first = min(later, default=wanted.row)
            marked = marks.between(damaged, first, wanted.row, format_1=schema.version(damaged) == 1)
        for move in log.with_marks(later, marked):
            place = log.play(db, place, move)
        if place.checksum.crc != wanted.crc:
            raise Damaged("the moves do not match their checksum")
        log.make_recent(db, stored.number)
    if stored.ended and not (known and known.ended):
        log.end(db, stored.number, stored.ended)


@contextmanager
def _unless_spoilt() -> Iterator[None]:
    """Gives up on the block if what it reads is spoilt. Trouble with the disk is still raised."""
    try:
        # A spoilt value may be of any type.
        with suppress(Refused, StoreError, TypeError, AttributeError, sqlite3.IntegrityError):
            yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
