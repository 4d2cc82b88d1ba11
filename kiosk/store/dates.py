"""The date, and whether a night has ended, on a machine whose clock may be wrong.

A night ends with a long pause, never at an hour of the day, so it runs past midnight and survives a clock
that is hours out.
"""

import time
from collections.abc import Callable
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

PAUSE = 6 * 3600  # seconds with no move, after which the next begins a new night
_SMALL_HOURS = 6 * 3600  # play until then is dated to the evening before
_LATEST = 2**33


class DateSource(Enum):
    SYSTEM = auto()  # a time server, or a desktop: it is right
    BATTERY = auto()  # it runs while the machine is off, though it may have been set wrong
    NONE = auto()  # it stands still while the machine is off, as an offline Pi's does


class Instant(NamedTuple):
    """`at` is in seconds since 1970. `steady` is in seconds since the start, on a clock that is never set."""

    at: int
    steady: float


class Calendar:
    """`offset` is the operator's correction to the machine's date, in seconds.

    `played` is the last play since the start. `stopped`, while it is set, is given as the present.
    """

    def __init__(
        self,
        clock: Callable[[], float] = time.time,
        steady: Callable[[], float] = time.monotonic,
        source: Callable[[], DateSource] = lambda: DateSource.SYSTEM,
    ) -> None:
        self._clock, self._steady, self._started, self.source = clock, steady, steady(), source
        self.offset = 0
        self.played: Instant | None = None
        self.stopped: Instant | None = None
        self.told_new_night: bool | None = None  # the players' answer, until there has been play
        self._was_set = False

    def now(self) -> Instant:
        offset = 0 if not self.offset or self.source() is DateSource.SYSTEM else self.offset
        return self.stopped or Instant(int(self._clock()) + offset, self._steady() - self._started)

    def set(self, at: int) -> None:
        self.offset, self._was_set = at - int(self._clock()), True

    def night_has_ended(self, played_at: Callable[[], int]) -> bool | None:
        """`played_at` gives the date of the last play in the log. None if there is no telling."""
        now = self.now()
        if self.played:
            return now.steady - self.played.steady >= PAUSE
        if self.told_new_night is not None:
            return self.told_new_night
        if self._was_set or self.source() is not DateSource.NONE:
            return abs(now.at - played_at()) >= PAUSE
        # A clock that stands still can only make the pause seem shorter than it was.
        return True if max(now.at - played_at(), now.steady) >= PAUSE else None


def evening_of(at: int) -> date:
    """The local date of the evening to which this time, in seconds since 1970, belongs."""
    day = 24 * 3600  # added and taken off again, as not every system has dates before 1970
    return date.fromtimestamp(min(max(at, 0), _LATEST) - _SMALL_HOURS + day) - timedelta(days=1)
