"""What `dice-kiosk odds` prints of Airships."""

from collections.abc import Iterable

from kiosk.rules.figures import OddsSheet, chances, row
from kiosk.rules.games.airships.odds import DUES, bust_chance, mean_trip, opening_chance, reach_chance
from kiosk.rules.games.airships.rules import Airships
from kiosk.rules.games.airships.stakes import AMOUNTS, fair_stakes
from kiosk.rules.house import HouseRules
from kiosk.rules.refusal import counted


def odds_sheet(rules: HouseRules, amounts: Iterable[int]) -> OddsSheet:
    """`amounts` are trip totals to give beside the usual ones."""
    offers = {str(amount): fair_stakes(amount, rules) for amount in sorted({*AMOUNTS, *amounts})}
    reach = {key: reach_chance(offer.amount, 0) for key, offer in offers.items()}
    reach_buying = {key: offer.chance for key, offer in offers.items()}
    with_black = {str(due.count): bust_chance(due) for due in DUES if due.black}
    without_black = {str(due.count): bust_chance(due) for due in DUES if not due.black}
    opening, opening_buying = (opening_chance(rules.opening_score, buys) for buys in (0, rules.buys_per_trip))
    trips, buying = rules.target / mean_trip(), f"with {counted(rules.buys_per_trip, 'buy')}"
    figures = {
        "airships_reach": reach,
        "airships_reach_buying": reach_buying,
        "airships_mean_trip": mean_trip(),
        "airships_trips_to_target": trips,
        "airships_opening": opening,
        "airships_opening_buying": opening_buying,
        "airships_bust_with_black": with_black,
        "airships_bust_without_black": without_black,
        "airships_fair_stakes": {key: [offer.stake, offer.lay] for key, offer in offers.items()},
    }
    lines = [
        f"{Airships.title}, with best play",
        row("Dice thrown", with_black),
        chances("bust, with the black die", with_black),
        chances("bust, without it", without_black),
        row("A trip reaches", reach),
        chances("with no buys", reach),
        chances(buying, reach_buying),
        row("  fairest stake:lay", (f"{offer.stake}:{offer.lay}" for offer in offers.values())),
        f"  Banking the opening {rules.opening_score}: {opening:.2%} with no buys,"
        f" {opening_buying:.2%} {buying}.",
        f"  With no buys a trip averages {mean_trip():.2f} points,"
        f" so {rules.target} takes about {trips:.0f} trips.",
    ]
    return OddsSheet(figures, lines)
