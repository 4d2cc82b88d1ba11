"""Writes files so that a power cut leaves the old one or the new one, never a part of either."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path, keep_old: Callable[[], object] | None = None) -> Iterator[Path]:
    """Gives an unused path to write, which takes the place of `path` unless the block raises.

    `keep_old` is called once the new file is on the disk, and may move the old one away.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.parent / f".{path.name}.partial"
    partial.unlink(missing_ok=True)  # left by a power cut
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if keep_old:
            keep_old()
        partial.replace(path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise
    sync_folder(path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def sync_folder(folder: Path) -> None:
    """Makes the folder's renames outlast a power cut."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
