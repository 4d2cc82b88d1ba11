"""One writer for each data folder."""

import os
import sys
from pathlib import Path

from kiosk.store import staging
from kiosk.store.errors import InUse


class FolderLock:
    """Makes the folder and holds it, until `close` or the end of the process. Raises `InUse` or `OSError`.

    The lock is on the folder itself, so it needs no room on the disk. Windows has no such lock.
    A restore that was left waiting is put in place before the holder sees any file, and one that was cut
    short is deleted.
    """

    def __init__(self, folder: Path) -> None:
        self._handle: int | None = None
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock(folder)
            staging.finish(folder)
            staging.discard(folder)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def _lock(self, folder: Path) -> None:
        if sys.platform != "win32":
            import fcntl

            self._handle = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InUse(f"another kiosk or referee is using {folder}: stop it, or give --data") from None
