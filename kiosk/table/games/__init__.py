"""One module for each game: its wording, its lesson, and what the screen is told of a turn."""

from kiosk.table.games.airships import AirshipsTexts
from kiosk.table.games.ship import ShipTexts
from kiosk.table.games.texts import GameTexts

TEXTS: dict[str, GameTexts] = {"ship": ShipTexts(), "airships": AirshipsTexts()}
