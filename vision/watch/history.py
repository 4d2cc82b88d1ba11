"""The last few seconds of the tray.

A few frames are scanned as they come. The frames between are kept, to be looked back on when there is doubt.
"""

from bisect import bisect
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from vision.watch.frame_gate import SmallFrame
from vision.watch.scan import Scan, Scanner

MOST_FRAMES, MOST_SCANS = 75, 80


class LookBack(NamedTuple):
    """Some seconds to look back on: `near` a place, or all over the tray."""

    start: float
    end: float
    near: complex | None = None


class FrameHistory:
    """Small copies of the frames in which something moved, and scans of some frames, oldest first."""

    def __init__(self, first: SmallFrame) -> None:
        self.first = replace(first, picture=None)
        self.frames: deque[SmallFrame] = deque([self.first], maxlen=MOST_FRAMES)
        self.scans: list[Scan] = []
        self.scanner = Scanner(first)

    def add(self, frame: SmallFrame) -> None:
        self.frames.append(replace(frame, picture=None))

    def scan(self, frame: SmallFrame) -> Scan:
        """Scans the newest frame."""
        self._insert(replace(frame, picture=None))
        del self.scans[:-MOST_SCANS]
        return self.scans[-1]

    def look_back(self, spans: Sequence[LookBack], apart: float) -> bool:
        """Scans frames that were passed over, and are `apart` seconds from any scan. False if none is."""
        before = len(self.scans)
        for frame in self.frames:
            near = [span.near for span in spans if span.start <= frame.seconds <= span.end]
            if near and all(abs(scan.seconds - frame.seconds) > apart for scan in self.scans):
                self._insert(frame, [place for place in near if place is not None])
        return len(self.scans) > before

    def free_die_moved(self, since: float) -> bool:
        """Whether a scan from this time on shows a die that is moving, and is not in anybody's fingers."""
        return any(blob.moving for scan in self.scans if scan.seconds >= since for blob in scan.free)

    def forget(self, before: float) -> None:
        """Keeps what shows the tray as it was at this time, and since."""
        while len(self.frames) > 1 and self.frames[1].seconds <= before:
            self.frames.popleft()
        while len(self.scans) > 1 and self.scans[1].seconds <= before:
            del self.scans[0]

    def _insert(self, frame: SmallFrame, near: Sequence[complex] = ()) -> None:
        index = bisect(self.scans, frame.seconds, key=lambda scan: scan.seconds)
        earlier = self.scans[index - 1] if index else None
        before = next((each for each in reversed(self.frames) if each.seconds < frame.seconds), frame)
        # Held against the last movement alone, a die that had changed since would seem to move for ever.
        if earlier and earlier.seconds > before.seconds:
            before = earlier.frame
        self.scans.insert(index, self.scanner.scan(frame, before, earlier, near))
