"""The players' menus of a knockout: entering, the draw, scratching and undoing."""

from collections.abc import Callable
from functools import partial

from kiosk.knockout.bracket import MAX_ENTRANTS, MIN_ENTRANTS, Knockout
from kiosk.knockout.stepping import entrant_called
from kiosk.knockout.steps import Enter, Scratch, UndoResult
from kiosk.rules import Refused
from kiosk.rules.names import find_name
from kiosk.table.context import Context
from kiosk.table.knockout import heats
from kiosk.table.menus import naming, seating
from kiosk.table.menus.sheets import Countdown, Decision, Menu, MenuChoice
from kiosk.table.view import Cue, Item, Page, Tone
from kiosk.table.views.bracket import bracket_view, heat_title


def show(context: Context) -> None:
    night, knockout = context.night, _current(context)
    won = "" if knockout.champion is None else "the knockout has been won"
    if knockout.heats:
        choices = [
            MenuChoice(Item("Scratch a player"), partial(_who_is_scratched, context), why_not=won),
            MenuChoice(Item("Add a latecomer"), partial(_latecomer, context)),
            MenuChoice(
                Item("Undo the last result"),
                partial(_undo, context),
                why_not=night.why_not(UndoResult()) or "",
            ),
        ]
    else:
        choices = [
            MenuChoice(Item("Enter players", str(len(knockout.still_in))), partial(EntryList, context)),
            MenuChoice(Item("Make the draw"), partial(draw, context), why_not=why_no_draw(knockout)),
        ]
    if night.has_the_table:
        busy = "a heat is being played" if night.heat_is_on and not _between_heats(context) else ""
        choices.append(
            MenuChoice(Item("Play another game meanwhile"), partial(_another_game, context), why_not=busy)
        )
    else:
        busy = heats.OTHER_GAME if context.ledger.in_play else ""
        choices.insert(
            0, MenuChoice(Item("Back to the knockout"), partial(_take_the_table, context), why_not=busy)
        )
    choices += [
        MenuChoice(Item("See the knockout"), partial(_see, context)),
        MenuChoice(Item("Close"), context.close),
    ]
    context.open(Menu(Page("Knockout"), lambda: choices))


def why_no_draw(knockout: Knockout) -> str:
    return (
        f"a knockout needs at least {MIN_ENTRANTS} players" if len(knockout.still_in) < MIN_ENTRANTS else ""
    )


def draw(context: Context) -> None:
    text = f"{len(_current(context).still_in)} players go into the hat."
    _after_a_countdown(context, Page("Making the draw", (text,)), context.night.draw)


def finish(context: Context) -> None:
    page = Page("Finishing the knockout", ("The champion stays in the league.",))
    _after_a_countdown(context, page, partial(heats.close, context))


class EntryList:
    """Opens the regulars to tick, in one pass: STAND enters a name and moves on, and KEEP passes it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._regulars = context.history.regulars()[:MAX_ENTRANTS]
        self._menu = Menu(self._page, self._choices, cursor=min(1, len(self._regulars)), slow=True)
        context.open(self._menu)

    def _page(self) -> Page:
        count = len(_current(self._context).still_in)
        return Page("Who is entering?", (f"{count} so far. Hold STAND when that is everybody.",))

    def _choices(self) -> list[MenuChoice]:
        context, knockout = self._context, _current(self._context)
        others = [name for name in knockout.named(knockout.still_in) if not find_name(name, self._regulars)]
        spell = partial(naming.spell, context, "A new name", self._add, ())
        return [
            MenuChoice(Item("Enter a name"), spell),
            *map(self._choice, self._regulars),
            MenuChoice(Item("Done"), context.close, "Done"),
            *map(self._choice, others),
        ]

    def _choice(self, name: str) -> MenuChoice:
        knockout = _current(self._context)
        entrant = entrant_called(knockout, name)
        if entrant is not None and entrant in knockout.still_in:
            return MenuChoice(Item(name, ticked=True), partial(self._take, Scratch(entrant)), "Withdraw")
        return MenuChoice(Item(name), partial(self._take, Enter(name)), "Enter")

    def _take(self, step: Enter | Scratch) -> None:
        self._context.night.take(step)
        if self._menu.cursor <= len(self._regulars):
            self._menu.cursor += 1

    def _add(self, name: str) -> None:
        self._context.night.take(Enter(name))
        self._context.sheets.back_to(self._menu)


def _current(context: Context) -> Knockout:
    if context.night.knockout is None:
        raise Refused("no knockout is on")
    return context.night.knockout


def _between_heats(context: Context) -> bool:
    latest = _current(context).latest
    return context.night.heat_is_on and latest is not None and latest.decided


def _after_a_countdown(context: Context, page: Page, act: Callable[[], None]) -> None:
    def close_and_act() -> None:
        context.close()
        act()

    context.open(Countdown(page, context.announcer.now, close_and_act, context.close))


def _who_is_scratched(context: Context) -> None:
    """Those who are on soonest come first, since they are the ones to be missed."""
    knockout = _current(context)

    def confirm(entrant: int) -> None:
        page = Page(f"Scratching {knockout.names[entrant]}", ("They are out of the knockout.",))
        _after_a_countdown(context, page, partial(heats.scratch, context, entrant))

    choices = [
        MenuChoice(
            Item(knockout.names[entrant], heat_title(knockout, heat)), partial(confirm, entrant), "Scratch"
        )
        for heat in knockout.to_play
        for entrant in heat.contenders
    ]
    context.open(Menu(Page("Who is not here?"), lambda: choices, slow=True))


def _latecomer(context: Context) -> None:
    def named(name: str) -> None:
        context.night.take(Enter(name))
        knockout = _current(context)
        heat = next(heat for heat in knockout.to_play if entrant_called(knockout, name) in heat.contenders)
        context.close()
        context.announcer.say(f"{heat_title(knockout, heat)}: {name} is in.", Tone.PLAIN, Cue.CLICK)

    knockout = _current(context)
    scratched = [
        MenuChoice(Item(name, "back again"), partial(named, name), "Enter")
        for name in knockout.named(sorted(knockout.scratched))[: naming.MOST_REGULARS]
    ]
    naming.pick(context, Page("Who has come?"), named, knockout.names, before=scratched)


def _undo(context: Context) -> None:
    knockout = _current(context)
    assert knockout.latest is not None
    page = Page(
        f"{heat_title(knockout, knockout.latest)}: undoing the result",
        ("It is played again from the start.",),
    )
    _after_a_countdown(context, page, partial(heats.undo_result, context))


def _see(context: Context) -> None:
    body = bracket_view(_current(context), playing=context.night.heat_is_on, code=context.code)
    context.open(Decision(body, ("Done", context.close), ("Done", context.close), slow=True))


def _another_game(context: Context) -> None:
    if not context.ledger.sitting or context.finish("settled"):
        seating.begin(context)


def _take_the_table(context: Context) -> None:
    context.close()
    heats.take_the_table(context)
