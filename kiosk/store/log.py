"""Sittings and their moves: adding to the log, and replaying it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.rules import HouseRules, Refused, Sitting, State
from kiosk.rules.house import Game
from kiosk.rules.moves import Undo
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.store import checkpoints, records
from kiosk.store.errors import StoreError

CHECKPOINT_EVERY = 200


@dataclass(frozen=True)
class Opening:
    """How a sitting began. With its moves, this is all that there is to it."""

    game: Game
    players: tuple[str, ...]
    rules: HouseRules

    @classmethod
    def of(cls, state: State) -> Opening:
        return cls(state.game, state.seats, state.rules)

    @classmethod
    def from_json(cls, text: str) -> Opening:
        try:
            parts = json.loads(text)
            return cls.of(Sitting.start(parts["game"], parts["players"], HouseRules(**parts["rules"])).state)
        except (json.JSONDecodeError, RecursionError, TypeError, KeyError, AttributeError) as error:
            raise Refused("the game, players and house rules cannot be read") from error

    def to_json(self) -> str:
        parts = {"game": self.game, "players": self.players, "rules": self.rules.as_text()}
        return json.dumps(parts, ensure_ascii=False)

    def same_as(self, other: Opening) -> bool:
        """Whether the two differ in nothing but the letter case of names."""
        return self.to_json().casefold() == other.to_json().casefold()

    def start(self) -> Sitting:
        return Sitting.start(self.game, self.players, self.rules)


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
    """The end of a sitting's log: its last row, how many moves stand, and the sitting that they make."""

    number: int
    row: int | None
    depth: int
    sitting: Sitting


def sittings(db: sqlite3.Connection) -> Iterator[Stored]:
    """The most recently played first."""
    with closing(db.execute("SELECT id, opening, at, ended FROM sittings ORDER BY recent DESC")) as rows:
        yield from map(Stored._make, rows)


def begin(db: sqlite3.Connection, sitting: Sitting, at: int) -> Place:
    opening = Opening.of(sitting.state)
    if opening.start().state != sitting.state:
        raise StoreError("only a sitting that has just started can begin a log")
    added = db.execute(
        "INSERT INTO sittings (opening, at, recent) SELECT ?, ?, ifnull(max(recent), 0) + 1 FROM sittings",
        (opening.to_json(), at),
    )
    records.count(db, "sittings")
    return Place(added.lastrowid or 0, None, 0, sitting)


def make_recent(db: sqlite3.Connection, number: int) -> None:
    newest = "(SELECT max(recent) FROM sittings)"
    db.execute(f"UPDATE sittings SET recent = {newest} + 1 WHERE id = ? AND recent < {newest}", (number,))


def end(db: sqlite3.Connection, number: int, why: str) -> None:
    db.execute("UPDATE sittings SET ended = ? WHERE id = ?", (why, number))


def append(db: sqlite3.Connection, place: Place, after: Sitting, at: int) -> Place:
    if _last(db, place.number)[0] != place.row:
        raise StoreError("another program has added moves to this sitting")
    undo = isinstance(after.move, Undo)
    depth = place.depth + (-1 if undo else 1)
    if undo:
        with closing(_standing(db, place.number, place.depth)) as standing:
            records.take_back(db, next(standing)[0])
    checkpoint = None if undo or depth % CHECKPOINT_EVERY else checkpoints.dump(after.state)
    row = db.execute(
        "INSERT INTO moves (sitting, text, depth, at, state) VALUES (?, ?, ?, ?, ?)",
        (place.number, str(after.move), depth, at, checkpoint),
    ).lastrowid
    records.add(db, row or 0, after)
    return Place(place.number, row, depth, after)


def replay(db: sqlite3.Connection, stored: Stored) -> Place:
    """Plays the moves that stand, from a checkpoint far enough back to allow the usual undos."""
    row, depth = _last(db, stored.number)
    sitting = Opening.from_json(stored.opening).start()
    texts: list[str] = []
    with closing(_standing(db, stored.number, depth)) as standing:
        for _, text, checkpoint in standing:
            if checkpoint and len(texts) >= UNDO_DEPTH and (state := checkpoints.load(checkpoint)):
                sitting = Sitting(state)
                break
            texts.append(text)
    for text in reversed(texts):
        sitting = sitting.play(text)
    return Place(stored.number, row, depth, Sitting(sitting.state, past=sitting.past))


def moves(db: sqlite3.Connection, number: int) -> Iterator[str]:
    """Every move as it was played, undos included."""
    with closing(db.execute("SELECT text FROM moves WHERE sitting = ? ORDER BY id", (number,))) as rows:
        yield from (text for (text,) in rows)


def _last(db: sqlite3.Connection, number: int) -> tuple[int | None, int]:
    query = "SELECT id, depth FROM moves WHERE sitting = ? ORDER BY id DESC LIMIT 1"
    return db.execute(query, (number,)).fetchone() or (None, 0)


def _standing(
    db: sqlite3.Connection, number: int, depth: int
) -> Generator[tuple[int, str, str | None], None, None]:
    """The moves that have not been undone, newest first: at each depth, the last to be played."""
    query = "SELECT id, text, state, depth FROM moves WHERE sitting = ? AND text != ? ORDER BY id DESC"
    with closing(db.execute(query, (number, str(Undo())))) as rows:
        for row, text, checkpoint, row_depth in rows:
            if row_depth < depth:
                break
            if row_depth == depth:
                yield row, text, checkpoint
                depth -= 1
    if depth:
        raise StoreError(f"a move is missing from sitting {number}")
