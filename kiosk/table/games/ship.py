"""Ship, Captain, and Crew at the table."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from kiosk.rules import HouseRules, Roll, Sitting, Stand
from kiosk.rules.games.ship.events import Crewed, RollLimit
from kiosk.rules.games.ship.odds import beat_chance
from kiosk.rules.games.ship.rules import MAX_ROLLS, Ship
from kiosk.rules.games.ship.scoring import CREW, crew_gained
from kiosk.rules.refusal import counted
from kiosk.rules.turn import Call
from kiosk.table.games.texts import GameTexts, percent
from kiosk.table.view import Cue, DieView, Row, Slide

RANKS = dict(zip(CREW, ("ship", "captain", "crew"), strict=True))


@dataclass(frozen=True)
class ShipTurn:
    aboard: int = 0  # 0 to 3: ship, captain, crew
    cargo: int | None = None
    rolls_left: int = 3
    roll_limit: int = 3
    to_beat: int | None = None
    leader: str | None = None


class ShipTexts(GameTexts[Ship]):
    demo_rolls = ("6 5 1 2 2", "4 1 3", "5 3", "6 3 3 2 1", "5 4 6 5")
    good_score = 8
    moments: ClassVar = {Crewed: (Cue.CREW, "All aboard!")}
    shown = (Crewed, RollLimit)

    def slides(self, rules: HouseRules) -> tuple[Slide, ...]:
        crew = tuple(DieView(face, scoring=True, note=note) for face, note in RANKS.items())
        cargo = (DieView("6", note="cargo"), DieView("3", note="cargo"))
        which = "both" if rules.cargo_reroll == "both" else "either or both"
        limit = {
            "any": " Stand early, and nobody after you gets more rolls than you took.",
            "first": " If the first player stands early, nobody gets more rolls.",
            "off": "",
        }[rules.roll_cap]
        prize = (
            "takes the pot. A tie carries it over." if rules.stakes else "wins. After a tie, all play again."
        )
        return (
            Slide(
                Ship.title,
                ("Three rolls to get a 6, then a 5, then a 4, in that order.",),
                crew,
                game=Ship.game,
            ),
            Slide(
                "The other two are cargo",
                (
                    f"Their sum is your score. Stand, or throw {which} again.{limit}",
                    f"The best cargo {prize}",
                ),
                crew + cargo,
                game=Ship.game,
            ),
        )

    def turn(self, state: Ship) -> ShipTurn:
        turn, leader = state.turn, next(iter(state.leaders), None)
        cargo = sum(map(int, turn.cargo)) or None
        return ShipTurn(turn.held, cargo, state.rolls_left, state.roll_limit, state.best, leader)

    def last_roll(self, roll: Roll, before: Ship, call: Call | None) -> tuple[DieView, ...]:
        held = before.turn.held
        gained = crew_gained(held, roll.white)
        rest = sorted((Counter(roll.white) - Counter(gained)).elements(), reverse=True)
        note = "cargo" if held + len(gained) == len(CREW) else ""
        crew = (DieView(face, scoring=True, note=RANKS[face]) for face in gained)
        return (*crew, *(DieView(face, note=note) for face in rest))

    def lacking(self, roll: Roll, before: Ship, ended_for: str | None) -> str:
        gained = crew_gained(before.turn.held, roll.white)
        missing = CREW[before.turn.held + len(gained) :]
        if not missing:
            return ""
        wanted, early = missing[0], [face for face in missing[1:] if face in roll.white]
        if ended_for:
            return f"{ended_for} still needed a {wanted}."
        need = f"You need a {wanted} {'first' if len(missing) == len(CREW) else 'next'}"
        return f"{need}: a {' or '.join(early)} counts only after it." if early else f"{need}."

    def big_throw(self, roll: Roll, before: Ship) -> str:
        cargo = [die.face for die in self.last_roll(roll, before, None) if die.note == "cargo"]
        return "A full cargo of 12" if cargo == ["6", "6"] else ""

    def hints(self, state: Ship) -> tuple[Row, ...]:
        chance, label = beat_chance(state), "Chance to beat" if state.best else "Chance to score"
        return (Row(label, percent(chance)),) if chance < 1 else ()

    def facts(self, state: Ship) -> tuple[Row, ...]:
        turn = self.turn(state)
        figures = {"Cargo": turn.cargo, "To beat": turn.to_beat, "Rolls left": turn.rolls_left}
        return tuple(Row(label, str(figure)) for label, figure in figures.items() if figure)

    def call(self, call: Call) -> str:
        return super().call(call) if call.face else "Throw both"

    def open_call(self, state: Ship) -> str:
        return "Throw both cargo dice, or leave one lying and throw the other."

    def why_not_stand(self, state: Ship) -> str:
        return "Not allowed without 6, 5 and 4"

    def effect_of_standing(self, state: Ship) -> str:
        for event in Sitting(state).play(Stand()).events:
            if isinstance(event, RollLimit) and event.rolls < state.roll_limit:
                return f"limits the rest to {counted(event.rolls, 'roll')}"
        return ""

    def limit(self, state: Ship) -> str:
        only = counted(state.roll_limit, "roll")
        return f"{state.player}: throw all five ({only} only)" if state.roll_limit < MAX_ROLLS else ""
