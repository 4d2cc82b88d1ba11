"""The standings, the top tens and each player's figures, from the table menu."""

from functools import partial

from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.menus.sheets import Book, Menu, MenuChoice
from kiosk.table.view import Item, Page
from kiosk.table.views import league as texts

MOST_PLAYERS = 100  # in the list: those at the table, then the likeliest regulars
NOTHING_YET = "Nobody has played yet under their own name. Seats such as Red and Blue hold no place."


def show(context: Context) -> None:
    league = context.history.league()
    listings = (
        *texts.standings(league),
        *texts.game_standings(league),
        *texts.top_tens(league),
        *texts.champions(league),
    )
    if not listings:
        context.open(Book([Page("Standings", (NOTHING_YET,))], context.close))
        return
    choices = [
        *(MenuChoice(Item(each.title), partial(_open_listing, context, each), "Show") for each in listings),
        MenuChoice(Item("A player's figures"), partial(_choose_player, context)),
        MenuChoice(Item("Close"), context.close, "Close"),
    ]
    context.open(Menu(Page("Standings"), lambda: choices, slow=True))


def _open_listing(context: Context, listing: texts.Listing) -> None:
    context.open(Book([Page(listing.title, rows=rows) for rows in listing.pages()], context.back))


def _choose_player(context: Context) -> None:
    known = {line.player.casefold(): line for line in context.history.league().all_standings}
    names = (*context.names, *context.history.regulars(context.names), *known)
    lines = [known[key] for key in dict.fromkeys(name.casefold() for name in names) if key in known]
    choices = [
        MenuChoice(
            Item(line.player, counted(line.wins, "win")), partial(_open_figures, context, line.player), "Show"
        )
        for line in lines[: MOST_PLAYERS - 1]
    ]
    choices.append(MenuChoice(Item("Back"), context.back, "Back"))
    context.open(Menu(Page("Whose figures?"), lambda: choices, slow=True))


def _open_figures(context: Context, player: str) -> None:
    if figures := context.history.figures(player):
        context.open(Book([Page(player, rows=texts.figure_rows(figures))], context.back))
