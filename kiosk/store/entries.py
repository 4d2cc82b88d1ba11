"""The rows of the log, which are the only truth. Each has a checksum, which is checked whenever it is read.

SQLite's own checks do not look inside a value, so they pass a 6 that has turned into a 5.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from zlib import crc32

from kiosk.store.errors import Damaged

# The kinds of entry, each with what its text holds. The first three belong to a sitting.
OPEN = "open"  # an `Opening`, as JSON
MOVE = "move"  # notation
FINISH = "finish"  # why the sitting ended. A later one overrides it
NIGHT = "night"  # NEW, or SAME for a restart that is taken not to have ended the night
NIGHT_WAS = "night was"  # NEW or SAME: what the players say of the last `NIGHT`
END_NIGHT = "end night"
START_SEASON, END_SEASON = "start season", "end season"
RENAME = "rename player"  # [old, new]. A new name that is in use merges the two
STRIKE = "strike record"  # [the id of its move, its kind]
RESET = "reset records"
MEMO = "memo"  # [topic, players, data]
NOTHING = "nothing"  # in place of a renaming that named an erased player

NEW, SAME = "new", "same"
UNDO, END = "undo", "end"
TYPED, FIXED = "typed", "fixed"  # marks. Each is also the kind of the note that is logged with such a roll
BY_HAND = (TYPED, FIXED)

COLUMNS = "id, sitting, step, kind, text, marks, at"
_ROWS_AT_ONCE = 1000


class LogEntry(NamedTuple):
    """`step` numbers a sitting's moves from 1, undos included. `marks` are words with spaces between.

    `at` is in seconds since 1970, by a clock that may have been wrong: only `id` gives the order.
    """

    id: int = 0
    sitting: int = 0
    step: int = 0
    kind: str = MOVE
    text: str = ""
    marks: str = ""
    at: int = 0


def checksum(values: Iterable[object]) -> int:
    """The CRC-32 of some columns, their types included."""
    return crc32(ascii(tuple(values)).encode())


def is_sound(row: tuple[Any, ...]) -> bool:
    """Whether a row ends in the checksum of its other columns."""
    return bool(row[-1] == checksum(row[:-1]))


def add(db: sqlite3.Connection, entries: Iterable[LogEntry], verb: str = "INSERT") -> None:
    rows = ((*entry, checksum(entry)) for entry in entries)
    db.executemany(f"{verb} INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def select(db: sqlite3.Connection, where: str, *values: object) -> list[LogEntry]:
    """Raises `Damaged` if one of them is spoilt."""
    rows = db.execute(f"SELECT {COLUMNS}, crc FROM log WHERE {where}", values).fetchall()
    if not all(map(is_sound, rows)):
        raise Damaged("an entry in the log does not match its checksum")
    return [LogEntry._make(row[:-1]) for row in rows]


def moves(db: sqlite3.Connection, after: LogEntry) -> Iterator[LogEntry]:
    """The moves of a sitting that follow this one, or its opening. No query stays open between them."""
    where = f"sitting = ? AND id > ? AND kind = '{MOVE}' ORDER BY id LIMIT {_ROWS_AT_ONCE}"
    while some := select(db, where, after.sitting, after.id):
        for move in some:
            if move.step != after.step + 1:
                raise Damaged(f"a move is missing from sitting {after.sitting}")
            yield (after := move)


def last_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT ifnull(max(id), 0) FROM log").fetchone()[0])


def verify(db: sqlite3.Connection) -> None:
    """Raises `Damaged` unless every entry is sound, and no sitting lacks a step."""
    steps: dict[int, int] = {}
    for row in db.execute(f"SELECT {COLUMNS}, crc FROM log ORDER BY id"):
        if not is_sound(row):
            raise Damaged("an entry in the log does not match its checksum")
        _, sitting, step, kind = row[:4]
        if kind in (OPEN, MOVE):
            if step != steps.get(sitting, -1) + 1:
                raise Damaged(f"a move is missing from sitting {sitting}")
            steps[sitting] = step
