"""What `dice-kiosk odds` prints of Ship, Captain, and Crew."""

from collections.abc import Iterable

from kiosk.rules.figures import OddsSheet, chances, row
from kiosk.rules.games.ship.odds import crew_fraction
from kiosk.rules.games.ship.rules import MAX_ROLLS, Ship
from kiosk.rules.house import HouseRules


def odds_sheet(rules: HouseRules, amounts: Iterable[int]) -> OddsSheet:
    within = {str(rolls): float(crew_fraction(rolls)) for rolls in range(1, MAX_ROLLS + 1)}
    return OddsSheet(
        {"ship_within": within}, [Ship.title, row("Rolls", within), chances("all three", within)]
    )
