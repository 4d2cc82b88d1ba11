"""How often the reader is right, unsure or wrong, on drawn tables and dice that training never saw."""

from collections import Counter

from vision.synthetic.trials import trials


def measure(size: int = 500, seed: int = 0) -> dict[str, float]:
    """Read `size` throws."""
    outcomes = ("right", "unsure", "wrong", "wrong_with_five_dice")
    tally = Counter(dict.fromkeys([*outcomes, *(f"without_profile_{name}" for name in outcomes)], 0))
    for trial in trials(size, seed):
        reading = trial.reader.read(trial.picture)
        outcome = trial.outcome(reading)
        # The table checks the count, so only a wrong reading of all five dice could be scored.
        scorable = outcome == "wrong" and len(reading.dice) == len(trial.dice)
        names = [outcome, "wrong_with_five_dice"] if scorable else [outcome]
        tally.update(names)
        if trial.reader.profile is None:
            tally.update(f"without_profile_{name}" for name in names)
    return {"throws": size, **tally}
