"""The switch for phones and the television."""

from kiosk.operator.menus.options import OptionsScreen
from kiosk.operator.screen import Desk
from kiosk.table.view import Page

TITLE = "Phones and television"


class PhonesScreen(OptionsScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, ("phones", "tv_replays"), TITLE)

    def page(self) -> Page:
        text = (
            "Anyone on this network can then see the scores. A seat needs the code and a press at the table.",
            "The code and the television's address are under Phones in the table menu.",
        )
        if self.services.phones_forced:
            text = ("This kiosk was started with --web, so they are on whatever is chosen here.", text[1])
        return Page(TITLE, text)
