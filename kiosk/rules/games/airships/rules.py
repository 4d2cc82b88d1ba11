"""A trip of Airships."""

from dataclasses import replace

from kiosk.rules import bets, deals
from kiosk.rules.events import AllFive, Bust, Dropped, Event, LastRound, PlayOff, TurnEnd, TurnEnded
from kiosk.rules.game import GameRules
from kiosk.rules.games.airships.scoring import BLACK, FIVE, WHITE, airships_calls
from kiosk.rules.house import SWITCH, HouseRules, Rule, numbers
from kiosk.rules.moves import Roll
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase, State, Turn
from kiosk.rules.strategy import Planning

# fmt: off
_HOUSE_RULES = (
    Rule("dice", "Airships dice", "On standard dice 5 is V, 6 is X and the dark die's 1 is the star.",
         "airships", ("airships", "standard")),
    Rule("price_per_die", "Price of a die", "Chips for each die bought back after a bust.",
         "airships", numbers(0, 1, 2, 5, 10), (0, 1_000_000)),
    Rule("buys_per_trip", "Buys in a trip", "How many busts a player may buy back in one trip.",
         "airships", numbers(0, 1, 2, 3, 5, 10, 99), (0, 99)),
    Rule("opening_score", "Opening score", "Points to bank in the first trip to stay in; 0 drops nobody.",
         "airships", numbers(0, 10, 20, 30, 50), (0, 5000)),
    Rule("target", "Target", "Banked points that win the game.",
         "airships", numbers(300, 500, 1000), (1, 1_000_000)),
    Rule("finish_round", "Finish the round", "Whether the round is played out once the target is reached.",
         "airships", SWITCH),
    Rule("side_bets", "Side bets", "Whether players may bet each other on a trip.",
         "airships", SWITCH),
    Rule("max_stake", "Largest stake", "The most chips that either side may put on a side bet.",
         "airships", numbers(5, 10, 20, 50, 100), (1, 1_000_000)),
)
# fmt: on


class Airships(GameRules):
    name = "airships"
    title = "Airships"
    dice = FIVE
    white_faces, black_faces = WHITE, BLACK
    house_rules = _HOUSE_RULES
    buys_and_bets = True
    has_rounds = True
    best_turn_is_a_record = True
    dice_make_the_call = True

    def roll(self, state: State, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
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
            return state if can_buy else self.finish(state, player, 0, "bust", events)
        if all(call.all_five for call in calls):
            events.append(AllFive(player, turn.total + calls[0].points))
        return state

    def finish(self, state: State, player: str, points: int, why: TurnEnd, events: list[Event]) -> State:
        events.append(TurnEnded(player, points, why))
        # A lost trip has still reached the total that the player last threw on with.
        state = bets.settle(state, max(points, state.turn.total), events)
        was_last_round = _is_last_round(state)
        state = deals.score(state, player, points, events)
        if points < state.opening:
            events.append(Dropped(player))
            state = deals.drop(state, {player})
        elif state.scores[player] >= state.rules.target:
            if not state.rules.finish_round:
                return deals.win(state, player, "target", events)
            if not was_last_round and set(state.still_in) - set(state.played):
                events.append(LastRound(player))
        return deals.move_on(state, events)

    def end_round(self, state: State, events: list[Event]) -> State:
        last = _is_last_round(state)
        if not state.still_in or (last and len(state.leaders) == 1):
            return deals.decide(state, events)
        if len(state.still_in) == 1:
            return deals.win(state, state.still_in[0], "last left", events)
        if last:
            level = state.leaders or state.still_in  # time may be called before anybody has scored
            events.append(PlayOff(level))
            state = deals.drop(state, set(state.still_in) - set(level))
        return deals.next_round(state)

    def plan(self, state: State) -> Planning:
        from kiosk.rules.games.airships import strategy  # it loads numpy, which most commands can do without

        return strategy.plan(state)

    def why_not_stand(self, state: State) -> str:
        if all(call.all_five for call in state.turn.calls):
            return f"all five have scored, so {state.player} must throw them again"
        return f"{state.player} must bank at least {state.opening} in the first trip"

    def why_no_call(self, state: State) -> str:
        return "there is no star to call"

    def kept_with(self, call: Call, state: State) -> Roll:
        return Roll(()) if call.all_five else super().kept_with(call, state)

    def on_ordinary_dice(self, rules: HouseRules) -> bool:
        return rules.dice == "standard"

    def opening(self, state: State) -> int:
        return state.rules.opening_score if state.round == 1 else 0

    def buys_left(self, state: State) -> int:
        return state.rules.buys_per_trip - state.turn.buys


def _is_last_round(state: State) -> bool:
    return state.time_called or state.best >= state.rules.target


def _set_aside(turn: Turn, call: Call) -> Turn:
    total = turn.total + call.points
    if call.all_five:
        return replace(turn, total=total, aside=(), black_aside=None)
    black = turn.black_aside or call.keeps.black
    return replace(turn, total=total, aside=turn.aside + call.keeps.white, black_aside=black)
