"""One module for each game: its scene and its emblem."""

from typing import Any

from kiosk.screens.games.airships import AirshipsArt
from kiosk.screens.games.art import GameArt
from kiosk.screens.games.ship import ShipArt
from kiosk.screens.games.threes import ThreesArt

ART: dict[str, GameArt[Any]] = {"ship": ShipArt(), "airships": AirshipsArt(), "threes": ThreesArt()}
