"""The log's files: their names, and opening, checking, copying and moving them."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.store import checksums, progress, schema
from kiosk.store.errors import Damaged, is_damage
from vision.files import replacing, sync_folder

LOG = "log.db"
WAL = f"{LOG}-wal"
BACKUPS = ("log.backup.db", "log.older-backup.db")
SUSPECT = "log.suspect"
LEAGUE_CACHE = "log.league-cache.json"
_SIDE_FILES = ("-wal", "-shm", "-journal")
ALL = (*(f"{LOG}{ending}" for ending in _SIDE_FILES), LOG, *BACKUPS, SUSPECT, LEAGUE_CACHE, progress.NAME)
_TO_WRITE = ("journal_mode = WAL", "synchronous = FULL", "journal_size_limit = 4194304", "secure_delete = ON")
_BUSY_SECONDS = 2.0
_HEADER_BYTES = 100


def has_log(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (LOG, *BACKUPS))


def is_empty(path: Path) -> bool:
    """Whether SQLite would take this for a new database, and delete any write-ahead log beside it."""
    return not path.exists() or path.stat().st_size < _HEADER_BYTES


def connect(path: Path | None, options: str = "") -> sqlite3.Connection:
    """Opens a database, in memory for None. `options` is the query of an SQLite URI."""
    name = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    # The store may be made on one thread and then used, always one call at a time, on another.
    db = sqlite3.connect(name, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def connect_to_write(folder: Path | None) -> sqlite3.Connection:
    """Opens the log in today's format, or makes an empty one. Each commit is on the disk when it returns."""
    with ExitStack() as on_error:
        db = on_error.enter_context(closing(connect(folder and folder / LOG)))
        for pragma in _TO_WRITE:
            db.execute(f"PRAGMA {pragma}")
        schema.bring_up_to_date(db)
        on_error.pop_all()
    return db


def connect_to_nothing() -> sqlite3.Connection:
    """An empty log that refuses writes."""
    db = connect_to_write(None)
    db.execute("PRAGMA query_only = ON")
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One steady view of a log or backup, which changes no file and works on a full or read-only disk."""
    # With no write-ahead log nobody is writing, and any mode but this would make one.
    has_wal = Path(f"{path}-wal").exists()
    if db := _connect_beside_wal(path) if has_wal else _connect_to_read(path, "immutable=1"):
        with closing(db):
            yield db
    else:
        with TemporaryDirectory() as scratch:
            for ending in ("", "-wal"):
                shutil.copyfile(f"{path}{ending}", Path(scratch, LOG + ending))
            with closing(_connect_to_read(Path(scratch, LOG), "mode=ro")) as db:
                yield db


def _connect_beside_wal(path: Path) -> sqlite3.Connection | None:
    """None if SQLite can neither make its `-shm` file there, nor do without writing to it."""
    for options in ("mode=ro", "mode=ro&readonly_shm=1"):
        try:
            return _connect_to_read(path, options)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
    return None


def _connect_to_read(path: Path, options: str) -> sqlite3.Connection:
    with ExitStack() as on_error:
        db = on_error.enter_context(closing(connect(path, options)))
        db.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        on_error.pop_all()
    return db


def verify(db: sqlite3.Connection, name: object) -> None:
    """Checks every page, index and move. Raises `Damaged`, or `StoreError` for a later format."""
    schema.check(db, name)
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("the log is damaged")
    checksums.verify(db)


def identity(folder: Path) -> list[int | None]:
    """Changes if an open log's files are deleted or replaced, which SQLite would not notice."""
    return [path.stat().st_ino if path.exists() else None for path in (folder / LOG, folder / WAL)]


def suspect(folder: Path) -> None:
    """Asks for a full check when the log is next opened."""
    with suppress(OSError):
        (folder / SUSPECT).touch()


def name_for_damaged(folder: Path) -> str:
    names = (f"log.damaged-{number}.db" for number in count(1))
    return next(name for name in names if not any(folder.glob(f"{name}*")))


def set_aside(path: Path) -> None:
    """Renames a log or backup, with its side files, to `name_for_damaged`."""
    kept = name_for_damaged(path.parent)
    for ending in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(path.with_name(kept + ending))


@contextmanager
def copying_to(path: Path, keep_old: Callable[[], object]) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path`, as `vision.files.replacing` has it."""
    with replacing(path, keep_old) as partial, closing(connect(partial)) as db:
        # No side files: one left by a power cut would be applied to the next copy.
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY")
        yield db


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    source.backup(target)
    target.execute("PRAGMA journal_mode = MEMORY")  # the copy has taken on the source's mode


def back_up(folder: Path) -> None:
    """Copies the log, and keeps the copy only if it is sound."""
    newer, older = (folder / name for name in BACKUPS)
    if not (folder / LOG).exists():
        raise Damaged("the log has gone")
    try:
        with copying_to(newer, lambda: newer.exists() and newer.replace(older)) as target:
            with reading(folder / LOG) as source:
                copy(source, target)
            verify(target, folder / LOG)
    except Exception as error:
        if is_damage(error):
            raise Damaged(f"the log in {folder} is damaged") from error
        raise


def delete_copies(folder: Path) -> None:
    """Deletes every copy of the log that the kiosk has kept: its backups, and damaged or replaced logs."""
    for path in (*folder.glob("log.damaged-*"), *folder.glob("replaced-*/log.*"), *folder.glob(".log.*")):
        path.unlink()
    for name in (*BACKUPS, LEAGUE_CACHE):
        (folder / name).unlink(missing_ok=True)
    sync_folder(folder)
