"""A turn of Ship, Captain, and Crew."""

from dataclasses import replace

from kiosk.rules import deals
from kiosk.rules.events import Crewed, Event, RollLimit, TurnEnd, TurnEnded
from kiosk.rules.game import GameRules
from kiosk.rules.games.ship.scoring import CREW, FIVE, crew_gained, ship_calls
from kiosk.rules.house import Rule
from kiosk.rules.moves import Roll
from kiosk.rules.scoring import Call
from kiosk.rules.state import MAX_ROLLS, Phase, State, Turn
from kiosk.rules.strategy import Planning

# fmt: off
_HOUSE_RULES = (
    Rule("cargo_reroll", "Cargo rethrow", "Whether both cargo dice are thrown again, or one may be kept.",
         "ship", ("both", "either")),
    Rule("roll_cap", "Roll limit", "Whose early stand limits the rolls of those who follow.",
         "ship", ("any", "first", "off")),
)
# fmt: on


class Ship(GameRules):
    name = "ship"
    title = "Ship, Captain, and Crew"
    dice = FIVE
    house_rules = _HOUSE_RULES

    def roll(self, state: State, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
        before = state.turn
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
        if rolls >= state.roll_limit:
            return self.finish(
                state, player, points, "last roll" if rolls == MAX_ROLLS else "roll limit", events
            )
        calls = ship_calls(gained, held, cargo, either=state.rules.cargo_reroll == "either")
        aside = (*CREW[: before.held], *kept_cargo)
        return replace(
            state, turn=Turn(dice.due, Phase.CHOOSE, rolls, dice, aside, calls, held=held, cargo=cargo)
        )

    def finish(self, state: State, player: str, points: int, why: TurnEnd, events: list[Event]) -> State:
        events.append(TurnEnded(player, points, why))
        state = deals.score(state, player, points, events)
        sets_limit = state.rules.roll_cap == "any" or (
            state.rules.roll_cap == "first" and player == state.first
        )
        if why == "stood" and sets_limit and len(state.played) < len(state.order):
            events.append(RollLimit(player, state.turn.rolls))
            state = replace(state, roll_limit=state.turn.rolls)
        return deals.move_on(state, events)

    def plan(self, state: State) -> Planning:
        from kiosk.rules.games.ship import strategy  # it loads numpy, which most commands can do without

        return strategy.plan(state)

    def why_not_stand(self, state: State) -> str:
        return f"{state.player} cannot stand without ship, captain and crew"

    def why_no_call(self, state: State) -> str:
        return "both cargo dice must be thrown again" if state.turn.cargo else "there is no cargo yet"

    def kept_with(self, call: Call, state: State) -> Roll:
        return Roll((*CREW[: state.turn.held], *([call.face] if call.face else [])))

    def rolls_left(self, state: State) -> int:
        return state.roll_limit - state.turn.rolls
