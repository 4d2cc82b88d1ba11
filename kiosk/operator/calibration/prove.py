"""Step 4: a few throws that the operator checks, and the verdict."""

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot

from kiosk.operator.calibration.draft import STEPS, CalibrationStep, Draft, put_in_force
from kiosk.operator.calibration.survey import Findings, examine
from kiosk.operator.menus.pin import NewPin
from kiosk.operator.screen import Desk, Job, marks, points
from kiosk.rules.refusal import sentence
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Cue, DieView, Page, Picture, Tone
from vision.calibration.upkeep import POOR_SIGHT
from vision.dice_sets import AIRSHIPS, NAMED_SETS, STANDARD, DiceSet
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import DICE, Die, Doubt, Reading
from vision.types import Image

STEP = (4, STEPS)
THROWS = 2  # of each set
UNSURE_ALLOWED = 1
SHOT = "operator-proof"


class Prove(CalibrationStep):
    """Reads test throws with the new profile, and asks the operator whether each is right.

    `lying` are the dice of a throw that has been judged already.
    """

    def __init__(
        self, desk: Desk, draft: Draft, profile: Profile, sets: Sequence[DiceSet], lying: Sequence[Die] = ()
    ) -> None:
        super().__init__(desk, draft, profile.outline)
        self._profile, self._sets = profile, sets
        # The set that was taught last is still in the operator's hand.
        self._due = [dice for dice in reversed(sets) for _ in range(THROWS)]
        self._right = self._unsure = 0
        self._job: Job[tuple[Image, Reading]] = Job(self.services)
        self._lying = lying
        self._asking: Reading | None = None
        self._trouble = ""

    @property
    def wanted(self) -> DiceSet:
        return self._due[self._right]

    def tick(self) -> None:
        if not self._job.busy and not self._asking and (shot := self.shot()) is not None:
            dice = self.wanted
            self._job.start(lambda: (shot, Reader(dice, self._profile).read(shot)))
        if result := self._job.result():
            self._consider(*result)

    def _consider(self, shot: Image, reading: Reading) -> None:
        taught = self._right == 0 and len({die.face for die in reading.dice}) == 1
        if reading.problem or taught or not lie_anew(reading.dice, self._lying):
            return
        self._lying, self.desk.pictures[SHOT] = reading.dice, shot
        doubts = {die.doubt for die in reading.dice}
        if reading.sure:
            self._asking, self._trouble = reading, ""
            self.desk.sound(Cue.QUESTION)
            return
        self._trouble = f"{sentence(reading.reason or '')} Throw again."
        self.desk.sound(Cue.REFUSED)
        if doubts.intersection(POOR_SIGHT) and Doubt.OTHER_SET not in doubts:
            self._unsure += 1
            if self._unsure > UNSURE_ALLOWED:
                self._fail("The kiosk was unsure too often.")

    def page(self) -> Page:
        progress = self._right / len(self._due)
        if self._asking:
            dice = sorted(self._asking.dice, key=lambda die: die.x)
            text = "Check every die." if len(dice) == DICE else f"The kiosk sees {len(dice)}, not five."
            drawn = tuple(DieView(die.face, die.colour == "black") for die in dice)
            picture = Picture(SHOT, marks(dice))
            return Page("Is this right?", (text,), dice=drawn, picture=picture, step=STEP, progress=progress)
        trouble = self._job.problem or self._trouble
        ask = f"Pick up all five {self.wanted.noun} and throw them, as a player would."
        return Page(
            f"Test throw {self._right + 1} of {len(self._due)}",
            (trouble, ask) if trouble else (ask,),
            Tone.WARNING if trouble else Tone.PLAIN,
            picture=Picture(outline=points(self._profile.outline)),
            step=STEP,
            progress=progress,
        )

    def choices(self) -> list[MenuChoice]:
        if not self._asking:
            missed = partial(self._fail, "The kiosk missed a throw.")
            return [choice("Look now", self.hurry), choice("It misses my throws", missed), self.way_out]
        wrong = partial(self._fail, "A throw was read wrongly.")
        if len(self._asking.dice) == DICE:
            return [choice("Yes, that is right", self._agree), choice("No, it is wrong", wrong), self.way_out]
        return [
            choice("I will throw again", self._carry_on),
            choice("Five are in the tray", wrong),
            self.way_out,
        ]

    def back(self) -> None:
        self.ask_to_reteach()

    def _carry_on(self) -> None:
        self._asking = None

    def _agree(self) -> None:
        self._carry_on()
        if self._right + 1 < len(self._due):
            self._right += 1
            return
        put_in_force(self.services, self._profile)
        if AIRSHIPS in self._sets or AIRSHIPS not in self._profile.sets:
            self.services.settings.change("dice", str(AIRSHIPS if AIRSHIPS in self._sets else STANDARD))
        self.desk.sound(Cue.WIN)
        kept = [dice for dice in NAMED_SETS if dice in self._profile.sets and dice not in self._sets]
        self.desk.swap(Passed(self.desk, self.draft, kept))

    def _fail(self, why: str) -> None:
        again = partial(Prove, self.desk, self.draft, self._profile, self._sets, self._lying)
        self.desk.swap(Failed(self.desk, self.draft, why, self.frame, again))


def lie_anew(dice: Sequence[Die], before: Sequence[Die]) -> bool:
    """Whether most of these lie in new places: a passing hand must not count one throw twice."""
    new = [die for die in dice if all(hypot(die.x - old.x, die.y - old.y) > die.size / 4 for old in before)]
    return len(new) > DICE / 2


class Passed(CalibrationStep):
    """Says that the new profile is in force, and asks for a PIN if there is none."""

    def __init__(self, desk: Desk, draft: Draft, kept: Sequence[DiceSet]) -> None:
        super().__init__(desk, draft)
        self._kept = kept

    def page(self) -> Page:
        text = (
            "Every test throw was read right. The table is ready.",
            *(f"The {dice.noun} are remembered from before." for dice in self._kept),
        )
        if problem := self.services.profiles.problem:
            return Page("Calibrated", (problem, *text), Tone.BAD, step=STEP)
        return Page("Calibrated", text, Tone.GOOD, step=STEP, progress=1.0)

    def choices(self) -> list[MenuChoice]:
        if self.services.settings.settings.pin:
            return [choice("Finish", self.finish)]
        why = "Last, choose a PIN, to keep players out of the operator's menus."
        return [choice("Choose a PIN", lambda: self.desk.open(NewPin(self.desk, self.finish)), help=why)]

    def back(self) -> None:
        self.choices()[0].act()


class Failed(CalibrationStep):
    """Says why the new profile was not taken, and offers the ways to go on."""

    def __init__(
        self, desk: Desk, draft: Draft, why: str, shot: Image | None, again: Callable[[], CalibrationStep]
    ) -> None:
        super().__init__(desk, draft)
        self._why, self._again = why, again
        self._advice = "Use clean dice, more light from one side, or a closer camera."
        self._job: Job[Findings] = Job(self.services)
        if shot is not None:
            self._job.start(lambda: examine([shot]))

    def tick(self) -> None:
        if (findings := self._job.result()) and findings.advice:
            self._advice = str(findings.advice[0])

    def page(self) -> Page:
        kept = ("The old calibration has been kept.",) if self.services.profiles.current else ()
        return Page(
            "Not good enough yet",
            (self._why, self._advice, *kept),
            Tone.WARNING,
            picture=Picture(),
            step=STEP,
        )

    def choices(self) -> list[MenuChoice]:
        return [
            choice("Start again", partial(self.desk.back_to, self.draft.first)),
            choice("Teach the dice again", self.desk.back),
            choice("Try more throws", lambda: self.desk.swap(self._again())),
            self.way_out,
        ]

    def back(self) -> None:
        self.ask_to_reteach()
