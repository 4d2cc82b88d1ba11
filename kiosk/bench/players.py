"""Simulated players with mixed habits, from drawn frames to the score."""

from collections import Counter, defaultdict

from kiosk.simulation.players import FAULTS, players_for

SITTING = 25  # throws


def measure(size: int = 100, seed: int = 0) -> dict[str, float]:
    """Play `size` throws. Count the faults, and the share of ordinary throws that raised a question."""
    tally: Counter[str] = Counter()
    by_game: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, first in enumerate(range(0, size, SITTING)):
        players = players_for(seed + number)
        for _ in range(min(SITTING, size - first)):
            throw = players.throw()
            tally += throw
            by_game[players.game] += throw
    return {
        "played_throws": tally["throws"],
        "ordinary_throws": tally["ordinary"],
        **{f"{fault}_throws": tally[fault] for fault in FAULTS},
        "typed_in_throws": tally["typed"],
        "times_placed_by_hand": tally["by_hand"],
        "placed_dice_scored": tally["placed_scored"],
        "questioned_percent": _questioned_percent(tally),
        **{f"{game}_throws": each["throws"] for game, each in by_game.items()},
        **{f"{game}_faults": sum(each[fault] for fault in FAULTS) for game, each in by_game.items()},
        **{f"{game}_questioned_percent": _questioned_percent(each) for game, each in by_game.items()},
    }


def _questioned_percent(tally: Counter[str]) -> float:
    return 100 * tally["questioned"] / max(1, tally["ordinary"])
