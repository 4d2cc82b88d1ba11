"""From a table's files to a backup, and back."""

import time
from collections.abc import Callable
from pathlib import Path

from kiosk.backup.archive import LIMITS, PROFILE, PROFILES, SETTINGS, Backup, BackupError, check_part
from kiosk.settings.document import template
from kiosk.settings.file import good_copy
from kiosk.store import StoreError, read_log, staging
from kiosk.store.files import LOG
from vision.files import write_atomically


def gather(folder: Path, settings: Path | None, warn: Callable[[str], None]) -> Backup:
    """The table in this data folder, with this settings file. It changes nothing, and a kiosk may be playing.

    For a damaged file it takes what the kiosk would run on, and tells `warn`. Raises `BackupError`.
    """
    try:
        with read_log(folder) as log:
            if log.notices:
                warn(" ".join(log.notices))
            parts, audit = {LOG: log.to_bytes()}, log.audit()
    except StoreError as error:
        raise BackupError(str(error)) from None
    sources = {name: [folder / name, folder / f"{name}.backup"] for name in PROFILES}
    if settings and settings.exists():
        sources[SETTINGS] = [settings, good_copy(settings)]
    else:
        parts[SETTINGS] = template().encode()
    for name, paths in sources.items():
        if paths[0].exists() and (content := _first_sound(name, paths, warn)) is not None:
            parts[name] = content
    return Backup(parts, int(time.time()), audit["sittings"], audit["moves"])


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


def stage_restore(backup: Backup, folder: Path, settings: Path | None) -> None:
    """Commits a restore, which `kiosk.store.staging.finish` or the next start puts in place.

    The caller holds the folder's lock. Raises `BackupError`, having changed nothing.
    """
    new = {name: content for name, content in backup.parts.items() if name != SETTINGS}
    new |= {f"{name}.backup": new[name] for name in new if Path(name).name == PROFILE}
    try:
        if settings and SETTINGS in backup.parts:
            staging.stage(folder, new, {SETTINGS: settings.read_bytes()} if settings.exists() else {})
            _replace_settings(settings, backup.parts[SETTINGS], folder)
        else:
            staging.stage(folder, new, {})
    except OSError as error:
        raise BackupError(f"{folder} cannot take the backup: {error.strerror}") from None


def _replace_settings(path: Path, content: bytes, folder: Path) -> None:
    """Not staged: the file may be on another disk, and the kiosk reads it before it takes the lock."""
    try:
        write_atomically(path.resolve(), content)
    except OSError as error:
        if not path.is_file() or path.read_bytes() != content:  # else only the last flush failed
            staging.cancel(folder)
            raise BackupError(f"{path} cannot be written: {error.strerror}") from None
