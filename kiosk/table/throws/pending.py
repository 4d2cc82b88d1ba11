"""Keeps the account, and acts on its verdict: scores a throw, lists one that is given up, or waits."""

from collections import deque
from dataclasses import replace

from kiosk.rules.moves import Move, Undo
from kiosk.table import asides, faces
from kiosk.table.ledger import Ledger
from kiosk.table.log import Note
from kiosk.table.throws import next_reading, records
from kiosk.table.throws.account import Account, Counted, Fact, GivenUp, SaidColour, Snapshot, Snapshots
from kiosk.table.throws.evidence import Dice, TrackedDie, as_shown, evidence_of, knocked_by, without
from kiosk.table.throws.fit import Fit, ScoredThrow
from kiosk.table.throws.hypotheses import Hypothesis
from kiosk.table.throws.match import match
from kiosk.table.throws.verdict import Kind, Verdict, Why

MOST_HELD = 6  # throws behind a question
MOST_FACTS = 60  # in the account, and readings in the queue, so that memory stays flat

_NOTHING = Verdict(Kind.NOTHING)
_GIVEN_UP = {
    Why.TOO_MANY: "too many dice",
    Why.NOT_DUE: "the wrong dice",
    Why.OTHER_SET: "the other game's dice",
}


class Pending:
    """Everything in the tray that is not scored yet. `settle` brings `verdict` up to date."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.snapshots = Snapshots()
        self.verdict = _NOTHING
        self._account: Account = ()
        self._scored: ScoredThrow | None = None
        self._queue: deque[Snapshot] = deque()  # readings that are not in the account yet
        self._notes: list[Note] = []  # answers, to be logged with whatever they lead to

    @property
    def held(self) -> int:
        """How many throws wait behind the one in question."""
        return sum(bool(snapshot.rolled) for snapshot in self._queue)

    @property
    def pictures(self) -> set[str]:
        """The keys of the frames that unscored dice may yet be logged with."""
        waiting = [snapshot for snapshot in self._queue if snapshot.rolled]
        return {each.picture for each in (evidence_of(self._account).landing, *waiting) if each.picture}

    @property
    def tray(self) -> Dice:
        """The dice of the latest reading, each with the value that counts for it."""
        scored = self._scored.dice if self._scored else ()
        known = {die.track: die for die in (*scored, *evidence_of(self._account).dice)}
        return tuple(
            replace(known.get(die.track, die), now=die.now) for die in as_shown(self.snapshots.latest)
        )

    def fit(self, *supposing: Fact) -> Fit:
        """The account beside the game, as it is or as it would be with more facts."""
        return Fit(evidence_of((*self._account, *supposing)), self._ledger.current, self._scored)

    def fit_of_verdict(self) -> Fit:
        """The same, but from before the last roll if the verdict is about late dice."""
        fit = self.fit()
        rolled = tuple(die for die in fit.evidence.dice if die.rolled)
        return (fit.as_late(rolled) if self.verdict.late else None) or fit

    # Readings

    def take(self, snapshot: Snapshot, *, cup: bool = False, refused: str = "") -> None:
        """Queues a reading. A throw in it is listed as ignored if there is a reason why it is `refused`."""
        if cup and snapshot.new:
            snapshot = next_reading.from_cup(self.fit(snapshot))
        if snapshot.rolled and self.held >= MOST_HELD:
            refused = refused or "thrown while a question waited"
        if refused:
            self._list_thrown(snapshot, refused)
        if len(self._queue) >= MOST_FACTS:
            self._queue.remove(next(each for each in self._queue if not each.rolled))
        self._queue.append(snapshot.as_old() if refused else snapshot)

    def settle(self) -> None:
        """Takes in the readings that need not wait, and scores every throw that needs no answer."""
        while self._ledger.in_play:
            fit = self.fit()
            verdict = self.verdict = match(fit)
            if verdict.kind is Kind.THROW:
                if not self.score(verdict.fits[0]):
                    return
            elif not verdict.kind.holds and next_reading.abandoned(fit):
                self.discard(_reason(verdict))
            elif self._queue and not next_reading.must_wait(self.fit_of_verdict(), verdict, self._queue[0]):
                self._take_in(self._queue.popleft())
            else:
                return
        self.clear("thrown after the deal")

    def _take_in(self, snapshot: Snapshot) -> None:
        if len(self._account) >= MOST_FACTS:
            self._shorten(snapshot)
        before = self.fit()
        self._account += (snapshot,)
        if snapshot.new and (stale := next_reading.superseded(self.fit())):
            self._give_up(before, tuple(die for die in stale if not die.cocked), _reason(self.verdict))
            self._account += (GivenUp(frozenset(die.track for die in stale)),)

    def _shorten(self, coming: Snapshot) -> None:
        """Makes room in a full account. A question outlasts any number of readings that bring no dice."""
        last = self._account[-1]
        if coming.new or not self.verdict.dice:
            self.discard(_reason(self.verdict))
            self._start_again(self._readings()[-1:])
        elif isinstance(last, Snapshot) and not last.new:
            self._account = self._account[:-1]

    # Answers

    def add(self, *facts: Fact | Note) -> None:
        """Records what the players have said."""
        self._notes += [fact for fact in facts if isinstance(fact, Note)]
        self._account += tuple(fact for fact in facts if not isinstance(fact, Note))

    def count(self, dice: Dice, listed: str = "") -> None:
        """The players say that just these dice were thrown. `listed` words that for the list."""
        fit = self.fit()
        note = Note(
            "counted", listed or f"Counted by hand for {fit.state.player}: {faces.words(fit.tokens(dice))}"
        )
        others = frozenset(die.track for die in without(fit.evidence.dice, dice))
        self.add(Counted(tuple(die.track for die in dice), fit.evidence.landing), GivenUp(others), note)
        if not fit.fitting(dice):
            self.add(*(SaidColour(die.track, None) for die in dice))

    def score(self, hypothesis: Hypothesis) -> bool:
        """Plays the verdict's dice as this hypothesis. False if that could not be stored."""
        fit, dice = self.fit_of_verdict(), self.verdict.dice
        since = asides.without_latest(self._ledger.current)[1] if self.verdict.late else ()
        moves: tuple[Move, ...] = (*[Undo()] * (self.verdict.late + len(since)), *hypothesis.moves)
        before = fit.sitting
        for move in hypothesis.moves:
            before = before.play(move)
        if before.state.over:
            # The stand that was forgotten ended the deal, so nobody was due to throw.
            return self._play((*moves, *asides.still_allowed(before, since)), [])
        roll = faces.roll_of(fit.tokens(dice))
        text = f"{before.state.player}: {faces.words(fit.tokens(dice))}"
        notes = [records.logged("throw", text, fit, dice)]
        if self.verdict.late:
            notes.append(Note("late", f"A late die was added to make {text}"))
        elif not all(die.rolled for die in dice):
            notes.append(Note("counted", f"Counted by hand for {text}"))
        if not self._play((*moves, roll, *asides.still_allowed(before.play(roll), since)), notes):
            return False
        self._ledger.throws.append(replace(records.remembered(text, fit, dice), roll=roll))
        landing, readings = fit.evidence.landing, self._readings()
        self._scored = ScoredThrow(dice, roll, landing.at, knocked_by(dice, landing))
        self._start_again(readings[readings.index(landing) :])
        return True

    def _play(self, moves: tuple[Move, ...], notes: list[Note]) -> bool:
        if stored := self._ledger.play(*moves, notes=[*self._notes, *notes]):
            self._notes = []
        return stored

    # Giving up

    def discard(self, why: str) -> None:
        """Gives up the dice in question, and lists them if they were or might have been a throw."""
        fit = self.fit()
        self._give_up(fit, fit.evidence.dice, why)
        self.add(GivenUp(frozenset(die.track for die in fit.evidence.dice)))
        self.verdict = _NOTHING

    def clear(self, why: str) -> None:
        """Gives up the dice in question and every throw that is held."""
        if self._ledger.sitting:
            self.discard(why)
            for snapshot in self._queue:
                self._list_thrown(snapshot, why)
        self._queue.clear()
        self._start_again([self.snapshots.latest])
        self.verdict = _NOTHING

    def _list_thrown(self, snapshot: Snapshot, why: str) -> None:
        fit = Fit(evidence_of((snapshot,)), self._ledger.current)
        self._list(fit, tuple(die for die in fit.evidence.dice if die.rolled and not die.faint), why)

    def _give_up(self, fit: Fit, dice: Dice, why: str) -> None:
        def could_count(die: TrackedDie) -> bool:
            return not die.faint and (die.rolled or (bool(self.verdict.picks) and die in self.verdict.dice))

        notes, self._notes = self._notes, []
        if notes:
            self._ledger.note(*notes)
        self._list(fit, tuple(filter(could_count, dice)), why)

    def _list(self, fit: Fit, dice: Dice, why: str) -> None:
        if dice:
            text = f"Ignored {faces.words(fit.tokens(dice))}: {why}"
            self._ledger.throws.append(records.remembered(text, fit, dice))
            self._ledger.note(records.logged("ignored", text, fit, dice))

    def _readings(self) -> list[Snapshot]:
        return [fact for fact in self._account if isinstance(fact, Snapshot)]

    def _start_again(self, readings: list[Snapshot]) -> None:
        self._account = tuple(snapshot.as_old() for snapshot in readings)


def _reason(verdict: Verdict) -> str:
    if verdict.kind is Kind.WRONG and verdict.why:
        return _GIVEN_UP[verdict.why]
    return "not counted" if verdict.kind in (Kind.OFFER, Kind.NOTHING) else "thrown again"
