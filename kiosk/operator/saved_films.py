"""The films of disputed throws on the card. Each is a bundle with no names in it, filed by its picture."""

import errno
import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from hardware.health import LOW_DISK_BYTES
from kiosk.films import FilmedThrow
from kiosk.operator.bundle import open_bundle, pack_film, prune
from vision.files import write_atomically
from vision.types import VisionError

FOLDER = "films"  # in the data folder


def save_film(data: Path, jpeg: bytes, dice: str, throw: FilmedThrow) -> None:
    """Raises OSError. It leaves the last of the disk's room to the log."""
    packed, path = pack_film(jpeg, dice, throw), _path(data, jpeg)
    if shutil.disk_usage(data).free - len(packed) < LOW_DISK_BYTES:
        raise OSError(errno.ENOSPC, "the disk is nearly full")
    write_atomically(path, packed)
    prune(path)


def load_film(data: Path, jpeg: bytes) -> FilmedThrow | None:
    with suppress(VisionError):
        return open_bundle(_path(data, jpeg)).throw
    return None


def _path(data: Path, jpeg: bytes) -> Path:
    return data / FOLDER / f"throw-{hashlib.sha256(jpeg).hexdigest()[:12]}.zip"
