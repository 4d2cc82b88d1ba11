"""Reads whatever can be read of a log or backup that may be damaged."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from kiosk.store.errors import is_damage

_SMALLEST_ROW_BYTES = 20


@contextmanager
def unless_spoilt() -> Iterator[None]:
    """Gives up on the block if what it reads is spoilt. Trouble with the disk is still raised."""
    try:
        yield
    except Exception as error:
        if not is_damage(error) and not isinstance(error, sqlite3.IntegrityError):
            raise


def readable_rows(db: sqlite3.Connection, table: str, columns: str, after: int = 0) -> Iterator[Any]:
    """In order of rowid, which must be the first column. It steps over any page that cannot be read."""
    last = failures = 0
    with unless_spoilt():
        db.execute(f"SELECT {columns} FROM {table} LIMIT 0")
        (pages,), (size,) = (db.execute(f"PRAGMA {it}").fetchone() for it in ("page_count", "page_size"))
        last = after + pages * size // _SMALLEST_ROW_BYTES
    # Python reads one row ahead, so the last before a spoilt page has to be asked for alone.
    while after < last:
        with unless_spoilt():
            limit = 1 if failures else -1
            found = False
            for row in db.execute(f"SELECT {columns} FROM {table} WHERE rowid > ? LIMIT ?", (after, limit)):
                found, failures = True, 0
                after = row[0] if after < row[0] <= last else after + 1  # a spoilt rowid may be anything
                yield row
            if found and limit == 1:
                continue
            return
        after += failures and 1 + failures // 100  # in longer strides over a large ruin
        failures += 1


def copy_table(copies: Sequence[sqlite3.Connection], db: sqlite3.Connection, table: str) -> None:
    """Fills a table that has no checksums, from the first of the copies that has any of it."""
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    for copy in copies:
        with unless_spoilt():
            db.executemany(
                insert, (row[1:] for row in readable_rows(copy, table, ", ".join(["rowid", *columns])))
            )
        if db.execute(f"SELECT 1 FROM {table}").fetchone():
            return
