"""Ways in which a card spoils a file."""

import errno
import sqlite3
from contextlib import closing

PAGE = 4096


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def spoil_table(path, table):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    overwrite(path, (page - 1) * PAGE, b"\xaa" * PAGE)


def misspell(path, right, wrong):
    """Damage inside a value, which SQLite's own checks pass."""
    assert right in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(right, wrong))


def run_sql(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)


def pragma(store, statement):
    """Runs on the store's own connection, where a limit on pages or writes stands in for a failing disk."""
    (db,) = (value for value in vars(store).values() if isinstance(value, sqlite3.Connection))
    return db.execute(f"PRAGMA {statement}").fetchone()


def full(file):
    """In place of `os.fsync`."""
    raise OSError(errno.ENOSPC, "No space left on device")
