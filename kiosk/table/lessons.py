"""How to play, under the rules in force: for the idle show and the table menu."""

from kiosk.rules.house import TITLES, Game, HouseRules
from kiosk.rules.refusal import counted
from kiosk.rules.scoring import POINTS
from kiosk.table.view import DieView, Row, Slide

WELCOME = Slide(
    "Play dice here",
    ("Two games, for 2 to 20 players. You throw real dice, and the camera keeps the score.",),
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
    return _ship(rules) if game == "ship" else _airships(rules)


def _ship(rules: HouseRules) -> tuple[Slide, ...]:
    crew = tuple(
        DieView(face, scoring=True, note=note)
        for face, note in (("6", "ship"), ("5", "captain"), ("4", "crew"))
    )
    cargo = (DieView("6", note="cargo"), DieView("3", note="cargo"))
    which = "both" if rules.cargo_reroll == "both" else "either or both"
    limit = {
        "any": " Stand early, and nobody after you gets more rolls than you took.",
        "first": " If the first player stands early, nobody gets more rolls.",
        "off": "",
    }[rules.roll_cap]
    prize = "takes the pot. A tie carries it over." if rules.stakes else "wins. After a tie, all play again."
    return (
        Slide(
            TITLES["ship"], ("Three rolls to get a 6, then a 5, then a 4, in that order.",), crew, game="ship"
        ),
        Slide(
            "The other two are cargo",
            (f"Their sum is your score. Stand, or throw {which} again.{limit}", f"The best cargo {prize}"),
            crew + cargo,
            game="ship",
        ),
    )


def _airships(rules: HouseRules) -> tuple[Slide, ...]:
    example = (DieView("X", scoring=True, note="10"), DieView("V", scoring=True, note="5"))
    rest = (DieView("2"), DieView("3"), DieView("4", black=True))
    star = (*[DieView("X", scoring=True)] * 2, DieView("star", True, True, note="as X"))
    table = (
        *(Row(f"1 to 5 {face}s", ", ".join(map(str, POINTS[face][1:]))) for face in "VX"),
        *(
            Row(f"{word} 1s, 2s, 3s, 4s", ", ".join(str(POINTS[face][count]) for face in "1234"))
            for count, word in enumerate(("Three", "Four", "Five"), 3)
        ),
    )
    ordinary = ("On ordinary dice, 5 is V, 6 is X and the dark 1 is the star.",) * (rules.dice == "standard")
    risks = ["A roll that scores nothing loses the whole trip. If all five score, throw them all again."]
    if rules.buys_per_trip:
        price = f" for {counted(rules.price_per_die, 'chip')} each" if rules.stakes else ""
        risks.append(f"After a bust, buy the dice back{price}: {counted(rules.buys_per_trip, 'buy')} a trip.")
    if rules.opening_score:
        risks.append(f"Your first trip must bank {rules.opening_score}, or you are out.")
    goal = f"The first to bank {rules.target} wins."
    if rules.finish_round:
        goal = f"Once {rules.target} is banked, the round is played out and the highest wins."
    aim = f"Set scoring dice aside, then stand or throw the rest. {goal}"
    wild = (
        "The black die's star is any face you like. Call it with KEEP, or just throw the dice that are left."
    )
    return (
        Slide(TITLES["airships"], (aim,), example + rest, game="airships"),
        Slide("What scores in one roll", ordinary, rows=table, game="airships"),
        Slide("The star is wild", (wild,), star, game="airships"),
        Slide("Push your luck", tuple(risks), game="airships"),
    )
