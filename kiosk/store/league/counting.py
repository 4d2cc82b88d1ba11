"""Follows the log in the order of its rows, and keeps the league's tables up with it.

This is the only way into the league, for a move just played as for one from an old or rescued log. It can
stop after any move and go on later, so that a long log is counted while the kiosk runs.
"""

import sqlite3
from collections import deque
from dataclasses import astuple, dataclass
from typing import NamedTuple

from kiosk.rules import Refused, Sitting
from kiosk.store import decisions, log, marks
from kiosk.store.decisions import OperatorDecision
from kiosk.store.errors import Damaged, StoreError
from kiosk.store.league import figures, nights, seats
from kiosk.store.league.figures import CountedMove

_SPAN, _NIGHT = "span", "night"
_UNPLAYABLE = (Refused, StoreError, TypeError)  # a spoilt value may be of any type


@dataclass
class CountedSoFar:
    """The last move, opening and decision that have been counted."""

    move: int
    sitting: int
    decision: int
    played_at: int | None  # the date of the last play, in seconds since 1970
    reset_at_move: int  # the records and the most wins count from after this row
    next_span: str  # what the next move must begin: "span", "night" or nothing

    @property
    def night_is_over(self) -> bool:
        """Whether the operator has ended it."""
        return self.next_span == _NIGHT


class Replayed(NamedTuple):
    """A sitting as far as it has been counted. Handing it back to `count` saves a replay."""

    number: int
    sitting: Sitting


class _MoveRow(NamedTuple):
    id: int
    sitting: int
    text: str
    depth: int
    at: int


def so_far(db: sqlite3.Connection) -> CountedSoFar:
    if row := db.execute("SELECT * FROM counted").fetchone():
        return CountedSoFar(*row)
    raise Damaged("the log has lost its place in the league")


def is_behind(db: sqlite3.Connection) -> bool:
    query = """
        SELECT move < (SELECT max(id) FROM moves) OR sitting < (SELECT max(id) FROM sittings)
        OR decision < (SELECT max(id) FROM decisions) FROM counted"""
    return any(behind for (behind,) in db.execute(query))


def moves_behind(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM moves WHERE id > ?", (so_far(db).move,)).fetchone()[0])


def count(db: sqlite3.Connection, most: int, known: Replayed | None = None) -> Replayed | None:
    """Within a transaction, counts up to `most` more moves, and whatever lies between them."""
    done = so_far(db)
    query = "SELECT id, sitting, text, depth, at FROM moves WHERE id > ? ORDER BY id LIMIT ?"
    rows = list(map(_MoveRow._make, db.execute(query, (done.move, most))))
    waiting = deque(decisions.since(db, done.decision))
    marked = marks.between(db, done.move + 1, rows[-1].id if rows else 0)
    for row in rows:
        while waiting and waiting[0][1].move < row.id:
            _decide(db, done, *waiting.popleft())
        _open_sittings(db, done, row.sitting)
        _enter_span(db, done, row, marked[row.id])
        known = _count_move(db, row, known, by_hand=any(mark in marks.BY_HAND for mark in marked[row.id]))
        done.move = row.id
    if not db.execute("SELECT 1 FROM moves WHERE id > ?", (done.move,)).fetchone():
        for number, decision in waiting:
            _decide(db, done, number, decision)
        _open_sittings(db, done, db.execute("SELECT ifnull(max(id), 0) FROM sittings").fetchone()[0])
    db.execute("REPLACE INTO counted (rowid, move, sitting, decision, played_at, reset_at_move, next_span)"
               " VALUES (1, ?, ?, ?, ?, ?, ?)", astuple(done))  # fmt: skip
    return known


def _open_sittings(db: sqlite3.Connection, done: CountedSoFar, last: int) -> None:
    """Seats the players of each sitting up to this one."""
    if last > done.sitting:
        query = "SELECT id FROM sittings WHERE id > ? AND id <= ? ORDER BY id"
        for (number,) in db.execute(query, (done.sitting, last)).fetchall():
            _replay(db, number, 0)
        done.sitting = last


def _replay(db: sqlite3.Connection, number: int, last_row: int) -> Sitting | None:
    """The sitting as far as this row, with its players seated. None if it cannot be replayed."""
    stored = log.find(db, number)
    if stored is None or db.execute("SELECT 1 FROM unplayable WHERE sitting = ?", (number,)).fetchone():
        return None
    try:
        sitting = log.sitting_at(db, stored, last_row)
    except _UNPLAYABLE:
        db.execute("INSERT INTO unplayable VALUES (?)", (number,))
        return None
    seats.follow(db, number, sitting.state)
    return sitting


def _enter_span(db: sqlite3.Connection, done: CountedSoFar, row: _MoveRow, its_marks: marks.Marks) -> None:
    if nights.is_play(row.text):
        if nights.begins_night(done.played_at, row.at, its_marks):
            done.next_span = _NIGHT
        done.played_at = row.at
        if done.next_span:
            db.execute(
                "INSERT INTO spans VALUES (?, (SELECT ifnull(max(night), 0) + ? FROM spans),"
                " (SELECT max(id) FROM seasons WHERE ended IS NULL), 0, ?)",
                (row.id, done.night_is_over, row.at),
            )
            done.next_span = ""


def _count_move(
    db: sqlite3.Connection, row: _MoveRow, known: Replayed | None, by_hand: bool
) -> Replayed | None:
    undo = row.text == log.UNDO
    usable = known and known.number == row.sitting and (known.sitting.past or not undo)
    before = known.sitting if known and usable else _replay(db, row.sitting, row.id - 1)
    if before is None:
        return None
    try:
        after = before.play(row.text)
    except _UNPLAYABLE:  # what was counted of it stays
        db.execute("INSERT INTO unplayable VALUES (?)", (row.sitting,))
        return None
    if undo:
        undone = log.undone_row(db, row.sitting, row.id, row.depth)
        again = Sitting(after.state).play(before.past[-1].move)
        figures.take_back(db, CountedMove(undone, row.sitting, after.state, again))
    else:
        move = CountedMove(row.id, row.sitting, before.state, after)
        figures.add(db, move, by_hand=by_hand)
        if move.ends_deal:  # the later the date, the likelier it is that the clock has been set
            db.execute(
                "UPDATE spans SET at = ? WHERE first_move = (SELECT max(first_move) FROM spans)", (row.at,)
            )
    return Replayed(row.sitting, after)


def _decide(db: sqlite3.Connection, done: CountedSoFar, number: int, decision: OperatorDecision) -> None:
    _open_sittings(db, done, decision.sitting)
    done.decision = number
    match decision.action:
        case (decisions.RENAME_PLAYER, old, new):
            seats.rename_player(db, old, new)
        case (decisions.STRIKE_RECORD, move, kind):
            db.execute("DELETE FROM records WHERE move = ? AND kind = ?", (move, kind))
        case (decisions.START_NIGHT,):
            done.next_span = _NIGHT
        case (decisions.RESET_RECORDS,):
            db.execute("DELETE FROM records")
            done.reset_at_move, done.next_span = done.move, done.next_span or _SPAN
        case (decisions.START_SEASON | decisions.END_SEASON as what,):
            db.execute("UPDATE seasons SET ended = ? WHERE ended IS NULL", (decision.at,))
            if what == decisions.START_SEASON:
                db.execute("INSERT INTO seasons (began) VALUES (?)", (decision.at,))
            done.next_span = done.next_span or _SPAN
