"""How far the log has got, kept in a second file.

SQLite takes a spoilt write-ahead log for one that ends early, and drops the rest without a word.
Only a count that is kept elsewhere can tell.
"""

import json
import os
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

NAME = "log.progress"
VERSION = 1
_SIZE = 128  # bytes, always: a write in place needs no free space, and lies within one sector
_sync = getattr(os, "fdatasync", os.fsync)  # the first spares the card a write, but is Linux's alone


class Progress(NamedTuple):
    """Counts that only rise, so that of two copies of a log the greater is the fuller."""

    moves: int = 0
    sittings: int = 0
    ended: int = 0

    @classmethod
    def of(cls, db: sqlite3.Connection) -> Self:
        query = "SELECT (SELECT ifnull(max(id), 0) FROM moves), count(*), count(ended) FROM sittings"
        return cls(*db.execute(query).fetchone())

    def lacks(self, other: "Progress") -> bool:
        return any(ours < theirs for ours, theirs in zip(self, other, strict=True))


class Expected(NamedTuple):
    """What the log held at its last commit, and how many moves were played unsaved after that."""

    stored: Progress
    unsaved: int = 0


def write(folder: Path, expected: Expected) -> None:
    """Call it after the commit. It never raises: a count that lags behind raises no false alarm."""
    body = json.dumps({"version": VERSION, **expected.stored._asdict(), "unsaved": expected.unsaved}).encode()
    line = b"%08x %s" % (zlib.crc32(body), body)
    path = folder / NAME
    with suppress(OSError), path.open("r+b" if path.exists() else "wb", buffering=0) as file:
        file.write(line.ljust(_SIZE))
        _sync(file.fileno())


def read(folder: Path) -> Expected | None:
    """None if the file is absent, spoilt or of a later version."""
    with suppress(OSError, ValueError), (folder / NAME).open("rb") as file:
        crc, _, body = file.read(_SIZE).strip().partition(b" ")
        if int(crc, 16) == zlib.crc32(body) and (counts := json.loads(body))["version"] == VERSION:
            return Expected(Progress(*(counts[name] for name in Progress._fields)), counts["unsaved"])
    return None


def spoilt(folder: Path) -> list[str]:
    """A sentence if the file is there but cannot be read, since a loss could then go unseen."""
    there = (folder / NAME).is_file() and (folder / NAME).stat().st_size
    return (
        [f"{NAME} was damaged, so the last moves may have been lost."] if there and not read(folder) else []
    )


def losses(expected: Progress, found: Progress, unsaved: int = 0) -> list[str]:
    """Sentences that say what the log lacks, if anything."""
    said = []
    if found.moves < expected.moves:
        said.append(f"{count_moves(expected.moves - found.moves)} lost.")
    elif found.lacks(expected):
        said.append("The start or end of a sitting was lost.")
    if unsaved:
        said.append(f"{count_moves(unsaved)} played unsaved, and not stored.")
    return said


def count_moves(count: int) -> str:
    """The start of a sentence about so many moves."""
    return "1 move was" if count == 1 else f"{count:,} moves were"
