"""Step 3: show the kiosk each face of the pub's own dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kiosk.operator.calibration.draft import STEPS, Draft, Step
from kiosk.operator.calibration.prove import SET_NAMES, Prove
from kiosk.operator.screen import Choice, Desk, Job, points, sentence
from kiosk.table.view import Cue, DieView, Page, Picture, Tone
from vision.profile import Profile
from vision.reading import DiceSet, Face
from vision.teach import SHOTS, Lesson
from vision.types import Array, Image, VisionError

STEP = (3, STEPS)


class WhichDice(Step):
    def __init__(self, desk: Desk, draft: Draft, empty: Image, outline: Array) -> None:
        super().__init__(desk, draft)
        self._empty, self._outline = empty, outline

    def page(self) -> Page:
        return Page(
            "Which dice do you have?", ("You will show five of them on each face in turn.",), step=STEP
        )

    def choices(self) -> list[Choice]:
        return [
            Choice("Ordinary dice", partial(self._teach, "standard"), help="Spots from one to six."),
            Choice("Airships dice", partial(self._teach, "airships"), help="With V, X and a star."),
            Choice(
                "Both sets", partial(self._teach, "standard", "airships"), help="This takes twice as long."
            ),
            *super().choices(),
        ]

    def _teach(self, *sets: DiceSet) -> None:
        self.desk.open(Teach(self.desk, self.draft, self._empty, self._outline, sets))


class Teach(Step):
    def __init__(
        self, desk: Desk, draft: Draft, empty: Image, outline: Array, sets: Sequence[DiceSet]
    ) -> None:
        super().__init__(desk, draft, outline)
        self._lesson = Lesson(empty, outline)
        self._outline, self._sets = outline, sets
        self._shots = [(dice, face) for dice in sets for face in SHOTS[dice]]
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
        last = DieView("star" if face == "1" else face, black=True) if dice == "airships" else DieView(face)
        return (*[DieView(face)] * 4, last)

    def tick(self) -> None:
        if not self._job.busy and (shot := self.shot()) is not None:
            # An empty tray is where everybody starts, and is nothing to complain of.
            self._begun |= self.stillness.rests > 1
            self._job.start(partial(self._learn, shot))
        learnt = self._job.result()
        if isinstance(learnt, Profile):
            old = self.services.profiles.current
            other_set = [face for face in old.faces if face.dice not in self._sets] if old else []
            profile = replace(learnt, faces=(*learnt.faces, *other_set), camera=self.draft.controls)
            self.desk.sound(Cue.BANK)
            self.desk.swap(Prove(self.desk, self.draft, profile, self._sets))
        elif isinstance(learnt, VisionError):
            cause = str(learnt).rpartition(": ")[2]  # without the name of the shot
            self._taken, self._why_again = 0, f"{sentence(cause)} Show each face again, or use other dice."
            self.desk.sound(Cue.REFUSED)
        elif learnt:
            self._taken, self._why_again, self.desk.touched = learnt, "", self.desk.now
            self.desk.sound(Cue.KEEP)

    def _learn(self, shot: Image) -> Profile | int | VisionError:
        """The number of shots now taken, or after the last one, the profile or why they make none."""
        self._lesson.show(*self.wanted, shot)
        if self._taken + 1 < len(self._shots):
            return self._taken + 1
        try:
            return self._lesson.profile()
        except VisionError as error:  # any of the shots may be at fault, so the last one again will not do
            return error

    def back(self) -> None:
        self.ask_to_reteach() if self._taken else super().back()

    def hurry(self) -> None:
        super().hurry()
        self._begun = True

    def choices(self) -> list[Choice]:
        return [Choice("Look now", self.hurry), *super().choices()]

    def page(self) -> Page:
        dice, face = self.wanted
        star = ", and the star on the black one" if dice == "airships" and face == "1" else ""
        ask = f"Lay five {SET_NAMES[dice]} apart with {face} on top{star}. Then take your hand away."
        wrong = (self._job.problem if self._begun and not self._job.busy else "") or self._why_again
        return Page(
            f"Show five {face}s",
            (wrong, ask) if wrong else (ask,),
            Tone.WARNING if wrong else Tone.PLAIN,
            self.dice,
            picture=Picture(outline=points(self._outline)),
            step=STEP,
            progress=self._taken / len(self._shots),
        )
