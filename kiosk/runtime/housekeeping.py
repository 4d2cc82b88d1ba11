"""What the live kiosk does now and then, away from the main loop."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from math import inf
from pathlib import Path

from hardware.health import Health
from kiosk.app import Kiosk
from kiosk.rules import HouseRules
from kiosk.rules.games.airships import stakes
from kiosk.table.view import Tone

log = logging.getLogger(__name__)

HEALTH_EVERY = 300.0  # seconds
CLOCK_JUMP = 120.0


class Housekeeping:
    """`health` is given only on an installed kiosk. `date` is the wall clock, which nothing is timed by."""

    def __init__(
        self,
        worker: Executor,
        health: Callable[[Path], Health] | None = None,
        date: Callable[[], float] = time.time,
    ) -> None:
        self._worker, self._health, self._date = worker, health, date
        self._rules: HouseRules | None = None
        self._checkup: Future[Health] | None = None
        self._checked = -inf
        self._offset: float | None = None

    def tick(self, kiosk: Kiosk) -> None:
        if kiosk.settings.rules != self._rules:
            self._rules = kiosk.settings.rules
            self._worker.submit(stakes.prepare, self._rules)
        self._check_health(kiosk)
        offset = self._date() - kiosk.now
        if self._offset is not None and abs(offset - self._offset) > CLOCK_JUMP:
            kiosk.notices.tell("clock", "The clock has jumped. Games are not affected.", Tone.PLAIN)
        self._offset = offset

    def _check_health(self, kiosk: Kiosk) -> None:
        if self._checkup and self._checkup.done():
            checkup, self._checkup = self._checkup, None
            if error := checkup.exception():
                log.warning("the board's health could not be read: %r", error)
            else:
                for number, warning in enumerate(checkup.result().warnings):
                    kiosk.notices.tell(f"health {number}", warning)
        elif self._health and kiosk.journal.folder and kiosk.now - self._checked >= HEALTH_EVERY:
            self._checked = kiosk.now
            self._checkup = self._worker.submit(self._health, kiosk.journal.folder)
