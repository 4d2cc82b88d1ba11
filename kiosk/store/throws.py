"""The latest throws as a dispute needs them: what the camera read, and what was typed or fixed."""

import sqlite3
from typing import NamedTuple

from kiosk.store import marks, notes
from kiosk.store.notes import Logged

_THROW, _IGNORED = "throw", "ignored"


class StoredThrow(NamedTuple):
    """`note` tells of the throw, and `roll` is the move that it made, if it was scored.

    `read` is the camera's note, with the dice as read and the picture. For a fixed roll that is an earlier
    note than `note`, and a typed roll has none.
    """

    note: Logged
    roll: str | None
    read: Logged | None


def latest(db: sqlite3.Connection, limit: int, sitting: int | None = None) -> list[StoredThrow]:
    """Oldest first, of one sitting or of all."""
    query = f"""
        SELECT notes.id, notes.sitting, moves.text, depth FROM notes
        LEFT JOIN moves ON moves.id = {marks.ROLL_OF_NOTE}
        WHERE +kind IN {(_THROW, _IGNORED, *marks.BY_HAND)} AND notes.sitting IS ifnull(?, notes.sitting)
        ORDER BY notes.id DESC LIMIT ?"""
    found = []
    # A fixed roll takes the place of the wrong one, at the same depth.
    read_at: dict[tuple[int, int], Logged | None] = {}
    for number, its_sitting, roll, depth in reversed(db.execute(query, (sitting, limit)).fetchall()):
        note = notes.find(db, number)
        if note.kind == _IGNORED:
            if note.detail or note.has_picture:  # the others say only that a question was answered
                found.append(StoredThrow(note, None, note))
            continue
        if note.kind != marks.FIXED:
            read_at[its_sitting, depth] = note if note.kind == _THROW else None
        found.append(StoredThrow(note, roll, read_at.get((its_sitting, depth))))
    return found
