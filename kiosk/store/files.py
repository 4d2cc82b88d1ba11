"""The log's files: their names, and opening, checking, copying and deleting them."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.store import entries, schema
from kiosk.store.errors import Damaged, is_damage
from vision.files import replacing, sync_folder

LOG = "log.db"
WAL = f"{LOG}-wal"
BACKUPS = ("log.backup.db", "log.older-backup.db")
REBUILT = "log.rebuilt.db"  # checked, and about to take the log's place
SUSPECT = "log.suspect"  # asks for a full check at the next opening
ERASING = "log.erasing"  # an erased name may still be in other files
_SIDE_FILES = ("-wal", "-shm", "-journal")
_TO_WRITE = ("journal_mode = WAL", "synchronous = FULL", "journal_size_limit = 4194304", "secure_delete = ON")
_FIRST_READ = "SELECT count(*) FROM sqlite_master"  # SQLite opens its files only then
_BUSY_SECONDS = 2.0
_HEADER_BYTES = 100


def has_log(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (LOG, REBUILT, *BACKUPS))


def is_empty(path: Path) -> bool:
    """Whether SQLite would take this for a new database, and delete any write-ahead log beside it."""
    return not path.exists() or path.stat().st_size < _HEADER_BYTES


def connect(path: Path | None, options: str = "") -> sqlite3.Connection:
    """Opens a database. For None it is a temporary one, which is in memory for as long as it is small.

    `options` is the query of an SQLite URI.
    """
    name = f"{path.absolute().as_uri()}?{options}" if path else ""
    # The store may be made on one thread and then used, always one call at a time, on another.
    db = sqlite3.connect(name, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    db.text_factory = methodcaller("decode", "utf-8", "replace")
    return db


def connect_to_write(folder: Path) -> sqlite3.Connection:
    """Each commit is on the disk when it returns, at the cost of one sync."""
    pragmas = "".join(f"PRAGMA {pragma};" for pragma in _TO_WRITE)
    return _connect_and_run(folder / LOG, "", pragmas + _FIRST_READ)


def connect_to_empty_log() -> sqlite3.Connection:
    db = connect(None)
    schema.create(db)
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One steady view of a log or backup, which changes no file and works on a full or read-only disk."""
    # `writable_schema` lets SQLite read what is left of a file that is cut short.
    begin = f"PRAGMA writable_schema = ON; BEGIN; {_FIRST_READ}"
    # With no write-ahead log nobody is writing, and any mode but `immutable` would make one.
    ways = ("mode=ro", "mode=ro&readonly_shm=1") if Path(f"{path}-wal").exists() else ("mode=ro&immutable=1",)
    with ExitStack() as opened:
        for options in ways:
            try:
                db = _connect_and_run(path, options, begin)
                break
            except sqlite3.Error as error:
                if is_damage(error) or len(ways) == 1:
                    raise
        else:  # SQLite can neither make its `-shm` file there, nor do without writing to it
            scratch = Path(opened.enter_context(TemporaryDirectory()), LOG)
            for ending in ("", "-wal"):
                shutil.copyfile(f"{path}{ending}", f"{scratch}{ending}")
            db = _connect_and_run(scratch, "mode=ro", begin)
        yield opened.enter_context(closing(db))


def _connect_and_run(path: Path, options: str, script: str) -> sqlite3.Connection:
    with ExitStack() as on_error:
        db = on_error.enter_context(closing(connect(path, options)))
        db.executescript(script)
        on_error.pop_all()
    return db


def check_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("the log is damaged")


def verify(db: sqlite3.Connection) -> None:
    """Checks every page, index and entry of a log in today's format. Raises `Damaged`."""
    schema.check(db, "the log")
    check_pages(db)
    entries.verify(db)


def identity(folder: Path) -> list[int | None]:
    """Changes if an open log's files are deleted or replaced, which SQLite would not notice."""
    return [path.stat().st_ino if path.exists() else None for path in (folder / LOG, folder / WAL)]


def unused_name(folder: Path, word: str) -> str:
    names = (f"log.{word}-{number}.db" for number in count(1))
    return next(name for name in names if not any(folder.glob(f"{name}*")))


def set_aside(path: Path, word: str = "damaged") -> None:
    """Renames a log or backup, with its side files, to `unused_name`."""
    kept = unused_name(path.parent, word)
    for ending in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(path.with_name(kept + ending))


@contextmanager
def creating(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database with no side files, since one left by a power cut would be applied to the next."""
    with closing(
        _connect_and_run(path, "", "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF")
    ) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        yield db
        db.execute("PRAGMA journal_mode = MEMORY")  # a copy has taken on the mode of its source


@contextmanager
def checked_copy(path: Path, keep_old: Callable[[], object] | None = None) -> Iterator[sqlite3.Connection]:
    """An empty database to fill. It takes the place of `path` only if it then passes `verify`."""
    with replacing(path, keep_old) as partial, creating(partial) as db:
        yield db
        verify(db)


def back_up(folder: Path) -> None:
    """Copies the log over the older backup. If a player has been erased, every other copy is then deleted."""
    newer, older = (folder / name for name in BACKUPS)
    if not (folder / LOG).exists():
        raise Damaged("the log has gone")
    try:
        with (
            checked_copy(newer, lambda: newer.exists() and newer.replace(older)) as target,
            reading(folder / LOG) as source,
        ):
            source.backup(target)
    except Exception as error:
        if is_damage(error):
            raise Damaged(f"the log in {folder} is damaged") from error
        raise
    if (folder / ERASING).exists():
        _delete_other_copies(folder)


def _delete_other_copies(folder: Path) -> None:
    for pattern in (BACKUPS[1], "log.damaged-*", "log.before-upgrade-*", "replaced-*/log.*", ".*.partial"):
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for holder in (*folder.glob("replaced-*/"), folder):
        sync_folder(holder)
    (folder / ERASING).unlink()
