"""The house opponent against simple strategies, and what its planning costs the main loop."""

import time
from itertools import pairwise
from random import Random

from kiosk.rules import HouseRules, Keep, Sitting, Stand, State
from kiosk.rules.games import GAMES
from kiosk.rules.games.airships.stakes import prepare
from kiosk.rules.planning import Choice, Strategy
from kiosk.rules.strategy import next_move, plan, stand_when_allowed, worked_out
from kiosk.table.games import TEXTS

RULES = HouseRules(target=300)  # a short race, so that many can be played
GOOD_TRIP = 50
SHORT_GAMES = 40  # for each race: a game of one turn each is quick, and mostly luck


def sensible(state: State) -> Choice:
    """Stands on a good score, as a practised player would: never behind, and always to win."""
    score = state.stand_score
    if score is None or state.player is None:
        return stand_when_allowed(state)
    if state.has_rounds:
        enough = score >= min(GOOD_TRIP, state.rules.target - state.scores[state.player])
    elif state.played:
        enough = state.beats(score, state.best)
    else:
        enough = not state.beats(TEXTS[state.game].good_score, score)
    return Stand() if enough else Keep()


def house_wins(game: str, rival: Strategy, games: int, random: Random, rules: HouseRules = RULES) -> float:
    """The share of so many games that the house wins. The two take turns to start."""
    wins = 0
    for number in range(games):
        state = Sitting.start(game, ["Ann", "House"][:: (-1) ** number], rules, "House").state
        strategy = rival
        while not state.over:
            if not state.turn.rolls:
                strategy = worked_out(plan(state)) if state.house_to_play else rival
            state = Sitting(state).play(next_move(state, strategy, random)).state
        wins += state.winner == "House"
    return wins / games


def measure(games: int = 500, seed: int = 0) -> dict[str, float]:
    """`games` is the number of races against each strategy.

    Planning is timed first, under the usual rules, with nothing worked out but what start-up prepares.
    """
    figures: dict[str, float] = {}
    prepare(HouseRules())
    for game in GAMES:
        state = Sitting.start(game, ["House", "Ann"], house_seat="House").state
        marks = [time.thread_time()]
        marks += (time.thread_time() for _ in plan(state))
        marks.append(time.thread_time())
        figures[f"{game}_plan_steps"] = len(marks) - 1
        figures[f"{game}_plan_ms"] = 1000 * (marks[-1] - marks[0])
        figures[f"{game}_longest_step_ms"] = 1000 * max(b - a for a, b in pairwise(marks))
    for game in GAMES:
        count = figures[f"{game}_games"] = games * (1 if GAMES[game].has_rounds else SHORT_GAMES)
        for name, rival in (("cautious", stand_when_allowed), ("sensible", sensible)):
            figures[f"{game}_wins_against_{name}"] = house_wins(game, rival, count, Random(f"{seed} {name}"))
    return figures
