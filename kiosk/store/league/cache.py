"""Keeps a long count of a log that was only read, so that the next reader need not repeat it.

The log itself is left alone, since an earlier release may still be playing on it. The cache can be deleted
at any time, and is ignored unless it was counted from exactly the rows that the log has now.
"""

import hashlib
import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from kiosk.store import files, log, schema
from vision.files import write_atomically

VERSION = 1
WORTH_KEEPING = 5_000  # moves counted

_COUNTED_FROM = (
    "SELECT id, opening FROM sittings WHERE id <= (SELECT sitting FROM counted)",
    "SELECT id, sitting, text, depth, at FROM moves WHERE id <= (SELECT move FROM counted)",
    "SELECT move, mark FROM marks WHERE move <= (SELECT move FROM counted) ORDER BY move, mark",
    "SELECT id, crc FROM decisions",
)


def load(db: sqlite3.Connection, folder: Path) -> None:
    """Puts the cached league in place of the log's own, if there is a true one."""
    unusable = (OSError, ValueError, TypeError, KeyError, RecursionError, sqlite3.Error)
    with suppress(*unusable), log.savepoint(db):
        cached = json.loads((folder / files.LEAGUE_CACHE).read_bytes())
        for table in schema.LEAGUE_TABLES:
            db.execute(f"DELETE FROM {table}")
            if rows := cached["tables"][table]:
                db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        if (cached["version"], cached["digest"]) != (VERSION, _digest(db, cached["tables"])):
            raise ValueError


def save(db: sqlite3.Connection, folder: Path) -> None:
    """Does nothing on a full or read-only disk."""
    tables = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in schema.LEAGUE_TABLES}
    cached = {"version": VERSION, "digest": _digest(db, tables), "tables": tables}
    with suppress(OSError):
        write_atomically(folder / files.LEAGUE_CACHE, json.dumps(cached).encode())


def _digest(db: sqlite3.Connection, tables: object) -> str:
    """Of the league, and of all the rows that it was counted from."""
    digest = hashlib.sha256(json.dumps(tables).encode())
    for query in _COUNTED_FROM:
        rows = db.execute(query)
        while some := rows.fetchmany(10_000):
            digest.update(json.dumps(some, default=repr).encode())
    return digest.hexdigest()
