"""Trouble with the disk, in words for the screen."""

import errno
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# SQLite reports some writes to a full disk as plain I/O errors.
_NEARLY_FULL_BYTES = 1 << 20


class StoreError(Exception):
    """The log cannot be read or written. A write that raises this has stored nothing."""


class Damaged(StoreError):
    """The log file is corrupt. Opening the store again sets it aside, and rebuilds it."""


class InUse(StoreError):
    """Another program is writing to this data folder."""


@contextmanager
def unless_disk_fails() -> Iterator[None]:
    """For work that can be left: a disk with no room for it may still take the next move."""
    try:
        yield
    except Damaged:
        raise
    except StoreError as error:
        logging.getLogger(__name__).warning("something that can wait was not stored: %s", error)


def is_damage(error: Exception) -> bool:
    """Whether an error met while reading a log is the fault of the file, rather than of the disk."""
    if isinstance(error, sqlite3.Error):
        # A spoilt header is reported as a plain error: "unsupported file format".
        plain = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_ERROR
        return plain or isinstance(explain(error, None), Damaged)
    # SQLite's message about a spoilt schema quotes it, and may not be text.
    return isinstance(error, Damaged | UnicodeDecodeError)


def explain(error: sqlite3.Error | OSError, folder: Path | None) -> StoreError:
    exact_code = getattr(error, "sqlite_errorcode", 0)
    code = exact_code & 0xFF
    number = getattr(error, "errno", None)
    log = f"the log in {folder}" if folder else "the log"
    if (
        code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or exact_code == sqlite3.SQLITE_IOERR_SHORT_READ
    ):
        return Damaged(f"{log} is damaged")
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT) or _nearly_full(code, folder):
        return StoreError(f"the disk is full, so {log} cannot be written")
    if code == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES, errno.EPERM):
        return StoreError(f"{log} cannot be written: its disk or folder is read-only")
    if code == sqlite3.SQLITE_CANTOPEN:
        return StoreError(f"{log} cannot be opened: its disk or folder may be read-only")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StoreError(f"{log} is in use by another program")
    if number in (errno.EEXIST, errno.ENOTDIR):
        return StoreError(f"{folder} is not a folder")
    return StoreError(f"{log} cannot be used: {getattr(error, 'strerror', None) or error}")


def _nearly_full(code: int, folder: Path | None) -> bool:
    if folder is None or code not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return False
    try:
        return shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES
    except OSError:
        return False
