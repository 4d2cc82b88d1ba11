"""Short ways to set up a knockout, and a night on which anything may happen."""

from functools import reduce

from kiosk.knockout.stepping import after, opened, why_not
from kiosk.knockout.steps import BeginHeat, Draw, Enter, HeatScore, Scratch, Terms, UndoResult, Vacate

MOST_STEPS = 3000


def steps(knockout, *some):
    return reduce(after, some, knockout)


def drawn(count, size=4, wins=1):
    entries = (Enter(f"Player {number}") for number in range(count))
    return steps(opened(Terms("ship", size, wins)), *entries, Draw(tuple(range(count))))


def any_night(random, count, terms):
    """Each step from the first entry to a champion, with the knockout after it."""
    knockout = opened(terms)
    for step in (
        *(Enter(f"Player {number}") for number in range(count)),
        Draw(tuple(random.sample(range(count), count))),
    ):
        yield step, (knockout := after(knockout, step))
    for _ in range(MOST_STEPS):
        if knockout.champion is not None and random.random() < 0.5:
            return
        step = _any_step(random, knockout)
        if not why_not(knockout, step):
            yield step, (knockout := after(knockout, step))
    raise AssertionError("the knockout does not end")


def _any_step(random, knockout):
    luck, heat = random.random(), knockout.latest
    if luck < 0.1:
        return Scratch(random.choice(knockout.still_in))
    if luck < 0.2:
        return Enter(random.choice([*knockout.named(sorted(knockout.scratched)), f"Latecomer {luck}"]))
    if luck < 0.28:
        return random.choice([UndoResult(), UndoResult(), Vacate()])
    if not knockout.at_table or (heat.decided and luck > 0.4):
        return BeginHeat()
    wins, left = tuple(tuple(win) for win in knockout.begun[-1].wins if win.deal), knockout.begun[-1].left
    if heat.decided or luck < 0.33:  # moves of the sitting are taken back
        return HeatScore(wins[:-1], left[:-1])
    if luck < 0.4:
        return HeatScore(wins, (*left, random.choice(heat.contenders)))
    return HeatScore((*wins, (len(wins) + 1, random.choice(heat.contenders))), left)
