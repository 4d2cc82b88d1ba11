"""Choosing the players and the game."""

from functools import partial

from kiosk.rules.house import GAMES, Game
from kiosk.rules.names import MAX_PLAYERS, MIN_PLAYERS, clean_players
from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.menus import players, settle
from kiosk.table.menus.sheets import Menu, MenuChoice, Speller
from kiosk.table.seats import NAMES, colours_for
from kiosk.table.view import Item, Page

TARGETS = (300, 500, 1000)


def begin(context: Context) -> None:
    """A sitting that is still open keeps its players, so only the game is left to choose."""
    if context.ledger.sitting:
        _games(context)
        return
    choices = [
        MenuChoice(Item(f"{count} players"), partial(_seat, context, count))
        for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ]
    context.open(Menu(Page("How many players?", step=(1, 2)), lambda: choices))


def _seat(context: Context, count: int) -> None:
    context.lineup.names = NAMES[:count]
    context.lineup.target = context.lineup.cup = None
    _games(context)


def _games(context: Context) -> None:
    lineup, sitting = context.lineup, context.ledger.sitting

    def choices() -> list[MenuChoice]:
        rules, names = lineup.rules(context.options), context.names
        games = [MenuChoice(Item(GAMES[game].title), partial(_deal, context, game), "Play") for game in GAMES]
        who = ", ".join(names) if len(", ".join(names)) <= 24 else counted(len(names), "player")
        cup = "Yes" if lineup.uses_cup(context.options) else "No"
        found = [
            *(games if len(names) >= MIN_PLAYERS else []),
            MenuChoice(Item("Airships target", str(rules.target)), partial(_next_target, context), "Change"),
            MenuChoice(Item("We use a cup", cup), partial(_switch_cup, context), "Change"),
        ]
        if not sitting:
            return [*found, MenuChoice(Item("Names", who), partial(_names, context))]
        return [
            *found,
            MenuChoice(Item("Players", who), partial(players.menu, context)),
            MenuChoice(Item(settle.label(context)), partial(settle.show, context)),
        ]

    rules = context.options.rules
    stakes = f"Each player antes {counted(rules.ante, 'chip')}." if rules.stakes else "Played for points."
    context.open(Menu(Page("Which game?", (stakes,), step=None if sitting else (2, 2)), choices))


def _deal(context: Context, game: Game) -> None:
    context.lineup.game = game
    context.deal()


def _next_target(context: Context) -> None:
    targets = sorted({*TARGETS, context.options.rules.target})
    now = context.lineup.rules(context.options).target
    context.lineup.target = next((target for target in targets if target > now), targets[0])


def _switch_cup(context: Context) -> None:
    context.lineup.cup = not context.lineup.uses_cup(context.options)


def _names(context: Context) -> None:
    lineup = context.lineup

    def rename(seat: int, name: str) -> None:
        lineup.names = clean_players([*lineup.names[:seat], name, *lineup.names[seat + 1 :]])
        context.back()

    def spell(seat: int) -> None:
        context.open(Speller(f"A name for {lineup.names[seat]}", partial(rename, seat), context.back))

    def choices() -> list[MenuChoice]:
        colours = colours_for(lineup.names)
        seats = [
            MenuChoice(Item(name, f"Seat {seat + 1}", colour=colours[name]), partial(spell, seat), "Rename")
            for seat, name in enumerate(lineup.names)
        ]
        return [*seats, MenuChoice(Item("Done"), context.back, "Done")]

    context.open(Menu(Page("Names", ("Seats go clockwise. The first one starts.",)), choices))
