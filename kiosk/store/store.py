"""The one way to write to the log: the sitting in play, and what the operator decides."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from kiosk.league import Record
from kiosk.rules import End, Move, Refused, Roll, Sitting, Undo
from kiosk.rules.names import clean_name
from kiosk.store import entries, files, notes, replay
from kiosk.store.contents import SET_ASIDE, SETTLED, UNPAID, Stored
from kiosk.store.dates import Calendar
from kiosk.store.entries import LogEntry
from kiosk.store.errors import Damaged, StoreError, unless_disk_fails
from kiosk.store.league.erasing import Erasure, forget
from kiosk.store.league.players import is_erased
from kiosk.store.notes import StoredNote
from kiosk.store.opening import Opening
from kiosk.store.replay import Replay
from kiosk.store.writer import LogWriter
from vision.files import write_atomically


class Store(LogWriter):
    """It opens the log at once, unless `opened` is false.

    `decided` rises with each of the operator's acts, and `renamed` with those that changed a name.
    `records_just_set` are the house records that the last commit of moves broke.
    """

    def __init__(self, folder: Path | None, calendar: Calendar | None = None, *, opened: bool = True) -> None:
        self._number: int | None = None  # of the sitting in play, as of the last commit
        self._replay: Replay | None = None  # None until that sitting has been read from the open log
        self._night_guessed = False
        self.decided = self.renamed = 0
        self.records_just_set: list[Record] = []
        super().__init__(folder, calendar)
        if opened:
            try:
                self.open()
            except StoreError:
                self.close()
                raise

    def open(self, then: Callable[[], None] | None = None) -> None:
        """The sitting in play stays so, as the log now has it."""
        number = self._number
        try:
            try:
                super().open(then)
            except Damaged:  # met only now, in a log that is too large to check first
                self._number = number
                super().open(then)
        except StoreError:
            self._number = number
            raise

    # The sitting in play

    @property
    def sitting(self) -> Sitting | None:
        return self._replay.sitting if self._replay else None

    @property
    def sitting_number(self) -> int | None:
        return self._number if self._replay else None

    def begin(self, sitting: Sitting) -> None:
        """Makes a sitting that has just started the one in play."""
        opening, number = Opening.of(sitting.state), max(self._contents.sittings, default=0) + 1
        if opening.start().state != sitting.state:
            raise StoreError("only a sitting that has just started can begin a log")
        with self._logging(LogEntry(sitting=number, kind=entries.OPEN, text=opening.to_json())) as (entry,):
            begun = Replay.start(sitting, entry)
        self._take(number, begun)

    def resume(self, opening: Opening | None = None) -> Sitting | None:
        """Takes up the sitting played last, unless it has ended; or the open one with this opening."""
        try:
            self._resume(opening)
        except Damaged:
            self.open()
            self._resume(opening)
        return self.sitting

    def append(
        self,
        after: Sitting | Sequence[Sitting],
        its_notes: Sequence[StoredNote] = (),
        marks: Sequence[str] = (),
    ) -> None:
        """Commits the move that made each sitting, with its notes: all, or nothing. None is played again.

        The last roll among them is typed or fixed if `marks`, or the kind of one of the notes, says so.
        """
        number, start = self._in_play()
        steps = [after] if isinstance(after, Sitting) else after
        befores = [start.sitting, *steps][:-1]
        for before, step in zip(befores, steps, strict=True):
            _check_follows(before, step)
        drafts = self._drafts(number, steps, {*marks, *(note.kind for note in its_notes)})
        plays = not all(isinstance(step.move, End) for step in steps)
        night, guessed = self._night_mark(start) if plays else ((), False)
        its_counts = Counter(map(_counted_as, befores, steps))
        with self._logging(*night, *drafts) as logged:
            end, period = start, logged[0].id if night else self._contents.periods[-1]
            for step, entry in zip(steps, logged[len(night) :], strict=True):
                end = end.then(step, entry, period)
            if end.checkpoints is not start.checkpoints:
                replay.save(self._db, logged[-1], end.summary, end.checkpoints)
            for note in its_notes:
                notes.add(self._db, note, (number, start.sitting.state.deal), logged[-1].id, logged[-1].at)
            for name in filter(None, its_counts):
                notes.count(self._db, name, its_counts[name])
        if plays:
            self.calendar.played = self.calendar.now()
        self._night_guessed = guessed if night else self._night_guessed
        self.revision += len(night)
        self._take(number, end)
        new_feats = end.summary.feats is not start.summary.feats and not self.is_behind
        self.records_just_set = []
        with suppress(StoreError):  # the move is stored, whatever becomes of the news
            self.records_just_set = self.league.broken_by(number, logged[0].id) if new_feats else []

    def play(self, move: Move, marks: Sequence[str] = ()) -> Sitting:
        """Plays and commits a move, repairing the log if need be. It can undo all the way to the first."""
        try:
            return self._play(move, marks)
        except Damaged:
            self.open()
            return self._play(move, marks)

    def note(self, note: StoredNote) -> int:
        """Logs something that led to no move, and gives its id."""
        deal = (self._number, self.sitting.state.deal) if self._number and self.sitting else None
        with self._transaction() as db:
            return notes.add(db, note, deal, None, self.calendar.now().at)

    def finish(self, why: str = SETTLED) -> None:
        """Ends the sitting in play, if there is one, so that it is never resumed."""
        if self._number and self._replay:
            with self._logging(LogEntry(sitting=self._number, kind=entries.FINISH, text=why)):
                replay.save(self._db, self.find(self._number).last, self._replay.summary)
            self.revision += 1
        self._number = self._replay = None

    def give_way(self) -> None:
        """Ends the sitting played last if it is open, voiding its deal and leaving its tabs unpaid."""
        self._resume(None)
        if self.sitting and not self.sitting.state.over:
            self._play(End(), ())
        self.finish(UNPAID if self.sitting and any(self.sitting.state.tabs.values()) else SETTLED)

    def set_aside(self) -> None:
        """Ends the sitting played last without replaying it: for one that keeps crashing the kiosk."""
        if (stored := self._contents.last_played) and not stored.ended:
            self._set_aside(stored, "it kept stopping the kiosk")

    def settle(self, number: int) -> None:
        """The unpaid tabs of this sitting, which has ended, have been paid."""
        self._log(entries.FINISH, SETTLED, self.find(number).number)

    # Nights

    @property
    def night_has_ended(self) -> bool | None:
        """Whether a move made now would begin a night. None if the clocks cannot tell."""
        if self._contents.night_is_over:
            return True
        return self.calendar.night_has_ended(0 if self.calendar.played else self._played_before())

    @property
    def night_is_in_doubt(self) -> bool:
        """Whether it is worth asking if the last restart ended a night."""
        return self._night_guessed or self.night_has_ended is None

    def say_night(self, *, new: bool) -> None:
        """The players' answer to that, which also puts right a guess that has been made meanwhile."""
        if self._night_guessed:
            self._log(entries.NIGHT_WAS, entries.NEW if new else entries.SAME)
        self.calendar.told_new_night, self._night_guessed = new, False
        self.revision += 1

    # The operator's decisions

    def start_season(self) -> None:
        """Starts a season with the next move, and ends the one that is running."""
        self._decide(entries.START_SEASON)

    def end_season(self) -> None:
        self._decide(entries.END_SEASON)

    def start_night(self) -> None:
        """Begins a new night with the next move, however short the pause."""
        self._decide(entries.END_NIGHT)

    def strike(self, record: Record) -> None:
        self._decide(entries.STRIKE, record.move, record.kind)

    def reset_records(self) -> None:
        self._decide(entries.RESET)

    def add_memo(self, topic: str, players: Sequence[str], data: Mapping[str, Any]) -> None:
        """Logs a `Memo`, for `league.memos`. `data` is anything that JSON can hold, but no name."""
        self._decide(entries.MEMO, topic, list(map(clean_name, players)), data)

    def rename_player(self, old: str, new: str) -> None:
        """Gives all of a player's figures to another name, which may be another player's. The moves stay.

        Raises `Refused` for a bad name, or as `absent_player` does.
        """
        old, new = self.absent_player(old).player, clean_name(new)
        if is_erased(new):
            raise Refused(f"{new} is a name that is kept for erased players")
        self._decide(entries.RENAME, old, new)
        self.renamed += 1
        with self._transaction() as db:
            forget(db, [old])

    def absent_player(self, name: str) -> Erasure:
        """Where the log names a player who may be changed now. Raises `Refused` for any other."""
        if self.is_behind:
            raise Refused("earlier games are still being counted: try again in a few minutes")
        if (self._receipt and self._receipt.unsaved) or (self._number and not self._replay):
            raise Refused("some play is not saved yet: see to the disk first")
        if (found := self.league.figures(clean_name(name))) is None:
            raise Refused(f"nobody called {clean_name(name)} has played")
        with self._guarded():
            erasure = Erasure(self._db, self._contents, self._summaries, found.standing.player)
        if self._number in erasure.sittings:
            raise Refused(f"{erasure.player} is in the game that is on: settle up first")
        return erasure

    def erase_player(self, name: str) -> None:
        """Takes the player out of the league, and their name out of the log. Raises as `absent_player` does.

        The next `backup` deletes the log's older copies, once it has made a sound one without the name.
        """
        erasure = self.absent_player(name)
        with self._backing_up, self._guarded():  # a backup that is under way would bring the name back
            if self.folder:
                write_atomically(self.folder / files.ERASING, b"")
            with self._transaction():
                erasure.carry_out()
            self.decided, self.renamed = self.decided + 1, self.renamed + 1
            self._recent.clear()
            self._load(self._db)
            self._committed(self._last_entries())
            if self._number and self._replay:
                self._take(self._number, self._replay)
            with unless_disk_fails():
                self._wipe_unused_space()

    def _decide(self, kind: str, *arguments: object) -> None:
        self._log(kind, json.dumps(arguments, ensure_ascii=False) if arguments else "")
        self.decided += 1

    def _shut(self) -> None:
        self._replay = None
        super()._shut()

    def _after_opening(self) -> None:
        super()._after_opening()
        self._take_up(self._contents.sittings.get(self._number or 0))

    def _resume(self, opening: Opening | None) -> None:
        wanted = (it for it in self.sittings() if not opening or (not it.ended and opening.began(it.opening)))
        self._take_up(next(wanted, None))

    def _take_up(self, stored: Stored | None) -> None:
        self._number = self._replay = self._catching_up = None
        if stored is None or stored.ended:
            return
        try:
            found = self.replay(stored)
        except StoreError:
            raise
        except Exception as error:  # whatever it is, it would be the same at every start
            self._set_aside(stored, str(error))
            return
        if stored.number not in self._summaries:
            self._keep(stored, found.summary, found.checkpoints)
        self._take(stored.number, found._replace(sitting=replace(found.sitting, move=None, events=())))

    def _take(self, number: int, in_play: Replay) -> None:
        if self._summaries.get(number) is not in_play.summary:
            self._summaries[number] = in_play.summary
            self.revision += 1
        self._number, self._replay = number, in_play

    def _set_aside(self, stored: Stored, cause: str) -> None:
        self._log(entries.FINISH, SET_ASIDE, stored.number)
        self._number = self._replay = None
        self.notices.append(f"Sitting {stored.number} could not be resumed and was set aside: {cause}.")

    def _in_play(self) -> tuple[int, Replay]:
        if not (self._number and self._replay):
            raise StoreError("no sitting is in play")
        return self._number, self._replay

    def _play(self, move: Move, marks: Sequence[str]) -> Sitting:
        number, in_play = self._in_play()
        if isinstance(move, Undo) and not in_play.past:
            self._take(number, self.replay(self.find(number)))
        after = self._in_play()[1].sitting.play(move)
        self.append(after, marks=marks)
        return after

    def _drafts(self, number: int, steps: Sequence[Sitting], marks: set[str]) -> list[LogEntry]:
        numbered = enumerate(steps, self.find(number).last.step + 1)
        drafts = [LogEntry(sitting=number, step=at, text=str(step.move)) for at, step in numbered]
        for at in [at for at, step in enumerate(steps) if isinstance(step.move, Roll)][-1:]:
            drafts[at] = drafts[at]._replace(marks=" ".join(it for it in entries.BY_HAND if it in marks))
        return drafts

    def _night_mark(self, start: Replay) -> tuple[tuple[LogEntry, ...], bool]:
        """The entry, if any, that must come before play now, and whether it is only a guess."""
        ended = self.night_has_ended
        if ended is None:  # a deal that a restart interrupted is likelier to be tonight's
            last = self.find(self._in_play()[0]).last
            carries_on = last.kind == entries.MOVE and not start.sitting.state.over
            return (LogEntry(kind=entries.NIGHT, text=entries.SAME if carries_on else entries.NEW),), True
        return (LogEntry(kind=entries.NIGHT, text=entries.NEW),) if ended else (), False


def _counted_as(before: Sitting, after: Sitting) -> str | None:
    """The audit that a move adds to. The house's rolls are not throws."""
    if isinstance(after.move, Roll) and not before.state.house_to_play:
        return "throws"
    return "undos" if isinstance(after.move, Undo) else None


def _check_follows(before: Sitting, after: Sitting) -> None:
    """A log with a move left out would replay to other tabs than the players were shown."""
    earlier, later = (after, before) if isinstance(after.move, Undo) else (before, after)
    if after.move is None or not later.past or later.past[-1].before != earlier.state:
        raise StoreError(f"{after.move} does not follow from the last move in the log")
