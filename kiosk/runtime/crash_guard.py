"""Counts the starts in a row that did not last, so that a game which crashes the kiosk can be given up.

A crash does not say whether the game or a driver caused it. So the game is blamed only if the kiosk
runs steadily without it, and fails again as soon as it is back.
"""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

STEADY = 10.0  # seconds of running after which a start has lasted
STEADY_WITHOUT_GAME = 30.0  # longer, so that a failing driver does not get through it by luck
TRIES = 3  # with the game, before each one without
HOPELESS_AT = 6
LAST_CHANCE = -1  # kept in the count's place


class Start(Enum):
    """What a start does with the stored game."""

    WITH_GAME = auto()
    WITHOUT_GAME = auto()
    SET_ASIDE = auto()


class CrashGuard:
    """Keeps the count in the file at `path`.

    That should be in RAM: there it outlives a crash, but not a power cut, which no game causes.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._count = 0
        self._steady_at = 0.0
        if path:
            with suppress(OSError, ValueError):
                self._count = int(path.read_text())

    @property
    def hopeless(self) -> bool:
        return self._count >= HOPELESS_AT

    def begin(self, now: float) -> Start:
        """Notes a start, and says how to make it."""
        failed, self._steady_at = self._count, now + STEADY
        self._keep(max(failed, 0) + 1)
        if failed == LAST_CHANCE:
            return Start.SET_ASIDE
        if failed % (TRIES + 1) < TRIES:
            return Start.WITH_GAME
        self._steady_at = now + STEADY_WITHOUT_GAME
        return Start.WITHOUT_GAME

    def lasted(self, now: float) -> bool:
        return now >= self._steady_at

    def last_chance(self, now: float) -> None:
        """Notes that the game is coming back to a kiosk that ran well without it."""
        self._steady_at = now + STEADY
        self._keep(LAST_CHANCE)

    def clear(self) -> None:
        if self._count:
            self._keep(0)

    def _keep(self, count: int) -> None:
        self._count = count
        if self._path:
            with suppress(OSError):
                self._path.write_text(str(count))
