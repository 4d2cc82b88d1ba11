"""A trip of Airships."""

from dataclasses import replace

from kiosk.rules import bets, deals
from kiosk.rules.events import AllFive, Bought, Bust, Dropped, Event, LastRound, TurnEnd, TurnEnded
from kiosk.rules.moves import Roll
from kiosk.rules.refusal import Refused
from kiosk.rules.scoring import Call, airships_calls
from kiosk.rules.state import Phase, State, Turn


def roll(state: State, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
    turn = _set_aside(state.turn, call) if call else state.turn
    calls = airships_calls(dice)
    turn = replace(
        turn,
        phase=Phase.CHOOSE if calls else Phase.BUST,
        due=dice.due,
        rolls=turn.rolls + 1,
        roll=dice,
        calls=calls,
        kept=False,
        called=None,
    )
    state = replace(state, turn=turn)
    if not calls:
        can_buy = turn.total > 0 and state.buys_left > 0
        events.append(Bust(player, turn.total, can_buy))
        return state if can_buy else finish(state, player, 0, "bust", events)
    if all(call.all_five for call in calls):
        events.append(AllFive(player, turn.total + calls[0].points))
    return state


def _set_aside(turn: Turn, call: Call) -> Turn:
    total = turn.total + call.points
    if call.all_five:
        return replace(turn, total=total, aside=(), black_aside=None)
    black = turn.black_aside or call.keeps.black
    return replace(turn, total=total, aside=turn.aside + call.keeps.white, black_aside=black)


def stand(state: State, player: str, events: list[Event]) -> State:
    if state.stand_score is not None:
        return finish(state, player, state.stand_score, "stood", events)
    if all(call.all_five for call in state.turn.calls):
        raise Refused(f"all five have scored, so {player} must throw them again")
    raise Refused(f"{player} must bank at least {state.opening} in the first trip")


def buy(state: State, player: str, events: list[Event]) -> State:
    events.append(Bought(player, state.price))
    turn = replace(state.turn, phase=Phase.THROW, buys=state.turn.buys + 1)
    return replace(deals.pay(state, player, state.price), turn=turn)


def finish(state: State, player: str, points: int, why: TurnEnd, events: list[Event]) -> State:
    events.append(TurnEnded(player, points, why))
    # A lost trip has still reached the total that the player last threw on with.
    state = bets.settle(state, max(points, state.turn.total), events)
    target_was_reached = state.best >= state.rules.target
    state = deals.score(state, player, points, events)
    if points < state.opening:
        events.append(Dropped(player))
        state = deals.drop(state, {player})
    elif state.scores[player] >= state.rules.target:
        if not state.rules.finish_round:
            return deals.win(state, player, "target", events)
        if not target_was_reached and set(state.still_in) - set(state.played):
            events.append(LastRound(player))
    return deals.move_on(state, events)
