"""A turn of Ship, Captain, and Crew."""

from dataclasses import dataclass, replace

from kiosk.rules import deals
from kiosk.rules.events import Event, TurnEnd, TurnEnded
from kiosk.rules.games.ship.events import Crewed, RollLimit
from kiosk.rules.games.ship.scoring import CREW, FIVE, crew_gained, ship_calls
from kiosk.rules.house import Rule
from kiosk.rules.moves import Roll
from kiosk.rules.state import State
from kiosk.rules.turn import Call, Phase, Turn

MAX_ROLLS = 3

# fmt: off
_HOUSE_RULES = (
    Rule("cargo_reroll", "Cargo rethrow", "Whether both cargo dice are thrown again, or one may be kept.",
         "ship", ("both", "either"), default="both"),
    Rule("roll_cap", "Roll limit", "Whose early stand limits the rolls of those who follow.",
         "ship", ("any", "first", "off"), default="any"),
)
# fmt: on


@dataclass(frozen=True)
class Voyage(Turn):
    """A turn of Ship. `held` counts ship, captain and crew, and it and `cargo` include the last roll."""

    held: int = 0
    cargo: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ship(State):
    game = "ship"
    title = "Ship, Captain, and Crew"
    dice = FIVE
    house_rules = _HOUSE_RULES
    turn_type = Voyage

    turn: Voyage
    roll_limit: int = MAX_ROLLS

    @property
    def rolls_left(self) -> int:
        return self.roll_limit - self.turn.rolls

    @property
    def may_keep_either(self) -> bool:
        return bool(self.rules.cargo_reroll == "either")

    def after_roll(self, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
        before = self.turn
        kept_cargo = (call.face,) if call and call.face else ()
        gained = crew_gained(before.held, dice.white)
        held = before.held + len(gained)
        rest = list(dice.white)
        for face in gained:
            rest.remove(face)
        cargo = (*kept_cargo, *rest) if held == len(CREW) else ()
        points = sum(map(int, cargo))
        if cargo and gained:
            events.append(Crewed(player, points))
        rolls = before.rolls + 1
        if rolls >= self.roll_limit:
            why: TurnEnd = "last roll" if rolls == MAX_ROLLS else "roll limit"
            return self.after_turn(player, points or None, why, events)
        calls = ship_calls(gained, held, cargo, self.may_keep_either)
        aside = Roll((*CREW[: before.held], *kept_cargo))
        turn = Voyage(dice.due, Phase.CHOOSE, rolls, dice, aside, calls=calls, held=held, cargo=cargo)
        return replace(self, turn=turn)

    def after_turn(self, player: str, points: int | None, why: TurnEnd, events: list[Event]) -> State:
        events.append(TurnEnded(player, points, why))
        state, cap = deals.score(self, player, points, events), self.rules.roll_cap
        sets_limit = cap == "any" or (cap == "first" and player == self.first)
        if why == "stood" and sets_limit and len(state.played) < len(state.order):
            events.append(RollLimit(player, self.turn.rolls))
            state = replace(state, roll_limit=self.turn.rolls)
        return deals.move_on(state, events)

    @property
    def standing_call(self) -> Call | None:
        return self.turn.calls[0] if self.turn.cargo else None

    def why_not_stand(self) -> str:
        return f"{self.player} cannot stand without ship, captain and crew"

    def why_no_call(self) -> str:
        return "both cargo dice must be thrown again" if self.turn.cargo else "there is no cargo yet"

    def kept_with(self, call: Call | None) -> Roll:
        if call is None:
            return self.turn.aside
        return Roll((*CREW[: self.turn.held], *([call.face] if call.face else [])))
