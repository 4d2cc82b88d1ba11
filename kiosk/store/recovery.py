"""Finds out whether the log is whole, and rebuilds it from the fullest sound copy if it is not."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.store import files, progress, schema
from kiosk.store.errors import StoreError, is_damage
from kiosk.store.files import BACKUPS, LOG, SUSPECT, WAL
from kiosk.store.progress import Expected, Progress
from kiosk.store.salvage import salvage

# Reading a larger log from an SD card would hold up the first screen. It is checked at each backup.
CHECK_AT_START_BYTES = 24 << 20
MISSING, DAMAGED, BEHIND = "missing", "damaged", "behind its backup"

Check = Callable[[sqlite3.Connection, Path], None]


class Rebuilt(NamedTuple):
    """`source` is the name of the copy that was used, if any. `salvaged` counts the moves added to it."""

    source: str | None
    salvaged: int
    damaged_backups: list[Path]


def repair(folder: Path, expected: Expected | None, *, just_checked: bool) -> list[str]:
    """Leaves a sound log in the folder, or none if it is new, and gives sentences on what was done.

    Nothing is moved until the new log has been written, and nothing is deleted.
    `just_checked` spares the screen a full check at every try of a disk that stays full.
    """
    log = folder / LOG
    thorough = (folder / SUSPECT).exists() or (_is_small(log) and not just_checked)
    said = []
    if fault := _fault(folder, expected, thorough):
        kept = f", and is kept as {files.name_for_damaged(folder)}" if log.exists() else ""
        with files.copying_to(log, lambda: files.set_aside(log)) as db:
            rebuilt = _rebuild(folder, db)
        for backup in rebuilt.damaged_backups:
            files.set_aside(backup)
        said = [f"The log was {fault}{kept}.", *_how(rebuilt, expected)]
    (folder / SUSPECT).unlink(missing_ok=True)
    return said if said or expected else progress.spoilt(folder)


def read(folder: Path, *, quick: bool) -> tuple[sqlite3.Connection, list[str]]:
    """A copy in memory of what `repair` would leave, and sentences on what is wrong. No file changes.

    If `quick`, a large log is checked no more closely than at a start.
    """
    check = (
        files.verify if not quick or _is_small(folder / LOG) or (folder / SUSPECT).exists() else schema.check
    )
    expected = progress.read(folder)  # first, since another program may be adding to the log
    with ExitStack() as on_error:
        db = on_error.enter_context(closing(files.connect(None)))
        said = []
        if fault := _fault(folder, expected, thorough=False) or _copy_whole(folder / LOG, db, check):
            _rebuild(folder, db)
            said = [f"The log is {fault}, so this is what can be recovered. Nothing was changed."]
        schema.bring_up_to_date(db)
        if expected:
            said += progress.losses(expected.stored, Progress.of(db), expected.unsaved)
        else:
            said += ["Later moves may have been lost."] if fault else progress.spoilt(folder)
        on_error.pop_all()
    return db, said


def _fault(folder: Path, expected: Expected | None, thorough: bool) -> str | None:
    log, backups = folder / LOG, [folder / name for name in BACKUPS]
    used = any(backup.exists() for backup in backups) or (expected and any(expected.stored))
    if not log.exists():
        return MISSING if used or _has_wal(folder) else None
    if files.is_empty(log):
        return DAMAGED if used or _has_wal(folder) or log.stat().st_size else None
    # The backups are looked at first, since another program may be making a new one.
    claimed = {backup: _examine(backup, schema.check) for backup in backups}
    found = _examine(log, files.verify if thorough else schema.check)
    if found is None:
        return DAMAGED if used or not _is_blank(log) else None
    if any(claim and claim > found and _examine(path, files.verify) for path, claim in claimed.items()):
        return BEHIND
    # Its write-ahead log stops short. Opening it to write would destroy the rest.
    return DAMAGED if expected and found.lacks(expected.stored) and _has_wal(folder) else None


def _is_small(log: Path) -> bool:
    return log.exists() and log.stat().st_size <= CHECK_AT_START_BYTES


def _has_wal(folder: Path) -> bool:
    return (folder / WAL).exists() and (folder / WAL).stat().st_size > 0


def _is_blank(log: Path) -> bool:
    """As a log is if the power was cut while it was being made."""
    with suppress(sqlite3.Error, UnicodeDecodeError), files.reading(log) as db:
        return schema.is_blank(db)
    return False


def _examine(path: Path, check: Check) -> Progress | None:
    """How far a log or backup has got. None if it is absent, or fails the check."""
    if files.is_empty(path):
        return None
    try:
        with files.reading(path) as db:
            check(db, path)
            return Progress.of(db)
    except (sqlite3.Error, StoreError, UnicodeDecodeError) as error:
        if is_damage(error) or (path.name != LOG and check is schema.check):  # a backup stops no start
            return None
        raise


def _copy_whole(log: Path, db: sqlite3.Connection, check: Check) -> str | None:
    """Copies the log if there is one. Gives `DAMAGED` unless the copy passes the check."""
    if not log.exists() or _is_blank(log):
        return None
    try:
        with files.reading(log) as source:
            files.copy(source, db)
        check(db, log)
    except (sqlite3.Error, StoreError, UnicodeDecodeError) as error:
        if is_damage(error):
            return DAMAGED
        raise
    return None


def _rebuild(folder: Path, db: sqlite3.Connection) -> Rebuilt:
    """Fills `db` from the fullest sound copy, and adds whatever later moves the log still proves."""
    found = {name: _examine(folder / name, files.verify) for name in (LOG, *BACKUPS)}
    sound = {name: counts for name, counts in found.items() if counts}
    fullest = max(sound, key=sound.__getitem__, default=None)
    with files.reading(folder / fullest) if fullest else closing(files.connect_to_write(None)) as source:
        files.copy(source, db)
    schema.bring_up_to_date(db)
    salvaged = salvage(folder / LOG, db) if LOG not in sound else 0
    damaged = [folder / name for name in BACKUPS if name not in sound and (folder / name).exists()]
    return Rebuilt(fullest, salvaged, damaged)


def _how(rebuilt: Rebuilt, expected: Expected | None) -> list[str]:
    if rebuilt.source == LOG:
        return []
    said = [
        "The last backup was restored."
        if rebuilt.source
        else "There was no good backup, so a new log was started."
    ]
    if rebuilt.salvaged:
        said.append(f"{progress.count_moves(rebuilt.salvaged)} rescued from the damaged log.")
    return said if expected else [*said, "Later moves may have been lost."]
