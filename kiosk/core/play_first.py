"""Play with no calibration: the table is learnt from the throws, and tips are given on the camera's place."""

import logging
import tempfile
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from kiosk.core.notices import Notices
from kiosk.core.vision_pipeline import TrayReport
from kiosk.operator.bundle import decode
from kiosk.table.view import Tone
from vision.calibration.tips import Tip, tip_for
from vision.calibration.trial import gain
from vision.profile import Profile
from vision.reading import Arrival, Tray
from vision.teach import from_folder
from vision.types import Image, VisionError

log = logging.getLogger(__name__)

LESSON, TRIAL = 6, 3  # throws that a profile is learnt from, and later ones that it is tried on
LEARNT = "The kiosk has learnt this table and its dice."
LOOK_EVERY = 4.0  # seconds, at least, between looks at the camera's view
TIP_AGAIN = 60.0  # seconds, at least, before a tip is repeated


class ThrowShot(NamedTuple):
    dice: str
    jpeg: bytes


class TableLearner:
    """`profile` is what has been learnt, for as long as it reads better than none. `worker` does the work.

    It is saved at `path`. A laptop seldom stands in one place twice, so a saved one goes on trial again.
    """

    def __init__(self, path: Path, worker: Executor) -> None:
        self.profile: Profile | None = None
        self._path, self._worker = path, worker
        self._on_trial: Profile | None = None
        self._throws: list[ThrowShot] = []
        self._job: Future[Profile | None] | None = worker.submit(self._load)
        self._learning = True  # the job gives a profile to try, and not a verdict on one

    def see(self, report: TrayReport, dice: str) -> None:
        reading = report.reading
        if report.lost:
            self.profile = None
        if self._job or not (reading and report.jpeg):
            return
        shot = ThrowShot(dice, report.jpeg)
        if self.profile:
            if not reading.sure:  # the camera may have moved, which a bare table does not show
                self._job, self._learning = self._worker.submit(_unless_worse, self.profile, shot), False
        elif not reading.problem and any(die.arrival is Arrival.TUMBLED for die in reading.dice):
            self._take(shot)

    def tick(self, notices: Notices) -> None:
        if not (self._job and self._job.done()):
            return
        job, self._job, outcome = self._job, None, None
        if error := job.exception():
            log.error("the table could not be learnt", exc_info=error)
        else:
            outcome = job.result()
        if self._learning:
            self._on_trial = outcome
        elif self._on_trial:
            self.profile, self._on_trial = outcome, None
            notices.tell("learnt", LEARNT if outcome else "", Tone.PLAIN)
        elif not outcome:
            self.profile = None

    def _take(self, shot: ThrowShot) -> None:
        self._throws.append(shot)
        if len(self._throws) < (TRIAL if self._on_trial else LESSON):
            return
        throws, self._throws, self._learning = self._throws, [], not self._on_trial
        if self._on_trial:
            self._job = self._worker.submit(self._keep_if_better, self._on_trial, throws)
        else:
            self._job = self._worker.submit(_learn, throws)

    def _load(self) -> Profile | None:
        with suppress(VisionError):
            return Profile.load(self._path)
        return None

    def _keep_if_better(self, profile: Profile, throws: Sequence[ThrowShot]) -> Profile | None:
        if gain(profile, _pictures(throws)) <= 0:
            return None
        with suppress(VisionError):  # it can be learnt again
            profile.save(self._path)
        return profile


def _pictures(throws: Sequence[ThrowShot]) -> list[tuple[str, Image]]:
    return [(dice, image) for dice, jpeg in throws if (image := decode(jpeg)) is not None]


def _learn(throws: Sequence[ThrowShot]) -> Profile | None:
    """None if these throws make no profile, as when the camera was moved between them."""
    with tempfile.TemporaryDirectory() as scratch, suppress(VisionError):
        Path(scratch, "throws").mkdir()
        for number, throw in enumerate(throws):
            Path(scratch, "throws", f"{number}.jpg").write_bytes(throw.jpeg)
        return from_folder(Path(scratch))
    return None


def _unless_worse(profile: Profile, shot: ThrowShot) -> Profile | None:
    clearly = 0.5  # of a die's doubt: small differences in confidence go either way
    return profile if gain(profile, _pictures([shot])) > -clearly else None


class CameraTips:
    """Shows the tip that would help, if any. It looks at the light often, and at the dice after they move."""

    def __init__(self, worker: Executor) -> None:
        self._worker = worker
        self._job: Future[Tip | None] | None = None
        self._moved = self._hard_to_read = True
        self._looked = self._told = -inf
        self._tip: Tip | None = None

    def see(self, report: TrayReport) -> None:
        if report.reading:
            self._hard_to_read = not report.reading.sure

    def tick(self, notices: Notices, now: float, tray: Tray, image: Image | None, dice: str) -> None:
        if self._job and self._job.done():
            job, self._job = self._job, None
            self._show(notices, None if job.exception() else job.result(), now)
        at_rest = tray in (Tray.EMPTY, Tray.STILL)
        self._moved |= not at_rest
        if not self._job and image is not None and now - self._looked >= LOOK_EVERY:
            at_dice = self._moved and at_rest
            self._moved, self._looked = not at_rest, now
            self._job = self._worker.submit(tip_for, image, dice if at_dice else None)

    def _show(self, notices: Notices, tip: Tip | None, now: float) -> None:
        """A table that reads well all the same hears each tip once."""
        if tip and (tip is not self._tip or (self._hard_to_read and now - self._told >= TIP_AGAIN)):
            notices.tell("tip", tip.value, Tone.PLAIN)
            self._tip, self._told = tip, now
        elif not tip and self._tip is Tip.LIGHT:  # the others need dice in view, so none is no news
            notices.set("tip", None)
            self._tip = None


class PlayFirst:
    """Both of those, for the kiosk to drive while it has a live camera and no calibration."""

    def __init__(self, folder: Path, worker: Executor) -> None:
        self.learner = TableLearner(folder / "learnt" / "profile", worker)
        self._tips = CameraTips(worker)

    def see(self, report: TrayReport, dice: str) -> None:
        self.learner.see(report, dice)
        self._tips.see(report)

    def tick(self, notices: Notices, now: float, tray: Tray, image: Image | None, dice: str) -> None:
        self.learner.tick(notices)
        self._tips.tick(notices, now, tray, image, dice)
