"""Airships at the table."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from kiosk.rules import HouseRules, Roll
from kiosk.rules.dice import STAR
from kiosk.rules.games.airships.events import AllFive
from kiosk.rules.games.airships.odds import bust_chance
from kiosk.rules.games.airships.rules import Airships
from kiosk.rules.games.airships.scoring import POINTS, airships_calls
from kiosk.rules.refusal import counted
from kiosk.rules.turn import Call
from kiosk.table import faces
from kiosk.table.games.texts import GameTexts, percent
from kiosk.table.view import CallView, Cue, DieView, Row, ScoringGroup, Slide

_FEWEST_ALIKE = 3
_BIG = 100  # points, scored in one roll or lost by it


@dataclass(frozen=True)
class AirshipsTrip:
    total: int = 0
    target: int = 1000
    opening: int | None = None  # what this trip must bank, in the opening round
    buys_left: int = 0
    last_round: bool = False
    to_beat: int | None = None  # in the last round, the best score of the other players


class AirshipsTexts(GameTexts[Airships]):
    demo_rolls = ("X X X 2 b3", "X V 2 3 b4", "X 2 b3", "3 b2", "X bX", "X X X V b2")
    good_score = 35
    one_turn_each = False
    moments: ClassVar = {AllFive: (Cue.ALL_FIVE, "All five!")}

    def slides(self, rules: HouseRules) -> tuple[Slide, ...]:
        example = (DieView("X", scoring=True, note="10"), DieView("V", scoring=True, note="5"))
        rest = (DieView("2"), DieView("3"), DieView("4", black=True))
        star = (*[DieView("X", scoring=True)] * 2, DieView("star", True, True, note="as X"))
        table = (
            *(Row(f"1 to 5 {face}s", ", ".join(map(str, POINTS[face][1:]))) for face in "VX"),
            *(
                Row(f"{word} 1s, 2s, 3s, 4s", ", ".join(str(POINTS[face][count]) for face in "1234"))
                for count, word in enumerate(("Three", "Four", "Five"), 3)
            ),
        )
        ordinary = ("On ordinary dice, 5 is V, 6 is X and the dark 1 is the star.",) * (
            rules.dice == "standard"
        )
        risks = ["A roll that scores nothing loses the whole trip. If all five score, throw them all again."]
        if rules.buys_per_trip:
            price = f" for {counted(rules.price_per_die, 'chip')} each" if rules.stakes else ""
            risks.append(
                f"After a bust, buy the dice back{price}: {counted(rules.buys_per_trip, 'buy')} a trip."
            )
        if rules.opening_score:
            risks.append(f"Your first trip must bank {rules.opening_score}, or you are out.")
        goal = f"The first to bank {rules.target} wins."
        if rules.finish_round:
            goal = f"Once {rules.target} is banked, the round is played out and the highest wins."
        aim = f"Set scoring dice aside, then stand or throw the rest. {goal}"
        wild = (
            "The black die's star is any face you like. "
            "Choose it with KEEP, or just throw the dice that are left."
        )
        return (
            Slide(Airships.title, (aim,), example + rest, game=Airships.game),
            Slide("What scores in one roll", ordinary, rows=table, game=Airships.game),
            Slide("The star is wild", (wild,), star, game=Airships.game),
            Slide("Push your luck", tuple(risks), game=Airships.game),
        )

    def turn(self, state: Airships) -> AirshipsTrip:
        total, last = self.turn_points(state, state.turn.call), self.is_last_turn(state)
        rivals = max((state.scores[name] for name in state.still_in if name != state.player), default=0)
        to_beat = rivals if last and rivals else None
        return AirshipsTrip(total, state.rules.target, state.opening or None, state.buys_left, last, to_beat)

    def turn_points(self, state: Airships, call: Call | None) -> int:
        return state.turn.total + (call.points if call else 0)

    def is_last_turn(self, state: Airships) -> bool:
        return state.last_round

    def last_roll(self, roll: Roll, before: Airships, call: Call | None) -> tuple[DieView, ...]:
        scoring = faces.tokens(call.keeps) if call else []
        counts_as = {
            die: call.face if call and call.face and die.face == STAR else die.face for die in scoring
        }
        counts = Counter(counts_as[die] for die in scoring)
        dice = []
        for die in faces.tokens(roll):
            if face := counts_as.get(die):
                group, note = (
                    ScoringGroup(face, POINTS[face][counts[face]]),
                    f"as {face}" * (die.face == STAR),
                )
                dice.append(DieView(die.face, die.black, scoring=True, note=note, group=group))
            else:
                dice.append(die.drawn())
        return tuple(sorted(dice, key=_best_group_first))

    def outcome(self, score: int | None, at_stake: int) -> Row:
        return Row("lost", str(at_stake)) if at_stake and not score else Row("banked", str(score or 0))

    def lacking(self, roll: Roll, before: Airships, ended_for: str | None) -> str:
        if airships_calls(roll):
            return ""
        taken = before.turn.call_for(roll.due)
        thrown = [die.face for die in faces.tokens(roll)]
        if set(thrown) & {die.face for die in faces.kept_with(taken, before)}:
            return "No V, no X, and three alike must come in one roll."
        return "No V, no X and no three alike." if len(thrown) >= _FEWEST_ALIKE else "No V and no X."

    def big_throw(self, roll: Roll, before: Airships) -> str:
        calls = airships_calls(roll)
        if not calls:
            at_stake = self.turn_points(before, before.turn.call_for(roll.due))
            return f"A bust on {at_stake}" if at_stake >= _BIG else ""
        if calls[0].points >= _BIG:
            return f"{calls[0].points} in one throw"
        return "All five score" if calls[0].due == before.dice else ""

    def calls(self, state: Airships) -> tuple[CallView, ...]:
        calls, shown = state.turn.distinct_calls, state.turn.call
        if shown is None or len(calls) < 2:
            return ()
        return tuple(
            CallView(
                call.face if call.keeps.black else None,
                call.points,
                call.due.count,
                (call.points, call.keeps) == (shown.points, shown.keeps),
            )
            for call in calls
        )

    def hints(self, state: Airships) -> tuple[Row, ...]:
        call = state.turn.call
        return (Row("Bust risk", percent(bust_chance(call.due if call else state.turn.due))),)

    def facts(self, state: Airships) -> tuple[Row, ...]:
        trip = self.turn(state)
        figures = {
            "Trip": trip.total,
            "Must bank": trip.opening,
            "First to": None if trip.last_round else trip.target,
            "Last round, to beat": trip.to_beat,
        }
        return tuple(Row(label, str(figure)) for label, figure in figures.items() if figure is not None)

    def goal(self, state: Airships) -> int:
        return int(state.rules.target)

    def call(self, call: Call) -> str:
        points = counted(call.points, "point")
        return f"Star as {call.face} ({points})" if call.keeps.black else f"Rethrow the star ({points})"

    def open_call(self, state: Airships) -> str:
        best = state.turn.calls[0]
        return f"{self.call(best)}: throw {faces.due_words(best.due)}. KEEP changes the star."

    def forced_throw(self, state: Airships) -> tuple[str, str] | None:
        if not state.all_five_scored:
            return None
        at_risk = self.turn_points(state, state.turn.call)
        return f"All five score! {state.player} throws all five again", f"{at_risk} points are at risk."

    def why_not_stand(self, state: Airships) -> str:
        if state.all_five_scored:
            return "Not allowed when all five score"
        return f"Not allowed under {state.opening} on a first trip"


def _best_group_first(die: DieView) -> tuple[int, str, bool, str]:
    return (-die.group.points, die.group.face, die.black, "") if die.group else (0, "", die.black, die.face)
