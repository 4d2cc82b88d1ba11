"""The pile of open sheets, for the players' menus and the operator's alike."""

from kiosk.rules import Refused
from kiosk.table.buttons.gestures import Act, Gesture, Gestures
from kiosk.table.buttons.inputs import Button
from kiosk.table.menus.sheets import Sheet
from kiosk.table.speech.announce import Announcer
from kiosk.table.view import ButtonView, Cue


class SheetStack:
    """The top sheet has the screen and the buttons. The stack is false while none is open."""

    def __init__(self, announcer: Announcer) -> None:
        self.announcer = announcer
        self.sheets: list[Sheet] = []

    def __bool__(self) -> bool:
        return bool(self.sheets)

    @property
    def top(self) -> Sheet:
        return self.sheets[-1]

    def open(self, sheet: Sheet) -> None:
        self.sheets.append(sheet)

    def swap(self, sheet: Sheet) -> None:
        """Opens a sheet in place of the top one, so that going back skips it."""
        self.sheets.pop().leave()
        self.open(sheet)

    def back(self) -> None:
        self._keep(len(self.sheets) - 1)

    def back_to(self, sheet: Sheet) -> None:
        self._keep(self.sheets.index(sheet) + 1)

    def back_past(self, sheet: Sheet) -> None:
        self._keep(self.sheets.index(sheet))

    def close(self) -> None:
        self._keep(0)

    def handle(self, gesture: Gesture) -> None:
        """Passes a gesture to the top sheet, and shows the reason if it is refused."""
        sheet = self.top
        if not sheet.secret:
            self.announcer.cue(Cue.CLICK)
        try:
            if gesture is not Act.BACK:
                sheet.handle(gesture)
            elif not sheet.step_back():
                self.back()
        except Refused as refused:
            self.announcer.say(str(refused))

    def buttons(self, gestures: Gestures) -> tuple[ButtonView, ButtonView]:
        keep, stand = self.top.labels()
        return (
            ButtonView(keep) if self.top.secret else gestures.button_view(Button.KEEP, keep),
            gestures.button_view(Button.STAND, stand, "back"),
        )

    def _keep(self, count: int) -> None:
        while len(self.sheets) > count:
            self.sheets.pop().leave()
        if self.sheets:
            self.top.resume()
