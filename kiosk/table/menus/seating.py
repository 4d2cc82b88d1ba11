"""Who is playing in a new sitting: a company that has played before, names from a list, or just a number."""

from functools import partial

from kiosk.rules import Refused
from kiosk.rules.names import MAX_PLAYERS, find_name
from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.menus import naming, setup
from kiosk.table.menus.sheets import ChoiceSheet, Menu, MenuChoice, choice
from kiosk.table.options import Lineup
from kiosk.table.seats import NAMES, colours_for, free_names
from kiosk.table.view import Item, Page

MOST_COMPANIES = 5
CALLED = 8  # regulars in the roll call. Any five of them and a game then take 15 presses at most


def begin(context: Context) -> None:
    """Just after a win the players stay, so only the game is left to choose."""
    ledger = context.ledger
    if ledger.sitting and not ledger.state.house_seat and not context.may_have_gone:
        setup.next_deal(context, partial(_ask_who, context))
    else:
        _ask_who(context)


def _ask_who(context: Context) -> None:
    context.open(_WhoIsPlaying(context))


class _WhoIsPlaying(ChoiceSheet):
    """Only "Same players" keeps the open sitting and its tabs. Anybody else gets a new one.

    Its items move if a phone is let in while it shows, but never for names entered on a later page.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._entered = context, context.entered
        self._page, self._choices = _ways_to_seat(context)

    def page(self) -> Page:
        if self._entered != self._context.entered:
            self._entered, self.cursor = self._context.entered, 0
            self._page, self._choices = _ways_to_seat(self._context)
        return self._page

    def choices(self) -> list[MenuChoice]:
        return self._choices

    def resume(self) -> None:
        self._entered = self._context.entered


def _ways_to_seat(context: Context) -> tuple[Page, list[MenuChoice]]:
    ledger = context.ledger
    seated = ledger.state.seats if ledger.sitting and not ledger.state.house_seat else ()
    companies = [
        MenuChoice(
            Item(naming.some_of(names)), partial(setup.new_sitting, context, Lineup(names)), "Seat them"
        )
        for names in _companies(context)
        if set(names) != set(seated)
    ]
    if seated:
        same = partial(setup.next_deal, context, partial(_ask_who, context))
        companies.insert(int(len(context.waiting) > 1), choice("Same players", same, naming.some_of(seated)))
    by_name = choice("Choose by name", partial(RollCall, context))
    alone = choice("1 player", partial(play_the_house, context), "against the house")
    more = choice("5 or more", partial(_many, context))
    two, three, four = (_count(context, count) for count in (2, 3, 4))
    # Either way, four players with ready-made names are the third item.
    if companies or context.history.regulars():
        title, choices = (
            "Who is playing?",
            [*companies[:1], by_name, four, three, two, alone, more, *companies[1:]],
        )
    else:
        title, choices = "How many players?", [two, three, four, more, alone, by_name]
    return Page(title, step=(1, 2), code=context.code), choices


def play_the_house(context: Context) -> None:
    last = context.again
    names = context.entered_lately[:1] or (last.names[:1] if last.house else ()) or NAMES[:1]
    setup.new_sitting(context, Lineup(names, house=True))


def _companies(context: Context) -> list[tuple[str, ...]]:
    """The names entered since the last deal come first."""
    found: dict[frozenset[str], tuple[str, ...]] = {}
    for names in (context.entered, *context.history.companies(), context.names):
        if len(names) > 1 and not set(names) <= set(NAMES):
            found.setdefault(frozenset(map(str.casefold, names)), names)
    return list(found.values())[:MOST_COMPANIES]


def _count(context: Context, count: int) -> MenuChoice:
    def seat() -> None:
        names = (*context.entered_lately, *free_names(colours_for(context.entered_lately)))
        setup.new_sitting(context, Lineup(names[:count]))

    return MenuChoice(Item(f"{count} players"), seat)


def _many(context: Context) -> None:
    choices = [_count(context, count) for count in range(5, MAX_PLAYERS + 1)]
    context.open(Menu(Page("How many players?", step=(1, 2)), lambda: choices))


class RollCall:
    """Opens a list of names to tick, in one pass: STAND ticks a name and moves on, and KEEP passes it."""

    def __init__(self, context: Context) -> None:
        self._context, ticked = context, context.entered
        self._called = [
            *ticked,
            *context.history.regulars(ticked)[: max(naming.LIKELIEST, CALLED - len(ticked))],
        ]
        self._added: list[str] = []  # these come last, so that nothing moves
        self._menu = Menu(self._page, self._choices, cursor=len(ticked))
        context.open(self._menu)

    def _page(self) -> Page:
        names = naming.some_of(self._context.entered, 70)
        text = (
            f"Seated clockwise: {names}." if names else "Choose each player. They are seated in that order."
        )
        return Page("Who is playing?", (text,), step=(1, 2), code=self._context.code)

    def _choices(self) -> list[MenuChoice]:
        context = self._context
        self._added += [name for name in context.entered if name not in (*self._called, *self._added)]
        count, taken = len(context.entered), (*self._called, *self._added)
        spell = partial(naming.spell, context, "A new name", self._add, context.entered)
        done = Item("Done", "against the house" if count == 1 else counted(count, "player"))
        others = partial(naming.pick, context, Page("Other regulars"), self._add, taken)
        return [
            *map(self._name, self._called),
            MenuChoice(Item("Enter a name"), spell),
            MenuChoice(done, self._done, "Done", why_not="" if count else "choose somebody first"),
            *([MenuChoice(Item("Other regulars"), others)] if context.history.regulars(self._called) else []),
            *map(self._name, self._added),
        ]

    def _name(self, name: str) -> MenuChoice:
        seated = self._context.entered
        if name in seated:
            item = Item(name, f"seat {seated.index(name) + 1}", ticked=True)
            return MenuChoice(item, partial(self._toggle, name), "Not playing")
        return MenuChoice(Item(name), partial(self._toggle, name), "Playing")

    def _toggle(self, name: str) -> None:
        context = self._context
        if name in context.entered:
            context.set_entered(tuple(other for other in context.entered if other != name))
        else:
            context.enter(name)
        if name in self._called:
            self._menu.cursor += 1

    def _add(self, text: str) -> None:
        context = self._context
        if seated := find_name(text, context.entered):
            raise Refused(f"{seated} is already playing")
        context.enter(find_name(text, (*self._called, *self._added)) or text)
        context.sheets.back_to(self._menu)
        self._menu.cursor = len(self._called)

    def _done(self) -> None:
        names = self._context.entered
        setup.new_sitting(self._context, Lineup(names, house=len(names) == 1))
