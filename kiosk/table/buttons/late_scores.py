"""Which presses may count although they were made before a late score was on the screen."""

from collections.abc import Callable

from kiosk.table.table import Table


def scored_plainly(table: Table) -> Callable[[], bool]:
    """A test of whether the table has made a move since this call, asks nothing, and is still in the deal.

    The dice alone then told the player what each button does. Anything else has to be read first.
    """
    before = table.sitting

    def test() -> bool:
        after = table.sitting
        return after is not None and after is not before and not after.state.over and not table.asking

    return test
