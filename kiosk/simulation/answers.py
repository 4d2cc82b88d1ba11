"""How an honest player, who can see the dice and the screen, answers the kiosk."""

from collections import Counter

from kiosk.rules.moves import Roll
from kiosk.table import faces
from kiosk.table.buttons.inputs import Button
from kiosk.table.faces import Token
from kiosk.table.prompts.questions import LEFT_OUT
from kiosk.table.table import Table
from kiosk.table.view import Page, Play, View


def answer(table: Table, thrown: Roll, call: str, *, handed_over: bool) -> Button | None:
    """The button to press, or None if neither is true. `call` is the player's call, in the kiosk's words."""
    view = table.view()
    if isinstance(view.body, Page):
        return _typing(view, view.body, thrown, call, handed_over=handed_over)
    screen = view.body
    assert isinstance(screen, Play)
    shown = Counter(Token(die.face, die.black) for die in screen.dice if die.note != LEFT_OUT)
    right = shown == Counter(faces.tokens(thrown))
    if not screen.asking:
        if view.keep.label == "Count these" and right and not handed_over:
            return Button.KEEP
        buttons = ((Button.KEEP, view.keep), (Button.STAND, view.stand))
        return next(
            (button for button, its in buttons if its.label.startswith(("Say what", "It lies", "They lie"))),
            None,
        )
    if view.stand.label == "Yes: something else":
        return Button.STAND
    asks_whose = " stand on " in screen.headline or screen.headline.endswith(" pass?")
    other_call = "That is “" in screen.detail and f"“{call}”" not in screen.detail
    return Button.STAND if right and asks_whose == handed_over and not other_call else Button.KEEP


def _typing(view: View, page: Page, thrown: Roll, call: str, *, handed_over: bool) -> Button:
    """Steps to the throw that was made, and then to each of its faces."""
    if not page.items:
        return Button.STAND if view.stand.label == "Count it" else Button.KEEP
    item = page.items[page.cursor]
    if page.step:
        right = item.label == faces.tokens(thrown)[page.step[0] - 1].face
    else:
        whose = item.value.startswith("for ") if handed_over else item.value in ("", "and buy", call)
        right = whose and item.label == f"Type in {faces.due_words(thrown.due)}"
    return Button.STAND if right else Button.KEEP
