"""A trip of Airships."""

from dataclasses import dataclass, replace

from kiosk.rules import bets, deals
from kiosk.rules.events import (
    Bought,
    Bust,
    Dropped,
    Event,
    LastRound,
    PlayOff,
    TimeCalled,
    TurnEnd,
    TurnEnded,
)
from kiosk.rules.games.airships.events import AllFive
from kiosk.rules.games.airships.scoring import BLACK, FIVE, WHITE, airships_calls, all_five
from kiosk.rules.house import SWITCH, Rule, numbers
from kiosk.rules.moves import Buy, Pass, Roll, Time
from kiosk.rules.refusal import Refused
from kiosk.rules.state import BuyOffer, State
from kiosk.rules.turn import NO_DICE, Call, LegalThrow, Meaning, Phase, Turn

# fmt: off
_HOUSE_RULES = (
    Rule("dice", "Airships dice", "On standard dice 5 is V, 6 is X and the dark die's 1 is the star.",
         "airships", ("airships", "standard"), default="airships"),
    Rule("price_per_die", "Price of a die", "Chips for each die bought back after a bust.",
         "airships", numbers(0, 1, 2, 5, 10), (0, 1_000_000), default=1),
    Rule("buys_per_trip", "Buys in a trip", "How many busts a player may buy back in one trip.",
         "airships", numbers(0, 1, 2, 3, 5, 10, 99), (0, 99), default=3),
    Rule("opening_score", "Opening score", "Points to bank in the first trip to stay in; 0 drops nobody.",
         "airships", numbers(0, 10, 20, 30, 50), (0, 5000), default=30),
    Rule("target", "Target", "Banked points that win the game.",
         "airships", numbers(300, 500, 1000), (1, 1_000_000), default=1000),
    Rule("finish_round", "Finish the round", "Whether the round is played out once the target is reached.",
         "airships", SWITCH, default=False),
    Rule("side_bets", "Side bets", "Whether players may bet each other on a trip.",
         "airships", SWITCH, default=True),
    Rule("max_stake", "Largest stake", "The most chips that either side may put on a side bet.",
         "airships", numbers(5, 10, 20, 50, 100), (1, 1_000_000), default=50),
)
# fmt: on


@dataclass(frozen=True)
class Trip(Turn):
    buys: int = 0


@dataclass(frozen=True, kw_only=True)
class Airships(State):
    game = "airships"
    title = "Airships"
    dice = FIVE
    white_faces = WHITE
    black_faces = BLACK
    house_rules = _HOUSE_RULES
    turn_type = Trip
    takes_bets = True
    has_rounds = True
    best_turn_is_a_record = True
    dice_make_the_call = True

    turn: Trip
    time_called: bool = False  # the round in progress is this deal's last, but for a play-off

    @property
    def on_ordinary_dice(self) -> bool:
        return bool(self.rules.dice == "standard")

    @property
    def opening(self) -> int:
        """The points that this trip must bank to stay in the game."""
        return int(self.rules.opening_score) if self.round == 1 else 0

    @property
    def buys_left(self) -> int:
        return int(self.rules.buys_per_trip) - self.turn.buys

    @property
    def last_round(self) -> bool:
        return self.time_called or (self.best or 0) >= self.rules.target

    @property
    def all_five_scored(self) -> bool:
        """Whether the player has no choice but to throw all five again."""
        return bool(self.turn.calls) and self.standing_call is None

    def after_roll(self, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
        before, calls = self.turn, airships_calls(dice)
        phase, total = Phase.CHOOSE if calls else Phase.BUST, before.total + (call.points if call else 0)
        turn = Trip(
            dice.due, phase, before.rolls + 1, dice, self.kept_with(call), total, calls, buys=before.buys
        )
        state = replace(self, turn=turn)
        if not calls:
            can_buy = total > 0 and state.buys_left > 0
            events.append(Bust(player, total, can_buy))
            return state if can_buy else state.after_turn(player, None, "bust", events)
        if state.all_five_scored:
            events.append(AllFive(player, total + calls[0].points))
        return state

    def after_own_move(self, player: str, move: Buy | Pass | Time, events: list[Event]) -> State:
        if isinstance(move, Time):
            if self.time_called:
                raise Refused("this is already the last round")
            events.append(TimeCalled())
            return replace(self, time_called=True)
        offer = self.buy_offer
        if offer is None:
            raise Refused("no buy is on offer")
        if isinstance(move, Pass):
            return self.after_turn(player, None, "bust", events)
        events.append(Bought(player, offer.price))
        turn = replace(self.turn, phase=Phase.THROW, buys=self.turn.buys + 1)
        return replace(deals.into_pot(self, player, offer.price), turn=turn)

    def after_turn(self, player: str, points: int | None, why: TurnEnd, events: list[Event]) -> State:
        events.append(TurnEnded(player, points, why))
        # A lost trip has still reached the total that the player last threw on with.
        state = bets.settle(self, max(points or 0, self.turn.total), events)
        state = deals.score(state, player, points, events)
        if (points or 0) < self.opening:
            events.append(Dropped(player))
            state = deals.drop(state, {player})
        elif state.scores[player] >= self.rules.target:
            if not self.rules.finish_round:
                return deals.win(state, player, "target", events)
            if not self.last_round and set(state.still_in) - set(state.played):
                events.append(LastRound(player))
        return deals.move_on(state, events)

    def after_round(self, events: list[Event]) -> State | None:
        if not self.still_in or (self.last_round and len(self.leaders) == 1):
            return None
        if len(self.still_in) == 1:
            return deals.win(self, self.still_in[0], "last left", events)
        if not self.last_round:
            return deals.next_round(self)
        level = self.leaders or self.still_in  # time may be called before anybody has scored
        events.append(PlayOff(level))
        return deals.next_round(deals.drop(self, set(self.still_in) - set(level)))

    @property
    def standing_call(self) -> Call | None:
        return next((call for call in self.turn.calls if not all_five(call)), None)

    @property
    def stand_score(self) -> int | None:
        score = super().stand_score
        return score if score and score >= self.opening else None

    @property
    def buy_offer(self) -> BuyOffer | None:
        if self.turn.phase is not Phase.BUST:
            return None
        price = self.rules.price_per_die * self.turn.due.count if self.rules.stakes else 0
        return BuyOffer(price, self.buys_left)

    def why_not_stand(self) -> str:
        if self.all_five_scored:
            return f"all five have scored, so {self.player} must throw them again"
        return f"{self.player} must bank at least {self.opening} in the first trip"

    def why_no_call(self) -> str:
        return "there is no star to call"

    def wins_by_outlasting(self, player: str) -> bool:
        """Not somebody who has yet to make the opening score."""
        return not self.opening or player in self.played

    def kept_with(self, call: Call | None) -> Roll:
        return NO_DICE if call and all_five(call) else super().kept_with(call)

    def throws(self) -> list[LegalThrow]:
        if self.turn.phase is not Phase.BUST:
            return super().throws()
        bought = LegalThrow(Meaning.BUY, self.turn.due, (Buy(),), kept=self.turn.aside)
        return [bought, LegalThrow(Meaning.NEXT_PLAYER, self.dice, (Pass(),))]
