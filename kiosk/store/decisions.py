"""What the operator has decided about the league. Like moves, decisions are logged and then counted."""

import json
import sqlite3
import zlib
from typing import Any, NamedTuple

START_SEASON = "start season"
END_SEASON = "end season"
START_NIGHT = "start night"
RENAME_PLAYER = "rename player"  # with the old name and the new. A new name that is in use merges the two
STRIKE_RECORD = "strike record"  # with the record's move and kind
RESET_RECORDS = "reset records"
NOTHING = "nothing"  # in place of one that is spoilt, or that named an erased player

Action = tuple[Any, ...]  # one of the above, then its arguments


class OperatorDecision(NamedTuple):
    """It applies after the row `move`, and after the opening of `sitting`. `at` is in seconds since 1970."""

    move: int
    sitting: int
    at: int
    action: Action


_SPOILT = OperatorDecision(0, 0, 0, (NOTHING,))


def made_now(db: sqlite3.Connection, action: Action, at: int) -> OperatorDecision:
    """A decision that follows all that the log holds."""
    query = "SELECT (SELECT ifnull(max(id), 0) FROM moves), (SELECT ifnull(max(id), 0) FROM sittings)"
    move, sitting = db.execute(query).fetchone()
    return OperatorDecision(move, sitting, at, action)


def add(db: sqlite3.Connection, decision: OperatorDecision, number: int | None = None) -> None:
    """Logs it under the next number, or in place of the one with this `number`."""
    row = (*decision[:3], json.dumps(decision.action, ensure_ascii=False))
    db.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?)", (number, *row, _crc(row)))


def since(db: sqlite3.Connection, number: int) -> list[tuple[int, OperatorDecision]]:
    """Those after this number, each with its own, oldest first. One that fails its checksum does nothing."""
    query = "SELECT id, crc, move, sitting, at, action FROM decisions WHERE id > ? ORDER BY id"
    found = []
    for row, crc, move, sitting, at, action in db.execute(query, (number,)):
        sound = crc == _crc((move, sitting, at, action))
        found.append(
            (row, OperatorDecision(move, sitting, at, tuple(json.loads(action))) if sound else _SPOILT)
        )
    return found


def last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT ifnull(max(id), 0) FROM decisions").fetchone()[0])


def _crc(row: tuple[object, ...]) -> int:
    return zlib.crc32(" ".join(map(str, row)).encode())
