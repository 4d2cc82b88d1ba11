"""The last few seconds of the tray.

A few frames are scanned as they come. The frames between are kept, to be looked back on when there is doubt.
"""

from bisect import bisect
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from vision.watch.frame_gate import SmallFrame
from vision.watch.scan import Scan, Scanner

MOST_FRAMES, MOST_SCANS = 75, 80


class History:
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

    def look_back(self, spans: Sequence[tuple[float, float]]) -> bool:
        """Scans the frames that were passed over in these spans of time. False if there were none."""
        done = {scan.seconds for scan in self.scans}
        for frame in self.frames:
            if frame.seconds not in done and any(start <= frame.seconds <= end for start, end in spans):
                self._insert(frame)
        return len(self.scans) > len(done)

    def forget(self, before: float) -> None:
        """Keeps what shows the tray as it was at this time, and since."""
        while len(self.frames) > 1 and self.frames[1].seconds <= before:
            self.frames.popleft()
        while len(self.scans) > 1 and self.scans[1].seconds <= before:
            del self.scans[0]

    def _insert(self, frame: SmallFrame) -> None:
        index = bisect(self.scans, frame.seconds, key=lambda scan: scan.seconds)
        before = next((each for each in reversed(self.frames) if each.seconds < frame.seconds), frame)
        self.scans.insert(index, self.scanner.scan(frame, before, self.scans[index - 1] if index else None))
