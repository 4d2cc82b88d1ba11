"""The log of every sitting, in SQLite. A move is on the disk before anybody is shown it."""

from kiosk.store.contents import Stored
from kiosk.store.errors import Damaged, InUse, StoreError
from kiosk.store.notes import Logged, StoredNote
from kiosk.store.opening import Opening
from kiosk.store.reader import LogReader, read_log
from kiosk.store.store import Store

__all__ = [
    "Damaged", "InUse", "LogReader", "Logged", "Opening", "Store", "StoreError", "Stored", "StoredNote",
    "read_log",
]  # fmt: skip
