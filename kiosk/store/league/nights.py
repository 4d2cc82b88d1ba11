"""Where one night's play ends and the next begins, on a machine whose clock may be wrong.

A night ends with a long pause, never at an hour of the day, so it runs past midnight and survives a clock
that is hours out.
"""

from collections.abc import Callable
from datetime import date, timedelta

from kiosk.rules import End
from kiosk.store.marks import NEW_NIGHT, SAME_NIGHT, Marks

PAUSE = 6 * 3600  # seconds with no move, after which the next begins a new night
_SMALL_HOURS = 6 * 3600  # play until then is dated to the evening before
_LATEST = 2**33
_END = str(End())


def is_play(move: str) -> bool:
    """False for `end`, which the kiosk also makes by itself, perhaps the morning after."""
    return move != _END


def begins_night(played_at: int | None, at: int, marks: Marks) -> bool:
    """Whether a move at `at` begins a night, after one at `played_at`. Both are in seconds since 1970."""
    if played_at is None or NEW_NIGHT in marks:
        return True
    return abs(at - played_at) >= PAUSE and SAME_NIGHT not in marks


def evening_of(at: int) -> date:
    """The local date of the evening to which this time, in seconds since 1970, belongs."""
    day = 24 * 3600  # added and taken off again, as not every system has dates before 1970
    return date.fromtimestamp(min(max(at, 0), _LATEST) - _SMALL_HOURS + day) - timedelta(days=1)


class NightTimer:
    """Knows what the dates of moves cannot tell, and gives the marks that say so.

    `steady` gives seconds on a clock that is never set. `date_is_doubtful` says whether the date may have
    stood still while the machine was off, as an offline Pi's does.
    """

    def __init__(self, steady: Callable[[], float], date_is_doubtful: Callable[[], bool]) -> None:
        self._steady, self._date_is_doubtful = steady, date_is_doubtful
        self._last: tuple[float, int] | None = None  # the last play since the start, by both clocks

    def marks(self, at: int, *, in_resumed_deal: bool) -> Marks:
        """The marks for play at this date. A deal that a restart interrupted keeps its night going."""
        if self._last:
            paused = self._steady() - self._last[0] >= PAUSE
            if paused == begins_night(self._last[1], at, ()):
                return ()
            return (NEW_NIGHT if paused else SAME_NIGHT,)
        if self._date_is_doubtful():
            return (SAME_NIGHT if in_resumed_deal else NEW_NIGHT,)
        return ()

    def played(self, at: int) -> None:
        self._last = self._steady(), at

    def goes_on(self, played_at: int | None, now: int) -> bool:
        """Whether the night whose last play the log dates `played_at` is still going on."""
        if self._last:
            return self._steady() - self._last[0] < PAUSE
        return not begins_night(played_at, now, ()) and not self._date_is_doubtful()
