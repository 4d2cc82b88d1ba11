"""Counts the starts in a row that did not last, so that a game which crashes the kiosk can be given up."""

from contextlib import suppress
from pathlib import Path

STEADY = 10.0  # seconds of running after which a start has lasted
SET_ASIDE_AT = 3
HOPELESS_AT = 6


class Strikes:
    """`path` should be in RAM: there it outlives a crash, but not a power cut, which no game causes."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self.count = 0
        self._steady_at = 0.0
        if path:
            with suppress(OSError, ValueError):
                self.count = int(path.read_text())

    def begin(self, now: float) -> int:
        """Notes a start, and gives the number that failed before it."""
        failed, self._steady_at = self.count, now + STEADY
        self._keep(failed + 1)
        return failed

    def tick(self, now: float) -> None:
        if now >= self._steady_at:
            self.clear()

    def clear(self) -> None:
        if self.count:
            self._keep(0)

    def _keep(self, count: int) -> None:
        self.count = count
        if self._path:
            with suppress(OSError):
                self._path.write_text(str(count))
