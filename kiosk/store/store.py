"""The one way to write to the log: the sitting in play, and what the operator decides."""

import json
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
from kiosk.store.league.erasing import Erasure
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
        super().__init__(folder, calendar)
        self._replay: Replay | None = None  # of the sitting in play
        self._night_guessed = False
        self.decided = self.renamed = 0
        self.records_just_set: list[Record] = []
        try:
            if opened:
                self.repairing(self.open)
        except StoreError:
            self.close()
            raise

    def open(self, then: Callable[[], None] | None = None) -> None:
        """The sitting in play stays so, as the log now has it. Whatever `then` writes is one commit."""
        before = self._replay, self.calendar.played
        try:
            with self._reopening(one_commit=then is not None):
                self._take_up(self._contents.sittings.get(self.sitting_number or 0))
                if then:
                    then()
        except StoreError:
            self._replay, self.calendar.played = before
            raise

    def repairing(self, action: Callable[[], object]) -> None:
        """If the action meets damage, has the log rebuilt and tries once more."""
        try:
            action()
        except Damaged:
            self.open()
            action()

    # The sitting in play

    @property
    def sitting(self) -> Sitting | None:
        return self._replay and self._replay.sitting

    @property
    def sitting_number(self) -> int | None:
        return self._replay and self._replay.number

    def begin(self, sitting: Sitting) -> None:
        """Makes a sitting that has just started the one in play."""
        opening, number = Opening.of(sitting.state), max(self._contents.sittings, default=0) + 1
        if opening.start().state != sitting.state:
            raise StoreError("only a sitting that has just started can begin a log")
        self._take(Replay.start(sitting, self._log(entries.OPEN, opening.to_json(), number)))

    def resume(self, opening: Opening | None = None) -> Sitting | None:
        """Takes up the sitting played last, unless it has ended; or the open one with this opening."""

        def is_wanted(stored: Stored) -> bool:
            return not opening or (not stored.ended and opening.began(stored.opening))

        self.repairing(lambda: self._take_up(next(filter(is_wanted, self.sittings()), None)))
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
        start = end = self._in_play()
        steps, stored = [after] if isinstance(after, Sitting) else after, self.find(start.number)
        by_hand = " ".join(it for it in entries.BY_HAND if it in (*marks, *(note.kind for note in its_notes)))
        last_roll = next((step for step in reversed(steps) if isinstance(step.move, Roll)), None)
        drafts = [
            LogEntry(0, start.number, at, text=str(step.move), marks=by_hand if step is last_roll else "")
            for at, step in enumerate(steps, stored.last.step + 1)
        ]
        plays = not all(isinstance(step.move, End) for step in steps)  # an `end` may come the morning after
        ended = self.night_has_ended if plays else False
        # If there is no telling, a deal that a restart interrupted is likelier to be tonight's.
        same = ended is None and stored.last.step and not start.sitting.state.over
        night = (
            []
            if ended is False
            else [LogEntry(kind=entries.NIGHT, text=entries.SAME if same else entries.NEW)]
        )
        with self._logging(*night, *drafts) as logged:
            for step, entry in zip(steps, logged[len(night) :], strict=True):
                if isinstance(step.move, Roll) and not end.sitting.state.house_to_play:
                    notes.count(self._db, "throws")
                elif isinstance(step.move, Undo):
                    notes.count(self._db, "undos")
                end = end.then(step, entry, logged[0].id if night else self._contents.periods[-1])
            if end.checkpoints is not start.checkpoints:
                replay.save(self._db, logged[-1], end.summary, end.checkpoints)
            for note in its_notes:
                notes.add(
                    self._db, note, (start.number, start.sitting.state.deal), logged[-1].id, logged[-1].at
                )
        if plays:
            self.calendar.played = self.calendar.now()
        if night:
            self._night_guessed, self.revision = ended is None, self.revision + 1
        self._take(end)
        self.records_just_set = []
        if end.summary.feats is not start.summary.feats and not self.is_behind:
            with suppress(StoreError):  # the move is stored, whatever becomes of the news
                self.records_just_set = self.league.broken_by(end.summary, logged[0].id)

    def play(self, move: Move, marks: Sequence[str] = ()) -> Sitting:
        """Plays and commits a move, repairing the log if need be. It can undo all the way to the first."""

        def write() -> None:
            if isinstance(move, Undo) and not self._in_play().past:
                self._take(self.replay(self.find(self._in_play().number)))
            self.append(self._in_play().sitting.play(move), marks=marks)

        self.repairing(write)
        return self._in_play().sitting

    def note(self, note: StoredNote) -> int:
        """Logs something that led to no move, and gives its id."""
        deal = self._replay and (self._replay.number, self._replay.sitting.state.deal)
        with self._transaction() as db:
            return notes.add(db, note, deal, None, self.calendar.now().at)

    def finish(self, why: str = SETTLED) -> None:
        """Ends the sitting in play, if there is one, so that it is never resumed."""
        if ending := self._replay:
            with self._logging(LogEntry(sitting=ending.number, kind=entries.FINISH, text=why)):
                replay.save(self._db, self.find(ending.number).last, ending.summary)
            self._replay, self.revision = None, self.revision + 1

    def give_way(self) -> None:
        """Ends the sitting played last if it is open, voiding its deal and leaving its tabs unpaid."""
        self._take_up(next(self.sittings(), None))
        if self.sitting and not self.sitting.state.over:
            self.append(self.sitting.play(End()))
        self.finish(UNPAID if self.sitting and any(self.sitting.state.tabs.values()) else SETTLED)

    def set_aside(self, cause: str = "it kept stopping the kiosk", stored: Stored | None = None) -> None:
        """Ends this sitting, or else the one played last, without replaying it."""
        if (stored := stored or next(self.sittings(), None)) and not stored.ended:
            self._log(entries.FINISH, SET_ASIDE, stored.number)
            self._replay = None
            self.notices.append(f"Sitting {stored.number} could not be resumed and was set aside: {cause}.")

    def settle(self, number: int) -> None:
        """The unpaid tabs of this sitting, which has ended, have been paid."""
        self._log(entries.FINISH, SETTLED, number)

    def _take_up(self, stored: Stored | None) -> None:
        self._replay = self._catching_up = None
        if stored is None or stored.ended:
            return
        try:
            found = self.replay(stored)
        except StoreError:
            raise
        except Exception as error:  # whatever it is, it would be the same at every start
            self.set_aside(str(error), stored)
            return
        if stored.number not in self._summaries:
            self._keep(stored, found.summary, found.checkpoints)
        self._take(found._replace(sitting=replace(found.sitting, move=None, events=())))

    def _take(self, in_play: Replay) -> None:
        self.revision += self._summaries.get(in_play.number) is not in_play.summary
        self._replay, self._summaries[in_play.number] = in_play, in_play.summary

    def _in_play(self) -> Replay:
        if self._replay is None:
            raise StoreError("no sitting is in play")
        return self._replay

    # Nights

    @property
    def night_number(self) -> int:
        """Of the latest night on which there was play, counted from 1."""
        return len(self._contents.nights)

    @property
    def night_has_ended(self) -> bool | None:
        """Whether a move made now would begin a night. None if the clocks cannot tell."""
        return self._contents.night_is_over or self.calendar.night_has_ended(self._played_before)

    @property
    def night_is_in_doubt(self) -> bool:
        """Whether it is worth asking if the last restart ended a night."""
        return self._night_guessed or self.night_has_ended is None

    def say_night(self, *, new: bool) -> None:
        """The players' answer to that, which also puts right a guess that has been made meanwhile."""
        if self._night_guessed:
            self._log(entries.NIGHT_WAS, entries.NEW if new else entries.SAME)
        self.calendar.told_new_night, self._night_guessed = new, False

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
        """Gives a player's figures to another name, which may be another player's. Raises `Refused`."""
        old, new = self.absent_player(old).player, clean_name(new)
        if is_erased(new):
            raise Refused(f"{new} is a name that is kept for erased players")
        self._decide(entries.RENAME, old, new)
        self.renamed += 1
        with self._transaction() as db:
            notes.forget(db, [old])

    def absent_player(self, name: str) -> Erasure:
        """Where the log names a player who may be changed now. Raises `Refused` for any other."""
        if self.is_behind:
            raise Refused("earlier games are still being counted: try again in a few minutes")
        if self._receipt.unsaved:
            raise Refused("some play is not saved yet: see to the disk first")
        if (found := self.league.figures(clean_name(name))) is None:
            raise Refused(f"nobody called {clean_name(name)} has played")
        with self._guarded():
            erasure = Erasure(self._db, self._contents, self._summaries, found.standing.player)
        if self.sitting_number in erasure.sittings:
            raise Refused(f"{erasure.player} is in the game that is on: settle up first")
        return erasure

    def erase_player(self, name: str) -> None:
        """Takes the player out of the league, and their name out of the log. Raises `Refused`.

        The next `backup` deletes the log's older copies, once it has made a sound one without the name.
        """
        erasure = self.absent_player(name)
        with self._backing_up, self._guarded():  # a backup that is under way would bring the name back
            if self.folder:
                write_atomically(self.folder / files.ERASING, b"")
            with self._transaction():
                erasure.carry_out()
            self.decided, self.renamed = self.decided + 1, self.renamed + 1
            self._recent.clear()  # first, so that no repair brings the name back from there
            self._reload()
            if self._replay:
                self._take(self._replay)
            with unless_disk_fails():
                self._wipe_unused_space()

    def _decide(self, kind: str, *arguments: object) -> None:
        self._log(kind, json.dumps(arguments, ensure_ascii=False) if arguments else "")
        self.decided += 1
