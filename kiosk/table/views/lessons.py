"""How to play, under the rules in force: for the idle show and the table menu."""

from kiosk.rules.house import Game, HouseRules
from kiosk.table.games import TEXTS
from kiosk.table.view import DieView, Slide

_HOW_MANY = {2: "Two games", 3: "Three games", 4: "Four games", 5: "Five games"}
WELCOME = Slide(
    "Play dice here",
    (
        f"{_HOW_MANY[len(TEXTS)]}, for up to 20 players or one against the house. "
        "You throw real dice, and the camera keeps the score.",
    ),
    (*map(DieView, "654X"), DieView("star", black=True)),
)
AT_THE_TABLE = Slide(
    "Just throw the dice",
    (
        "The camera scores them. Kept dice can stay in the tray or come out.",
        "Tap STAND to take your score. Hold KEEP for the menu, where anything can be put right.",
    ),
)


def slides(game: Game, rules: HouseRules) -> tuple[Slide, ...]:
    return TEXTS[game].slides(rules)
