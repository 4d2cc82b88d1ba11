"""Choosing the game and its terms, and putting the names of a new sitting right."""

from dataclasses import replace
from functools import partial

from kiosk.rules import Refused
from kiosk.rules.games import GAMES
from kiosk.rules.house import Game
from kiosk.rules.names import MAX_PLAYERS, MIN_PLAYERS, TABLE_FULL, find_name
from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.menus import naming, players, settle
from kiosk.table.menus.sheets import Action, Menu, MenuChoice
from kiosk.table.options import Lineup
from kiosk.table.seats import NAMES, colours_for, free_names
from kiosk.table.view import Item, Page

TARGETS = (300, 500, 1000)


def new_sitting(context: Context, lineup: Lineup) -> None:
    context.open(_GamePage(context, lineup).menu)


def next_deal(context: Context, others: Action) -> None:
    """`others` asks who is playing instead."""
    context.open(_GamePage(context, context.again, others).menu)


class _GamePage:
    """What is chosen here counts only once it is dealt, so going back leaves "Play again" as it was."""

    def __init__(self, context: Context, lineup: Lineup, others: Action | None = None) -> None:
        self._context, self._lineup, self._others, self._new = context, lineup, others, others is None
        self._entered = context.entered
        self.menu = Menu(self._page, self._choices)
        self._seats = Menu(Page("Names", ("Seats go clockwise. The first one starts.",)), self._seat_choices)

    @property
    def _seated(self) -> tuple[str, ...]:
        return replace(self._lineup, names=self._people).seats

    @property
    def _people(self) -> tuple[str, ...]:
        """In an open sitting, people may come and go while this page is up."""
        if self._new or set(self._lineup.names) == set(self._context.names):
            return self._lineup.names
        return self._context.names

    def _follow_phones(self) -> None:
        """Seats whoever has been let in since this was last shown, and unseats whoever has withdrawn."""
        before, now = self._entered, self._context.entered
        if self._new and now != before:
            stay = [name for name in self._lineup.names if name in now or name not in before]
            names = (*stay, *(name for name in now if name not in before and not find_name(name, stay)))
            house = self._lineup.house and len(names) <= len(self._lineup.names)
            self._lineup = replace(self._lineup, names=names[:MAX_PLAYERS], house=house)
        self._entered = now

    def _page(self) -> Page:
        self._follow_phones()
        rules = self._lineup.rules(self._context.options)
        terms = f"Each puts in {counted(rules.ante, 'chip')}." if rules.stakes else "Played for points."
        if len(self._seated) < MIN_PLAYERS:
            terms = f"A game needs two players: add one under {'Names' if self._new else 'Players'}."
        if self._context.ledger.in_play:
            terms += " The paused deal will be called off."
        who = naming.some_of(self._seated)
        text, step = f"{who}. {terms}" if who else terms, (2, 2) if self._new else None
        return Page("Which game?", (text,), step=step, code=self._context.code)

    def _choices(self) -> list[MenuChoice]:
        context, lineup, options = self._context, self._lineup, self._context.options
        rules, count = lineup.rules(options), counted(len(self._seated), "player")
        too_few = "a game needs two players" if len(self._seated) < MIN_PLAYERS else ""
        choices = [
            MenuChoice(Item(GAMES[game].title), partial(self._deal, game), "Play", why_not=too_few)
            for game in GAMES
        ]
        if len(self._people) > 1:
            choices.append(MenuChoice(Item("Change seats"), partial(self._reseat, ())))
        choices.append(MenuChoice(Item("Airships target", str(rules.target)), self._next_target, "Change"))
        if rules.stakes and len(options.antes) > 1:
            choices.append(MenuChoice(Item("Ante", str(rules.ante)), self._next_ante, "Change"))
        cup = lineup.uses_cup(options)
        switch = partial(self._change, replace(lineup, cup=not cup))
        choices.append(MenuChoice(Item("We use a cup", "Yes" if cup else "No"), switch, "Change"))
        if self._others is None:
            return [*choices, MenuChoice(Item("Names", count), partial(context.open, self._seats))]
        return [
            *choices,
            MenuChoice(Item("Players", count), partial(players.menu, context)),
            MenuChoice(Item(settle.label(context)), partial(settle.show, context)),
            MenuChoice(Item("Other players"), self._others),
        ]

    def _change(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def _deal(self, game: Game) -> None:
        self._follow_phones()
        self._context.deal(replace(self._lineup, names=self._people, game=game), new=self._new)

    def _next_target(self) -> None:
        options = self._context.options
        target = _following(self._lineup.rules(options).target, sorted({*TARGETS, options.rules.target}))
        self._lineup = replace(self._lineup, target=target)

    def _next_ante(self) -> None:
        options = self._context.options
        self._lineup = replace(self._lineup, ante=_following(self._lineup.rules(options).ante, options.antes))

    def _reseat(self, placed: tuple[str, ...]) -> None:
        """Asks who has the next seat, until only one is left for the last."""
        context, rest = self._context, [name for name in self._people if name not in placed]
        if len(rest) <= 1:
            self._lineup, self.menu.cursor = replace(self._lineup, names=(*placed, *rest)), 0
            context.sheets.back_to(self.menu)
            return
        if placed:
            title, text = f"Who is on {placed[-1]}'s left?", f"So far: {naming.some_of(placed, 70)}."
        elif self._new:
            title, text = "Who throws first?", "Then go round the table, clockwise."
        else:
            title, text = "Who sits where?", "Choose anybody, then go round the table, clockwise."
        choices = [MenuChoice(Item(name), partial(self._reseat, (*placed, name))) for name in rest]
        context.open(Menu(Page(title, (text,)), lambda: choices))

    # The names

    def _seat_choices(self) -> list[MenuChoice]:
        self._follow_phones()
        names = self._lineup.names
        colours = colours_for(names)
        full = TABLE_FULL if len(self._seated) >= MAX_PLAYERS else ""
        seats = [
            MenuChoice(Item(name, f"Seat {at + 1}", colour=colours[name]), partial(self._edit, at), "Change")
            for at, name in enumerate(names)
        ]
        add = MenuChoice(Item("Add a player"), self._add, why_not=full)
        return [*seats, MenuChoice(Item("Done"), self._context.back, "Done"), add]

    def _edit(self, at: int) -> None:
        context, names = self._context, self._lineup.names
        others = names[:at] + names[at + 1 :]
        leaving = [MenuChoice(Item("Not playing"), partial(self._set_names, others))]
        after = leaving if others and (names[at] not in NAMES or context.history.regulars(others)) else []
        naming.pick(context, Page(f"A name for seat {at + 1}"), partial(self._name, at), others, after=after)

    def _add(self) -> None:
        names = self._lineup.names
        named = partial(self._name, len(names))
        ready_made = [
            MenuChoice(Item(name), partial(named, name)) for name in free_names(colours_for(names))[:1]
        ]
        naming.pick(self._context, Page("Who else is playing?"), named, names, before=ready_made)

    def _name(self, at: int, name: str) -> None:
        names = self._lineup.names
        if find_name(name, names[:at] + names[at + 1 :]):
            raise Refused(f"two players are called {name}")
        self._set_names((*names[:at], name, *names[at + 1 :]))

    def _set_names(self, names: tuple[str, ...]) -> None:
        self._lineup = replace(self._lineup, names=names)
        self._follow_phones()
        self._context.set_entered(self._lineup.names)
        self._entered = self._context.entered
        self._context.sheets.back_to(self._seats)


def _following(value: int, values: list[int]) -> int:
    return next((other for other in values if other > value), values[0])
