"""Plays each moment's sound once. With no sound device the kiosk is silent, and nothing else changes."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pygame

from kiosk.screens import synth
from kiosk.table.view import Cue, Moment, View

RETRY = 30.0  # seconds between looks for a device: HDMI sound appears only with its screen
STALE = 1.0  # a moment older than this has missed its sound
_STDERR = 2


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA itself prints eight lines on standard error at every try."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no standard error
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            os.dup2(undo.enter_context(Path(os.devnull).open("wb")).fileno(), _STDERR)
        yield


class Sounds:
    """`volume` runs from 0 to 1, and may be changed at any time."""

    def __init__(self, volume: float = 0.7) -> None:
        self.volume = volume
        self.available = False
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        self._heard: tuple[Moment, ...] = ()
        self._retry_at = float("-inf")

    def open(self) -> bool:
        if not self.available:
            try:
                # With no changes allowed, SDL converts to whatever the device wants.
                with _hushed():
                    pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
                self.available = True
            except (pygame.error, NotImplementedError):  # the second: a pygame built with no mixer
                pass
        return self.available

    def close(self) -> None:
        self._sounds.clear()
        if self.available:
            pygame.mixer.quit()
        self.available = False

    def follow(self, view: View, now: float) -> Cue | None:
        """Sounds what is new in this view, and says which sound that was."""
        if not self.available and self.volume > 0 and now >= self._retry_at:
            self._retry_at = now + RETRY
            self.open()
        fresh = [moment for moment in view.moments if now - moment.at < STALE]
        new = [moment for moment in fresh if moment not in self._heard]
        self._heard = (*(moment for moment in self._heard if now - moment.at < STALE), *new)
        # Two tunes at once are a din, so only the greatest news is heard.
        cue = max(
            (moment.cue for moment in new if moment.cue in synth.BY_RANK),
            key=synth.BY_RANK.index,
            default=None,
        )
        return cue if cue and self.available and self.play(cue) else None

    def play(self, cue: Cue) -> bool:
        """Says whether there was a device to play it on."""
        if not self.open():
            return False
        try:
            if cue not in self._sounds:
                self._sounds[cue] = pygame.mixer.Sound(buffer=synth.samples(cue).tobytes())
            # Squared, so that equal steps of the setting sound about equal.
            self._sounds[cue].set_volume(min(1.0, max(0.0, self.volume)) ** 2)
            self._sounds[cue].play()
        except pygame.error:
            self.close()
        return self.available
