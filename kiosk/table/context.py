"""The parts of the table that its prompts and menus work on."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from kiosk.rules import End, Refused, Sitting
from kiosk.rules.names import MAX_PLAYERS, TABLE_FULL, clean_name
from kiosk.table.history import History
from kiosk.table.knockout.night import KnockoutNight
from kiosk.table.ledger import Ledger
from kiosk.table.menus.sheets import Sheet
from kiosk.table.menus.stack import SheetStack
from kiosk.table.options import Lineup, Options
from kiosk.table.seats import moves_to_reseat
from kiosk.table.speech.announce import Announcer
from kiosk.table.throws.pending import Pending
from kiosk.table.view import QrCode, Tone


@dataclass(frozen=True)
class Request:
    """A yes-or-no question from outside the table. `yes` labels STAND; `on_answer` is called once."""

    title: str
    text: str
    yes: str
    on_answer: Callable[[bool], object]
    public_title: str = ""  # for other screens, if the title is for the table's alone


@dataclass(frozen=True)
class Extra:
    """An item of the table menu that something outside has added. `open` opens its sheet."""

    label: str
    value: str
    open: Callable[["Context"], None]


@dataclass
class Context:
    options: Options
    announcer: Announcer
    ledger: Ledger
    pending: Pending
    history: History
    night: KnockoutNight
    why_not_drawn: Callable[[str], str | None]  # why the screen cannot show a name, if it cannot
    lineup: Lineup = field(default_factory=Lineup)  # the last that was dealt
    entered: tuple[str, ...] = ()  # names chosen for the next sitting, kept until it is dealt
    entered_at: float = 0.0
    sheets: SheetStack = field(init=False)
    faults: dict[str, str] = field(default_factory=dict)
    cup: bool = False  # for the deal in progress
    question: Hashable = None  # tells the question showing from the one before
    choice: int = 0  # how far KEEP has stepped through its answers
    wants_operator: bool = False
    request: Request | None = None
    night_request: Request | None = None  # the kiosk's own, which is asked only during a deal
    rested: Sitting | None = None  # the sitting, as it stood when it had lain idle for long
    extras: list[Extra] = field(default_factory=list)
    code: QrCode | None = None  # for phones to scan

    def __post_init__(self) -> None:
        self.sheets = SheetStack(self.announcer)

    @property
    def camera_down(self) -> bool:
        return "camera" in self.faults

    @property
    def resting(self) -> bool:
        """Whether the idle show has the place of an open sitting. Any move wakes it."""
        return self.rested is not None and self.rested is self.ledger.sitting

    @property
    def between_games(self) -> bool:
        return self.resting or not self.ledger.in_play

    @property
    def may_have_gone(self) -> bool:
        """Whether those who press a button now may well be other people than the open sitting's."""
        ledger = self.ledger
        return self.resting or (ledger.sitting is not None and ledger.state.over and not ledger.state.winner)

    @property
    def next_request(self) -> Request | None:
        return self.request or (None if self.between_games else self.night_request)

    @property
    def again(self) -> Lineup:
        """What "Play again" deals. If too few stayed to the end, it is for the likeliest company."""
        if self.ledger.sitting:
            return self.lineup.seated_as(self.ledger.state)
        if len(self.lineup.seats) < 2 and (companies := self.history.companies()):
            return replace(self.lineup, names=companies[0], house=False)
        return self.lineup

    @property
    def names(self) -> tuple[str, ...]:
        """The people at the table, or else those who would play again. The house is not one."""
        return self.again.names

    def enter(self, name: str) -> None:
        """Adds a name to those for the next sitting. Raises `Refused` if there is no room."""
        if len(self.entered) >= MAX_PLAYERS:
            raise Refused(TABLE_FULL)
        self.set_entered((*self.entered, name))

    def set_entered(self, names: tuple[str, ...]) -> None:
        self.entered, self.entered_at = names, self.announcer.now

    @property
    def entered_lately(self) -> tuple[str, ...]:
        """None of them once the table has lain idle, since other people may have it by then."""
        return (
            self.entered
            if self.announcer.now - self.entered_at < 60 * self.options.rules.idle_minutes
            else ()
        )

    @property
    def waiting(self) -> tuple[str, ...]:
        """Who is in for a new game, while the table is free for one."""
        return self.entered_lately if self.ledger.sitting is None or self.resting else ()

    def new_name(self, text: str) -> str:
        """The name as it would be seated. Raises `Refused` if it is no name, or cannot be shown."""
        name = clean_name(text)
        if reason := self.why_not_drawn(name):
            raise Refused(reason)
        return name

    def open(self, sheet: Sheet) -> None:
        self.sheets.open(sheet)

    def back(self) -> None:
        self.sheets.back()

    def close(self) -> None:
        self.sheets.close()

    def deal(self, lineup: Lineup, *, new: bool) -> None:
        """Deals to those seated in the open sitting or, if `new`, ends that sitting and starts another."""
        ledger, rules = self.ledger, lineup.rules(self.options)
        if new:
            self.night.vacate()
            sitting = Sitting.start(lineup.game, lineup.seats, rules, lineup.house_seat)
            had_tabs = ledger.sitting and not ledger.state.house_seat
            dealt = (
                not ledger.sitting or self.finish("set aside" if had_tabs else "settled")
            ) and ledger.begin(sitting)
            if dealt and had_tabs and ledger.finished and any(ledger.finished.tabs.values()):
                self.announcer.say(
                    "The last players' tabs are kept. Hold KEEP, and find Unpaid tabs.", Tone.PLAIN
                )
        else:
            void = [End()] if ledger.in_play else []  # one that was resting
            reseating = moves_to_reseat(self.names, lineup.names, ledger.state.first)
            dealt = ledger.play(*void, *reseating, ledger.current.next_deal(lineup.game, rules))
        if dealt:
            self.lineup, self.entered, self.cup = lineup, (), lineup.uses_cup(self.options)
            self.close()

    def finish(self, why: str) -> bool:
        """Ends the sitting, and says whether that was stored."""
        self.pending.clear("play had finished")
        self.lineup = self.again
        return self.ledger.finish(why)
