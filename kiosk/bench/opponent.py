"""The house opponent against simple strategies, and what its planning costs the main loop."""

import time
from itertools import pairwise
from random import Random

from kiosk.rules import HouseRules, Keep, Sitting, Stand, State
from kiosk.rules.house import GAMES
from kiosk.rules.odds import prepare
from kiosk.rules.state import Phase
from kiosk.rules.strategy import Choice, Strategy, random_roll, stand_when_allowed, worked_out

RULES = HouseRules(target=300)  # a short race, so that many can be played
GOOD_TURN, GOOD_TRIP = 7, 50
SHORT_GAMES = 40  # for each race: a game of one turn each is quick, and mostly luck


def sensible(state: State) -> Choice:
    """Stands on a good score, as a practised player would: never behind, and always to win."""
    if not state.stand_score or state.player is None:
        return stand_when_allowed(state)
    if state.game_rules.has_rounds:
        enough = min(GOOD_TRIP, state.rules.target - state.scores[state.player])
    else:
        enough = state.best + 1 if state.played else GOOD_TURN
    return Stand() if state.stand_score >= enough else Keep()


def house_wins(game: str, rival: Strategy, games: int, random: Random, rules: HouseRules = RULES) -> float:
    """The share of so many games that the house wins. The two take turns to start."""
    wins = 0
    for number in range(games):
        state = Sitting.start(game, ["Ann", "House"][:: (-1) ** number], rules, "House").state
        strategy = rival
        while not state.over:
            turn = state.turn
            if not turn.rolls:
                strategy = worked_out(state.game_rules.plan(state)) if state.house_to_play else rival
            move = random_roll(state, random) if turn.phase is Phase.THROW or turn.kept else strategy(state)
            state = Sitting(state).play(move).state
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
        marks += (time.thread_time() for _ in state.game_rules.plan(state))
        marks.append(time.thread_time())
        figures[f"{game}_plan_steps"] = len(marks) - 1
        figures[f"{game}_plan_ms"] = 1000 * (marks[-1] - marks[0])
        figures[f"{game}_longest_step_ms"] = 1000 * max(b - a for a, b in pairwise(marks))
    for game in GAMES:
        count = figures[f"{game}_games"] = games * (1 if GAMES[game].has_rounds else SHORT_GAMES)
        for name, rival in (("cautious", stand_when_allowed), ("sensible", sensible)):
            figures[f"{game}_wins_against_{name}"] = house_wins(game, rival, count, Random(f"{seed} {name}"))
    return figures
