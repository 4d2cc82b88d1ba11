"""Runs the watcher over a film, and labels every die that it had to account for."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from vision.reader import Reader
from vision.reading import Die
from vision.synthetic.virtual.world import Cause
from vision.training.following.films import StagedFilm, StagedFrame, TrueDie
from vision.watch import Watcher
from vision.watch.report import candidates
from vision.watch.scan import Scan
from vision.watch.tracker import Tracker
from vision.watch.tracks import Rest

NEAR = 0.6  # die edges from a rest to the true die that it is
GAPS = 0.02  # for each second of film: the chance that the camera drops the next second or so


class TrueRest(NamedTuple):
    """What a rest really was. `die` is None for litter, or for a part of a hand or of another die."""

    die: TrueDie | None
    way: str  # of the round in which it came
    came: Cause | None  # into the tray


@dataclass(frozen=True)
class RestCase:
    """What one reading had to account for. Its rests have no pictures."""

    new: list[Rest]
    earlier: list[Rest]
    edge: float
    truths: dict[Rest, TrueRest]


def cases_of(film: StagedFilm, seed: int) -> list[RestCase]:
    """The tracker does not depend on the fitted model, so the truth stands in for that here."""
    rng, watcher = np.random.default_rng(seed), Watcher(Reader(film.dice_set, film.profile))
    shots = {shot.seconds: shot for shot in film.shots}
    came = {die.number: die.cause for shot in reversed(film.shots) for die in shot.dice}
    truths: dict[Rest, TrueRest] = {}
    cases: list[RestCase] = []

    def record(tracker: Tracker, scan: Scan, numbers: Iterator[int]) -> tuple[Die, ...]:
        new, earlier = candidates(tracker)
        for rest in new:
            die = _true_die(rest, shots[rest.frame.seconds], film.die_size)
            truths[rest] = TrueRest(die, shots[rest.frame.seconds].way, came[die.number] if die else None)
        if new:
            case = RestCase(new, earlier, scan.edge, {rest: truths[rest] for rest in new + earlier})
            cases.append(deepcopy(case, _without_frames(new + earlier)))
        _give_tracks(tracker, new, truths, numbers)
        return ()

    resume = 0.0
    with patch("vision.watch.watcher.report", record):
        for (image, shot), before in zip(film.frames(), [film.shots[0], *film.shots], strict=False):
            if rng.random() < GAPS * (shot.seconds - before.seconds):
                resume = shot.seconds + rng.uniform(0.4, 1.3)
            if shot.seconds >= resume:
                watcher.see(image, shot.seconds)
    return cases


def _without_frames(rests: list[Rest]) -> dict[int, object]:
    """A memo for `deepcopy`, which leaves out the pictures of these rests and of their sources."""
    memo: dict[int, object] = {}
    for rest in rests:
        source: Rest | None = rest
        while source:
            memo[id(source.frame)], source = None, source.trail.source
    return memo


def _true_die(rest: Rest, shot: StagedFrame, size: float) -> TrueDie | None:
    pixel = rest.frame.pixel(rest.place)
    nearest = min(shot.dice, key=lambda die: abs(die.pixel - pixel), default=None)
    return nearest if nearest and abs(nearest.pixel - pixel) < NEAR * size else None


def _give_tracks(
    tracker: Tracker, new: list[Rest], truths: dict[Rest, TrueRest], numbers: Iterator[int]
) -> None:
    found = {die.number for rest in new if not rest.hidden and (die := truths[rest].die)}
    moved = [
        rest for rest in tracker.dice if rest.hidden and (die := truths[rest].die) and die.number in found
    ]
    tracker.lying = [rest for rest in tracker.lying if rest not in moved]
    tracker.left = []
    for rest in new:
        rest.track, rest.trail.source, rest.strays = next(numbers), None, ()
