"""Threes at the table."""

from dataclasses import dataclass
from typing import ClassVar

from kiosk.rules import HouseRules, Roll
from kiosk.rules.games.threes.odds import chance_from_here, mean_from_here
from kiosk.rules.games.threes.rules import ShotTheMoon, Threes
from kiosk.rules.games.threes.scoring import COUNTS, MOON, lowest_first
from kiosk.rules.turn import Call
from kiosk.table.games.texts import GameTexts, percent
from kiosk.table.speech.phrases import Phrase, PhraseKind
from kiosk.table.view import DieView, Row, Slide


@dataclass(frozen=True)
class ThreesTurn:
    total: int | None = None  # of all five dice as they lie; None before the first roll
    least: int = 0  # that the turn can still end on
    to_beat: int | None = None
    moon: bool = True


class ThreesTexts(GameTexts[Threes]):
    demo_rolls = ("3 3 4 5 6", "1 4 6", "3 5", "2", "6 5 3 4 4", "3 3 6 5", "1 1")
    good_score = 5
    reworded: ClassVar = {
        Phrase(PhraseKind.POINTS, 0): "That's a perfect score!",
        Phrase(PhraseKind.TO_BEAT, 0): "You need a perfect score to tie.",
    }
    exclaimed: ClassVar = {ShotTheMoon: "That shoots the moon!"}

    def slides(self, rules: HouseRules) -> tuple[Slide, ...]:
        prize = (
            "takes the pot. A tie carries it over." if rules.stakes else "wins. After a tie, all play again."
        )
        aim = f"A 3 counts nothing, and any other die its spots. The lowest total of five dice {prize}"
        going_on = (
            "After each roll, keep your lowest die or more, and throw the rest. Kept dice stay kept.",
            "Tap STAND to keep them all. A roll of one die ends your turn.",
        )
        example = tuple(_drawn(face, str(COUNTS[face])) for face in "33156")
        moon = Slide(
            "Shoot the moon",
            ("Five 6s in one roll win at once.",),
            tuple(map(DieView, MOON)),
            game=Threes.game,
        )
        return (
            Slide(Threes.title, (aim,), example, game=Threes.game),
            Slide("Keep one or more", going_on, game=Threes.game),
            *([moon] if rules.moon else []),
        )

    def turn(self, state: Threes) -> ThreesTurn:
        least = state.turn.total + min((call.points for call in state.turn.calls), default=0)
        return ThreesTurn(state.stand_score, least, state.best, state.rules.moon)

    def last_roll(self, roll: Roll, before: Threes, call: Call | None) -> tuple[DieView, ...]:
        """In the order in which they are kept."""
        return tuple(_drawn(face, "" if COUNTS[face] else "zero") for face in lowest_first(roll.white))

    def big_throw(self, roll: Roll, before: Threes) -> str:
        if before.rules.moon and roll.white == MOON:
            return "Shooting the moon"
        taken = before.turn.call_for(roll.due)
        kept = before.turn.total + (taken.points if taken else 0)
        return "" if kept or any(COUNTS[face] for face in roll.white) else "A perfect score"

    def hints(self, state: Threes) -> tuple[Row, ...]:
        if state.best is None:
            return (Row("On average", f"{mean_from_here(state):.1f}"),)
        beat = chance_from_here(state, state.best - 1)
        if state.best and beat:
            return (Row("Chance to beat", percent(beat)),) if beat < 1 else ()
        return (Row("Chance to tie", percent(chance_from_here(state, state.best))),)

    def facts(self, state: Threes) -> tuple[Row, ...]:
        figures = {"Total": state.stand_score, "To beat" if state.best else "To tie": state.best}
        return tuple(Row(label, str(figure)) for label, figure in figures.items() if figure is not None)

    def call(self, call: Call) -> str:
        return f"Keep {call.keeps.text}"

    def open_call(self, state: Threes) -> str:
        return "Keep your lowest die or more, and throw the rest."


def _drawn(face: str, note: str) -> DieView:
    return DieView(face, scoring=not COUNTS[face], note=note)
