"""The tables of the log, their version, and the migration from the version before."""

import sqlite3

from kiosk.store import decisions, marks
from kiosk.store.errors import Damaged, StoreError

VERSION = 2
APPLICATION_ID = int.from_bytes(b"dice")

_SINCE_1 = {
    # `recent` is highest for the sitting played last. An offline Pi's dates cannot order anything.
    "sittings": "id INTEGER PRIMARY KEY, opening TEXT NOT NULL, at INTEGER NOT NULL,"
    " recent INTEGER NOT NULL UNIQUE, ended TEXT",
    # `depth` counts the moves that stand once this one is played. `state` is an occasional checkpoint.
    "moves": "id INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, text TEXT NOT NULL,"
    " depth INTEGER NOT NULL, at INTEGER NOT NULL, state TEXT",
    "notes": "id INTEGER PRIMARY KEY, sitting INTEGER, deal INTEGER, move INTEGER, kind TEXT NOT NULL,"
    " text TEXT NOT NULL, detail TEXT NOT NULL, at INTEGER NOT NULL",
    "pictures": "note INTEGER PRIMARY KEY, jpeg BLOB NOT NULL",
    "counts": "name TEXT PRIMARY KEY, count INTEGER NOT NULL",
    "memory": "key TEXT PRIMARY KEY, value TEXT NOT NULL",
}
_ONLY_IN_1 = {
    "feats": "move INTEGER NOT NULL, kind TEXT NOT NULL, player TEXT NOT NULL, value INTEGER NOT NULL,"
    " PRIMARY KEY (move, kind)",
    "wins": "player TEXT PRIMARY KEY COLLATE NOCASE, count INTEGER NOT NULL",
}
_SINCE_2 = {
    "marks": "move INTEGER NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (move, mark)",
    # `move` and `sitting` are the last that the log held when the operator decided this.
    "decisions": "id INTEGER PRIMARY KEY, move INTEGER NOT NULL, sitting INTEGER NOT NULL,"
    " at INTEGER NOT NULL, action TEXT NOT NULL, crc INTEGER NOT NULL",
    # The rest is the league, which `league.counting` works out from the tables above. This says how far.
    "counted": "move INTEGER NOT NULL, sitting INTEGER NOT NULL, decision INTEGER NOT NULL,"
    " played_at INTEGER, reset_at_move INTEGER NOT NULL, next_span TEXT NOT NULL",
    "unplayable": "sitting INTEGER PRIMARY KEY",
    # `name` is as the sitting has it, and `player` as the league does. `key` is `player` in folded case,
    # and null for a seat that holds no place. `staked` chips are in an unfinished pot or an open bet.
    "seats": "id INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, name TEXT NOT NULL, player TEXT NOT NULL,"
    " key TEXT, staked INTEGER NOT NULL",
    "seasons": "id INTEGER PRIMARY KEY, began INTEGER NOT NULL, ended INTEGER",
    # A span is a run of moves within one night and one season. `at` is when its last deal ended.
    "spans": "first_move INTEGER PRIMARY KEY, night INTEGER NOT NULL, season INTEGER,"
    " games INTEGER NOT NULL, at INTEGER NOT NULL",
    "figures": "span INTEGER NOT NULL, seat INTEGER NOT NULL, deals INTEGER NOT NULL,"
    " wins INTEGER NOT NULL, chips INTEGER NOT NULL, PRIMARY KEY (seat, span)",
    "records": "move INTEGER NOT NULL, kind TEXT NOT NULL, seat INTEGER NOT NULL, value INTEGER NOT NULL,"
    " PRIMARY KEY (move, kind)",
    # The turns that have a typed or fixed roll. Round 0 stands for a tie that carried the pot to this deal.
    "by_hand": "move INTEGER NOT NULL, seat INTEGER NOT NULL, deal INTEGER NOT NULL, round INTEGER NOT NULL",
}
LEAGUE_TABLES = tuple(name for name in _SINCE_2 if name not in ("marks", "decisions"))
MOVES_HOLD = (
    "TRIGGER moves_hold BEFORE UPDATE ON moves BEGIN SELECT RAISE(ABORT, 'moves are only added'); END"
)
_EXTRAS_SINCE_1 = (
    "INDEX moves_by_sitting ON moves (sitting)",
    "INDEX notes_by_kind ON notes (kind)",
    "INDEX notes_by_deal ON notes (sitting, deal)",
    "TRIGGER moves_stay BEFORE DELETE ON moves BEGIN SELECT RAISE(ABORT, 'moves are only added'); END",
    MOVES_HOLD,
)
_EXTRAS_SINCE_2 = (
    "INDEX seats_by_sitting ON seats (sitting)",
    "INDEX seats_by_key ON seats (key)",
    "INDEX figures_by_span ON figures (span)",
    "INDEX records_by_value ON records (kind, value DESC, move)",
    "INDEX records_by_seat ON records (seat)",
    "INDEX by_hand_by_move ON by_hand (move)",
    "INDEX by_hand_by_seat ON by_hand (seat, deal)",
)
_TABLES_OF_VERSION = {1: _SINCE_1 | _ONLY_IN_1, 2: _SINCE_1 | _SINCE_2}


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Makes the tables of a blank log, or migrates one of format 1, in a single transaction.

    No move is read here, so a long log takes little longer than a short one: the league is counted later.
    """
    if version(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        if is_blank(db):
            _create(db, _SINCE_1, _EXTRAS_SINCE_1)
            _add_format_2(db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        elif version(db) == 1:
            _add_format_2(db)
            _take_over_from_1(db)


def check(db: sqlite3.Connection, name: object) -> None:
    """Raises `Damaged` unless this is a log with all its tables, or `StoreError` for a later format."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged(f"{name} is not a dice-kiosk log")
    found = version(db)
    if found > VERSION:
        raise StoreError(f"{name} is from a newer dice-kiosk (format {found}, not {VERSION}): upgrade")
    # SQLite's own checks pass a spoilt column name, which would fail every write from then on.
    present = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
    if found not in _TABLES_OF_VERSION or not present.issuperset(_statements(_TABLES_OF_VERSION[found])):
        raise Damaged(f"{name} has lost a table or a column")


def _statements(tables: dict[str, str]) -> list[str]:
    return [f"CREATE TABLE {name} ({columns})" for name, columns in tables.items()]


def _create(db: sqlite3.Connection, tables: dict[str, str], extras: tuple[str, ...]) -> None:
    for statement in (*_statements(tables), *(f"CREATE {extra}" for extra in extras)):
        db.execute(statement)


def _add_format_2(db: sqlite3.Connection) -> None:
    _create(db, _SINCE_2, _EXTRAS_SINCE_2)
    db.execute("INSERT INTO counted VALUES (0, 0, 0, NULL, 0, '')")
    db.execute(f"PRAGMA user_version = {VERSION}")


def _take_over_from_1(db: sqlite3.Connection) -> None:
    db.execute(f"INSERT OR IGNORE INTO marks {marks.IN_NOTES}")
    # Format 1 shows a reset of the records only by the feats that it lacks.
    query = "SELECT coalesce((SELECT min(move) - 1 FROM feats), (SELECT max(id) FROM moves), 0)"
    (reset_at,) = db.execute(query).fetchone()
    if reset_at:
        decisions.add(db, decisions.OperatorDecision(reset_at, 0, 0, (decisions.RESET_RECORDS,)))
    for name in _ONLY_IN_1:
        db.execute(f"DROP TABLE {name}")
