"""The parts of the table that its prompts and menus work on."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from kiosk.rules import Refused, Sitting
from kiosk.rules.names import clean_name
from kiosk.table.announce import Announcer
from kiosk.table.history import History
from kiosk.table.ledger import Ledger
from kiosk.table.menus.sheets import Sheet
from kiosk.table.options import Lineup, Options
from kiosk.table.throws.pending import Pending
from kiosk.table.view import QrCode


@dataclass(frozen=True)
class Request:
    """A yes-or-no question from outside the table. `yes` labels STAND; `on_answer` is called once."""

    title: str
    text: str
    yes: str
    on_answer: Callable[[bool], object]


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
    why_not_drawn: Callable[[str], str | None]  # why the screen cannot show a name, if it cannot
    lineup: Lineup = field(default_factory=Lineup)
    sheets: list[Sheet] = field(default_factory=list)  # the open menus, innermost last
    faults: dict[str, str] = field(default_factory=dict)
    cup: bool = False  # for the deal in progress
    question: Hashable = None  # tells the question showing from the one before
    choice: int = 0  # how far KEEP has stepped through its answers
    wants_operator: bool = False
    request: Request | None = None
    extras: list[Extra] = field(default_factory=list)
    code: QrCode | None = None  # for the idle show
    expected: list[str] = field(default_factory=list)  # who asked from outside to be in the next sitting

    @property
    def camera_down(self) -> bool:
        return "camera" in self.faults

    @property
    def names(self) -> tuple[str, ...]:
        return self.ledger.state.seats if self.ledger.sitting else self.lineup.names

    def new_name(self, text: str) -> str:
        """The name as it would be seated. Raises `Refused` if it is no name, or cannot be shown."""
        name = clean_name(text)
        if reason := self.why_not_drawn(name):
            raise Refused(reason)
        return name

    def open(self, sheet: Sheet) -> None:
        self.sheets.append(sheet)

    def back(self) -> None:
        self.sheets.pop()

    def close(self) -> None:
        self.sheets.clear()

    def deal(self) -> None:
        """Deals the line-up's game, in the sitting that is open or else in a new one."""
        ledger, lineup = self.ledger, self.lineup
        rules = lineup.rules(self.options)
        if ledger.sitting:
            dealt = ledger.play(ledger.sitting.next_deal(lineup.game, rules))
        else:
            dealt = ledger.begin(Sitting.start(lineup.game, lineup.names, rules))
        if dealt:
            self.cup = lineup.uses_cup(self.options)
            self.close()
