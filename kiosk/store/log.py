"""Sittings and their moves: adding to the log, and replaying it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.rules import HouseRules, Refused, Sitting, State
from kiosk.rules.house import Game
from kiosk.rules.moves import Undo
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.store import audits, checkpoints, checksums, marks
from kiosk.store.checksums import Checksum
from kiosk.store.errors import StoreError
from kiosk.store.marks import Marks

CHECKPOINT_EVERY = 200
SET_ASIDE = "set aside"
UNDO = str(Undo())
_EVERY_ROW = 2**63 - 1
_SEATING = ("join ", "leave ", "rename ")


@dataclass(frozen=True)
class Opening:
    """How a sitting began. With its moves, this is all that there is to it."""

    game: Game
    players: tuple[str, ...]
    rules: HouseRules
    house_seat: str | None = None

    @classmethod
    def of(cls, state: State) -> Opening:
        return cls(state.game, state.seats, state.rules, state.house_seat)

    @classmethod
    def from_json(cls, text: str) -> Opening:
        try:
            parts = json.loads(text)
            rules = HouseRules(**parts["rules"])
            return cls.of(
                Sitting.start(parts["game"], parts["players"], rules, parts.get("house_seat")).state
            )
        except (json.JSONDecodeError, RecursionError, TypeError, KeyError, AttributeError) as error:
            raise Refused("the game, players and house rules cannot be read") from error

    def to_json(self) -> str:
        parts = {"game": self.game, "players": self.players, "rules": self.rules.as_text()}
        house = {"house_seat": self.house_seat} if self.house_seat else {}
        return json.dumps({**parts, **house}, ensure_ascii=False)

    def same_as(self, other: Opening) -> bool:
        """Whether the two differ in nothing but the letter case of names."""
        return self.to_json().casefold() == other.to_json().casefold()

    def start(self) -> Sitting:
        return Sitting.start(self.game, self.players, self.rules, self.house_seat)


class Stored(NamedTuple):
    """A sitting in the log. `at` is when it began, by a clock that may have been wrong."""

    number: int
    opening: str
    at: int
    ended: str | None

    def began_as(self, opening: Opening) -> bool:
        try:
            return Opening.from_json(self.opening).same_as(opening)
        except Refused:
            return False


class Place(NamedTuple):
    """The end of a sitting's log: how many moves stand, and the sitting that they make."""

    number: int
    checksum: Checksum
    depth: int
    sitting: Sitting

    @property
    def row(self) -> int | None:
        """The id of its last move."""
        return self.checksum.row or None


class Played(NamedTuple):
    """A move in notation, when it was played, in seconds since 1970, and its marks."""

    text: str
    at: int
    marks: Marks = ()


def opening_of(sitting: Sitting) -> str:
    """How a sitting that has just started is stored."""
    opening = Opening.of(sitting.state)
    if opening.start().state != sitting.state:
        raise StoreError("only a sitting that has just started can begin a log")
    return opening.to_json()


def check_follows(before: Sitting, after: Sitting) -> None:
    """A log with a move left out would replay to other tabs than the players were shown."""
    try:
        follows = after.move is not None and before.play(after.move).state == after.state
    except Refused:
        follows = False
    if not follows:
        raise StoreError(f"{after.move} does not follow from the last move in the log")


@contextmanager
def savepoint(db: sqlite3.Connection) -> Iterator[None]:
    """Takes back what the block wrote if it raises."""
    db.execute("SAVEPOINT block")
    try:
        yield
    except Exception:
        if db.in_transaction:  # after some errors SQLite has already rolled everything back
            db.execute("ROLLBACK TO block")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE block")


def sittings(db: sqlite3.Connection) -> Iterator[Stored]:
    """The most recently played first."""
    with closing(db.execute("SELECT id, opening, at, ended FROM sittings ORDER BY recent DESC")) as rows:
        yield from map(Stored._make, rows)


def find(db: sqlite3.Connection, number: int | None) -> Stored | None:
    row = db.execute("SELECT id, opening, at, ended FROM sittings WHERE id = ?", (number,)).fetchone()
    return Stored(*row) if row else None


def begin(db: sqlite3.Connection, opening: str, at: int, number: int | None = None) -> Place:
    """Adds a sitting with this opening, as JSON, under this number or else the next."""
    sitting = Opening.from_json(opening).start()
    added = db.execute(
        "INSERT INTO sittings (id, opening, at, recent) SELECT ?, ?, ?, ifnull(max(recent), 0) + 1"
        " FROM sittings",
        (number, opening, at),
    )
    audits.count(db, "sittings")
    place = Place(added.lastrowid or 0, checksums.of_opening(opening), 0, sitting)
    checksums.save(db, place.number, place.checksum)
    return place


def make_recent(db: sqlite3.Connection, number: int) -> None:
    newest = "(SELECT max(recent) FROM sittings)"
    db.execute(f"UPDATE sittings SET recent = {newest} + 1 WHERE id = ? AND recent < {newest}", (number,))


def end(db: sqlite3.Connection, number: int, why: str) -> None:
    db.execute("UPDATE sittings SET ended = ? WHERE id = ?", (why, number))


def append(db: sqlite3.Connection, place: Place, steps: Sequence[Sitting], played: Sequence[Played]) -> Place:
    """Adds the moves `played`, each of which made the sitting at the same place in `steps`."""
    if _last(db, place.number)[0] != place.row:
        raise StoreError("another program has added moves to this sitting")
    for after, move in zip(steps, played, strict=True):
        place = _add(db, place, after, move)
    checksums.save(db, place.number, place.checksum)
    return place


def play(db: sqlite3.Connection, place: Place, move: Played) -> Place:
    """Plays and adds a move. Unlike `Sitting.play`, it can undo all the way to the first one."""
    sitting = place.sitting
    if move.text == UNDO and place.depth and not sitting.past and (stored := find(db, place.number)):
        sitting = sitting_at(db, stored)
    return append(db, place, [sitting.play(move.text)], [move])


def _add(db: sqlite3.Connection, place: Place, after: Sitting, move: Played) -> Place:
    text, undo = str(after.move), isinstance(after.move, Undo)
    depth = place.depth + (-1 if undo else 1)
    checkpoint = None if undo or depth % CHECKPOINT_EVERY else checkpoints.dump(after.state)
    added = db.execute(
        "INSERT INTO moves (sitting, text, depth, at, state) VALUES (?, ?, ?, ?, ?)",
        (place.number, text, depth, move.at, checkpoint),
    )
    row = added.lastrowid or 0
    marks.add(db, row, move.marks)
    audits.add_move(db, place.sitting.state, after)
    return Place(place.number, place.checksum.plus(row, depth, text), depth, after)


def replay(db: sqlite3.Connection, stored: Stored) -> Place:
    """The end of this sitting's log."""
    checksum = checksums.current(db, stored.number, stored.opening)
    return Place(stored.number, checksum, _last(db, stored.number)[1], sitting_at(db, stored))


def sitting_at(db: sqlite3.Connection, stored: Stored, last_row: int = _EVERY_ROW) -> Sitting:
    """Plays the moves that stood at this row, from a checkpoint far enough back to allow the usual undos."""
    sitting = Opening.from_json(stored.opening).start()
    texts: list[str] = []
    with closing(_standing(db, stored.number, last_row)) as standing:
        for text, checkpoint in standing:
            if checkpoint and len(texts) >= UNDO_DEPTH and (state := checkpoints.load(checkpoint)):
                sitting = Sitting(state)
                break
            texts.append(text)
    for text in reversed(texts):
        sitting = sitting.play(text)
    return Sitting(sitting.state, past=sitting.past)


def players(db: sqlite3.Connection, stored: Stored) -> list[str]:
    """Everybody who has a tab at the end of this sitting. Only the moves that change seats are played."""
    sitting = Opening.from_json(stored.opening).start()
    standing = _standing(db, stored.number, _EVERY_ROW)
    for text in reversed([text for text, _ in standing if str(text).startswith(_SEATING)]):
        sitting = sitting.play(text)
    return list(sitting.state.tabs)


def moves(db: sqlite3.Connection, number: int) -> Iterator[Played]:
    """Every move as it was played, undos included."""
    first, last = db.execute("SELECT min(id), max(id) FROM moves WHERE sitting = ?", (number,)).fetchone()
    marked = marks.between(db, first, last)
    query = "SELECT id, text, at FROM moves WHERE sitting = ? ORDER BY id"
    with closing(db.execute(query, (number,))) as rows:
        yield from (Played(text, at, marked.get(row, ())) for row, text, at in rows)


def last_moves(db: sqlite3.Connection, number: int, last_row: int, count: int) -> dict[int, Played]:
    """By row and oldest first, so many of a sitting's moves up to this row, without their marks."""
    query = "SELECT id, text, at FROM moves WHERE sitting = ? AND id <= ? ORDER BY id DESC LIMIT ?"
    rows = db.execute(query, (number, last_row, count)).fetchall()
    return {row: Played(text, at) for row, text, at in reversed(rows)}


def with_marks(found: Mapping[int, Played], marked: Mapping[int, Marks]) -> list[Played]:
    return [move._replace(marks=marked.get(row, ())) for row, move in found.items()]


def undone_row(db: sqlite3.Connection, number: int, row: int, depth: int) -> int:
    """The row of the move that was taken back by the undo in `row`, which left `depth` moves standing."""
    query = "SELECT id FROM moves WHERE sitting = ? AND id < ? AND depth = ? AND text != ? ORDER BY id DESC"
    found = db.execute(f"{query} LIMIT 1", (number, row, depth + 1, UNDO)).fetchone()
    return int(found[0]) if found else 0


def reversals(db: sqlite3.Connection, number: int, count: int) -> list[str]:
    """The moves that would cancel a sitting's last `count`: an undo for a move, and the move for an undo."""
    query = """
        SELECT CASE WHEN text != :undo THEN :undo ELSE (
            SELECT text FROM moves WHERE sitting = :number AND id < last.id AND depth = last.depth + 1
            AND text != :undo ORDER BY id DESC LIMIT 1
        ) END FROM moves AS last WHERE sitting = :number ORDER BY id DESC LIMIT :count"""
    return [text for (text,) in db.execute(query, {"undo": UNDO, "number": number, "count": count})]


def _last(db: sqlite3.Connection, number: int, last_row: int = _EVERY_ROW) -> tuple[int | None, int]:
    query = "SELECT id, depth FROM moves WHERE sitting = ? AND id <= ? ORDER BY id DESC LIMIT 1"
    return db.execute(query, (number, last_row)).fetchone() or (None, 0)


def _standing(
    db: sqlite3.Connection, number: int, last_row: int
) -> Generator[tuple[str, str | None], None, None]:
    """The moves not undone by this row, newest first, with checkpoints: at each depth, the last played."""
    _, depth = _last(db, number, last_row)
    query = (
        "SELECT text, state, depth FROM moves WHERE sitting = ? AND id <= ? AND text != ? ORDER BY id DESC"
    )
    with closing(db.execute(query, (number, last_row, UNDO))) as rows:
        for text, checkpoint, row_depth in rows:
            if row_depth < depth:
                break
            if row_depth == depth:
                yield text, checkpoint
                depth -= 1
    if depth:
        raise StoreError(f"a move is missing from sitting {number}")
