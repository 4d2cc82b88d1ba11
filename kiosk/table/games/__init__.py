"""One module for each game: its wording, its lesson, and what the screen is told of a turn."""

from typing import Any

from kiosk.table.games.airships import AirshipsTexts
from kiosk.table.games.ship import ShipTexts
from kiosk.table.games.texts import GameTexts
from kiosk.table.games.threes import ThreesTexts

TEXTS: dict[str, GameTexts[Any]] = {"ship": ShipTexts(), "airships": AirshipsTexts(), "threes": ThreesTexts()}
