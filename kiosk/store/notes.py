"""What is kept beside the log: the latest readings, questions and pictures, counts, and small values."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kiosk.store.errors import Damaged, StoreError

MAX_NOTES = 20_000
MAX_TEXT = 500
MAX_DETAIL = 8_000
MAX_PICTURES = 100
MAX_PICTURE_BYTES = 512_000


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
    # A stray type in the evidence must never cost the move that it comes with.
    detail = json.dumps(dict(note.detail), separators=(",", ":"), default=str)
    text = note.text[:MAX_TEXT].encode(errors="replace").decode()
    row = *(deal or (None, None)), move, note.kind, text, detail if len(detail) <= MAX_DETAIL else "{}", at
    number = db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    count(db, f"notes.{note.kind}")
    delete(db, "id <= ?", number - MAX_NOTES)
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
    tests: dict[str, object] = {"notes.kind = ?": kind} if kind else {}
    if deal:  # a note of a later deal is one whose undo led back to this
        tests |= {"notes.sitting = ?": deal[0], "deal >= ?": deal[1]}
    return select(db, tests, limit)


def select(db: sqlite3.Connection, tests: Mapping[str, object], limit: int = 1) -> list[Logged]:
    """The latest that pass these tests in SQL, each of which takes one value."""
    rows = db.execute(
        "SELECT notes.id, notes.kind, notes.text, detail, log.text, notes.at, pictures.note FROM notes"
        " LEFT JOIN log ON log.id = move LEFT JOIN pictures ON pictures.note = notes.id"
        f" WHERE {' AND '.join(tests) or 1} ORDER BY notes.id DESC LIMIT ?",
        (*tests.values(), limit),
    )
    return [
        Logged(number, kind, text, from_json(detail, {}), move, at, picture is not None)
        for number, kind, text, detail, move, at, picture in rows
    ]


def delete(db: sqlite3.Connection, where: str, value: int) -> None:
    db.execute(f"DELETE FROM pictures WHERE note IN (SELECT id FROM notes WHERE {where})", (value,))
    db.execute(f"DELETE FROM notes WHERE {where}", (value,))


def picture(db: sqlite3.Connection, note: int) -> bytes | None:
    row = db.execute("SELECT jpeg FROM pictures WHERE note = ?", (note,)).fetchone()
    return row[0] if row else None


def count(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT INTO counts VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1", (name,))


def remember(db: sqlite3.Connection, key: str, value: Any) -> None:
    db.execute("REPLACE INTO memory VALUES (?, ?)", (key, json.dumps(value)))


def recall(db: sqlite3.Connection, key: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
    return from_json(row[0], default) if row else default


def forget(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Drops every remembered value that holds one of these names, such as the players to offer next."""
    for key, value in db.execute("SELECT key, value FROM memory").fetchall():
        text = json.dumps(from_json(value, None), ensure_ascii=False).casefold()
        if any(json.dumps(name, ensure_ascii=False).casefold() in text for name in names):
            db.execute("DELETE FROM memory WHERE key = ?", (key,))


def from_json(text: str, default: Any) -> Any:
    """SQLite's checks do not look inside a value, so one may be spoilt."""
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return default
