"""One folder for each game: its rules, its scoring and its odds. The first registered is the default."""

from kiosk.rules.games.airships.rules import Airships
from kiosk.rules.games.ship.rules import Ship
from kiosk.rules.house import register

__all__ = ["Airships", "Ship"]

register(Ship())
register(Airships())
