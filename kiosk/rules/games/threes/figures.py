"""What `dice-kiosk odds` prints of Threes."""

from collections.abc import Iterable

from kiosk.rules.figures import OddsSheet, chances, row
from kiosk.rules.games.threes.odds import MOON_CHANCE, chance_within
from kiosk.rules.games.threes.rules import Threes
from kiosk.rules.games.threes.scoring import FIVE, lowest_mean
from kiosk.rules.house import HouseRules

_SCORES = (0, 2, 4, 6, 8)


def odds_sheet(rules: HouseRules, amounts: Iterable[int]) -> OddsSheet:
    means = {str(dice): float(lowest_mean(dice)) for dice in range(1, FIVE.count + 1)}
    within = {str(score): chance_within(score) for score in _SCORES}
    figures = {
        "threes_mean": means[str(FIVE.count)],
        "threes_mean_by_dice": means,
        "threes_within": within,
        "threes_moon": MOON_CHANCE if rules.moon else 0.0,
    }
    lines = [
        f"{Threes.title}, with best play",
        row("Dice to throw", means),
        row("  lowest average", means.values(), ".2f"),
        row("A score of", within),
        chances("or less", within),
    ]
    if rules.moon:
        lines.append(f"  One turn in {1 / MOON_CHANCE:,.0f} shoots the moon.")
    return OddsSheet(figures, lines)
