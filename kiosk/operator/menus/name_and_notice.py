"""The pub's name and the notice that the idle show displays."""

from functools import partial
from string import ascii_uppercase, digits

from kiosk.operator.screen import OperatorScreen
from kiosk.rules import Refused
from kiosk.screens.fonts import why_not_drawn
from kiosk.settings import SettingsError
from kiosk.settings.schema import MAX_NOTICE, MAX_PUB_NAME, OPTIONS
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.menus.speller import Speller
from kiosk.table.view import Page

KEYS = (*ascii_uppercase, *digits, *".'&!", "Space", "Delete", "Done")
LONGEST = {"pub_name": MAX_PUB_NAME, "notice": MAX_NOTICE}


class NameAndNotice(OperatorScreen):
    def page(self) -> Page:
        settings = self.services.settings.settings
        return Page(
            "Name and notice",
            (settings.pub_name or "The pub has no name yet.", settings.notice or "No notice."),
        )

    def choices(self) -> list[MenuChoice]:
        return [
            choice("Change the name", partial(self._edit, "pub_name")),
            choice("Change the notice", partial(self._edit, "notice")),
            choice("Clear the name", partial(self._change, "pub_name", "")),
            choice("Clear the notice", partial(self._change, "notice", "")),
            self.way_back,
        ]

    def _edit(self, name: str) -> None:
        def done(text: str) -> None:
            self._change(name, text)
            self.desk.back()

        now = self.services.settings.settings.text(name)
        keys = Speller(
            OPTIONS[name].label,
            done,
            partial(done, ""),
            text=now,
            keys=KEYS,
            longest=LONGEST[name],
            what="It",
        )
        self.desk.open(keys)

    def _change(self, name: str, text: str) -> None:
        if reason := why_not_drawn(text):
            raise Refused(reason)
        try:
            self.services.settings.change(name, text)
        except SettingsError as error:
            raise Refused(str(error)) from None
