"""The parts of the table that its prompts and menus work on."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from kiosk.rules import Sitting
from kiosk.table.announce import Announcer
from kiosk.table.ledger import Ledger
from kiosk.table.menus.sheets import Sheet
from kiosk.table.options import Lineup, Options
from kiosk.table.throws.pending import Pending


@dataclass
class Context:
    options: Options
    announcer: Announcer
    ledger: Ledger
    pending: Pending
    lineup: Lineup = field(default_factory=Lineup)
    sheets: list[Sheet] = field(default_factory=list)  # the open menus, innermost last
    faults: dict[str, str] = field(default_factory=dict)
    cup: bool = False  # for the deal in progress
    question: Hashable = None  # tells the question showing from the one before
    choice: int = 0  # how far KEEP has stepped through its answers
    wants_operator: bool = False

    @property
    def camera_down(self) -> bool:
        return "camera" in self.faults

    @property
    def names(self) -> tuple[str, ...]:
        return self.ledger.state.seats if self.ledger.sitting else self.lineup.names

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
