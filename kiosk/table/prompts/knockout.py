"""The prompt while a knockout has the table, and no deal is being played. KEEP always moves the night on."""

from dataclasses import replace
from functools import partial

from kiosk.knockout.bracket import Knockout
from kiosk.rules import Next
from kiosk.table.context import Context
from kiosk.table.knockout import heats, menus
from kiosk.table.prompts import between_deals
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.view import Tone
from kiosk.table.views.bracket import heat_title, how_it_stands, on_next


def knockout_prompt(context: Context, knockout: Knockout) -> Prompt:
    menu = Answer("Knockout menu", partial(menus.show, context), "knockout menu")
    if context.ledger.in_play:  # a heat that has been left for long
        return replace(between_deals.prompt(context), stand=menu)
    if not knockout.heats:
        enter = Answer("Enter players", partial(menus.EntryList, context), "enter")
        draw = Answer("Make the draw", partial(menus.draw, context), "draw")
        return Prompt("", keep=enter, stand=menu if menus.why_no_draw(knockout) else draw)
    if knockout.champion is not None:
        finish = Answer("Finish the knockout", partial(menus.finish, context), "finish")
        return Prompt(f"{knockout.names[knockout.champion]} is the champion!", "", Tone.GOOD, finish, menu)
    heat, latest = knockout.to_play[0], knockout.latest
    if heat is latest and context.night.heat_is_on:
        state = context.ledger.state
        again = Answer("Next deal", partial(_deal_again, context), ("again", state.deal))
        headline = f"{state.winner} wins the deal" if state.winner else "The deal was ended"
        return Prompt(headline, how_it_stands(knockout, heat), keep=again, stand=menu)
    title = "the final" if heat is knockout.heats[-1] else heat_title(knockout, heat).lower()
    start = Answer(f"Start {title}", partial(heats.begin, context), ("heat", heat.number))
    through = (
        "" if latest is None or latest.winner is None else f"{knockout.names[latest.winner]} goes through!"
    )
    return Prompt(through, on_next(knockout, heat), Tone.GOOD, start, menu)


def _deal_again(context: Context) -> None:
    context.night.follow()  # the win must be stored before its deal can be forgotten
    context.ledger.play(Next())
