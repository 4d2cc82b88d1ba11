"""The log of every sitting, in SQLite. A move is on the disk before anybody is shown it."""

from kiosk.store.errors import Damaged, StoreError
from kiosk.store.log import Opening, Stored
from kiosk.store.notes import Logged, Note
from kiosk.store.records import Record, Records
from kiosk.store.store import Store

__all__ = ["Damaged", "Logged", "Note", "Opening", "Record", "Records", "Store", "StoreError", "Stored"]
