"""Tells when a stream that still sends frames has become no use for following dice."""

from collections import deque
from math import inf

from hardware.cameras.mjpeg import StreamFault

WINDOW = 4.0  # seconds over which the frame rate is judged
SLOWEST_FPS = 5
LONGEST_DELAY = 1.5  # seconds, beyond the least that this stream has had
DELAY_LASTS = 2.5  # seconds: after a hiccup, the frames that were held up come all at once
CLOCK_DRIFT = 0.001  # seconds in each second, by which the camera's clock may be slow
CURE = "Lower its resolution, or move nearer the Wi-Fi."


class LagMeter:
    """Is told of each frame as it arrives."""

    def __init__(self) -> None:
        self._arrivals: deque[float] = deque()
        self._began, self._stamp = inf, -inf
        self._least_delay, self._on_time_at = inf, inf

    def arrived(self, now: float, stamp: float) -> None:
        """`stamp` is the camera's own time for it, or NaN. Raises StreamFault if the stream is lagging."""
        self._began = min(self._began, now)
        self._arrivals.append(now)
        while self._arrivals[0] <= now - WINDOW:
            self._arrivals.popleft()
        if now - self._began >= WINDOW and len(self._arrivals) < SLOWEST_FPS * WINDOW:
            raise StreamFault(f"is lagging, at under {SLOWEST_FPS} frames a second. {CURE}")
        if stamp > self._stamp:
            self._check_delay(now, now * (1 - CLOCK_DRIFT) - stamp)
            self._stamp = stamp

    def _check_delay(self, now: float, delay: float) -> None:
        self._least_delay = min(self._least_delay, delay)
        if (behind := delay - self._least_delay) <= LONGEST_DELAY:
            self._on_time_at = now
        elif now - self._on_time_at > DELAY_LASTS:
            raise StreamFault(f"is lagging, by {behind:.0f} seconds. {CURE}")
