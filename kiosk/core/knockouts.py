"""Keeps the table's knockouts in the log, as memos."""

from functools import partial

from kiosk.core.journal import Journal
from kiosk.knockout import record
from kiosk.knockout.bracket import Knockout
from kiosk.knockout.stepping import after, why_not
from kiosk.knockout.steps import KnockoutStep, Scratch, Terms, Vacate
from kiosk.rules import Refused
from kiosk.store import StoreError
from kiosk.store.league.players import is_erased


class StoredKnockouts:
    """A `KnockoutLog`. Names come as the league now has them, so a renaming needs nothing more."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def read(self) -> tuple[int, Knockout | None] | None:
        if self._journal.trouble:
            return None
        store = self._journal.store
        try:
            memos = store.league.memos(record.TOPIC)
            try:
                knockout = record.latest_knockout(memos)
            except Refused as refused:
                store.notices.append(f"The knockout could not be resumed: {refused}.")
                knockout = None
            return record.count(memos), knockout and self._without_the_gone(knockout)
        except StoreError:
            return None

    def append(self, step: Terms | KnockoutStep, result: Knockout) -> None:
        self._journal.write(
            partial(self._journal.store.add_memo, record.TOPIC, *record.to_memo(step, result))
        )

    def _without_the_gone(self, knockout: Knockout) -> Knockout:
        """Scratches anybody who has been erased, or merged with an entrant who is still in."""
        seen = set()
        for entrant in knockout.still_in:
            name = knockout.names[entrant]
            if knockout.champion is None and (is_erased(name) or name.casefold() in seen):
                # The store changes nobody who is in the sitting in play, so their heat's has ended.
                at_table = why_not(knockout, Scratch(entrant)) is not None
                steps: list[KnockoutStep] = [Vacate(), Scratch(entrant)] if at_table else [Scratch(entrant)]
                for step in steps:
                    self.append(step, knockout := after(knockout, step))
            seen.add(name.casefold())
        return knockout
