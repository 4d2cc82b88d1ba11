"""Swaps a data folder's files for restored ones: all of them or none, wherever the power is cut.

The new files are written to a folder of their own, and one rename commits them. What remains is only
renames, which whoever next locks the data folder carries through.
"""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from vision.files import sync_folder, write_atomically

STAGED = "restoring"
_UNCOMMITTED = ".restoring.partial"
_NEW, _OLD = "new", "old"


def prepare(folder: Path) -> Path:
    """An empty folder for the new files, laid out as the data folder is."""
    discard(folder)
    prepared(folder).mkdir(parents=True)
    return prepared(folder)


def prepared(folder: Path) -> Path:
    return folder / _UNCOMMITTED / _NEW


def commit(folder: Path, kept: Mapping[str, bytes]) -> None:
    """Commits what was prepared. `kept` are saved among the files that it replaces. Raises `OSError`."""
    partial = folder / _UNCOMMITTED
    (partial / _OLD).mkdir()
    for name, content in kept.items():
        write_atomically(partial / _OLD / name, content)
    sync_folder(partial)
    partial.rename(folder / STAGED)
    sync_folder(folder)


def discard(folder: Path) -> None:
    """Deletes what was prepared and never committed."""
    shutil.rmtree(folder / _UNCOMMITTED, ignore_errors=True)


def cancel(folder: Path) -> None:
    """Takes back `commit`, before `finish` has begun."""
    with suppress(FileNotFoundError):
        (folder / STAGED).rename(folder / _UNCOMMITTED)
        sync_folder(folder)
    discard(folder)


def finish(folder: Path) -> Path | None:
    """Puts staged files in place. Gives the folder that keeps the old ones, if this call made it."""
    staged = folder / STAGED
    if not staged.is_dir():
        return None
    names = [path.relative_to(staged / _NEW) for path in (staged / _NEW).rglob("*") if path.is_file()]
    logs = [Path(path.name) for path in folder.glob("log.*")]
    kept = _keep_old(folder, [*logs, *names]) if (staged / _OLD).exists() else None
    _move(names, staged / _NEW, folder)
    shutil.rmtree(staged)
    sync_folder(folder)
    return kept


def _keep_old(folder: Path, names: list[Path]) -> Path | None:
    """The old files' folder leaves the staged one last, which tells a later `finish` that this is done."""
    old = folder / STAGED / _OLD
    _move(names, folder, old)
    kept = next(path for number in count(1) if not (path := folder / f"replaced-{number}").exists())
    old.rename(kept)
    sync_folder(old.parent)
    with suppress(OSError):
        kept.rmdir()  # only if there was nothing to keep
    sync_folder(folder)
    return kept if kept.exists() else None


def _move(names: list[Path], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).rename(target / name)
            sync_folder((target / name).parent)
