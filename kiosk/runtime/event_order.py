"""Puts presses and readings in the order in which they happened at the table."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf, nextafter
from typing import Generic, TypeVar

from kiosk.core.vision_pipeline import TrayReport
from kiosk.table.buttons.inputs import Button, Edge

LONGEST_WAIT = 5.0  # seconds with no frame reported, after which a press goes ahead of those before it

Press = TypeVar("Press")


@dataclass
class _LastChange:
    """A value, and the time `at` which it last became different."""

    value: float = -inf
    at: float = 0.0

    def note(self, value: float, now: float) -> None:
        if value != self.value:
            self.value, self.at = value, now


class EventOrder(Generic[Press]):
    """Holds each press until the frames that were taken before it have been reported.

    Nothing is held while a button is down, or its release would come late and make a tap look like a hold.
    """

    def __init__(self) -> None:
        self._held: deque[tuple[Press, float, float]] = deque()  # the frame before it, and when it came
        self._down: set[Button] = set()
        self._newest, self._reported = _LastChange(), _LastChange()

    def arrange(
        self, events: Iterable[TrayReport | Press], now: float, newest: float, reported: float
    ) -> Iterator[TrayReport | Press]:
        """What may be acted on `now`, of these events and those that are held. Call it often.

        On the camera's clock, `newest` is the time of its last frame, and `reported` that of the last one
        whose report, if it was news, is among these events or earlier ones.
        """
        self._newest.note(newest, now)
        self._reported.note(reported, now)
        camera_now = newest + (now - self._newest.at)  # its clock runs on while frames are being missed
        for event in events:
            if isinstance(event, TrayReport):
                yield from self._release(now, nextafter(event.seconds, -inf))
                is_late = camera_now > event.seconds > -inf
                yield replace(event, late=camera_now - event.seconds) if is_late else event
            else:
                self._held.append((event, newest, now))
        yield from self._release(now, reported)

    def _release(self, now: float, reported: float) -> Iterator[Press]:
        while self._held:
            press, after, came = self._held[0]
            if after > reported and not self._down and now - max(came, self._reported.at) < LONGEST_WAIT:
                return
            self._held.popleft()
            if isinstance(press, Edge):
                (self._down.add if press.down else self._down.discard)(press.button)
            yield press
