"""Keeps judging the live picture, for the aim step and the camera test."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from kiosk.operator.screen import Desk, Job, points
from kiosk.table.view import Mark, Page, Picture, Tone
from vision.calibration.aim import Advice, judge
from vision.calibration.outline import FoundTray, find_tray
from vision.calibration.stillness import Stillness
from vision.reader import HAND, Reader
from vision.reading import Die, Doubt
from vision.types import Image

FRAMES = 8  # in a row, to show flicker
EVERY = 0.7  # seconds
SEARCH_EVERY = 5.0
MOST_ADVICE = 2


@dataclass(frozen=True)
class Findings:
    """The tray and dice that were found in the live picture, and the advice on it."""

    tray: FoundTray | None
    dice: tuple[Die, ...]
    hand: bool
    advice: list[Advice]


def examine(frames: Sequence[Image], known: Findings | None = None) -> Findings:
    """Judges these frames. The tray and dice of `known` findings are used again, as finding them is slow."""
    if known:
        tray, dice, hand = known.tray, known.dice, known.hand
    else:
        tray = find_tray(frames[-1])
        reading = Reader().read(frames[-1])
        hand = reading.problem == HAND
        dice = tuple(die for die in reading.dice if _in_play(die, tray, frames[-1]))
    return Findings(tray, dice, hand, judge(frames, tray, dice))


def _in_play(die: Die, tray: FoundTray | None, image: Image) -> bool:
    # Badly out of focus, the tray itself can pass for one huge die.
    plausible = die.doubt is not Doubt.FAINT and die.size < min(image.shape[:2]) / 4
    return plausible and (tray is None or tray.holds(die.x, die.y))


class Survey:
    """Examines the live picture over and over, off the main loop."""

    def __init__(self, desk: Desk) -> None:
        self.findings: Findings | None = None
        self._desk = desk
        self._job: Job[Findings] = Job(desk.services)
        self._frames: deque[Image] = deque(maxlen=FRAMES)
        self._stillness = Stillness()
        self._judged = self._searched = -inf
        self._searched_at_rest = 0

    def see(self, image: Image) -> None:
        now = self._desk.now
        if self._frames and self._frames[-1].shape != image.shape:
            self._frames.clear()
        self._frames.append(image)
        self._stillness.see(image, now)
        if self._job.busy or len(self._frames) < FRAMES or now - self._judged < EVERY:
            return
        frames, known, self._judged = list(self._frames), self.findings, now
        if self._stillness.rests != self._searched_at_rest or now - self._searched > SEARCH_EVERY:
            known, self._searched, self._searched_at_rest = None, now, self._stillness.rests
        self._job.start(lambda: examine(frames, known))

    def tick(self) -> None:
        self.findings = self._job.result() or self.findings

    def page(self, title: str, good: str) -> Page:
        found = self.findings
        if self._desk.blind:
            problem = self._desk.services.vitals().camera_problem or "No picture. Check the camera's cable."
            return Page(title, (problem,), Tone.BAD)
        if found is None:
            return Page(title, (self._job.problem or "Looking…",), picture=Picture())
        outline = points(found.tray.outline) if found.tray else ()
        picture = Picture(marks=tuple(Mark(d.x, d.y, d.size) for d in found.dice), outline=outline)
        if found.advice:
            return Page(title, tuple(map(str, found.advice[:MOST_ADVICE])), Tone.WARNING, picture=picture)
        if not found.dice:
            return Page(
                title, ("Put the dice in the tray, so that their size can be checked.",), picture=picture
            )
        return Page(
            title,
            (good, "Light, focus and size are right, with no glare or flicker."),
            Tone.GOOD,
            picture=picture,
        )
