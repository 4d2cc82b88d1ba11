"""What the reader makes of a cocked or stacked die, and of part of a set, on the drawn tables of `throws`."""

from collections import Counter

import numpy as np

from vision.synthetic import scenes
from vision.synthetic.trials import Trial, set_up

OUTCOMES = {
    "cocked": ("doubted", "a_die_short", "sure"),
    "stacked": ("doubted", "a_die_short", "sure"),
    "few": ("right", "unsure", "wrong"),
}


def measure(size: int = 100, seed: int = 0) -> dict[str, float]:
    """One throw of each kind on each of `size` tables."""
    tally = Counter({f"{kind}_{name}": 0 for kind, names in OUTCOMES.items() for name in names})
    for table in range(size):
        rng = np.random.default_rng([seed, table])
        stage, styles, reader = set_up(rng, table)
        for kind in OUTCOMES:
            count = rng.integers(1, 5) if kind == "few" else rng.integers(2, 6)
            dice = scenes.scatter(rng, styles[-count:], stage)
            if kind == "cocked":
                dice[0] = scenes.cocked(rng, dice[0], rng.uniform(22, 45), dice[0].centre[:2] * 2)
            elif kind == "stacked":
                dice[0] = scenes.stacked(rng, dice[0], dice[1])
            trial = Trial(reader, scenes.photograph(rng, stage, dice), dice)
            reading = reader.read(trial.picture)
            seen = "doubted" if not reading.sure else "a_die_short" if len(reading.dice) < count else "sure"
            tally[f"{kind}_{trial.outcome(reading) if kind == 'few' else seen}"] += 1
    return {"tables": size, **tally}
