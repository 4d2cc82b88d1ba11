"""Has the camera measure the light again when the day has moved far from its locked exposure."""

from concurrent.futures import Future

from hardware.cameras import Controls
from kiosk.operator import Services

LULL = 10.0  # seconds with nothing going on in the tray: the camera is blind while it measures
PAUSE = 60.0  # seconds between tries


class Exposure:
    """Decides when the camera measures the light again. The new exposure is not saved.

    `changes` counts the times that it has been done.
    """

    def __init__(self, services: Services) -> None:
        self.changes = 0
        self._services = services
        self._lock: Future[Controls] | None = None
        self._not_before = 0.0
        self._pressed = False

    def press(self) -> None:
        """Notes a button press. One made in the dark shows that the pub is open, so the light is measured."""
        self._pressed = True

    def tick(self, now: float, *, wanted: bool, dark: bool, quiet: bool) -> None:
        camera = self._services.camera
        self._pressed &= dark and not self._lock
        if not quiet:
            self._not_before = max(self._not_before, now + LULL)
        if self._lock and self._lock.done():
            self.changes += self._lock.exception() is None
            self._lock, self._not_before = None, now + PAUSE
        elif camera and (wanted or self._pressed) and not self._lock and now >= self._not_before:
            self._lock = camera.lock(self._services.settings.settings.mains_hz)
