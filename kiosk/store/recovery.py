"""Finds out whether the log is whole and in today's format, and rebuilds it if it is not.

A repair and an upgrade are the same thing: a new file is filled from every copy that there is, is checked,
and only then takes the log's place. Nothing is deleted.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from kiosk.store import entries, files, old_formats, receipt, schema
from kiosk.store.contents import Extent
from kiosk.store.copies import copy_table, readable_rows, unless_spoilt
from kiosk.store.entries import LogEntry
from kiosk.store.errors import StoreError
from kiosk.store.files import BACKUPS, ERASING, LOG, REBUILT, SUSPECT, WAL
from kiosk.store.receipt import Receipt
from vision.files import sync_folder

# Checking a larger log would hold up the first screen. It is checked at each backup.
CHECK_AT_START_BYTES, CHECK_AT_START_ENTRIES = 24 << 20, 50_000
NEW, OLD = "new", "old"
MISSING, DAMAGED, BEHIND = "missing", "damaged", "behind its backup"


def expected_in(folder: Path) -> Receipt:
    return receipt.read(folder) or old_formats.progress(folder) or Receipt()


def repair(folder: Path, expected: Receipt, recent: Sequence[LogEntry], *, check: bool) -> list[str]:
    """Leaves a sound log in the folder, and gives sentences on what was wrong.

    `recent` are entries that are still in memory. Unless `check`, only a suspect log is read through.
    """
    _put_in_place(folder)
    fault, said = _fault(folder, folder / LOG, expected, small_ones=check), []
    if fault:
        with files.checked_copy(folder / REBUILT) as db:
            fault = _rebuild(folder, db, fault, recent)
        word = "before-upgrade" if fault == OLD else "damaged"
        if fault not in (NEW, OLD):
            kept = f", and is kept as {files.unused_name(folder, word)}" if (folder / LOG).exists() else ""
            said = [
                f"The log was {fault}{kept}. It was rebuilt from all that could be read.",
                *_doubt(expected),
            ]
        _put_in_place(folder, word)
        for backup in (folder / name for name in BACKUPS):
            if backup.exists() and (not _is_sound(backup) or _last_id(backup) > _last_id(folder / LOG)):
                files.set_aside(backup)
        if fault != NEW:
            with suppress(OSError, sqlite3.Error):  # the next backup tries again
                files.back_up(folder)
    (folder / SUSPECT).unlink(missing_ok=True)
    return said


def read(folder: Path, opened: ExitStack, *, quick: bool) -> tuple[sqlite3.Connection, list[str], Receipt]:
    """The log, or a temporary copy of what `repair` would leave, with what is wrong and what it should hold.

    No file changes. If `quick`, a large log is not read through, and the caller must count its entries.
    """
    expected = expected_in(folder)  # first, since another program may be adding to the log
    path = folder / (REBUILT if (folder / REBUILT).exists() else LOG)
    said = []
    if fault := _fault(folder, path, expected, small_ones=True, large_ones=not quick, count=not quick):
        db = opened.enter_context(closing(files.connect(None)))
        if (fault := _rebuild(folder, db, fault, ())) not in (NEW, OLD):
            said = [
                f"The log is {fault}, so this is what can be recovered. Nothing was changed.",
                *_doubt(expected),
            ]
    else:
        db = opened.enter_context(files.reading(path))
    return db, said, expected


def _doubt(expected: Receipt) -> list[str]:
    return [] if any(expected.stored) else ["Later moves may have been lost."]


def _put_in_place(folder: Path, word: str = "damaged") -> None:
    """Safe to repeat after a power cut."""
    if (folder / REBUILT).exists():
        files.set_aside(folder / LOG, word)
        sync_folder(folder)
        (folder / REBUILT).rename(folder / LOG)
        sync_folder(folder)
        old_formats.delete_leftovers(folder)


def _fault(
    folder: Path,
    log: Path,
    expected: Receipt,
    *,
    small_ones: bool,
    large_ones: bool = False,
    count: bool = True,
) -> str | None:
    """Why the log must be rebuilt, if it must. `small_ones` and `large_ones` say which logs are read through,
    and `count` whether its entries are held against those `expected`.
    """
    if files.is_empty(log):
        traces = (path for path in (log, folder / WAL, *(folder / it for it in BACKUPS)) if path.exists())
        if not any(expected.stored) and not any(path.stat().st_size for path in traces):
            return NEW
        return DAMAGED if log.exists() else MISSING
    # The backups are looked at first, since another program may be making a new one.
    backed_up = max(_last_id(folder / name) for name in BACKUPS)
    with unless_spoilt(), files.reading(log) as db:
        schema.check(db, log)
        if schema.version(db) != schema.VERSION:
            return BEHIND if backed_up else OLD
        last_id = entries.last_id(db)
        small = log.stat().st_size <= CHECK_AT_START_BYTES and last_id <= CHECK_AT_START_ENTRIES
        if large_ones or (small_ones and small) or (folder / SUSPECT).exists():
            files.verify(db)
        if last_id < backed_up:
            return BEHIND
        return DAMAGED if count and expected.losses(Extent.of(db)) else None
    return DAMAGED


def _last_id(backup: Path) -> int:
    """0 unless it has a sound last entry. A backup stops no start."""
    with suppress(sqlite3.Error, StoreError, UnicodeDecodeError), files.reading(backup) as db:
        return max((entry.id for entry in entries.select(db, "1 ORDER BY id DESC LIMIT 1")), default=0)
    return 0


def _is_sound(backup: Path) -> bool:
    with unless_spoilt(), files.reading(backup) as db:
        files.check_pages(db) if schema.version(db) in schema.OLD_VERSIONS else files.verify(db)
        return True
    return False


def _rebuild(folder: Path, db: sqlite3.Connection, fault: str, recent: Sequence[LogEntry]) -> str:
    """Fills a blank database. Gives the fault, which may be worse than it seemed."""
    with ExitStack() as opened, db:
        db.execute("BEGIN")
        schema.create(db)
        copies = []
        for path in (folder / name for name in (LOG, *BACKUPS)):
            if not files.is_empty(path):
                with unless_spoilt():
                    copies.append(opened.enter_context(files.reading(path)))
        # Somebody may have put another table's log in the folder, and its ids would mean other things.
        first = next(filter(None, map(_first_date, copies)), None)
        copies = [copy for copy in copies if _first_date(copy) in (first, None)]
        old = [copy for copy in copies if schema.version(copy) in schema.OLD_VERSIONS]
        entries.add(db, recent)
        for copy in copies:
            rows = filter(entries.is_sound, readable_rows(copy, "log", f"{entries.COLUMNS}, crc"))
            db.executemany("INSERT OR IGNORE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        if old and not entries.last_id(db):
            return fault if old_formats.convert(old, db) or fault != OLD else DAMAGED
        _cut_at_gaps(db)
        current = [copy for copy in copies if copy not in old]
        # While an erasure is unfinished, the backups' notes and summaries still have the name.
        trusted = current[:1] if (folder / ERASING).exists() else current
        for table in ("summaries", "notes", "pictures", "counts", "memory"):
            copy_table(trusted, db, table)
        db.execute("UPDATE notes SET move = NULL WHERE move NOT IN (SELECT id FROM log)")
    return fault


def _first_date(db: sqlite3.Connection) -> int | None:
    with unless_spoilt():
        return next((entry.at for entry in entries.select(db, "id = 1")), None)
    return None


def _cut_at_gaps(db: sqlite3.Connection) -> None:
    """Leaves out what follows a lost step of a sitting, since it would replay to other chips."""
    whole: dict[int, int] = {}  # by sitting, how many steps it has without a gap
    query = f"SELECT sitting, step FROM log WHERE kind IN {(entries.OPEN, entries.MOVE)} ORDER BY id"
    for sitting, step in db.execute(query):
        if step == whole.setdefault(sitting, 0):
            whole[sitting] += 1
    db.executemany("DELETE FROM log WHERE sitting = ? AND step >= ?", whole.items())
