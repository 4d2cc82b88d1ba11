"""Choosing a number of chips from a short list."""

from collections.abc import Callable
from functools import partial

from kiosk.table.context import Context
from kiosk.table.menus.sheets import Menu, MenuChoice
from kiosk.table.view import Item, Page

_STEPS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 500, 1000, 10_000, 100_000)


def choose(
    context: Context, page: Page, chosen: Callable[[int], object], most: int, first: tuple[int, str]
) -> None:
    """Offers amounts from 1 to `most`. `first` is the amount that heads the list, and a word for it."""
    amounts = sorted({*(step for step in _STEPS if step < most), most} - {first[0]})
    items = [(first[0], Item(str(first[0]), first[1])), *((chips, Item(str(chips))) for chips in amounts)]
    choices = [MenuChoice(item, partial(chosen, chips)) for chips, item in items]
    context.open(Menu(page, lambda: choices))
