"""Keeps a calibration true in service: follows the light and a knocked camera, and reports the rest."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import inf

import numpy as np

from vision.calibration.alignment import UNMOVED, relief, thumbnail
from vision.calibration.baseline import Baseline
from vision.calibration.clarity import Clarity, Fault
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Arrival, Doubt, Reading, Tray
from vision.types import Array, Image
from vision.watch import Watcher
from vision.watch.frame_gate import SmallFrame

EVERY = 2.0  # seconds between looks at a quiet tray
OVERDUE = 10.0  # and at one that is never quiet
PROBE_EVERY = 0.09  # between checks for a jolt
SOONEST = 0.25  # between looks prompted by a jolt
LIGHT_STEP = 0.08  # change of light, as a logarithm, that is worth a new profile
PATIENCE = 20.0  # seconds for which a change of light must last: people lean over the table
LOST_PATIENCE = 3.0
NEWS = 10.0  # seconds for which a recovery is announced
DIM, BRIGHT = 0.45, 1.6  # of the light at calibration
RECENT, FEWEST, WORRYING = 30, 12, 0.25  # throws remembered, needed, and the share unsure
POOR_SIGHT = (Doubt.UNCLEAR, Doubt.COLOUR, Doubt.UNKNOWN, Doubt.FAINT)  # a cocked die is nobody's fault
NO_TRAY = "the tray is not where it was"


class Notice(StrEnum):
    """Gravest first."""

    DARK = "It has become too dark to read the dice. Switch the tray's light on."
    LOST = "The camera cannot find the tray. Clear the view and put it back, or calibrate again."
    CUT_OFF = "Part of the tray is now out of the camera's sight. Put the camera or tray back."
    BLURRED = "The camera is out of focus. Wipe its lens, or calibrate again."
    DIRTY = "The camera's lens is dirty. Wipe it."
    FLICKER = "The light flickers. Use another lamp, or change the mains setting."
    UNSURE = "Many throws are hard to read. Clean the lens and dice, or calibrate again."
    KNOCKED = "The camera was knocked. The kiosk has found the tray again."
    TRAY_MOVED = "The tray has moved. The kiosk has found it again."


_FAULTS = {Fault.FOCUS: Notice.BLURRED, Fault.DIRT: Notice.DIRTY, Fault.FLICKER: Notice.FLICKER}


class Upkeep:
    """Stands between the camera and a Watcher, and hands it a fresh profile when the table changes.

    Everything is measured against the calibration itself, so errors never add up, and nothing is saved.
    """

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._baseline = Baseline(profile)
        self._clarity = Clarity()
        self._warp, self._knocked = UNMOVED, False
        self._gain = self._last_gain = self._baseline.same_light
        self._looked = self._probed = self._now = -inf
        self._probes_then = self._probes_before = self._baseline.probes(profile.empty, self._warp)
        self._since: dict[Notice | None, float] = {}  # None: the light has left the exposure's range
        self._news: tuple[Notice, float] | None = None
        self._normal: float | None = 1.0  # the level of light that the exposure was set for
        self._unsure: deque[bool] = deque(maxlen=RECENT)

    def follow(self, watcher: Watcher, frame: SmallFrame) -> Reading | None:
        """As `watcher.follow`, except that a reading has a problem while the tray cannot be found."""
        self._now = frame.seconds
        self._clarity.see_frame(frame.small, frame.seconds, in_view=watcher.tray is not Tray.BLOCKED)
        if frame.picture is not None and abs(frame.seconds - self._probed) >= PROBE_EVERY:
            self._probed = frame.seconds
            self._keep_up(frame.picture, watcher)
        if watcher.reader.profile is not self.profile:
            watcher.reader = Reader(watcher.reader.dice, self.profile)
        rested_on, reading = watcher.picture, watcher.follow(frame)
        if watcher.picture is None:
            return reading
        if watcher.picture is not rested_on:
            self._explain(reading, watcher.picture, watcher.things)
        return reading and self._vetted(reading, watcher.picture)

    @property
    def notice(self) -> Notice | None:
        for notice in (Notice.DARK, Notice.LOST, Notice.CUT_OFF):
            if self._now - self._since.get(notice, inf) >= LOST_PATIENCE:
                return notice
        if fault := self._clarity.fault(self._now):
            return _FAULTS[fault]
        if len(self._unsure) >= FEWEST and sum(self._unsure) >= WORRYING * len(self._unsure):
            return Notice.UNSURE
        return self._news[0] if self._news and self._now - self._news[1] < NEWS else None

    @property
    def wants_exposure(self) -> bool:
        """Whether the camera should measure the light afresh: it is far from what was locked."""
        return self._now - self._since.get(None, inf) >= PATIENCE

    def exposure_changed(self) -> None:
        """Whatever the camera has now made of the light is accepted as normal."""
        self._since.pop(None, None)
        self._normal = None

    def _keep_up(self, image: Image, watcher: Watcher) -> None:
        waited = abs(self._now - self._looked)
        quiet = watcher.tray in (Tray.EMPTY, Tray.STILL)
        probes = self._baseline.probes(image, self._warp)
        jolted = _differ(probes, self._probes_then) and not _differ(probes, self._probes_before)
        self._probes_before = probes
        if waited >= (EVERY if quiet else OVERDUE):
            self._look(image, closely=True)
            if quiet and self._clarity.has_soft_dice(self._now):
                self._clarity.see_dice(image, watcher.things, self.profile.die_size, self._now)
        elif (jolted and waited >= SOONEST) or image.shape != self.profile.empty.shape:
            self._look(image, closely=False)

    def _explain(self, reading: Reading | None, picture: Image, things: Sequence[complex]) -> None:
        """If anything that has come to rest could not be read, looks for the cause at once."""
        read = [die for die in reading.dice if not die.doubt] if reading else []
        if len(read) < len(things) or self._clarity.has_soft_dice(self._now):
            self._clarity.see_dice(picture, things, self.profile.die_size, self._now)
            if self._clarity.has_soft_dice(self._now) and Notice.LOST not in self._since:
                self._clarity.see_rim(self._baseline.hazy(picture, self._warp), self._now)

    def _vetted(self, reading: Reading, image: Image) -> Reading:
        used = self._warp
        if _differ(self._probes_before, self._probes_then) or Notice.LOST in self._since:
            self._look(image, closely=False)
        if Notice.LOST in self._since or self._warp is not used:
            return replace(reading, problem=NO_TRAY)
        if any(die.arrival is Arrival.TUMBLED for die in reading.dice):
            self._unsure.append(any(die.doubt in POOR_SIGHT for die in reading.dice))
        return reading

    def _look(self, image: Image, *, closely: bool) -> None:
        self._looked = self._now
        thumb = thumbnail(image)
        seen = relief(thumb)
        warp = self._baseline.locate(seen, self._warp, closely=closely)
        self._note(Notice.LOST, warp is None)
        changed = image.shape != self.profile.empty.shape
        if warp is not None and warp is not self._warp:
            self._announce(seen, warp)
            self._warp, changed = warp, True
        self._probes_then = self._probes_before = self._baseline.probes(image, self._warp)
        if closely:
            changed |= self._follow_light(thumb, found=warp is not None)
            self._clarity.see_rim(0 if warp is None else self._baseline.hazy(image, warp), self._now)
        if changed and warp is not None:
            self.profile = self._baseline.fitted(image.shape, self._warp, self._gain, knocked=self._knocked)

    def _announce(self, seen: Array, warp: Array) -> None:
        rim = self._baseline.rim
        self._note(Notice.CUT_OFF, self._baseline.cut_off(warp))
        self._knocked = rim.table_moved_too(seen, warp, self._warp)
        if rim.apart(warp, self._warp) > 2.5:
            self._news = (Notice.KNOCKED if self._knocked else Notice.TRAY_MOVED, self._now)

    def _follow_light(self, thumb: Array, *, found: bool) -> bool:
        gain = self._baseline.light(thumb, self._warp)
        level = self._baseline.level(gain)
        if self._normal is None:
            self._normal = level
        dark = level < DIM / 2
        self._note(Notice.DARK, dark)
        # The lights are probably off, and an exposure set now would be blinded when they come on.
        self._note(None, not dark and not DIM < level / self._normal < BRIGHT)
        # Two looks must agree, so that a passing shadow is not taken for the evening.
        steady = self._baseline.light_change(gain, self._last_gain) < LIGHT_STEP
        self._last_gain = gain
        if found and steady and self._baseline.light_change(gain, self._gain) > LIGHT_STEP:
            self._gain = gain
            return True
        return False

    def _note(self, condition: Notice | None, holds: bool) -> None:
        if holds:
            self._since.setdefault(condition, self._now)
        else:
            self._since.pop(condition, None)


def _differ(probes: Array, others: Array) -> bool:
    """Whether more of the rim has changed than an arm would cover."""
    return bool(np.count_nonzero(np.abs(probes - others) > 6 + 0.15 * others) > 0.2 * len(probes))
