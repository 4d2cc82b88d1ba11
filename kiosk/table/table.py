"""The table: give it readings, presses and the time, and ask it what to show."""

from collections.abc import Callable, Iterable
from random import Random, SystemRandom

from kiosk.rules import Sitting
from kiosk.rules.moves import Roll
from kiosk.table import faces
from kiosk.table.buttons.gestures import Gestures
from kiosk.table.buttons.inputs import Input
from kiosk.table.console import HOUSE_TURN, Console
from kiosk.table.context import Context
from kiosk.table.history import History, NoHistory
from kiosk.table.knockout.night import KnockoutLog, KnockoutNight
from kiosk.table.knockout.organiser import Organiser
from kiosk.table.ledger import Ledger
from kiosk.table.log import Sink
from kiosk.table.memory import RememberedLineup
from kiosk.table.next_throw import NextThrow, next_throw
from kiosk.table.opponent import Opponent
from kiosk.table.options import Lineup, Options
from kiosk.table.outside import Outside
from kiosk.table.prompts.statements import flaw_words
from kiosk.table.recalled_throws import recall_throws
from kiosk.table.speech.announce import Announcer
from kiosk.table.throws.pending import Pending
from kiosk.table.throws.verdict import Kind
from kiosk.table.view import View
from vision.dice_sets import STANDARD, DiceSet
from vision.reading import Reading, Tray

RESUME_SECONDS = 10.0  # dice first seen so soon after a restart are old, which needs no saying


class Table:
    """Every `now` is in seconds, on one clock that never goes back.

    `why_not_drawn` gives the reason why the screen cannot show a name, or None if it can.
    `random` throws the house opponent's dice and makes any draw. It is the system's source unless given.
    """

    def __init__(
        self,
        options: Options | None = None,
        sink: Sink | None = None,
        now: float = 0.0,
        gestures: Gestures | None = None,
        history: History | None = None,
        why_not_drawn: Callable[[str], str | None] = lambda name: None,
        random: Random | None = None,
        knockouts: KnockoutLog | None = None,
    ) -> None:
        self._announcer = Announcer()
        self._announcer.tick(now)
        self._ledger = Ledger(sink, self._announcer)
        self._pending = Pending(self._ledger)
        random = random or SystemRandom()
        self._night = KnockoutNight(knockouts, self._ledger, self._announcer, random)
        self._ledger.veto = self._night.veto
        self._context = Context(
            options or Options(),
            self._announcer,
            self._ledger,
            self._pending,
            history or NoHistory(),
            self._night,
            why_not_drawn,
        )
        self._console = Console(self._context, gestures or Gestures())
        self._opponent = Opponent(self._ledger, random)
        self.outside = Outside(self._context, self._console)
        self.organiser = Organiser(self._context, self._console)
        self._console.refresh()

    @property
    def options(self) -> Options:
        return self._context.options

    @options.setter
    def options(self, options: Options) -> None:
        """House rules apply from the next deal."""
        self._context.lineup = self._context.lineup.under(self.options, options)
        self._context.options = options
        self._console.refresh()

    @property
    def memory(self) -> RememberedLineup:
        """What should outlast a restart. Setting it leaves an open sitting's line-up alone."""
        return RememberedLineup(self._context.lineup, self._context.entered)

    @memory.setter
    def memory(self, memory: RememberedLineup) -> None:
        context = self._context
        context.lineup = context.lineup if self.sitting else memory.lineup
        context.set_entered(memory.entered)
        self._console.refresh()

    @property
    def sitting(self) -> Sitting | None:
        return self._ledger.sitting

    @property
    def resting(self) -> bool:
        """Whether the open sitting has lain idle for so long that the idle show has its place."""
        return self._context.resting

    @property
    def dice_set(self) -> DiceSet:
        """The dice that the reader should expect."""
        return faces.dice_set(self._ledger.state) if self.sitting else STANDARD

    @property
    def asking(self) -> str | None:
        """What is being said about dice that have not been scored, if there are any."""
        kind = self._pending.verdict.kind
        if kind is Kind.NOTHING:
            return None
        return flaw_words(self._context) if kind is Kind.OFFER else self._console.prompt.headline

    @property
    def offers(self) -> tuple[Roll, ...]:
        """The rolls that the answers about those dice lead to, in the order in which they come."""
        outcomes = self._pending.verdict.outcomes if self.question in (Kind.OFFER, Kind.QUESTION) else ()
        return tuple(dict.fromkeys(outcome.roll for outcome in outcomes if not outcome.missing))

    @property
    def question(self) -> Kind:
        """What kind of thing that is."""
        return self._pending.verdict.kind

    @property
    def next_throw(self) -> NextThrow | None:
        return None if self._ledger.house_to_play or self._context.resting else next_throw(self._context)

    @property
    def cup(self) -> bool:
        return self._context.cup

    @property
    def wants_operator(self) -> bool:
        return self._context.wants_operator

    @property
    def pictures(self) -> set[str]:
        """The keys of the frames that the table may still show or log."""
        return {throw.picture.key for throw in self._ledger.throws if throw.picture} | self._pending.pictures

    def start(self, game: str, players: Iterable[str], now: float) -> None:
        """Deals at once, setting aside any sitting that is open. Raises `Refused` for a bad game or names."""
        self._announcer.tick(now)
        state = Sitting.start(game, players, self.options.rules).state
        if not self.sitting or self._context.finish("set aside"):
            self._context.deal(Lineup(state.seats, state.game), new=True)
        self._console.touched = now
        self._console.refresh()

    def resume(
        self, sitting: Sitting, now: float, listed: Iterable[str] = (), cup: bool | None = None
    ) -> None:
        """Carries on with a stored sitting. The dice that lie in the tray are taken to be old ones."""
        self._announcer.tick(now)
        state, context = sitting.state, self._context
        self._pending.clear("play had finished")
        self._ledger.resume(sitting, listed)
        recall_throws(context.history, self._ledger)
        context.lineup = Lineup.of(state, self.options, cup)
        context.cup = context.lineup.uses_cup(self.options)
        context.close()
        self._console.touched = now
        self._console.refresh()

    def pause(self, now: float) -> None:
        """The operator has the screen and the buttons. Dice are still followed, but never scored."""
        self._announcer.tick(now)
        self._console.paused, self._context.wants_operator = True, False
        self._context.close()

    def unpause(self, now: float) -> None:
        self._announcer.tick(now)
        self._console.unpause()
        self._ledger.played_at = now
        self._pending.snapshots.resume()
        self._ledger.failure = None  # the disk may have been seen to meanwhile
        self._console.refresh()

    def fault(self, name: str, text: str | None) -> None:
        """Shows a banner until it is cleared with None. The name "camera" also offers typing in rolls."""
        faults = self._context.faults
        if faults.get(name) == text:
            return
        faults.pop(name, None)
        if text is not None:
            faults[name] = text
        self._console.refresh()

    def watch(self, tray: Tray, now: float) -> None:
        self._console.watch(tray, now)

    def see(self, reading: Reading, now: float, picture: str | None = None) -> None:
        self._announcer.tick(now)
        self._console.watch(Tray.STILL if reading.dice else Tray.EMPTY, now)
        self._console.problem = reading.problem or ""
        snapshot = self._pending.snapshots.take(reading, picture, now)
        if self._ledger.in_play and not self._console.paused and not self._context.resting:
            refused = "thrown with the menu open" if self._context.sheets else ""
            refused = HOUSE_TURN if self._ledger.house_to_play else refused
            self._pending.take(snapshot, cup=self.cup, refused=refused)
            if snapshot.presumed_old and now - self._ledger.played_at > RESUME_SECONDS:
                self._announcer.say("Those dice were not seen to land, so they are taken for old ones")
        else:
            self._pending.take(snapshot.as_old())
            if snapshot.rolled and not self._console.paused:
                why = "The game is paused" if self._ledger.in_play else "No game is on"
                self._announcer.say(f"{why}, so those dice do not count")
                self._console.wake()
        self._console.refresh()

    def handle(self, event: Input, now: float) -> None:
        if not self._console.paused:
            self._announcer.tick(now)
            self._console.act(self._console.gestures.feed(event))

    def tick(self, now: float) -> None:
        """Call this once every input up to `now` has been handled, or a late release looks like a hold."""
        self._announcer.tick(now)
        if self._console.paused:
            return
        self._console.tick()
        if self._night.load() or self._opponent.tick(now, watched=not self._context.sheets):
            self._console.refresh()

    def view(self) -> View:
        return self._console.view()
