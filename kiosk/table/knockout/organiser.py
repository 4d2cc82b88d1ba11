"""What the operator and the phones may ask of a knockout."""

from functools import lru_cache

from kiosk.knockout.bracket import Knockout
from kiosk.knockout.stepping import admit
from kiosk.knockout.steps import Enter, Terms
from kiosk.rules import Refused
from kiosk.table.console import Console
from kiosk.table.context import Context
from kiosk.table.knockout import heats
from kiosk.table.view import Bracket
from kiosk.table.views.bracket import bracket_view


class Organiser:
    """`Table.organiser`. Whatever changes the knockout raises `Refused` if it is not done."""

    def __init__(self, context: Context, console: Console) -> None:
        self._context, self._console, self._night = context, console, context.night

    @property
    def knockout(self) -> Knockout | None:
        return self._night.knockout

    @property
    def number(self) -> int:
        """It tells this knockout from any other in the log."""
        return self._night.number

    @property
    def has_the_table(self) -> bool:
        return self._night.has_the_table

    @property
    def bracket(self) -> Bracket | None:
        """The knockout's screen, whatever covers it."""
        night = self._night
        return bracket_view(night.knockout, playing=night.heat_is_on) if night.knockout else None

    @property
    def takes_entries(self) -> bool:
        """Whether somebody new could still have a place."""
        return self.knockout is not None and _has_room(self.knockout)

    def open(self, terms: Terms) -> None:
        """It takes the table at once, unless a deal is being played."""
        self._night.open(terms)
        if not self._context.ledger.in_play:
            heats.take_the_table(self._context)
        self._console.refresh()

    def end(self) -> None:
        heats.close(self._context)
        self._console.refresh()

    def why_not_enter(self, name: str) -> str | None:
        return self._night.why_not(Enter(name))

    def enter(self, name: str) -> None:
        self._night.take(Enter(self._context.new_name(name)))
        self._console.refresh()


@lru_cache(maxsize=1)
def _has_room(knockout: Knockout) -> bool:
    try:
        admit(knockout, "", None)
    except Refused:
        return False
    return True
