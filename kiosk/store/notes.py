"""What is kept beside the log: the latest readings, questions and pictures, counts, and small values."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kiosk.store.errors import Damaged, StoreError

MAX_NOTES = 20_000
MAX_TEXT = 500
MAX_DETAIL = 8_000
MAX_PICTURES = 100
MAX_PICTURE_BYTES = 512_000
ABOUT_DICE = ("dice", "dice_set")  # the parts of a note's detail that never hold a name


@dataclass(frozen=True)
class StoredNote:
    """`detail` is anything that JSON can hold, and `picture` a JPEG. Either is left out if too large."""

    kind: str
    text: str = ""
    detail: Mapping[str, Any] = field(default_factory=dict)
    picture: bytes | None = None


class Logged(NamedTuple):
    id: int
    kind: str
    text: str
    detail: dict[str, Any]
    move: str | None
    at: int
    has_picture: bool


def add(
    db: sqlite3.Connection, note: StoredNote, deal: tuple[int, int] | None, move: int | None, at: int
) -> int:
    """`deal` is the sitting's number and the deal's."""
    detail = to_json(note.detail)
    added = db.execute(
        "INSERT INTO notes (sitting, deal, move, kind, text, detail, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            *(deal or (None, None)),
            move,
            note.kind,
            _storable(note.text),
            detail if len(detail) <= MAX_DETAIL else "{}",
            at,
        ),
    )
    number = added.lastrowid or 0
    count(db, f"notes.{note.kind}")
    for table, column in (("notes", "id"), ("pictures", "note")):
        db.execute(f"DELETE FROM {table} WHERE {column} <= ?", (number - MAX_NOTES,))
    if note.picture and len(note.picture) <= MAX_PICTURE_BYTES:
        db.execute("INSERT INTO pictures VALUES (?, ?)", (number, note.picture))
        too_old = "SELECT note FROM pictures ORDER BY note DESC LIMIT 1 OFFSET ?"
        db.execute(f"DELETE FROM pictures WHERE note <= ({too_old})", (MAX_PICTURES,))
    return number


def dropping_pictures_if_full(write: Callable[[list[StoredNote]], object], notes: list[StoredNote]) -> None:
    """Has `write` store these. A nearly full disk may still have room for all but their pictures."""
    try:
        write(notes)
    except StoreError as error:
        if isinstance(error, Damaged) or not any(note.picture for note in notes):
            raise
        write([replace(note, picture=None) for note in notes])


def latest(
    db: sqlite3.Connection, limit: int, kind: str | None, deal: tuple[int, int] | None
) -> list[Logged]:
    tests: list[str] = ["1"]
    values: list[object] = []
    if kind:
        tests.append("notes.kind = ?")
        values.append(kind)
    if deal:
        # A note of a later deal is one whose undo led back to this.
        tests.append("notes.sitting = ? AND deal >= ?")
        values.extend(deal)
    return _select(db, tests, values, limit)


def find(db: sqlite3.Connection, number: int) -> Logged:
    return _select(db, ["notes.id = ?"], [number], 1)[0]


def _select(db: sqlite3.Connection, tests: list[str], values: list[object], limit: int) -> list[Logged]:
    rows = db.execute(
        "SELECT notes.id, notes.kind, notes.text, detail, log.text, notes.at, pictures.note FROM notes"
        " LEFT JOIN log ON log.id = move LEFT JOIN pictures ON pictures.note = notes.id"
        f" WHERE {' AND '.join(tests)} ORDER BY notes.id DESC LIMIT ?",
        (*values, limit),
    )
    return [
        Logged(number, its_kind, text, from_json(detail, {}), move, at, picture is not None)
        for number, its_kind, text, detail, move, at, picture in rows
    ]


def picture(db: sqlite3.Connection, note: int) -> bytes | None:
    row = db.execute("SELECT jpeg FROM pictures WHERE note = ?", (note,)).fetchone()
    return row[0] if row else None


def count(db: sqlite3.Connection, name: str, by: int = 1) -> None:
    db.execute("INSERT INTO counts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2", (name, by))


def remember(db: sqlite3.Connection, key: str, value: Any) -> None:
    db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))


def recall(db: sqlite3.Connection, key: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
    return from_json(row[0], default) if row else default


def to_json(detail: Mapping[str, Any]) -> str:
    # A stray type in the evidence must never cost the move that it comes with.
    return json.dumps(dict(detail), separators=(",", ":"), default=str)


def from_json(text: str, default: Any) -> Any:
    """SQLite's checks do not look inside a value, so one may be spoilt."""
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return default


def _storable(text: str) -> str:
    return text[:MAX_TEXT].encode(errors="replace").decode()
