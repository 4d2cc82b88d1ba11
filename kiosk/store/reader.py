"""Everything that can be asked of the log without changing it."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, Self

from kiosk.rules import Refused
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.store import entries, files, notes, recovery, replay, throws
from kiosk.store.contents import Contents, Stored
from kiosk.store.entries import LogEntry
from kiosk.store.errors import Damaged, StoreError, explain, is_damage
from kiosk.store.league.standings import LeagueTables
from kiosk.store.league.summary import Summary
from kiosk.store.notes import Logged
from kiosk.store.replay import Checkpoint, Replay
from kiosk.store.throws import StoredThrow

_SECOND_ROLLS = ("notes.fixed", "notes.late")  # each is one more roll for the same throw


class LogReader:
    """Questions about one open log. Every failure is a `StoreError`.

    `notices` gathers sentences for the operator, such as that moves were lost.
    `revision` rises whenever the league may have changed.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder.absolute() if folder else None
        self.notices: list[str] = []
        self.revision = 0
        self._opened = ExitStack()
        self._league: tuple[int, LeagueTables] | None = None  # with the revision that it is good for
        self._catching_up: Iterator[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def sittings(self) -> Iterator[Stored]:
        """The most recently played first."""
        return reversed(list(self._contents.sittings.values()))

    def find(self, number: int) -> Stored:
        if number not in self._contents.sittings:
            raise StoreError(f"there is no sitting {number} in the log")
        return self._contents.sittings[number]

    def moves(self, stored: Stored) -> Iterator[LogEntry]:
        """Every move of the sitting as it was played, undos included."""
        with self._guarded():
            yield from entries.moves(self._db, stored.first)

    def replay(self, stored: Stored) -> Replay:
        """Raises `Refused` for a sitting that the rules do not allow."""
        with self._guarded():
            return deque(replay.replays(self._db, stored, self._contents.periods, UNDO_DEPTH), 1)[0]

    def tabs(self, stored: Stored) -> dict[str, int]:
        """Of everybody who sat down, in that order. A deal left unfinished at its end is void."""
        if stored.number not in self._summaries:
            with self._guarded():
                deque(self._summarise(stored), 0)
        summary = self._summaries[stored.number]
        if summary.problem:
            raise StoreError(f"sitting {stored.number} cannot be replayed: {summary.problem}")
        return {seat.name: seat.tab - (0 if stored.ended else seat.staked) for seat in summary.seats}

    def notes(
        self, limit: int = 20, kind: str | None = None, since: tuple[int, int] | None = None
    ) -> list[Logged]:
        """The latest, newest first: all, or those of one sitting from one deal on, each given by number."""
        with self._guarded():
            return notes.latest(self._db, limit, kind, since)

    def throws(self, limit: int, sitting: int | None = None) -> list[StoredThrow]:
        """The latest, oldest first, of one sitting or of all."""
        with self._guarded():
            return throws.latest(self._db, limit, sitting)

    def picture(self, note: int) -> bytes | None:
        with self._guarded():
            return notes.picture(self._db, note)

    def audit(self) -> dict[str, int]:
        """Counts of sittings, games won, moves, throws, undos, and "notes.KIND" for each kind of note."""
        with self._guarded():
            counts = {"throws": 0, "undos": 0} | dict(self._db.execute("SELECT name, count FROM counts"))
        counts["throws"] -= sum(counts.get(name, 0) for name in _SECOND_ROLLS)
        games = sum(line.wins for summary in self._summaries.values() for line in summary.figures)
        return counts | {
            "sittings": len(self._contents.sittings),
            "games": games,
            "moves": self._contents.extent.moves,
        }

    def recall(self, key: str, default: Any = None) -> Any:
        with self._guarded():
            return notes.recall(self._db, key, default)

    def copy_to(self, path: Path) -> None:
        """Writes the whole log as one new SQLite file, a few pages at a time."""
        try:
            with files.creating(path) as copy:
                self._db.backup(copy)
        except sqlite3.Error as error:
            raise explain(error, path.parent) from error

    # The league

    @property
    def league(self) -> LeagueTables:
        """While the log `is_behind`, it leaves out the sittings that have yet to be summarised."""
        if not self._league or self._league[0] != self.revision:
            self._league = self.revision, LeagueTables(self._contents, self._summaries, self._played_before)
        return self._league[1]

    @property
    def is_behind(self) -> bool:
        return len(self._summaries) < len(self._contents.sittings)

    @property
    def moves_behind(self) -> int:
        return sum(stored.last.step for stored in self.sittings() if stored.number not in self._summaries)

    def catch_up(self, moves: int | None = None) -> None:
        """Summarises the sittings that lack a summary, the latest first: all, or for so many more moves."""
        steps, self._catching_up = self._catching_up or self._summarise_all(), None
        with self._guarded():
            deque(islice(steps, moves), 0)
        self._catching_up = steps if self.is_behind else None

    def _summarise_all(self) -> Iterator[None]:
        for stored in self.sittings():
            if stored.number not in self._summaries:
                yield from self._summarise(stored)

    def _summarise(self, stored: Stored) -> Iterator[None]:
        """Yields before each move. What can be replayed of a sitting counts, even if the rest cannot."""
        summary, checkpoints = Summary(), tuple[Checkpoint, ...]()
        try:
            for step in replay.replays(self._db, stored, self._contents.periods):
                summary, checkpoints = step.summary, step.checkpoints
                yield
        except Refused as refused:
            summary = summary._replace(problem=str(refused))
        self._keep(stored, summary, checkpoints)

    def _keep(self, stored: Stored, summary: Summary, checkpoints: tuple[Checkpoint, ...]) -> None:
        self._summaries[stored.number] = summary
        self.revision += 1

    def _played_before(self, entry: float = inf) -> int:
        """The date of the last play before the entry with this id. `end` may have come the morning after."""
        where = f"id < ? AND kind = '{entries.MOVE}' AND text != '{entries.END}' ORDER BY id DESC LIMIT 1"
        with self._guarded():
            return max(
                (it.at for it in entries.select(self._db, where, min(entry, self._contents.last_id + 1))),
                default=0,
            )

    def _load(self, db: sqlite3.Connection) -> None:
        self._db, self._contents = db, Contents.read(db)
        self._summaries = replay.load_summaries(db, self._contents.sittings)
        self._catching_up = None
        self.revision += 1

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise explain(error, self.folder) from error


def read_log(folder: Path, *, quick: bool = False) -> LogReader:
    """The log as it stands, or what the next start would make of one that is damaged or of an old format.

    It takes no lock and changes no file, so a kiosk may be playing, and the disk full or read-only.
    If `quick`, a large log is not read through, and only what is used of it is checked.
    """
    reader = LogReader(folder)
    try:
        with ExitStack() as opened:
            db, said, expected = recovery.read(folder, opened, quick=quick)
            reader._load(db)
            losses = expected.losses(reader._contents.extent)
            if quick and losses and not said:
                raise Damaged("the log lacks entries, which a backup may hold")
            reader.notices = said + losses + expected.unsaved_play()
            reader._opened = opened.pop_all()
    except (sqlite3.Error, OSError, Damaged) as error:
        if quick and is_damage(error):
            return read_log(folder)
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"the log in {folder} cannot be read: {cause}") from error
    return reader
