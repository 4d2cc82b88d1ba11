"""Simulated players with mixed habits, from drawn frames to the score."""

from collections import Counter

from kiosk.simulation.players import FAULTS, players_for

SITTING = 25  # throws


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
