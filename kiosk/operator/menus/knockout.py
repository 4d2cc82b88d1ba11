"""Starting a knockout, and giving one up. The players run the rest from the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.knockout.bracket import HEAT_SIZES, WINS
from kiosk.knockout.steps import Terms
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.rules.games import GAMES
from kiosk.table.knockout.organiser import Organiser
from kiosk.table.menus.setup import TARGETS
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Page


class KnockoutMenu(OperatorScreen):
    def __init__(self, desk: Desk, organiser: Organiser) -> None:
        super().__init__(desk)
        self._organiser = organiser
        self._terms = Terms(next(iter(GAMES)), target=TARGETS[0])

    def page(self) -> Page:
        bracket = self._organiser.bracket
        return Page(bracket.title, (bracket.headline,)) if bracket else Page("A knockout night")

    def choices(self) -> list[MenuChoice]:
        if bracket := self._organiser.bracket:
            text = "The champion stays in the league." if bracket.champion else "It will have no champion."
            confirm = Confirm(self.desk, "End the knockout?", text, "Yes, end it", self._end)
            return [self.way_back, choice("End the knockout", partial(self.desk.open, confirm), help=text)]
        terms, game = self._terms, GAMES[self._terms.game]
        target = self._setting("Target", "target", TARGETS, terms.target, "The points that win a deal.")
        return [
            choice(
                "Open the entries", self._open, help="People then enter at the table, or from their phones."
            ),
            self._setting("Game", "game", list(GAMES), game.title, "Every heat is played for points only."),
            self._setting(
                "Players in a heat", "heat_size", HEAT_SIZES, terms.heat_size, "Some heats may have fewer."
            ),
            self._setting(
                "Wins to go through", "wins", WINS, terms.wins, "The deals that it takes to win a heat."
            ),
            *([target] if game.has_rounds else []),
            self.way_back,
        ]

    def _setting(self, label: str, name: str, values: Sequence[Any], shown: object, tip: str) -> MenuChoice:
        def change() -> None:
            following = values[(values.index(getattr(self._terms, name)) + 1) % len(values)]
            self._terms = replace(self._terms, **{name: following})

        return choice(label, change, str(shown), tip)

    def _open(self) -> None:
        race = GAMES[self._terms.game].has_rounds
        self._organiser.open(self._terms if race else replace(self._terms, target=None))
        if self._organiser.has_the_table:
            self.desk.close()
        else:
            self.desk.say("Entries are open. A game is being played, so hold KEEP and choose Knockout.")

    def _end(self) -> None:
        self._organiser.end()
        self.desk.back()
        self.desk.say("The knockout has ended.")
