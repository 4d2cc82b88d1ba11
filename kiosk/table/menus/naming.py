"""Asking for one name: a regular's, or a new one."""

from collections.abc import Callable, Sequence
from functools import partial

from kiosk.rules.names import find_name
from kiosk.table.context import Context
from kiosk.table.menus.sheets import Menu, MenuChoice
from kiosk.table.menus.speller import Speller
from kiosk.table.view import Item, Page

LIKELIEST = 4  # regulars who come before everything else
MOST_REGULARS = 40  # any others are quicker to spell than to find
ROOM = 44  # characters, for a list of names on one line

Named = Callable[[str], object]  # raises `Refused` if the name will not do


def spell(context: Context, title: str, named: Named, taken: Sequence[str]) -> None:
    """A regular's name is given as it is stored, whatever letter case was typed."""

    def done(text: str) -> None:
        named(find_name(text, context.history.regulars(taken)) or context.new_name(text))

    context.open(Speller(title, done, context.back))


def pick(
    context: Context,
    page: Page,
    named: Named,
    taken: Sequence[str],
    *,
    before: Sequence[MenuChoice] = (),
    after: Sequence[MenuChoice] = (),
) -> None:
    """Offers the regulars likeliest to sit with those `taken`, and spelling, between any other choices."""
    regulars = [
        MenuChoice(Item(name), partial(named, name))
        for name in context.history.regulars(taken)[:MOST_REGULARS]
    ]
    spelling = MenuChoice(Item("Enter a name"), partial(spell, context, page.title, named, taken))
    choices = [*regulars[:LIKELIEST], *before, spelling, *after, *regulars[LIKELIEST:]]
    context.open(Menu(page, lambda: choices)) if len(choices) > 1 else spelling.act()


def some_of(names: Sequence[str], room: int = ROOM) -> str:
    """As many names as fit in about so many characters, and a count of the rest."""
    shown = len(names)
    while shown > 1 and len(_first(names, shown)) > room:
        shown -= 1
    return _first(names, shown)


def _first(names: Sequence[str], count: int) -> str:
    return ", ".join(names[:count]) + f" and {len(names) - count} more" * (count < len(names))
