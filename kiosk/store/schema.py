"""The tables of the log, and their version."""

import sqlite3

from kiosk.store.errors import Damaged, StoreError

VERSION = 1
APPLICATION_ID = int.from_bytes(b"dice")

_TABLES = {
    # `recent` is highest for the sitting played last. An offline Pi's dates cannot order anything.
    "sittings": "id INTEGER PRIMARY KEY, opening TEXT NOT NULL, at INTEGER NOT NULL,"
    " recent INTEGER NOT NULL UNIQUE, ended TEXT",
    # `depth` counts the moves that stand once this one is played. `state` is an occasional checkpoint.
    "moves": "id INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, text TEXT NOT NULL,"
    " depth INTEGER NOT NULL, at INTEGER NOT NULL, state TEXT",
    "notes": "id INTEGER PRIMARY KEY, sitting INTEGER, deal INTEGER, move INTEGER, kind TEXT NOT NULL,"
    " text TEXT NOT NULL, detail TEXT NOT NULL, at INTEGER NOT NULL",
    "pictures": "note INTEGER PRIMARY KEY, jpeg BLOB NOT NULL",
    "feats": "move INTEGER NOT NULL, kind TEXT NOT NULL, player TEXT NOT NULL, value INTEGER NOT NULL,"
    " PRIMARY KEY (move, kind)",
    "wins": "player TEXT PRIMARY KEY COLLATE NOCASE, count INTEGER NOT NULL",
    "counts": "name TEXT PRIMARY KEY, count INTEGER NOT NULL",
    "memory": "key TEXT PRIMARY KEY, value TEXT NOT NULL",
}
_CREATE_TABLES = [f"CREATE TABLE {name} ({columns})" for name, columns in _TABLES.items()]
_EXTRAS = (
    "INDEX moves_by_sitting ON moves (sitting)",
    "INDEX notes_by_kind ON notes (kind)",
    "INDEX notes_by_deal ON notes (sitting, deal)",
    "INDEX feats_by_value ON feats (kind, value DESC, move)",
    "TRIGGER moves_stay BEFORE DELETE ON moves BEGIN SELECT RAISE(ABORT, 'moves are only added'); END",
    "TRIGGER moves_hold BEFORE UPDATE ON moves BEGIN SELECT RAISE(ABORT, 'moves are only added'); END",
)


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def create(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if not is_blank(db):  # another program got there first
            return
        for table in _CREATE_TABLES:
            db.execute(table)
        for extra in _EXTRAS:
            db.execute(f"CREATE {extra}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {VERSION}")


def check(db: sqlite3.Connection, name: object) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged(f"{name} is not a dice-kiosk log")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise StoreError(f"{name} is from a newer dice-kiosk (format {version}, not {VERSION}): upgrade")
    # SQLite's own checks pass a spoilt column name, which would fail every write from then on.
    if not {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}.issuperset(_CREATE_TABLES):
        raise Damaged(f"{name} has lost a table or a column")
