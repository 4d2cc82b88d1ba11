"""A running checksum of each sitting's opening and moves.

SQLite's own checks do not look inside a value, so they pass a 6 that has turned into a 5.
"""

import json
import sqlite3
import zlib
from typing import NamedTuple, Self

from kiosk.store.errors import Damaged

_KEY = "checksum "  # in the `memory` table, followed by the sitting's number
_EVERY_ROW = 2**63 - 1


class Checksum(NamedTuple):
    """The CRC-32 of a sitting as far as the move in `row` (0 before the first), which is its `length`th."""

    row: int
    length: int
    crc: int

    def plus(self, row: int, depth: int, text: str) -> Self:
        return type(self)(row, self.length + 1, zlib.crc32(f"{depth} {text};".encode(), self.crc))


def of_opening(opening: str) -> Checksum:
    return Checksum(0, 0, zlib.crc32(opening.encode()))


def save(db: sqlite3.Connection, number: int, checksum: Checksum) -> None:
    db.execute("REPLACE INTO memory VALUES (?, ?)", (f"{_KEY}{number}", json.dumps(checksum)))


def saved(db: sqlite3.Connection, number: int | str = "*") -> dict[int, Checksum]:
    """By sitting number: all of them, or just one. An earlier release's sitting has none until resumed."""
    found = {}
    for key, value in db.execute("SELECT key, value FROM memory WHERE key GLOB ?", (f"{_KEY}{number}",)):
        try:
            found[int(key.removeprefix(_KEY))] = Checksum(*map(int, json.loads(value)))
        except (ValueError, TypeError):
            raise Damaged("a checksum in the log is spoilt") from None
    return found


def current(db: sqlite3.Connection, number: int, opening: str) -> Checksum:
    """The checksum of the whole sitting, taking in any moves that an earlier release added."""
    return _extended(db, number, saved(db, number).get(number) or of_opening(opening), _EVERY_ROW)


def renew(db: sqlite3.Connection, number: int, opening: str) -> None:
    """Saves the checksum of a sitting that has been rewritten."""
    save(db, number, _extended(db, number, of_opening(opening), _EVERY_ROW))


def verify(db: sqlite3.Connection, only: int | str = "*") -> None:
    """Raises `Damaged` unless every sitting, or `only` the one with that number, matches its checksum."""
    for number, checksum in saved(db, only).items():
        found = db.execute("SELECT opening FROM sittings WHERE id = ?", (number,)).fetchone()
        if not found or _extended(db, number, of_opening(str(found[0])), checksum.row) != checksum:
            raise Damaged(f"sitting {number} does not match its checksum")


def _extended(db: sqlite3.Connection, number: int, checksum: Checksum, last_row: int) -> Checksum:
    # Joined by SQLite, as a loop in Python would hold up the screen during a backup.
    row, length, joined = db.execute(
        "SELECT max(id), count(*), CAST(group_concat(depth || ' ' || text || ';', '') AS BLOB)"
        " FROM (SELECT id, depth, text FROM moves WHERE sitting = ? AND id > ? AND id <= ? ORDER BY id)",
        (number, checksum.row, last_row),
    ).fetchone()
    return Checksum(row or checksum.row, checksum.length + length, zlib.crc32(joined or b"", checksum.crc))
