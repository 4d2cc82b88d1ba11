"""Simulated players with mixed habits, from drawn frames to the score."""

import random
from collections import Counter

from kiosk.bench.players.rig import TableRig
from kiosk.bench.players.sitting import SimulatedPlayers
from kiosk.rules import HouseRules
from kiosk.rules.house import GAMES
from kiosk.table.options import Options
from vision.synthetic.virtual import VirtualTable
from vision.synthetic.virtual.scripted_camera import TrayShape

SIZE = (640, 360)
SITTING = 25  # throws
FAULTS = ("wrong", "lost", "doubled", "misgiven")
_TRAYS: tuple[TrayShape, ...] = ("rectangle", "octagon", "round")


def players_for(seed: int) -> SimulatedPlayers:
    """The games and trays take turns. One sitting in five is filmed at 30 frames a second, the rest at 15."""
    camera = VirtualTable(seed=seed, tray=_TRAYS[seed % 3], size=SIZE, fps=15 if (seed + 1) % 5 else 30)
    rig = TableRig(camera, Options(rules=HouseRules(target=300)))
    return SimulatedPlayers(rig, list(GAMES)[seed % len(GAMES)], random.Random(seed))


def measure(size: int = 100, seed: int = 0) -> dict[str, float]:
    """Play `size` throws. Count the faults, and the share of ordinary throws that raised a question."""
    tally: Counter[str] = Counter()
    for number, first in enumerate(range(0, size, SITTING)):
        players = players_for(seed + number)
        for _ in range(min(SITTING, size - first)):
            tally += players.throw()
    return {
        "played_throws": tally["throws"],
        "ordinary_throws": tally["ordinary"],
        **{f"{fault}_throws": tally[fault] for fault in FAULTS},
        "times_placed_by_hand": tally["by_hand"],
        "placed_dice_scored": tally["placed_scored"],
        "questioned_percent": 100 * tally["questioned"] / max(1, tally["ordinary"]),
    }
