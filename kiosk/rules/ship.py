"""A turn of Ship, Captain, and Crew."""

from dataclasses import replace

from kiosk.rules import deals
from kiosk.rules.events import Crewed, Event, RollLimit, TurnEnd, TurnEnded
from kiosk.rules.moves import Roll
from kiosk.rules.refusal import Refused
from kiosk.rules.scoring import CREW, Call, crew_gained, ship_calls
from kiosk.rules.state import MAX_ROLLS, Phase, State, Turn


def roll(state: State, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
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
        return finish(state, player, points, "last roll" if rolls == MAX_ROLLS else "roll limit", events)
    calls = ship_calls(gained, held, cargo, either=state.rules.cargo_reroll == "either")
    aside = (*CREW[: before.held], *kept_cargo)
    return replace(
        state, turn=Turn(dice.due, Phase.CHOOSE, rolls, dice, aside, calls, held=held, cargo=cargo)
    )


def stand(state: State, player: str, events: list[Event]) -> State:
    if state.stand_score is None:
        raise Refused(f"{player} cannot stand without ship, captain and crew")
    return finish(state, player, state.stand_score, "stood", events)


def finish(state: State, player: str, points: int, why: TurnEnd, events: list[Event]) -> State:
    events.append(TurnEnded(player, points, why))
    state = deals.score(state, player, points, events)
    sets_limit = state.rules.roll_cap == "any" or (state.rules.roll_cap == "first" and player == state.first)
    if why == "stood" and sets_limit and len(state.played) < len(state.order):
        events.append(RollLimit(player, state.turn.rolls))
        state = replace(state, roll_limit=state.turn.rolls)
    return deals.move_on(state, events)
