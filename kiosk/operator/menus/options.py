"""Menus of settings. Each change is saved as it is made."""

from collections.abc import Sequence
from functools import partial

from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.rules.house import RULES
from kiosk.settings.schema import OPTIONS
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Cue, Page

HOUSE_RULES = (*RULES, "max_ante", "throws", "hints")
SOUND_AND_SCREEN = ("volume", "caller", "rotation")
PLAIN_WORDS = {("throws", "tumbled"): "seen to roll", ("throws", "any"): "from a cup too"}


def stepper(screen: OperatorScreen, name: str, unit: str = "") -> MenuChoice:
    """A line that shows a setting, and moves it on to its next value."""
    option, file = OPTIONS[name], screen.services.settings
    shown = file.settings.text(name)
    if shown.isdigit():  # one that was typed into the file may lie between the menu's
        later = [value for value in option.choices if int(value) > int(shown)]
    else:
        later = list(option.choices[option.choices.index(shown) + 1 :])
    game = RULES[name].game if name in RULES else None
    step = partial(_change, screen.desk, name, (later or option.choices)[0])
    return choice(
        option.label,
        step,
        PLAIN_WORDS.get((name, shown), shown + unit),
        f"{game.capitalize()}: {option.help}" if game else option.help,
    )


def _change(desk: Desk, name: str, value: str) -> None:
    desk.services.settings.change(name, value)
    if name == "volume":
        desk.sound(Cue.BANK)


class OptionsScreen(OperatorScreen):
    def __init__(self, desk: Desk, names: Sequence[str], title: str) -> None:
        super().__init__(desk)
        self._names, self._title = names, title

    def page(self) -> Page:
        return Page(self._title)

    def choices(self) -> list[MenuChoice]:
        units = {"volume": "%", "rotation": "°"}
        lines = [stepper(self, name, units.get(name, "")) for name in self._names]
        return [*lines, choice("Back", self.back, help="Your changes are saved.")]
