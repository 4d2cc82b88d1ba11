"""What a choice would lead to, and why a turn ended, in words. A choice is tried on a copy of the state."""

from kiosk.rules import Sitting, State
from kiosk.rules.events import BetSettled, Dropped, Tie, TurnEnded, Won
from kiosk.rules.moves import Pass, Stand
from kiosk.table.games import TEXTS
from kiosk.table.views import recap
from kiosk.table.views.result import pot_words, tie_words


def standing_wins(state: State) -> bool:
    """Call this and `of_standing` only when the player may stand."""
    return Sitting(state).play(Stand()).state.winner == state.player


def of_standing(state: State) -> str:
    if standing_wins(state):
        return f"Standing wins the pot of {state.pot}." if state.pot else "Standing wins the game."
    if behind := _behind(state, state.stand_score or 0):
        rival, lead = behind
        return f"Standing cannot win: {rival} has {state.best}." if lead else f"Standing ties with {rival}."
    return ""


def of_passing(state: State) -> str:
    events = Sitting(state).play(Pass()).events
    winner = next((event.player for event in events if isinstance(event, Won)), None)
    if any(isinstance(event, Dropped) for event in events):
        return f"Passing puts {state.player} out" + (f", and {winner} wins." if winner else ".")
    if winner == state.player:
        return "Passing still wins."
    rival, lead = _behind(state, 0) or ("", False)
    return f"Passing puts {state.player} out: {rival} has {state.best}." if lead else ""


def alarm(sitting: Sitting) -> str:
    """Why the turn has passed, if that may be a surprise, naming whom it is about. It lasts until a roll."""
    ending = recap.turn_ending(sitting)
    if ending is None or sitting.state.over:
        return ""
    if ending.event(Tie):
        return f"{tie_words(ending)}!"
    ended, out = ending.event(TurnEnded), ending.event(Dropped)
    match ended and ended.why:
        case "bust" if not isinstance(ending.move, Pass):
            return f"{ending.player} busts{' and is out' if out else ''}!"
        case "roll limit":
            return f"{ending.player} is at the roll limit!"
        case "last roll":
            return f"{ending.player} has no rolls left!"
    return f"{ending.player} is out!" if out else ""


def of_tie(sitting: Sitting) -> str:
    """From a tie until the next roll: the side bets that its last trip settled, and the new pot."""
    ending = recap.deal_ending(sitting)
    if ending is None or not ending.event(Tie):
        return ""
    bets = (str(event) for event in ending.events if isinstance(event, BetSettled))
    return " ".join([*bets, pot_words(ending)])


def why_nothing(sitting: Sitting) -> str:
    """What the latest roll lacked, while that is still the news."""
    turn = recap.last_turn(sitting)
    if turn is None:
        return ""
    last = turn.rolls[-1]
    if turn.ending and (turn.ending is not last or recap.turn_ending(sitting) != last):
        return ""
    return TEXTS[last.before.game].lacking(last.roll, last.before, last.player if turn.ending else None)


def _behind(state: State, points: int) -> tuple[str, bool] | None:
    """In a player's last turn, a rival whom these points would not pass, and whether they would lead."""
    rival = next((name for name in state.leaders if name != state.player), None)
    score = state.scores.get(state.player or "", 0) + points
    if rival is None or state.beats(score, state.best) or not TEXTS[state.game].is_last_turn(state):
        return None
    return rival, score != state.best
