"""What a screen carries from one frame to the next: moving numbers, ages, drawn parts and camera pictures."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from kiosk.screens.drawing.feed import FramePart, ScaledFrame, develop
from kiosk.table.view import Span
from vision.types import Image

Part = TypeVar("Part")

GLIDE = 0.7  # seconds


def ease(fraction: float) -> float:
    """Quick at first, then settling."""
    return 1 - (1 - min(1.0, max(0.0, fraction))) ** 3


class _Change(NamedTuple):
    start: float
    end: float
    span: Span


class Memory:
    """Whatever was not asked about in the last frame is forgotten, so this never grows."""

    def __init__(self) -> None:
        self._last: dict[Hashable, _Change] = {}
        self._this: dict[Hashable, _Change] = {}
        self._last_feeds: dict[FramePart, ScaledFrame] = {}
        self.feeds: dict[FramePart, ScaledFrame] = {}
        self._last_parts: dict[Hashable, Any] = {}
        self._parts: dict[Hashable, Any] = {}

    def next_frame(self) -> None:
        self._last, self._this = self._this, {}
        self._last_feeds, self.feeds = self.feeds, {}
        self._last_parts, self._parts = self._parts, {}

    def part(self, key: Hashable, make: Callable[[], Part]) -> Part:
        """What was made for this key in the last frame, or else a new one."""
        part: Part = self._last_parts.get(key) or make()
        self._parts[key] = part
        return part

    def feed(self, shot: FramePart, frame: Image) -> ScaledFrame:
        known = self._last_feeds.pop(shot, None)
        self.feeds[shot] = known if known and known.frame is frame else develop(shot, frame)
        return self.feeds[shot]

    def towards(self, key: Hashable, value: float, now: float) -> float:
        """Where a number has got to. One that is new to the screen starts at its value."""
        start, end, span = change = self._last.get(key, _Change(value, value, Span(now, now)))
        shown = end if now >= span.end else start + (end - start) * ease(span.fraction(now))
        self._this[key] = change if value == end else _Change(shown, value, Span(now, now + GLIDE))
        return shown

    def age(self, key: Hashable, now: float) -> float:
        """For how long something has been on the screen."""
        self.towards(key, 0, now)
        return max(0, now - self._this[key].span.start)
