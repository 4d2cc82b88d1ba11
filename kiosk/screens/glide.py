"""Numbers that move smoothly to each new value: an airship's place, the size of the pot."""

from collections.abc import Hashable

from kiosk.table.view import Span

SECONDS = 0.7


def ease(fraction: float) -> float:
    """Quick at first, then settling."""
    return 1 - (1 - min(1.0, max(0.0, fraction))) ** 3


class Glides:
    """A number that was not drawn in the last frame is forgotten, and starts at rest."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[float, float, Span]] = {}
        self._this: dict[Hashable, tuple[float, float, Span]] = {}

    def next_frame(self) -> None:
        self._last, self._this = self._this, {}

    def towards(self, key: Hashable, value: float, now: float) -> float:
        start, end, span = self._last.get(key, (value, value, Span(now, now)))
        shown = end if now >= span.end else start + (end - start) * ease(span.fraction(now))
        self._this[key] = (start, end, span) if value == end else (shown, value, Span(now, now + SECONDS))
        return shown
