"""Everything that can be asked of the log without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from kiosk.rules import Refused, Sitting
from kiosk.store import files, log, notes, records, recovery
from kiosk.store.errors import StoreError, explain
from kiosk.store.log import Stored
from kiosk.store.records import Records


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

    def moves(self, stored: Stored) -> Iterator[str]:
        with self._guarded():
            yield from log.moves(self._db, stored.number)

    def replay(self, stored: Stored) -> Sitting:
        with self._guarded():
            try:
                return log.replay(self._db, stored).sitting
            except (Refused, TypeError) as error:
                raise StoreError(f"sitting {stored.number} cannot be replayed: {error}") from error

    def picture(self, note: int) -> bytes | None:
        with self._guarded():
            return notes.picture(self._db, note)

    def records(self) -> Records:
        with self._guarded():
            return records.read(self._db)

    def audit(self) -> dict[str, int]:
        """Counts of sittings, games won, moves, throws, undos, and "notes.KIND" for each kind of note."""
        with self._guarded():
            return records.audit(self._db)

    def recall(self, key: str, default: Any = None) -> Any:
        with self._guarded():
            row = self._db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
        return notes.from_json(row[0], default) if row else default

    def to_bytes(self) -> bytes:
        """The whole log as one SQLite file."""
        with self._guarded():
            return self._db.serialize()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise explain(error, self.folder) from error


def read_log(folder: Path) -> LogReader:
    """A copy in memory of the log as it stands, or of what the next start would recover from a damaged one.

    It takes no lock and changes no file, so a kiosk may be playing, and the disk full or read-only.
    """
    try:
        db, notices = recovery.read(folder)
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
