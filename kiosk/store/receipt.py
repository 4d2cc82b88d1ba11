"""How much the log should hold, and how many moves were played unsaved, kept outside it.

SQLite takes a spoilt write-ahead log for one that ends early, and drops the rest without a word. Only a
count that is kept elsewhere can tell. The counts are the name of an empty file, so that they need no room
on a full disk and cannot be half written.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.store.contents import Extent
from vision.files import sync_folder

_PREFIX = "log.holds-"
_NAME = re.compile(re.escape(_PREFIX) + r"([0-9]+)-([0-9]+)-([0-9]+)")


class Receipt(NamedTuple):
    stored: Extent = Extent()
    unsaved: int = 0

    @property
    def name(self) -> str:
        return f"{_PREFIX}{self.stored.moves}-{self.stored.others}-{self.unsaved}"

    def losses(self, found: Extent) -> list[str]:
        """A sentence that says what a log of this extent lacks, if anything."""
        if found.moves < self.stored.moves:
            return [f"{_moves_were(self.stored.moves - found.moves)} lost."]
        if found.others < self.stored.others:
            return ["The start or end of a sitting, or one of the operator's decisions, was lost."]
        return []

    def unsaved_play(self) -> list[str]:
        return [f"{_moves_were(self.unsaved)} played unsaved, and not stored."] if self.unsaved else []


def _moves_were(count: int) -> str:
    return "1 move was" if count == 1 else f"{count:,} moves were"


def read(folder: Path) -> Receipt | None:
    names = filter(None, (_NAME.fullmatch(path.name) for path in folder.glob(f"{_PREFIX}*")))
    return max((Receipt(Extent(int(it[1]), int(it[2])), int(it[3])) for it in names), default=None)


def write(folder: Path, receipt: Receipt, previous: Receipt) -> None:
    """Call it after the commit. It never raises: a count that lags behind raises no false alarm.

    For that reason too it is not synced, unless it is the only trace of unsaved moves.
    """
    path = folder / receipt.name
    with suppress(OSError):
        known = folder / previous.name
        for old in [known] if known.exists() else list(folder.glob(f"{_PREFIX}*")):
            old.replace(path)
        path.touch()
        if receipt.unsaved:
            sync_folder(folder)
