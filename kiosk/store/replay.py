"""Plays a sitting's stored moves again, to its state and its summary, and keeps what that came to.

A long sitting starts from a checkpoint: the seats, tabs and house rules between two deals. That is all that
one deal hands on to the next, so it says nothing of how any game holds a turn.
"""

import json
import sqlite3
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple, Self
from zlib import crc32

from kiosk.rules import HouseRules, Next, Sitting, State, Undo
from kiosk.rules.games import GAMES
from kiosk.rules.shared_state import SharedState
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.rules.tally import Tally
from kiosk.store import entries
from kiosk.store.contents import Stored
from kiosk.store.entries import LogEntry
from kiosk.store.errors import StoreError
from kiosk.store.league.summary import Summary
from kiosk.store.opening import Opening

VERSION = 2  # of summaries and checkpoints. Raising it has every one worked out afresh
CHECKPOINT_EVERY = 200  # moves, at the least
CHECKPOINTS_KEPT = 3


class Checkpoint(NamedTuple):
    """How things stood before a `next`, whose id and step these are."""

    id: int
    step: int
    between_deals: dict[str, Any]
    summary: Summary


class Replay(NamedTuple):
    """A sitting with its summary. `past` has the summary before each move that can still be undone."""

    number: int
    sitting: Sitting
    summary: Summary
    past: tuple[Summary, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()

    @classmethod
    def start(cls, sitting: Sitting, opening: LogEntry) -> Self:
        return cls(opening.sitting, sitting, Summary.of(sitting.state, opening))

    def then(self, after: Sitting, entry: LogEntry, period: int) -> Self:
        """With the move in `entry`, which has already been played and gave `after`."""
        before, summary, checkpoints = self.sitting.state, self.summary, self.checkpoints
        earlier, later = (after, self.sitting) if isinstance(after.move, Undo) else (self.sitting, after)
        if after.move is None or not later.past or later.past[-1].before != earlier.state:
            # A log with a move left out would replay to other tabs than the players were shown.
            raise StoreError(f"{after.move} does not follow from the last move in the log")
        if isinstance(after.move, Undo):
            return type(self)(self.number, after, self.past[-1], self.past[:-1], checkpoints)
        if isinstance(after.move, Next):
            moves_since = entry.step - (checkpoints[-1].step if checkpoints else 0)
            if moves_since >= CHECKPOINT_EVERY:
                made = Checkpoint(entry.id, entry.step, between_deals(before), summary)
                checkpoints = (*checkpoints[1 - CHECKPOINTS_KEPT :], made)
        past = (*self.past[1 - UNDO_DEPTH :], summary)
        return type(self)(self.number, after, summary.after(before, after, entry, period), past, checkpoints)


def between_deals(state: State) -> dict[str, Any]:
    players = {"seats": state.seats, "house": state.house_seat, "first_seat": state.first_seat}
    chips = {"tabs": dict(state.tabs), "settled": dict(state.settled)}
    return {"game": state.game, "rules": state.rules.as_text(), "deal": state.deal, **players, **chips}


def from_between_deals(stored: dict[str, Any]) -> Sitting:
    """A sitting for which `next` gives what it gave then. It knows nothing of the deal before."""
    shared = SharedState(
        rules=HouseRules(**stored["rules"]),
        deal=stored["deal"],
        seats=tuple(stored["seats"]),
        house_seat=stored["house"],
        first_seat=stored["first_seat"],
        tabs=Tally(stored["tabs"]),
        settled=Tally(stored["settled"]),
    )
    return Sitting(GAMES[stored["game"]].of(shared))


def replays(
    db: sqlite3.Connection, stored: Stored, periods: Sequence[int], undos: int = 0
) -> Iterator[Replay]:
    """The sitting after each move that stands, from a checkpoint far enough back to allow so many undos.

    Raises `Damaged`, or `Refused` for a sitting that the rules do not allow.
    """
    checkpoints = _checkpoints(db, stored)
    undone, start = _look_back(db, stored, checkpoints, undos)

    def period_of(entry: LogEntry) -> int:
        return periods[bisect(periods, entry.id) - 1]

    if start:
        (first,) = entries.select(db, "id = ?", start.id)
        earlier = tuple(each for each in checkpoints if each.id <= start.id)
        before = Replay(stored.number, from_between_deals(start.between_deals), start.summary, (), earlier)
        dealt = before.then(before.sitting.play(first.text), first, period_of(first))
        replay = dealt._replace(sitting=Sitting(dealt.sitting.state), past=())
    else:
        first = stored.first
        replay = Replay.start(Opening.from_json(first.text).start(), first)
    yield replay
    for entry in entries.moves(db, first):
        if entry.text != entries.UNDO and entry.id not in undone:
            yield (replay := replay.then(replay.sitting.play(entry.text), entry, period_of(entry)))


def _look_back(
    db: sqlite3.Connection, stored: Stored, checkpoints: Sequence[Checkpoint], undos: int
) -> tuple[set[int], Checkpoint | None]:
    """The latest checkpoint that so many moves stand on, and the ids of the moves since that were undone."""
    by_id, undone, owed, standing = {each.id: each for each in checkpoints}, set[int](), 0, 0
    query = "SELECT id, text = ? FROM log WHERE sitting = ? AND kind = ? ORDER BY id DESC"
    with closing(db.execute(query, (entries.UNDO, stored.number, entries.MOVE))) as rows:
        for number, is_undo in rows:
            if is_undo:
                owed += 1
            elif owed:
                owed -= 1
                undone.add(number)
            elif standing >= undos and number in by_id:
                return undone, by_id[number]
            else:
                standing += 1
    return undone, None


# The `summaries` table. A row's checksum covers the entry that it goes up to, so it fits no other log


def _checksum(last: LogEntry, summary: str, checkpoints: str) -> int:
    return crc32(f"{summary}\n{checkpoints}".encode(), entries.checksum((VERSION, *last)))


def save(
    db: sqlite3.Connection, last: LogEntry, summary: Summary, checkpoints: Sequence[Checkpoint] = ()
) -> None:
    texts = [json.dumps(part, separators=(",", ":"), ensure_ascii=False) for part in (summary, checkpoints)]
    row = last.sitting, last.id, *texts, _checksum(last, *texts)
    db.execute("REPLACE INTO summaries VALUES (?, ?, ?, ?, ?)", row)


def load_summaries(db: sqlite3.Connection, sittings: dict[int, Stored]) -> dict[int, Summary]:
    """By sitting, those that are sound and go up to its last move."""
    return {
        number: Summary.from_json(json.loads(texts[0]))
        for number, *texts, crc in db.execute("SELECT sitting, summary, checkpoints, crc FROM summaries")
        if number in sittings and crc == _checksum(sittings[number].last, *texts)
    }


def _checkpoints(db: sqlite3.Connection, stored: Stored) -> list[Checkpoint]:
    query = "SELECT entry, summary, checkpoints, crc FROM summaries WHERE sitting = ?"
    for entry, *texts, crc in db.execute(query, (stored.number,)).fetchall():
        if any(crc == _checksum(it, *texts) for it in entries.select(db, "id = ?", entry)):
            found = map(Checkpoint._make, json.loads(texts[1]))
            return [each._replace(summary=Summary.from_json(each.summary)) for each in found]
    return []
