"""The log of every sitting, in SQLite. A move is on the disk before anybody is shown it."""

from kiosk.store.errors import Damaged, InUse, StoreError
from kiosk.store.log import Opening, Stored
from kiosk.store.notes import Logged, Note
from kiosk.store.reader import LogReader, read_log
from kiosk.store.records import Record, Records
from kiosk.store.store import Store

__all__ = [
    "Damaged",
    "InUse",
    "LogReader",
    "Logged",
    "Note",
    "Opening",
    "Record",
    "Records",
    "Store",
    "StoreError",
    "Stored",
    "read_log",
]
