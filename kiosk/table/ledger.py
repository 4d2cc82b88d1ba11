"""The sitting in progress. Nothing changes here until the sink has stored it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kiosk.rules import Refused, Sitting
from kiosk.rules.moves import Bet, End, Join, Move, Next, Pay, Rename, Roll, Time, Undo
from kiosk.rules.settle import Payment, payments
from kiosk.rules.sitting import Step
from kiosk.rules.state import State
from kiosk.table.asides import UNNOTICED
from kiosk.table.faces import Token
from kiosk.table.log import LISTED, Note, Sink
from kiosk.table.seats import colours_for, present_names
from kiosk.table.shared import news
from kiosk.table.shared.debts import debts
from kiosk.table.shared.scoreboard import Scoreboard, prize, scoreboard
from kiosk.table.speech.announce import Announcer, in_words
from kiosk.table.speech.caller import Caller
from kiosk.table.view import Cue, Picture, Tone
from kiosk.table.views import recap

THROWS_SHOWN = 8
MOST_LISTED = 200
CORRECTIONS_SAID = 2  # bets, on the table's one line


@dataclass(frozen=True)
class ReadDie:
    token: Token
    faces: tuple[str, ...]  # likeliest first
    confidence: float


@dataclass(frozen=True)
class RecentThrow:
    """A recent throw, scored or ignored, to look at again or to fix."""

    text: str
    dice: tuple[ReadDie, ...]
    picture: Picture | None
    roll: Roll | None = None


class LastRoll(NamedTuple):
    before: State
    roll: Roll
    since: tuple[Step, ...]
    player: str  # by their present name


class Ledger:
    def __init__(self, sink: Sink | None, announcer: Announcer) -> None:
        self._sink, self._announcer = sink, announcer
        self._caller = Caller()
        self.sitting: Sitting | None = None
        self.finished: State | None = None  # the sitting before, whose tabs may still be wanted
        self.final_debts: tuple[Payment, ...] = ()  # of that sitting
        self.finished_at = 0.0
        self.failure: str | None = None
        self.colours: dict[str, int] = {}
        self.throws: deque[RecentThrow] = deque(maxlen=THROWS_SHOWN)
        self.played_at = 0.0
        self.veto: Callable[[Sitting, Move], None] = lambda before, move: None  # it raises `Refused`
        self._scoreboard: Scoreboard | None = None
        self._listed: deque[tuple[int, str]] = deque(maxlen=MOST_LISTED)

    @property
    def current(self) -> Sitting:
        assert self.sitting is not None
        return self.sitting

    @property
    def state(self) -> State:
        return self.current.state

    @property
    def scoreboard(self) -> Scoreboard:
        """The same object until the next move."""
        self._scoreboard = self._scoreboard or scoreboard(self.current, self.colours)
        return self._scoreboard

    @property
    def prize(self) -> int:
        """What the winner took, or 0 if there is none."""
        return prize(self.current)

    @property
    def in_play(self) -> bool:
        return self.sitting is not None and not self.state.over

    @property
    def house_to_play(self) -> bool:
        return self.sitting is not None and self.state.house_to_play

    @property
    def listed(self) -> tuple[str, ...]:
        first = recap.first_deal_shown(self.current)
        return tuple(text for deal, text in self._listed if deal >= first)

    def begin(self, sitting: Sitting) -> bool:
        if stored := self._store(lambda sink: sink.begin(sitting)):
            self.resume(sitting)
            self._announcer.tell(sitting.events)
        return stored

    def resume(self, sitting: Sitting, listed: Iterable[str] = ()) -> None:
        states = [*(step.before for step in sitting.past), sitting.state]
        self.colours = colours_for(states[0].tabs)
        for then, now in pairwise(states):
            self._recolour(then, now)
        self.sitting, self._caller = sitting, Caller()
        self.throws.clear()
        self._listed.clear()
        self._listed.extend((sitting.state.deal, text) for text in listed)
        self._announcer.news = _last_news(sitting)
        self._take(sitting)

    def play(self, *moves: Move, notes: Sequence[Note] = (), for_house: bool = False) -> bool:
        """Makes all of these moves, or none and says why. Only `for_house` may they be the house's."""
        steps = [self.current]
        try:
            for move in moves:
                if Step(steps[-1].state, move).by_the_house and not for_house:
                    raise Refused("the house throws its own dice")
                self.veto(steps[-1], move)
                steps.append(steps[-1].play(move))
        except Refused as refused:
            self._announcer.say(str(refused))
            return False
        if not self._store(lambda sink: sink.append(steps[1:], notes)):
            return False
        self._take(steps[-1])
        # Bets and the like that a correction only makes again are no news.
        again = any(isinstance(move, Undo) for move in moves)
        told = [step for step in steps[1:] if not (again and isinstance(step.move, UNNOTICED))]
        self._announcer.tell([event for step in told for event in step.events])
        self._call_moves(steps[1:])
        # A correction that ends a deal in a tie must still be seen, so it goes with the later deal.
        self._list(notes, max(step.state.deal for step in steps))
        if again:
            self._say_corrected_bets(steps[0], steps[-1])
        return True

    def play_aside(self, move: Bet | Join | Rename | Pay | Time) -> str | None:
        """Makes a move that leaves the turn, and what is said of it, as they are. Gives why it could not."""
        try:
            self.veto(self.current, move)
            after = self.current.play(move)
        except Refused as refused:
            return str(refused)
        if not self._store(lambda sink: sink.append([after], ())):
            return self.failure
        self._take(after)
        cue = Cue.CHIPS if isinstance(move, Bet | Pay) else Cue.CLICK
        self._announcer.say(str(after.events[0]), Tone.PLAIN, cue)
        self._call_moves([after])
        return None

    def note(self, *notes: Note) -> None:
        """Lists what made no move. It is shown even if it cannot be stored, since no chips depend on it."""

        def write(sink: Sink) -> None:
            for note in notes:
                sink.note(note)

        self._store(write)
        self._list(notes, self.state.deal)

    def finish(self, why: str) -> bool:
        """Ends the sitting, voiding a deal that is unfinished. Unless it is "settled", its debts are kept."""
        if self.in_play and not self.play(End()):
            return False
        if why != "settled" and any(self.state.tabs.values()):
            why = "unpaid"
        if stored := self._store(lambda sink: sink.finish(why)):
            if not self.state.house_seat:
                self.finished, self.finished_at = self.state, self._announcer.now
                # The log keeps unpaid tabs alone, and not who had left.
                self.final_debts = debts(self.state) if why == "settled" else payments(self.state.tabs)
            self.sitting = None
        return stored

    def settle(self, number: int) -> bool:
        """Closes the unpaid tabs of an earlier sitting."""
        return self._store(lambda sink: sink.settle(number))

    def last_roll(self) -> LastRoll | None:
        """The last roll of real dice in this deal, or in the tie before it, and the moves made since."""
        past = self.current.past
        for index in reversed(range(len(past))):
            before, move = past[index]
            if isinstance(move, Next | End):
                break
            if isinstance(move, Roll) and not before.house_to_play:
                return LastRoll(
                    before, move, past[index + 1 :], present_names(before, self.state)[before.player or ""]
                )
        return None

    def _take(self, sitting: Sitting) -> None:
        self._recolour(self.state, sitting.state)
        self.sitting, self._scoreboard = sitting, None
        self.played_at = self._announcer.now

    def _say_corrected_bets(self, before: Sitting, after: Sitting) -> None:
        steps = news.steps_between(before, after)
        told = [it.text for it in news.bet_news(steps) if it.correction] if steps else []
        if len(told) > CORRECTIONS_SAID:
            told = [f"That changes {len(told)} side bets. The tabs have been put right."]
        if told:
            self._announcer.say(" ".join(told), Tone.WARNING, Cue.CHIPS)

    def _recolour(self, then: State, now: State) -> None:
        """A renamed player keeps their colour, and a newcomer gets a free one."""
        kept = {new: self.colours[old] for old, new in present_names(then, now).items()}
        self.colours = colours_for(now.tabs, kept)

    def _call_moves(self, steps: Sequence[Sitting]) -> None:
        """Has the caller call these moves, and drops news that may have an old name in it."""
        self._announcer.speak(self._caller.follow(steps, self.colours))
        if any(isinstance(step.move, Rename) for step in steps):
            self._announcer.news = ""

    def _list(self, notes: Sequence[Note], deal: int) -> None:
        for note in notes:
            if note.kind in LISTED:
                self._listed.append((deal, note.text))
                self._announcer.by_hand(note)

    def _store(self, write: Callable[[Sink], None]) -> bool:
        try:
            if self._sink:
                write(self._sink)
        except Exception as error:  # whatever went wrong, the move was not stored and must not be shown
            self.failure = f"That could not be saved, so it was not counted: {error}"
            self._announcer.cue(Cue.REFUSED)
            return False
        self.failure = None
        return True


def _last_news(sitting: Sitting) -> str:
    """What the last move of a turn or a deal brought about, unless somebody has been renamed since."""
    for change in recap.changes(sitting):
        if not isinstance(change.move, Bet | Join | Pay | Time):
            return "" if isinstance(change.move, Rename) else in_words(change.events)
    return ""
