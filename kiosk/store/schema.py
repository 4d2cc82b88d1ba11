"""The tables of the log, and their version."""

import sqlite3

from kiosk.store.errors import Damaged, StoreError

VERSION = 3
OLD_VERSIONS = (1, 2)
APPLICATION_ID = int.from_bytes(b"dice")

_STATEMENTS = (
    "CREATE TABLE log (id INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, step INTEGER NOT NULL,"
    " kind TEXT NOT NULL, text TEXT NOT NULL, marks TEXT NOT NULL, at INTEGER NOT NULL,"
    " crc INTEGER NOT NULL)",
    "CREATE INDEX log_by_sitting ON log (sitting)",
    "CREATE INDEX log_but_moves ON log (id) WHERE kind != 'move'",
    # Derived from a sitting's moves as far as `entry`. Any row may be deleted.
    "CREATE TABLE summaries (sitting INTEGER PRIMARY KEY, entry INTEGER NOT NULL, summary TEXT NOT NULL,"
    " checkpoints TEXT NOT NULL, crc INTEGER NOT NULL)",
    # The rest decides no chip and no standing.
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, sitting INTEGER, deal INTEGER, move INTEGER,"
    " kind TEXT NOT NULL, text TEXT NOT NULL, detail TEXT NOT NULL, at INTEGER NOT NULL)",
    "CREATE INDEX notes_by_kind ON notes (kind)",
    "CREATE INDEX notes_by_deal ON notes (sitting, deal)",
    "CREATE TABLE pictures (note INTEGER PRIMARY KEY, jpeg BLOB NOT NULL)",
    "CREATE TABLE counts (name TEXT PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


def create(db: sqlite3.Connection) -> None:
    for statement in (*_STATEMENTS, f"PRAGMA application_id = {APPLICATION_ID}"):
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {VERSION}")


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def check(db: sqlite3.Connection, name: object) -> None:
    """Raises `Damaged` unless this is a log with all its tables, or `StoreError` for a later format."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged(f"{name} is not a dice-kiosk log")
    found = version(db)
    if found > VERSION:
        raise StoreError(f"{name} is from a newer dice-kiosk (format {found}, not {VERSION}): upgrade")
    # SQLite's own checks pass a spoilt column name, which would fail every write from then on.
    present = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
    whole = present.issuperset(_STATEMENTS)
    if found not in (OLD_VERSIONS if not whole else (VERSION,)):
        raise Damaged(f"{name} has lost a table or a column")
