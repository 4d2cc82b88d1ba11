"""The one way to write to the log."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from kiosk.league import League, Record
from kiosk.rules import Sitting
from kiosk.rules.moves import Move
from kiosk.store import log, marks, notes, throws
from kiosk.store.errors import Damaged, StoreError
from kiosk.store.league import counting, nights, standings
from kiosk.store.league.counting import Replayed
from kiosk.store.league.nights import NightTimer
from kiosk.store.league_writer import LeagueWriter
from kiosk.store.log import SET_ASIDE, Opening, Place, Played, Stored
from kiosk.store.marks import Marks
from kiosk.store.notes import Logged, StoredNote
from kiosk.store.throws import StoredThrow


class Store(LeagueWriter):
    """The sitting in play, with its moves and notes. See `LogWriter` for `folder` and `clock`.

    It opens the log at once, unless `opened` is false. `night_timer` may know better than `clock`.
    """

    def __init__(
        self,
        folder: Path | None,
        clock: Callable[[], float] = time.time,
        *,
        opened: bool = True,
        night_timer: NightTimer | None = None,
    ) -> None:
        super().__init__(folder, clock)
        self._night_timer = night_timer or NightTimer(time.monotonic, lambda: False)
        self._in_resumed_deal = False
        self.records_just_set: list[Record] = []  # the house records that the last commit of moves broke
        if opened:
            try:
                self.open()
            except StoreError:
                self.close()
                raise

    # The sitting in play

    @property
    def sitting(self) -> Sitting | None:
        """The sitting in play, as the log has it."""
        return self._place.sitting if self._place else None

    @property
    def sitting_number(self) -> int | None:
        return self._place.number if self._place else None

    def begin(self, sitting: Sitting) -> None:
        """Makes a sitting that has just started the one in play."""
        opening, now = log.opening_of(sitting), self._now()
        behind = self.is_behind
        with self._writing() as db:
            place = log.begin(db, opening, now)
            if not behind:
                counting.count(db, 0)
        self._place, self._in_resumed_deal = place, False
        self.revision += 1
        self._backlog.begin(opening, now, place.number)

    def resume(self, opening: Opening | None = None) -> Sitting | None:
        """Takes up the sitting played last, unless it has ended; or the open one with this opening."""
        try:
            return self._resume(opening)
        except Damaged:
            self.open()
            return self._resume(opening)

    def append(
        self,
        after: Sitting | Sequence[Sitting],
        notes: Iterable[StoredNote] = (),
        remember: Mapping[str, Any] | None = None,
    ) -> None:
        """Commits the move that made each sitting, with its notes and things to remember: all, or nothing."""
        place, deal, notes = self._in_play(), self._deal(), list(notes)
        steps = [after] if isinstance(after, Sitting) else after
        for before, step in zip([place.sitting, *steps], steps, strict=False):
            log.check_follows(before, step)
        played = self._played(steps, notes)

        def write(db: sqlite3.Connection) -> Place:
            end = log.append(db, place, steps, played)
            for note in notes:
                self._add_note(note, deal, end.row)
            self._remember(remember or {})
            return end

        self._commit_moves(write, played)

    def play(self, move: Move, by_hand: Marks = ()) -> Sitting:
        """Plays and commits a move, repairing the log if need be. It can undo all the way to the first.

        `by_hand` marks a roll as typed or fixed.
        """
        try:
            return self._play(move, by_hand)
        except Damaged:
            self.open()
            return self._play(move, by_hand)

    def finish(self, why: str = "settled") -> None:
        """Ends the sitting in play, if there is one, so that it is never resumed."""
        if self._place:
            with self._writing() as db:
                log.end(db, self._place.number, why)
        self.finish_unsaved(why)

    def set_aside(self) -> None:
        """Ends the sitting played last without replaying it: for one that keeps crashing the kiosk."""
        stored = next(self.sittings(), None)
        if stored and not stored.ended:
            self._set_aside(stored, "it kept stopping the kiosk")

    # Play that cannot be stored yet. It is held in memory, and written by the next `open` that succeeds

    def begin_unsaved(self, sitting: Sitting) -> None:
        self._place, self._in_resumed_deal = None, False
        self._backlog.begin(log.opening_of(sitting), self._now())

    def append_unsaved(self, steps: Sequence[Sitting], notes: Sequence[StoredNote] = ()) -> None:
        self._place, played = None, self._played(steps, notes)
        self._backlog.add_unsaved(played, notes)
        self._time_night(played)
        self._keep_progress(self._progress)

    def finish_unsaved(self, why: str) -> None:
        self._place = None
        self._backlog.finish(why)

    # Notes

    def note(self, note: StoredNote) -> int:
        """Logs something that led to no move, and gives its id."""
        with self._transaction():
            return self._add_note(note, self._deal(), None)

    def notes(self, limit: int = 20, kind: str | None = None, from_deal: int | None = None) -> list[Logged]:
        """The latest notes, newest first: all, or those of the sitting in play from that deal on."""
        deal = None if from_deal is None else (self.sitting_number or 0, from_deal)
        with self._guarded():
            return notes.latest(self._db, limit, kind, deal)

    def throws(self, limit: int, *, this_sitting: bool = False) -> list[StoredThrow]:
        """The latest, oldest first."""
        if this_sitting and not self._place:
            return []
        with self._guarded():
            return throws.latest(self._db, limit, self.sitting_number if this_sitting else None)

    # The league

    def league(self) -> League:
        found = super().league()
        return found._replace(is_tonight=found.is_tonight and self.night_goes_on)

    @property
    def night_goes_on(self) -> bool:
        """Whether a move made now would belong to the same night as the last."""
        with self._guarded():
            return self._night_timer.goes_on(counting.so_far(self._db).played_at, self._now())

    def _play(self, move: Move, by_hand: Marks) -> Sitting:
        place, played = self._in_play(), self._dated([(move, by_hand)])
        return self._commit_moves(lambda db: log.play(db, place, played[0]), played).sitting

    def _played(self, steps: Sequence[Sitting], its_notes: Sequence[StoredNote]) -> list[Played]:
        by_hand = marks.of_steps(steps, (note.kind for note in its_notes))
        return self._dated(zip((step.move for step in steps), by_hand, strict=True))

    def _dated(self, moves: Iterable[tuple[Move | None, Marks]]) -> list[Played]:
        now = self._now()
        played = [Played(str(move), now, its_marks) for move, its_marks in moves]
        for index, move in enumerate(played):
            if nights.is_play(move.text):
                going_on = self._in_resumed_deal and index == 0
                night = self._night_timer.marks(now, in_resumed_deal=going_on)
                played[index] = move._replace(marks=move.marks + night)
                break
        return played

    def _commit_moves(self, write: Callable[[sqlite3.Connection], Place], played: list[Played]) -> Place:
        """The league is counted in the same commit, unless it is still counting earlier play."""
        start, behind, entered = self._in_play(), self.is_behind, []
        with self._transaction() as db:
            place = write(db)
            if not behind:
                counting.count(db, len(played), Replayed(start.number, start.sitting))
                entered = standings.entered_after(db, place.checksum.row - len(played))
        self._place, self.records_just_set = place, [record for rank, record in entered if rank == 1]
        self._backlog.add_stored(played)
        self._time_night(played)
        # Most moves only carry a turn on. They leave the very same tabs and seats, and the league as it was.
        before, after = start.sitting.state, place.sitting.state
        same = after.tabs is before.tabs and after.seats is before.seats and not entered
        self.revision += not same or any(move.text == log.UNDO for move in played)
        if self._progress and played:
            self._keep_progress(self._progress._replace(moves=place.checksum.row))
        return place

    def _time_night(self, played: list[Played]) -> None:
        self._in_resumed_deal = False
        if any(nights.is_play(move.text) for move in played):
            self._night_timer.played(played[-1].at)

    def _resume(self, opening: Opening | None) -> Sitting | None:
        self._place = self._backlog.current = None
        stored = next(
            (each for each in self.sittings() if not opening or (not each.ended and each.began_as(opening))),
            None,
        )
        if stored is None or stored.ended:
            return None
        with self._guarded():
            try:
                place = log.replay(self._db, stored)
            except (sqlite3.Error, Damaged):
                raise
            except Exception as error:  # whatever it is, it would be the same at every start
                self._set_aside(stored, str(error))
                return None
            if opening:
                with self._transaction() as db:
                    log.make_recent(db, stored.number)
            self._backlog.take_up(self._db, stored, place)
        self._place, self._in_resumed_deal = place, not place.sitting.state.over
        return place.sitting

    def _set_aside(self, stored: Stored, cause: str) -> None:
        with self._writing() as db:
            log.end(db, stored.number, SET_ASIDE)
        self._place = self._backlog.current = None
        self._backlog.forget(stored.number)
        self.notices.append(f"Sitting {stored.number} could not be resumed and was set aside: {cause}.")

    def _in_play(self) -> Place:
        if self._place is None:
            raise StoreError("no sitting is in play")
        return self._place

    def _deal(self) -> tuple[int, int] | None:
        return (self._place.number, self._place.sitting.state.deal) if self._place else None

    def _add_note(self, note: StoredNote, deal: tuple[int, int] | None, move: int | None) -> int:
        return notes.add(self._db, note, deal, move, self._now())
