"""The tabs of sittings, for a spreadsheet."""

import csv
import io
from collections.abc import Callable, Sequence

from kiosk.store.contents import Stored
from kiosk.store.errors import StoreError
from kiosk.store.reader import LogReader


def tabs_as_csv(log: LogReader, sittings: Sequence[Stored], warn: Callable[[str], None]) -> str:
    """Rows of sitting, player and tab. Of several sittings, one that cannot be replayed goes to `warn`."""
    rows: list[tuple[object, ...]] = [("sitting", "player", "tab")]
    for stored in sittings:
        try:
            tabs = log.tabs(stored)
        except StoreError as error:
            if len(sittings) == 1:
                raise
            warn(str(error))
            continue
        rows.extend((stored.number, _not_a_formula(name), tab) for name, tab in tabs.items())
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _not_a_formula(name: str) -> str:
    """A spreadsheet runs a cell that starts with one of these signs."""
    return f"'{name}" if name[0] in "=+-@" else name
