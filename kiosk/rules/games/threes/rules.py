"""A turn of Threes."""

import math
from dataclasses import dataclass, replace

from kiosk.rules import deals
from kiosk.rules.events import Event, TurnEnd, TurnEnded
from kiosk.rules.games.threes.scoring import FIVE, MOON, WORST, keeping, mean_after, threes_calls
from kiosk.rules.house import SWITCH, Rule
from kiosk.rules.moves import Roll
from kiosk.rules.state import State
from kiosk.rules.turn import Call, Phase, Turn

# fmt: off
_HOUSE_RULES = (
    Rule("moon", "Shoot the moon", "Whether five 6s in one roll win the deal at once.",
         "threes", SWITCH, default=True),
)
# fmt: on


@dataclass(frozen=True)
class ShotTheMoon(Event):
    player: str

    def __str__(self) -> str:
        return f"Five 6s: {self.player} shoots the moon."


@dataclass(frozen=True, kw_only=True)
class Threes(State):
    game = "threes"
    title = "Threes"
    dice = FIVE
    house_rules = _HOUSE_RULES
    starts_at_zero = False
    dice_make_the_call = True

    def after_roll(self, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
        if self.rules.moon and dice.white == MOON:
            events.append(ShotTheMoon(player))
            shot = replace(self, scores=self.scores.plus(player, WORST), played=(*self.played, player))
            return deals.win(shot, player, "outright", events)
        total, calls = self.turn.total + (call.points if call else 0), threes_calls(dice)
        if not calls:
            return self.after_turn(player, total + keeping(dice, 1).points, "last roll", events)
        turn = Turn(dice.due, Phase.CHOOSE, self.turn.rolls + 1, dice, self.kept_with(call), total, calls)
        return replace(self, turn=turn)

    def after_turn(self, player: str, points: int | None, why: TurnEnd, events: list[Event]) -> State:
        events.append(TurnEnded(player, points, why))
        return deals.move_on(deals.score(self, player, points, events), events)

    @property
    def standing_call(self) -> Call | None:
        roll = self.turn.roll
        return keeping(roll, len(roll.white)) if roll else None

    def why_no_call(self) -> str:
        return "the lowest dice are always the ones kept, so just throw the rest"

    def rank(self, score: int) -> int:
        return -score

    def call_weight(self, call: Call) -> float:
        """It halves for each point that the call costs on average, up to four: people make any call."""
        return math.exp2(max(float(mean_after(self.turn.calls[0]) - mean_after(call)), -4))
