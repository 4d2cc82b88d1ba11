"""From a table's files to a backup, and back."""

import errno
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.backup.archive import (
    LIMITS,
    PROFILE,
    PROFILES,
    SETTINGS,
    Backup,
    BackupError,
    check_part,
    pack,
    unpack,
)
from kiosk.settings.document import template
from kiosk.settings.file import good_copy
from kiosk.store import StoreError, read_log, staging
from kiosk.store.files import LOG
from vision.files import write_atomically


def write_backup(out: Path, folder: Path, settings: Path | None, warn: Callable[[str], None]) -> Backup:
    """Saves the table in this data folder, with this settings file. A kiosk may be playing.

    For a damaged file it takes what the kiosk would run on, and tells `warn`. The log is first copied to
    a scratch folder beside `out`. Raises `BackupError`, or `OSError` if `out` cannot be written.
    """
    sources = {
        name: [folder / name, folder / f"{name}.backup"] for name in PROFILES if (folder / name).exists()
    }
    parts = {}
    if settings and (settings.exists() or good_copy(settings).exists()):
        sources[SETTINGS] = [settings, good_copy(settings)]
    else:
        parts[SETTINGS] = template().encode()
    for name, paths in sources.items():
        if (content := _first_sound(name, paths, warn)) is not None:
            parts[name] = content
    with TemporaryDirectory(".partial", ".", out.parent) as scratch:
        try:
            with read_log(folder) as log:
                if log.notices:
                    warn(" ".join(log.notices))
                log.copy_to(Path(scratch, LOG))
                audit = log.audit()
        except StoreError as error:
            raise BackupError(str(error).replace(scratch, str(out.parent))) from None
        backup = Backup((LOG, *parts), int(time.time()), audit["sittings"], audit["moves"])
        pack(out, backup, Path(scratch, LOG), parts)
    return backup


def _first_sound(name: str, paths: list[Path], warn: Callable[[str], None]) -> bytes | None:
    for path in paths:
        try:
            with path.open("rb") as file:
                content = file.read(LIMITS[name])
            check_part(name, content)
        except (OSError, BackupError):
            continue
        if path != paths[0]:
            warn(f"{paths[0].name} cannot be used, so its last good copy is in the backup.")
        return content
    warn(f"{paths[0].name} cannot be used, and is left out of the backup.")
    return None


def prepare_restore(path: Path, folder: Path) -> Backup:
    """Unpacks and checks a backup, for `commit_restore` or `kiosk.store.staging.discard`.

    The caller holds the folder's lock. Raises `BackupError` or `OSError`, leaving nothing behind.
    """
    try:
        new = staging.prepare(folder)
        backup = unpack(path, new)
        for name in backup.parts:
            if Path(name).name == PROFILE:
                write_atomically(new / f"{name}.backup", (new / name).read_bytes())
    except (BackupError, OSError) as error:
        staging.discard(folder)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EROFS):
            raise BackupError(f"{folder} cannot take the backup: {error.strerror}") from None
        raise
    return backup


def commit_restore(folder: Path, settings: Path | None) -> None:
    """Commits what was prepared, which `kiosk.store.staging.finish` or the next start puts in place.

    Raises `BackupError`, having changed nothing.
    """
    try:
        unpacked = staging.prepared(folder) / SETTINGS
        content = unpacked.read_bytes() if settings and unpacked.exists() else None
        unpacked.unlink(missing_ok=True)
        replaced = settings and content is not None and settings.exists()
        staging.commit(folder, {SETTINGS: settings.read_bytes()} if settings and replaced else {})
        if settings and content is not None:
            _replace_settings(settings, content, folder)
    except OSError as error:
        staging.cancel(folder)
        raise BackupError(f"{folder} cannot take the backup: {error.strerror}") from None


def _replace_settings(path: Path, content: bytes, folder: Path) -> None:
    """Not staged: the file may be on another disk, and the kiosk reads it before it takes the lock."""
    try:
        write_atomically(path.resolve(), content)
    except OSError as error:
        if not path.is_file() or path.read_bytes() != content:  # else only the last flush failed
            staging.cancel(folder)
            raise BackupError(f"{path} cannot be written: {error.strerror}") from None
