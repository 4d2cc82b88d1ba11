"""What a log holds, short of its moves: its sittings, and what has been decided. It is kept in memory."""

import json
import sqlite3
from typing import NamedTuple, Self

from kiosk.store import entries
from kiosk.store.entries import LogEntry
from kiosk.store.errors import Damaged

# Why a sitting ended. Release 0.1.0 also wrote "idle".
SETTLED, UNPAID, SET_ASIDE = "settled", "unpaid", "set aside"

# A period is the play between two of these, and is known by the id of the first. It lies within one night
# and one season, so a sitting can be summarised period by period, whatever is decided later.
_BEGIN_A_PERIOD = (entries.NIGHT, entries.START_SEASON, entries.END_SEASON, entries.RESET)
_LAST_MOVES = """SELECT (SELECT max(id) FROM log WHERE sitting = opening.sitting AND kind = 'move')
    FROM log AS opening WHERE kind != 'move' AND kind = 'open'"""  # the first test chooses the index


class Stored(NamedTuple):
    """A sitting in the log. `last` is its latest move, or else `first`, which is its opening."""

    number: int
    first: LogEntry
    last: LogEntry
    ended: str | None = None

    @property
    def opening(self) -> str:
        return self.first.text


class Extent(NamedTuple):
    """How many moves a log holds, and how many other entries."""

    moves: int = 0
    others: int = 0

    @classmethod
    def of(cls, db: sqlite3.Connection) -> Self:
        """Quickly, and checking nothing."""
        moves = f"SELECT total(step) FROM log WHERE id IN ({_LAST_MOVES})"
        query = f"SELECT ({moves}), count(*) FROM log WHERE kind != 'move'"
        return cls(*map(int, db.execute(query).fetchone()))


class Contents:
    def __init__(self) -> None:
        self.last_id = 0
        self.extent = Extent()
        self.sittings: dict[int, Stored] = {}  # by number, the one played last at the end
        self.periods = [0]
        self.nights: list[int] = []  # the period with which each begins
        self.night_is_over = True  # whether the next play begins one, however soon it comes
        self.seasons: list[tuple[LogEntry, LogEntry | None]] = []  # the start and end of each
        self.renamings: list[tuple[LogEntry, str, str]] = []  # with the old name and the new
        self.struck: set[tuple[int, str]] = set()  # records, by move and kind
        self.reset_at = 0  # records and most wins count from this period
        self.memos: list[LogEntry] = []
        self._last_night_mark = 0

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        found, contents = entries.select(db, f"kind != '{entries.MOVE}'"), cls()
        found += entries.select(db, f"id IN ({_LAST_MOVES})")
        for entry in sorted(found):
            contents.take(entry)
        if contents.last_id != entries.last_id(db):
            raise Damaged("the last move in the log belongs to no sitting")
        return contents

    def take(self, entry: LogEntry) -> None:
        """Follows the log in order. Of a sitting's moves, all but the last may be left out."""
        self.last_id, (moves, others) = entry.id, self.extent
        if entry.kind == entries.MOVE:
            stored = self.sittings.pop(entry.sitting)
            self.sittings[stored.number] = Stored(stored.number, stored.first, entry, stored.ended)
            self.extent = Extent(moves + entry.step - stored.last.step, others)
            return
        self.extent = Extent(moves, others + 1)
        if entry.kind in _BEGIN_A_PERIOD:
            self.periods.append(entry.id)
        match entry.kind:
            case entries.OPEN:
                self.sittings[entry.sitting] = Stored(entry.sitting, entry, entry)
            case entries.FINISH if entry.sitting in self.sittings:
                self.sittings[entry.sitting] = self.sittings[entry.sitting]._replace(ended=entry.text)
            case entries.NIGHT | entries.NIGHT_WAS:
                if entry.kind == entries.NIGHT:
                    self._last_night_mark, self.night_is_over = entry.id, False
                if self.nights[-1:] == [self._last_night_mark]:
                    self.nights.pop()
                if entry.text == entries.NEW or not self.nights:
                    self.nights.append(self._last_night_mark)
            case entries.END_NIGHT:
                self.night_is_over = True
            case entries.START_SEASON | entries.END_SEASON:
                self.seasons = [(start, end or entry) for start, end in self.seasons]
                if entry.kind == entries.START_SEASON:
                    self.seasons.append((entry, None))
            case entries.RENAME:
                old, new = json.loads(entry.text)
                self.renamings.append((entry, old, new))
            case entries.STRIKE:
                self.struck.add(tuple(json.loads(entry.text)))
            case entries.RESET:
                self.reset_at = entry.id
            case entries.MEMO:
                self.memos.append(entry)
