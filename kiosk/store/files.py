"""The log's files: opening, backing up, and recovering from a damaged one."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from kiosk.store import schema
from kiosk.store.errors import Damaged, explain

LOG = "log.db"
BACKUPS = ("log.backup.db", "log.older-backup.db")
_SUSPECT = "log.suspect"
# Reading a larger log from an SD card would hold up the first screen. It is checked at each backup.
CHECK_AT_START_BYTES = 24 << 20
_BUSY_SECONDS = 2.0
_HEADER_BYTES = 100


def connect(path: Path | None) -> sqlite3.Connection:
    # The store may be made on one thread and then used, always one call at a time, on another.
    db = sqlite3.connect(path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def has_log(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (LOG, *BACKUPS))


def open_log(folder: Path | None, notices: list[str]) -> sqlite3.Connection:
    """Opens or makes the log. A damaged one is set aside, and what was done is added to `notices`."""
    if folder is None:
        db = connect(None)
        schema.create(db)
        return db
    folder.mkdir(parents=True, exist_ok=True)
    if has_log(folder) and not (folder / LOG).exists():
        notices.append(f"The log was missing. {_restore(folder)}")
    try:
        db = _open_or_set_aside(folder)
    except Damaged as damage:
        notices.append(f"{damage} {_restore(folder)}")
        db = _open_or_set_aside(folder)
    (folder / _SUSPECT).unlink(missing_ok=True)
    return db


def suspect(folder: Path) -> None:
    """Asks for a thorough check when the log is next opened."""
    with suppress(OSError):
        (folder / _SUSPECT).touch()


def _open_or_set_aside(folder: Path) -> sqlite3.Connection:
    path = folder / LOG
    backed_up = any((folder / name).exists() for name in BACKUPS)
    if backed_up and path.exists() and path.stat().st_size < _HEADER_BYTES:  # SQLite would take it as new
        raise _set_aside(path)
    db = connect(path)
    try:
        if schema.is_blank(db):
            db.execute("PRAGMA journal_mode = WAL")
            schema.create(db)
        schema.check(db, path)
        if (folder / _SUSPECT).exists():
            _verify(db, "integrity_check")
        elif path.stat().st_size <= CHECK_AT_START_BYTES:
            _verify(db, "quick_check")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA journal_size_limit = 4194304")
    except Exception as error:
        # The files move before the connection closes, since closing would remove the write-ahead log.
        with closing(db):
            if _is_damage(error):
                raise _set_aside(path) from error
        raise
    return db


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        # A spoilt header is reported as a plain error: "unsupported file format".
        plain = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        return plain or isinstance(explain(error, None), Damaged)
    # SQLite's message about a spoilt schema quotes it, and may not be text.
    return isinstance(error, Damaged | UnicodeDecodeError)


def _verify(db: sqlite3.Connection, check: str) -> None:
    if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
        raise Damaged("the log is damaged")


def _set_aside(path: Path) -> Damaged:
    names = (path.with_name(f"log.damaged-{number}.db") for number in count(1))
    kept = next(name for name in names if not name.exists())
    _move_with_journal(path, kept)
    return Damaged(f"The log was damaged, and is kept as {kept.name}.")


def _move_with_journal(path: Path, to: Path) -> None:
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{to}{ending}")


def _restore(folder: Path) -> str:
    if (folder / f"{LOG}-wal").exists():
        # Left by a log that has gone. Applied to the backup, it would corrupt it.
        (folder / LOG).touch()
        _set_aside(folder / LOG)
    for backup in (folder / name for name in BACKUPS):
        if not backup.exists():
            continue
        try:
            with closing(connect(backup)) as db:
                schema.check(db, backup)
                _verify(db, "integrity_check")
        except (sqlite3.Error, Damaged, UnicodeDecodeError) as error:
            if not _is_damage(error):
                raise
            _set_aside(backup)
            continue
        copy = _scratch(folder)
        shutil.copyfile(backup, copy)
        _flush(copy)
        _put_in_place(copy, folder / LOG)
        return "The last backup was restored."
    return "There was no good backup, so a new log was started."


def back_up(folder: Path) -> None:
    """Copies the log, and keeps the copy only if it is sound."""
    copy = _scratch(folder)
    try:
        with closing(connect(folder / LOG)) as source, closing(connect(copy)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
            schema.check(target, folder / LOG)
            _verify(target, "quick_check")
        _flush(copy)
        newer, older = (folder / name for name in BACKUPS)
        with suppress(FileNotFoundError):
            newer.replace(older)
        _put_in_place(copy, newer)
    finally:
        copy.unlink(missing_ok=True)


def _scratch(folder: Path) -> Path:
    for left_by_a_power_cut in folder.glob("log.*.tmp*"):
        left_by_a_power_cut.unlink(missing_ok=True)
    return folder / f"log.{uuid4().hex}.tmp"


def _flush(copy: Path) -> None:
    with copy.open("r+b") as file:
        os.fsync(file.fileno())


def _put_in_place(copy: Path, path: Path) -> None:
    copy.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
