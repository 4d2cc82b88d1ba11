"""The question that is asked when a move cannot be stored."""

from kiosk.core.journal import Journal
from kiosk.rules.refusal import sentence
from kiosk.table.buttons.gestures import Act, Gesture, Gestures
from kiosk.table.buttons.inputs import Button, Input
from kiosk.table.view import Page, Tone, View


class UnsavedQuestion:
    """Takes the table's place until the disk works again, or the players choose to do without it."""

    def __init__(self, journal: Journal, gestures: Gestures, now: float) -> None:
        self._journal, self._gestures = journal, gestures
        gestures.prompt(now, menu=False)

    @property
    def closed(self) -> bool:
        return not self._journal.waiting

    def handle(self, event: Input, now: float) -> None:
        self._answer(self._gestures.feed(event))

    def tick(self, now: float) -> None:
        self._answer(self._gestures.tick(now))

    def view(self) -> View:
        text = (
            sentence(self._journal.trouble or "the disk is working again"),
            "The last move has not been counted yet, and dice thrown now do not count.",
            "Tell the landlord, and the game goes on as soon as it can be saved. "
            "Or play on unsaved: a power cut would then lose those moves.",
        )
        return View(
            Page("The game cannot be saved", text, Tone.BAD),
            self._gestures.button_view(Button.KEEP, "Play on unsaved"),
            self._gestures.button_view(Button.STAND, ""),
        )

    def _answer(self, gestures: list[Gesture]) -> None:
        if Act.KEEP in gestures or Act.ENTER in gestures:
            self._journal.unsaved = True
