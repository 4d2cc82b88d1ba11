"""Everything that can be asked of the log without changing it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from kiosk.league import Figures, League, Night, Record, Season, Standing
from kiosk.rules import Refused, Sitting
from kiosk.store import audits, files, log, notes, recovery
from kiosk.store.errors import StoreError, explain
from kiosk.store.league import cache, counting, regulars, seats, standings
from kiosk.store.league.regulars import Company
from kiosk.store.log import Played, Stored

_COUNTED_AT_ONCE = 10_000  # moves, which are held in memory


class LogReader:
    """Questions about one open log. Every failure is a `StoreError`.

    `notices` gathers sentences for the operator, such as that moves were lost.
    """

    def __init__(self, folder: Path | None, db: sqlite3.Connection) -> None:
        self.folder = folder.absolute() if folder else None
        self.notices: list[str] = []
        self._db = db

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def sittings(self) -> Iterator[Stored]:
        """The most recently played first."""
        with self._guarded():
            yield from log.sittings(self._db)

    def find(self, number: int) -> Stored:
        for stored in self.sittings():
            if stored.number == number:
                return stored
        raise StoreError(f"there is no sitting {number} in the log")

    def moves(self, stored: Stored) -> Iterator[Played]:
        """Every move of the sitting as it was played, undos included."""
        with self._guarded():
            yield from log.moves(self._db, stored.number)

    def replay(self, stored: Stored) -> Sitting:
        with self._guarded():
            try:
                return log.replay(self._db, stored).sitting
            except (Refused, TypeError) as error:
                raise StoreError(f"sitting {stored.number} cannot be replayed: {error}") from error

    def players(self, stored: Stored) -> list[str]:
        """Everybody who sat down in the sitting, in that order, by the names that they last had in it."""
        with self._guarded():
            return (
                log.players(self._db, stored) if self.is_behind else list(seats.ids(self._db, stored.number))
            )

    def picture(self, note: int) -> bytes | None:
        with self._guarded():
            return notes.picture(self._db, note)

    def audit(self) -> dict[str, int]:
        """Counts of sittings, games won, moves, throws, undos, and "notes.KIND" for each kind of note."""
        with self._guarded():
            return audits.read(self._db)

    def recall(self, key: str, default: Any = None) -> Any:
        with self._guarded():
            row = self._db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
        return notes.from_json(row[0], default) if row else default

    def to_bytes(self) -> bytes:
        """The whole log as one SQLite file."""
        with self._guarded():
            return self._db.serialize()

    # The league. While the log `is_behind`, these leave out the moves that have yet to be counted

    @property
    def is_behind(self) -> bool:
        with self._guarded():
            return counting.is_behind(self._db)

    def league(self) -> League:
        with self._guarded():
            return standings.league(self._db)

    def standings(self, *, night: int | None = None, season: int | None = None) -> tuple[Standing, ...]:
        """Best first, over the night or the season with this number, or else over all sittings."""
        with self._guarded():
            if night is not None:
                return standings.standings(self._db, standings.of_night(self._db, night))
            if season is not None:
                return standings.standings(self._db, standings.of_season(self._db, season))
            return standings.standings(self._db, standings.Stretch())

    def nights(self) -> list[Night]:
        """The latest first."""
        with self._guarded():
            return standings.nights(self._db)

    def seasons(self) -> list[Season]:
        """The latest first."""
        with self._guarded():
            return standings.seasons(self._db)

    def top_ten(self, kind: str) -> tuple[Record, ...]:
        with self._guarded():
            return standings.top_ten(self._db, kind)

    def figures(self, player: str) -> Figures | None:
        with self._guarded():
            return standings.figures_of(self._db, player)

    def companies(self) -> list[Company]:
        """The players of every sitting, the latest sitting first."""
        with self._guarded():
            return regulars.companies(self._db)

    def count_all(self) -> None:
        """Brings the league up to date, however long that takes."""
        with self._guarded(), self._db as db:
            db.execute("BEGIN")
            replayed = None
            while counting.is_behind(db):
                replayed = counting.count(db, _COUNTED_AT_ONCE, replayed)

    def count_all_cached(self, announce: Callable[[int], None]) -> None:
        """`count_all` for a copy from `read_log`, which would otherwise be counted anew each time.

        `announce` is told the number of moves before a long count, which is then kept beside the log.
        """
        assert self.folder
        with self._guarded():
            if counting.moves_behind(self._db) >= cache.WORTH_KEEPING:
                cache.load(self._db, self.folder)
            behind = counting.moves_behind(self._db)
            if is_long := behind >= cache.WORTH_KEEPING:
                announce(behind)
            self.count_all()
            if is_long:
                cache.save(self._db, self.folder)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise explain(error, self.folder) from error


def read_log(folder: Path, *, quick: bool = False) -> LogReader:
    """A copy in memory of the log as it stands, or of what the next start would recover from a damaged one.

    It takes no lock and changes no file, so a kiosk may be playing, and the disk full or read-only.
    If `quick`, the pages and checksums of a large log are not checked.
    """
    try:
        db, notices = recovery.read(folder, quick=quick)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"the log in {folder} cannot be read: {cause}") from error
    reader = LogReader(folder, db)
    reader.notices += notices
    return reader


def log_from_bytes(content: bytes, name: str) -> LogReader:
    """Checks and opens what `to_bytes` gave. `name` says in messages where it came from."""
    db = files.connect(None)
    try:
        # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
        db.deserialize(b"".join((content[:18], b"\1\1", memoryview(content)[20:])))
        files.verify(db, name)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        db.close()
        raise StoreError(f"{name} is damaged") from error
    return LogReader(None, db)
