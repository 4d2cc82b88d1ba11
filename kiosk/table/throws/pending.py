"""Acts on the verdict about the unscored dice: scores a throw, lists one that is given up, or waits."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

from kiosk.rules import Sitting
from kiosk.rules.moves import Move, Undo
from kiosk.rules.throws import legal_throws
from kiosk.table import asides, faces
from kiosk.table.faces import Token
from kiosk.table.ledger import Ledger
from kiosk.table.log import Note
from kiosk.table.throws import records
from kiosk.table.throws.cups import from_cup
from kiosk.table.throws.snapshots import Snapshot, Snapshots
from kiosk.table.throws.tray import Dice, KnownDice
from kiosk.table.throws.verdict import (
    Kind,
    Outcome,
    ScoredThrow,
    Verdict,
    before_last_roll,
    decide,
    whole_first,
)
from kiosk.table.throws.ways import Flaw
from vision.reading import Die

MOST_HELD = 6  # throws behind a question
MOST_QUEUED = 60  # readings, so that memory stays flat
UNSEEN_ODDS = 0.6  # for a throw: a die of a fair one that has less is marked

_NOTHING = Verdict(Kind.NOTHING)
_GIVEN_UP = {
    Flaw.TOO_MANY: "too many dice",
    Flaw.COLOURS: "the wrong dice",
    Flaw.OTHER_SET: "the other game's dice",
}


class Pending:
    """Everything in the tray that is not scored yet. `settle` brings `verdict` up to date."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.snapshots = Snapshots()
        self.tray = KnownDice()
        self.verdict = _NOTHING
        self._scored: ScoredThrow | None = None
        self._queue: deque[Snapshot] = deque()  # readings that the tray has not had yet
        self._notes: list[Note] = []  # answers, to be logged with whatever they lead to
        self._asked: KnownDice | None = None  # the tray that the players want to be asked about
        self._decided: tuple[KnownDice, Sitting, Verdict] | None = None

    @property
    def held(self) -> int:
        """How many throws wait behind the one in question."""
        return sum(bool(snapshot.rolled) for snapshot in self._queue)

    @property
    def pictures(self) -> set[str]:
        """The keys of the frames that unscored dice may yet be logged with."""
        waiting = [snapshot for snapshot in self._queue if snapshot.rolled]
        return {each.picture for each in (self.tray.landing, *waiting) if each.picture}

    @property
    def unseen(self) -> list[Die]:
        """The dice of the roll just scored that were not seen to roll, as they lie."""
        if not self._scored or self._ledger.current.undoable is not self._scored.roll or self._scored.by_hand:
            return []
        return [die.now for die in self._scored.dice if die.origin.thrown < UNSEEN_ODDS * die.origin.unthrown]

    @property
    def put_back(self) -> Dice:
        """The dice that were set down, if they could all be this turn's, lifted out and put back."""
        state = self._ledger.state
        dice = tuple(
            die for die in self.tray.unscored if die.lying and not die.rolled and die.read in die.landing.new
        )
        turns = faces.set_aside(state) + (faces.tokens(state.turn.roll) if state.turn.roll else [])
        return dice if Counter(faces.token(die.read, state) for die in dice) <= Counter(turns) else ()

    @property
    def _every_die(self) -> Dice:
        return self.tray.given_up + self.tray.unscored

    def value(self, die: Die) -> Die:
        """How a die of the latest reading was read when it counted."""
        if old := self.tray.old.get(self.snapshots.latest.were.get(die.track, die.track)):
            return old.value
        return next((each.read for each in self.tray.unscored if each.now.track == die.track), die)

    def sitting_of(self, outcome: Outcome) -> Sitting:
        """The sitting in which an outcome's throw would be made."""
        return before_last_roll(self._ledger.current) if outcome.late else self._ledger.current

    # Readings

    def take(self, snapshot: Snapshot, *, cup: bool = False, refused: str = "") -> None:
        """Queues a reading. A throw in it is listed as ignored if there is a reason why it is `refused`."""
        if cup and snapshot.new:
            snapshot = from_cup(snapshot, self._ledger.state)
        if snapshot.rolled and self.held >= MOST_HELD:
            refused = refused or "thrown while a question waited"
        if refused:
            self._list(snapshot.rolled, snapshot, refused)
        if len(self._queue) >= MOST_QUEUED:
            self._queue.remove(next(each for each in self._queue if not each.rolled))
        self._queue.append(snapshot.as_old() if refused else snapshot)

    def settle(self) -> None:
        """Takes in the readings that need not wait, and scores every throw that needs no answer."""
        while self._ledger.in_play:
            verdict = self.verdict = self._decide()
            if verdict.kind is Kind.THROW:
                if not self.score(verdict.likeliest):
                    return
            elif verdict.kind is not Kind.QUESTION and self._is_abandoned():
                self.discard(self._reason())
            elif self._queue and not self._must_wait(self._queue[0]):
                self._take_in(self._queue.popleft())
            else:
                if self._queue and verdict.kind is Kind.OFFER:
                    self.verdict = replace(verdict, kind=Kind.QUESTION)
                return
        self.clear("thrown after the deal")

    def _decide(self) -> Verdict:
        roll = self._ledger.state.turn.roll
        if roll and not (self._scored and roll is self._scored.roll):
            self.tray = self.tray.distrusted()
        tray, sitting = self.tray, self._ledger.current
        if not (self._decided and self._decided[0] is tray and self._decided[1] is sitting):
            self._decided = tray, sitting, decide(tray, sitting, self._scored)
        verdict = self._decided[2]
        if self._asked is tray and verdict.outcomes:
            return replace(verdict, kind=Kind.QUESTION, outcomes=whole_first(verdict.outcomes))
        return verdict

    def _is_abandoned(self) -> bool:
        """Whether every unscored die has been picked up, with no cocked one due to come back."""
        dice = [die for die in self.tray.unscored if not die.is_litter]
        awaited = len(dice) > 1 and any(die.rolled and not die.read.flat for die in dice)
        return bool(dice) and not awaited and not any(die.lying for die in dice)

    def _must_wait(self, snapshot: Snapshot) -> bool:
        """Whether its dice are a later throw, to be held until the verdict is answered."""
        verdict, count = self.verdict, len(snapshot.rolled)
        if verdict.kind not in (Kind.OFFER, Kind.QUESTION) or not snapshot.new:
            return False
        present = snapshot.tracks | set(snapshot.were.values())
        lifted = [die for die in verdict.dice if die.now.track not in present]
        follows = bool(lifted) and count in self._counts_after(verdict.likeliest)
        if verdict.kind is Kind.OFFER:  # the player has gone on as if the offer had been counted
            return follows and all(due.count != count for due in self._ledger.state.dues)
        mends = all(die.read.doubt for die in lifted) and (
            len(lifted) == count or any(0 < count - len(lifted) <= each.missing for each in verdict.outcomes)
        )
        return follows or not (count and mends)

    def _counts_after(self, outcome: Outcome) -> set[int]:
        """How many dice could be thrown next, if this were scored."""
        sitting = self.sitting_of(outcome)
        for move in (*outcome.throw.moves, outcome.roll):
            if outcome.missing or not sitting.allows(move):
                return set()
            sitting = sitting.play(move)
        return {throw.due.count for throw in legal_throws(sitting.state)}

    def _take_in(self, snapshot: Snapshot) -> None:
        """Dice that were not scored are given up when they have all been picked up for another throw."""
        present = snapshot.tracks | set(snapshot.were.values())
        dice = [die for die in self.tray.unscored if not die.is_litter]
        cocked = sum(die.rolled and not die.read.flat for die in dice)
        if dice and len(snapshot.new) > cocked and not any(die.now.track in present for die in dice):
            self.discard(self._reason())
        if (back := self.put_back) and (self.verdict.kind is Kind.NOTHING or snapshot.rolled):
            state = self._ledger.state
            lying = (*(die.read for die in back), *(die.value for die in self.tray.beside))
            shown = Counter(faces.token(die, state) for die in lying)
            if any(shown <= Counter(faces.tokens(throw.kept)) for throw in legal_throws(state)):
                self.tray = self.tray.without(back)
        self.tray = self.tray.after(snapshot)

    # Answers

    def ask(self) -> None:
        """The players want to say what the dice are."""
        self._asked = self.tray

    def note(self, note: Note) -> None:
        """Logs what the players have said, with whatever it leads to."""
        self._notes.append(note)

    def accept(self, outcome: Outcome) -> None:
        """The players say that this is what the dice amount to."""
        if not outcome.missing:
            self.score(outcome, by_hand=True)
        elif outcome.late or self._play(outcome.throw.moves, []):
            others = (die for die in self.tray.unscored if die not in outcome.dice)
            self.tray = replace(
                self.tray.without(others), unfinished=frozenset(die.number for die in outcome.dice)
            )

    def score(self, outcome: Outcome, *, by_hand: bool = False) -> bool:
        """Plays a whole outcome. False if that could not be stored."""
        before, landing = self.sitting_of(outcome), self.tray.landing
        since = asides.without_latest(self._ledger.current)[1] if outcome.late else ()
        moves: tuple[Move, ...] = (*[Undo()] * (outcome.late + len(since)), *outcome.throw.moves)
        for move in outcome.throw.moves:
            before = before.play(move)
        if before.state.over:
            # The stand that was forgotten ended the deal, so nobody was due to throw.
            return self._play((*moves, *asides.still_allowed(before, since)), [])
        roll, read = outcome.roll, [die.read for die in outcome.dice]
        text = f"{before.state.player}: {faces.words(outcome.tokens)}"
        notes = [records.logged("throw", text, read, landing, before.state)]
        again = [die for die in self._every_die if die not in outcome.dice and not die.lying and die.rolled]
        if again := [die for die in again if die.read.flat]:
            text_again = (
                f"Ignored {faces.words(faces.token(die.read, before.state) for die in again)}: thrown again"
            )
            notes.insert(
                0,
                records.logged("ignored", text_again, [die.read for die in again], landing, before.state),
            )
        if outcome.late:
            notes.append(Note("late", f"A late die was added to make {text}"))
        elif by_hand and self._was_in_doubt(outcome):
            notes.insert(-1, Note("counted", f"Counted by hand for {text}"))
        if not self._play((*moves, roll, *asides.still_allowed(before.play(roll), since)), notes):
            return False
        throw = records.remembered(text, read, outcome.tokens, landing, before.state)
        self._ledger.throws.append(replace(throw, roll=roll))
        dice = tuple(
            replace(die, read=faces.as_read(die.read, token, before.state))
            for die, token in zip(outcome.dice, outcome.tokens, strict=True)
        )
        self._scored, self.tray = ScoredThrow(dice, roll, landing.at, by_hand), self.tray.scored(dice)
        return True

    def _was_in_doubt(self, outcome: Outcome) -> bool:
        """Whether the players have said what the dice are, and not just whose or for what call."""
        likely = (each for each in self.verdict.outcomes if not each.missing and each.chance > 0.01)
        others = any(sorted(each.tokens) != sorted(outcome.tokens) for each in likely)
        return (
            others
            or bool(outcome.flaw)
            or self.verdict.thrown < 0.5
            or any(die.read.doubt for die in outcome.dice)
        )

    def _play(self, moves: tuple[Move, ...], notes: list[Note]) -> bool:
        if stored := not moves or self._ledger.play(*moves, notes=[*self._notes, *notes]):
            self._notes = [] if moves else self._notes
        return stored

    # Giving up

    def discard(self, why: str) -> None:
        """Gives up the dice in question, and lists them if they were or might have been a throw."""
        notes, self._notes = self._notes, []
        if notes:
            self._ledger.note(*notes)
        offered: Dice = () if self.verdict.kind is Kind.NOTHING else self.verdict.dice
        could_count = [die for die in self._every_die if die.rolled or die in offered]
        self._list([die.read for die in could_count if not die.is_litter], self.tray.landing, why)
        self.forget()

    def forget(self) -> None:
        """The dice in question become old ones, with nothing listed."""
        self.tray, self.verdict = self.tray.without(self.tray.unscored), _NOTHING

    def clear(self, why: str) -> None:
        """Gives up the dice in question and every throw that is held."""
        if self._ledger.sitting:
            self.discard(why)
            for snapshot in self._queue:
                self._list(snapshot.rolled, snapshot, why)
        self.forget()
        while self._queue:
            self.tray = self.tray.after(self._queue.popleft().as_old())

    def _list(self, dice: Sequence[Die], landing: Snapshot, why: str) -> None:
        if dice:
            state = self._ledger.state
            tokens: list[Token] = [faces.token(die, state) for die in dice]
            text = f"Ignored {faces.words(tokens)}: {why}"
            self._ledger.throws.append(records.remembered(text, dice, tokens, landing, state))
            self._ledger.note(records.logged("ignored", text, dice, landing, state))

    def _reason(self) -> str:
        verdict = self.verdict
        if verdict.kind in (Kind.WAIT, Kind.QUESTION):
            return "thrown again"
        flaw = verdict.likeliest.flaw if verdict.outcomes else None
        return _GIVEN_UP.get(flaw, "not counted") if flaw else "not counted"
