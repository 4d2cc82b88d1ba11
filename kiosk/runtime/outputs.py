"""The screen, the speaker and the lamps. Each follows the view, and may be missing or come late."""

import logging
from math import inf

from hardware.connectors import connected_screens
from hardware.panel import Panel
from hardware.sound import Output
from hardware.stderr import stderr_discarded
from kiosk.app import Kiosk
from kiosk.screens.controls import Control
from kiosk.screens.display import Display, DisplayError
from kiosk.screens.sounds import Sounds
from kiosk.table.view import Tone

log = logging.getLogger(__name__)

SCREEN_LOOK = 3.0  # seconds between looks for a screen that has come or gone
SPEAKER_LOOK = 2.0  # between looks for a sound card that has
SPEAKER_RETRY = 30.0  # between tries at one that will not open: HDMI sound appears only with its screen


class Outputs:
    def __init__(self, display: Display, sounds: Sounds | None = None, panel: Panel | None = None) -> None:
        self.display, self.sounds, self.panel = display, sounds, panel
        self.screen_problem: str | None = None
        self._screen_look_at = -inf
        self._sockets: set[str] = set()  # that had a screen when the display was opened
        self._output = Output()
        self._speaker_look_at = self._speaker_retry_at = -inf
        self._silent = False

    def controls(self, now: float) -> list[Control]:
        if self.panel:
            self.panel.poll()
        return self.display.events(now)

    def present(self, kiosk: Kiosk) -> None:
        view, now = kiosk.view(), kiosk.now
        self.display.rotation = kiosk.settings.rotation
        try:
            if now >= self._screen_look_at:
                self._screen_look_at = now + SCREEN_LOOK
                self._look_for_screen()
            self.display.show(view, now, kiosk.picture)
        except DisplayError as error:
            if str(error) != self.screen_problem:
                log.warning("%s", error)
            self.screen_problem = str(error)
        if self.panel:
            self.panel.light(view.keep.lit, view.stand.lit)
            kiosk.notices.set("buttons", self.panel.problem)
        if self.sounds:
            self._tune(self.sounds, kiosk)
            self.sounds.follow(view, now)
            silent = self.sounds.volume > 0 and not self.sounds.available
            if silent and not self._silent:
                kiosk.notices.tell("sound", "No speaker was found, so the table is silent.", Tone.PLAIN)
            self._silent = silent

    def close(self) -> None:
        for part in (self.panel, self.sounds, self.display):
            if part:
                part.close()

    def _look_for_screen(self) -> None:
        # With no desktop, SDL draws on without an error when its screen has gone. Only the kernel knows.
        if self.display.driver == "kmsdrm" and not self._sockets <= connected_screens():
            self.display.close()
        if not self.display.is_open:
            self.display.open()
            self._sockets, self.screen_problem = connected_screens(), None

    def _tune(self, sounds: Sounds, kiosk: Kiosk) -> None:
        """Applies the settings, and keeps the mixer open on the best sound card."""
        sounds.volume, sounds.calling = kiosk.settings.volume / 100, kiosk.settings.caller
        if kiosk.now >= self._speaker_look_at:
            self._speaker_look_at = kiosk.now + SPEAKER_LOOK
            # SDL plays on in silence once its card has been unplugged, even after it is back.
            if self._output.choose(kiosk.settings.sound_device):
                sounds.close()
                self._speaker_retry_at = -inf
        if sounds.volume > 0 and not sounds.available and kiosk.now >= self._speaker_retry_at:
            self._speaker_retry_at = kiosk.now + SPEAKER_RETRY
            with stderr_discarded():  # with no sound card, ALSA prints eight lines at every try
                sounds.open()
