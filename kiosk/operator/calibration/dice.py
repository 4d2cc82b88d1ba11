"""Step 3: the kiosk learns the pub's own dice from a few throws, and asks to see any face that it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kiosk.operator.calibration.draft import STEPS, CalibrationStep, Draft
from kiosk.operator.calibration.prove import Prove, lie_anew
from kiosk.operator.screen import Desk, Job, points
from kiosk.rules.refusal import capitalised, sentence
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Cue, DieView, Page, Picture, Tone
from vision.crops import Pyramid
from vision.dice_sets import NAMED_SETS, DiceSet
from vision.profile import Profile
from vision.reading import DICE, Die, Doubt, Face
from vision.teach import Lesson
from vision.types import Array, Image, VisionError

STEP = (3, STEPS)
THROWS = 4  # of each set; all six faces come up in five calibrations out of six


class WhichDice(CalibrationStep):
    """Asks which sets of dice to learn."""

    def __init__(self, desk: Desk, draft: Draft, empty: Image, outline: Array) -> None:
        super().__init__(desk, draft)
        self._empty, self._outline = empty, outline

    def page(self) -> Page:
        return Page("Which dice do you have?", ("You will throw five of them a few times.",), step=STEP)

    def choices(self) -> list[MenuChoice]:
        return [
            *(
                choice(capitalised(dice.noun), partial(self._teach, dice), help=_faces_text(dice))
                for dice in NAMED_SETS
            ),
            choice("Both sets", partial(self._teach, *NAMED_SETS), help="This takes twice as long."),
            *super().choices(),
        ]

    def _teach(self, *sets: DiceSet) -> None:
        teaching = Teaching(Lesson(self._empty, self._outline), self._outline, sets)
        self.desk.open(ThrowDice(self.desk, self.draft, teaching))


def _faces_text(dice: DiceSet) -> str:
    also = "" if dice.black else " With one dark die among them, they play every game."
    return f"The faces are {', '.join(dice.faces[:-1])} and {dice.faces[-1]}.{also}"


@dataclass
class Teaching:
    """What the pages of this step share."""

    lesson: Lesson
    outline: Array
    sets: Sequence[DiceSet]
    lying: Sequence[Die] = ()  # the last throw, which must not count again

    def unlearnt(self) -> list[tuple[DiceSet, Face]]:
        return [(dice, face) for dice in self.sets for face in self.lesson.unlearnt(dice)]

    def every_face(self) -> list[tuple[DiceSet, Face]]:
        return [(dice, face) for dice in self.sets for face in dice.white]


def _go_on_to_prove(step: CalibrationStep, teaching: Teaching, learnt: Profile) -> None:
    old = step.services.profiles.current
    other_set = [face for face in old.faces if face.dice not in teaching.sets] if old else []
    profile = replace(learnt, faces=(*learnt.faces, *other_set), camera=step.draft.controls)
    step.desk.sound(Cue.BANK)
    step.desk.swap(Prove(step.desk, step.draft, profile, teaching.sets, teaching.lying))


class ThrowDice(CalibrationStep):
    """Takes each new throw as it comes to rest, with no press."""

    def __init__(self, desk: Desk, draft: Draft, teaching: Teaching) -> None:
        super().__init__(desk, draft, teaching.outline)
        self._teaching = teaching
        self._due = [dice for dice in teaching.sets for _ in range(THROWS)]
        self._taken = 0
        self._job: Job[Profile | int] = Job(self.services)

    @property
    def wanted(self) -> DiceSet:
        return self._due[self._taken]

    def tick(self) -> None:
        if not self._job.busy and (shot := self.shot()) is not None:
            self._job.start(partial(self._learn, shot))
        learnt = self._job.result()
        if isinstance(learnt, Profile):
            _go_on_to_prove(self, self._teaching, learnt)
        elif learnt and learnt > self._taken:
            self.desk.touched = self.desk.now
            self.desk.sound(Cue.KEEP)
            if learnt == len(self._due):
                self._show(self._teaching.unlearnt(), "This face has not come up clearly in your throws.")
            else:
                self._taken = learnt

    def _learn(self, shot: Image) -> Profile | int:
        """The number of throws now taken, or the profile if that was the last and no face is lacking."""
        teaching = self._teaching
        reading, seen = teaching.lesson.read(self.wanted, pyramid := Pyramid(shot))
        dice = [die for die in reading.dice if die.doubt is not Doubt.FAINT]
        if reading.problem or not lie_anew(dice, teaching.lying):
            return self._taken
        teaching.lying = dice
        if sum(die.doubt is Doubt.OTHER_SET for die in dice) > 1:
            raise VisionError(f"these are not {self.wanted.noun}")
        teaching.lesson.learn(self.wanted, pyramid, reading, seen)
        if self._taken + 1 < len(self._due) or teaching.unlearnt():
            return self._taken + 1
        return teaching.lesson.profile()

    def _show(self, shots: list[tuple[DiceSet, Face]], why: str = "") -> None:
        self.desk.swap(ShowFaces(self.desk, self.draft, self._teaching, shots, why))

    def back(self) -> None:
        self.ask_to_reteach() if self._taken else super().back()

    def choices(self) -> list[MenuChoice]:
        show_all = partial(self._show, self._teaching.every_face())
        tip = "Slower, but best for worn dice or a badge in place of a face."
        return [
            choice("Look now", self.hurry),
            choice("Show each face", show_all, help=tip),
            *super().choices(),
        ]

    def page(self) -> Page:
        ask = f"Pick up all five {self.wanted.noun} and throw them. Then take your hand away."
        wrong = "" if self._job.busy else self._job.problem
        return Page(
            f"Throw {self._taken + 1} of {len(self._due)}",
            (wrong, ask) if wrong else (ask,),
            Tone.WARNING if wrong else Tone.PLAIN,
            picture=Picture(outline=points(self._teaching.outline)),
            step=STEP,
            progress=self._taken / len(self._due),
        )


class ShowFaces(CalibrationStep):
    """Asks for five dice on each of the faces in `shots`. `why` says why they are needed."""

    def __init__(
        self, desk: Desk, draft: Draft, teaching: Teaching, shots: list[tuple[DiceSet, Face]], why: str
    ) -> None:
        super().__init__(desk, draft, teaching.outline)
        self._teaching, self._shots, self._why = teaching, shots, why
        self._taken = 0
        self._begun = False
        self._why_again = ""
        self._job: Job[Profile | int | VisionError] = Job(self.services)

    @property
    def wanted(self) -> tuple[DiceSet, Face]:
        return self._shots[self._taken]

    @property
    def dice(self) -> tuple[DieView, ...]:
        """The five dice as they should lie."""
        dice, face = self.wanted
        last = DieView(dice.on_dark_die(face), black=bool(dice.black))
        return (*[DieView(face)] * (DICE - 1), last)

    def tick(self) -> None:
        if not self._job.busy and (shot := self.shot()) is not None:
            # The tray as this page finds it is nothing to complain of.
            self._begun |= self.stillness.rests > 1
            self._job.start(partial(self._learn, shot))
        learnt = self._job.result()
        if isinstance(learnt, Profile):
            _go_on_to_prove(self, self._teaching, learnt)
        elif isinstance(learnt, VisionError):
            cause = str(learnt).rpartition(": ")[2]  # without the name of the shot
            self._taken, self._shots, self._why = 0, self._teaching.every_face(), ""
            self._why_again = f"{sentence(cause)} Show each face again, or use other dice."
            self.desk.sound(Cue.REFUSED)
        elif learnt:
            self._taken, self._why_again, self.desk.touched = learnt, "", self.desk.now
            self.desk.sound(Cue.KEEP)

    def _learn(self, shot: Image) -> Profile | int | VisionError:
        """The number of shots now taken, or after the last one, the profile or why they make none."""
        self._teaching.lesson.show(*self.wanted, shot)
        if more := [one for one in self._teaching.unlearnt() if one not in self._shots]:
            self._shots, self._why = self._shots + more, "One face is unusual, so each must be shown."
        if self._taken + 1 < len(self._shots):
            return self._taken + 1
        try:
            return self._teaching.lesson.profile()
        except VisionError as error:  # any of the shots may be at fault, so the last one again will not do
            return error

    def back(self) -> None:
        self.ask_to_reteach() if self._taken or self._teaching.lying else super().back()

    def hurry(self) -> None:
        super().hurry()
        self._begun = True

    def choices(self) -> list[MenuChoice]:
        return [choice("Look now", self.hurry), *super().choices()]

    def page(self) -> Page:
        dice, face = self.wanted
        dark = dice.on_dark_die(face)
        also = "" if dark == face else f", and the {dark} on the black one"
        ask = f"Lay five {dice.noun} apart with {face} on top{also}. Then take your hand away."
        wrong = (self._job.problem if self._begun and not self._job.busy else "") or self._why_again
        return Page(
            f"Show five {face}s",
            tuple(filter(None, (wrong or self._why, ask))),
            Tone.WARNING if wrong else Tone.PLAIN,
            self.dice,
            picture=Picture(outline=points(self._teaching.outline)),
            step=STEP,
            progress=self._taken / len(self._shots),
        )
