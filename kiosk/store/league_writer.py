"""The writes that concern the league: counting it, and carrying out what the operator decides."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.league import Record
from kiosk.rules import Refused
from kiosk.rules.names import clean_name
from kiosk.store import decisions, files
from kiosk.store.errors import Damaged, StoreError
from kiosk.store.league import counting, erasing, seats
from kiosk.store.league.counting import Replayed
from kiosk.store.writer import LogWriter

# Each move is refereed again as it is counted, while the screen waits.
COUNTED_AT_OPENING = 2_000
COUNTED_IN_A_STEP = 200
VACUUM_BYTES = 64 << 20  # rewriting a larger log on an SD card would miss the watchdog
_EMPTY_WAL = "PRAGMA wal_checkpoint(TRUNCATE)"
_COPIES_REMAIN = "erased, but for the copies"  # in the `memory` table


class LeagueWriter(LogWriter):
    """`revision` rises whenever the league may have changed, and `decided` with each of the operator's acts.

    `renamed` counts those of the acts that changed a name.
    """

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        super().__init__(folder, clock)
        self.revision = self.decided = self.renamed = 0
        self._replayed: Replayed | None = None

    def count_on(self, most: int = COUNTED_IN_A_STEP) -> None:
        """Counts so many more moves of a log that `is_behind`."""
        known, self._replayed = self._replayed, None
        with self._transaction() as db:
            known = counting.count(db, most, known)
        self._replayed = known if self.is_behind else None
        self.revision += 1

    def start_season(self) -> None:
        """Starts a season with the next move, and ends the one that is running."""
        self._decide(decisions.START_SEASON)

    def end_season(self) -> None:
        self._decide(decisions.END_SEASON)

    def start_night(self) -> None:
        """Begins a new night with the next move, however short the pause."""
        self._decide(decisions.START_NIGHT)

    def strike(self, record: Record) -> None:
        self._decide(decisions.STRIKE_RECORD, record.move, record.kind)

    def reset_records(self) -> None:
        self._decide(decisions.RESET_RECORDS)

    def rename_player(self, old: str, new: str) -> None:
        """Gives all of a player's figures to another name, which may be another player's. The moves stay.

        Raises `Refused` for a bad name, or a player who is unknown or in the sitting in play.
        """
        old, new = self.absent_player(old), clean_name(new)
        if seats.key_of(new) is None:
            raise Refused(f"{new} is a name that is kept for erased players")
        self._decide(decisions.RENAME_PLAYER, old, new)
        self.renamed += 1
        with self._transaction() as db:
            erasing.forget(db, [old])

    def erase_player(self, name: str) -> set[str]:
        """Takes the player out of the league, and their name out of the log, and deletes the log's copies.

        Gives every spelling that was erased. Raises `Refused` as `rename_player` does.
        """
        name = self.absent_player(name)
        with self._backing_up:  # a backup that is under way would bring the name back
            with self._transaction() as db:
                gone = erasing.erase(db, name)
                self._remember({_COPIES_REMAIN: True})
            self._backlog.forget_all_but_current()
            self.revision, self.decided, self.renamed = self.revision + 1, self.decided + 1, self.renamed + 1
            with self._guarded():
                self._wipe_copies()
        return gone

    def _after_opening(self) -> None:
        self._replayed = None
        self.revision += 1
        with _unless_disk_fails():
            if self.recall(_COPIES_REMAIN):
                with self._guarded():
                    self._wipe_copies()
            if self.is_behind:
                self.count_on(COUNTED_AT_OPENING)

    def _decide(self, *action: object) -> None:
        behind = self.is_behind
        with self._transaction() as db:
            decisions.add(db, decisions.made_now(db, action, self._now()))
            if not behind:
                counting.count(db, 0)
        self.revision, self.decided = self.revision + 1, self.decided + 1

    def absent_player(self, name: str) -> str:
        """The league's spelling of a name that may be changed now. Raises `Refused` for any other."""
        if self.is_behind:
            raise Refused("earlier games are still being counted: try again in a few minutes")
        if self._backlog.unsaved or (self._backlog.current and not self._place):
            raise Refused("some play is not saved yet: see to the disk first")
        found = self.figures(clean_name(name))
        if found is None:
            raise Refused(f"nobody called {clean_name(name)} has played")
        player = found.standing.player
        with self._guarded():
            if self._place and erasing.is_named_in(self._db, player, self._place.number):
                raise Refused(f"{player} is in the game that is on: settle up first")
        return player

    def _wipe_copies(self) -> None:
        """Removes what is left of an erased name: in other files, and in the log's own unused space."""
        if self.folder:
            files.delete_copies(self.folder)
        with self._transaction() as db:
            db.execute("DELETE FROM memory WHERE key = ?", (_COPIES_REMAIN,))
        self._db.execute(_EMPTY_WAL)
        # Deleted rows are overwritten, but a page that was once rearranged may still hold stray bytes.
        if self.folder and (self.folder / files.LOG).stat().st_size <= VACUUM_BYTES:
            with _unless_disk_fails(), self._guarded():
                self._db.execute("VACUUM")
                self._db.execute(_EMPTY_WAL)


@contextmanager
def _unless_disk_fails() -> Iterator[None]:
    """For work that can be left: a disk with no room for it may still take the next move."""
    try:
        yield
    except Damaged:
        raise
    except StoreError:
        pass
