"""Plays each moment's sound effect or call, once. Until the mixer is open, the kiosk is merely silent."""

from contextlib import suppress

import pygame

from kiosk.screens import synth
from kiosk.screens.voice.player import Voice
from kiosk.table.view import Cue, Moment, View

STALE = 1.0  # seconds: an older moment has missed its sound
UNDER_SPEECH = 0.25  # the share of its loudness that an effect keeps during a call


class Sounds:
    """`volume` runs from 0 to 1, and `calling` turns the caller on. Either may be changed at any time."""

    def __init__(self, volume: float = 0.7) -> None:
        self.volume = volume
        self.calling = True
        self.available = False
        self._effects: dict[Cue, tuple[pygame.mixer.Sound, float]] = {}  # each with its loud seconds
        self._voice = Voice()
        self._heard: tuple[Moment, ...] = ()

    def open(self) -> bool:
        """Starts the mixer, and says whether it is open. With no sound card, ALSA writes to stderr."""
        if not self.available:
            with suppress(pygame.error, NotImplementedError):  # the second: a pygame built with no mixer
                # With no changes allowed, SDL converts to whatever the device wants.
                pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
                self.available = True
        return self.available

    def close(self) -> None:
        self._effects.clear()
        self._voice = Voice()
        if self.available:
            pygame.mixer.quit()
        self.available = False

    def follow(self, view: View, now: float) -> Cue | None:
        """Sounds what is new in this view, and says which effect that was. Call it for every frame."""
        new = [moment for moment in view.moments if now - moment.at < STALE and moment not in self._heard]
        self._heard = (*(moment for moment in self._heard if now - moment.at < STALE), *new)
        if not self.available:
            return None
        try:
            return self._sound(new, now)
        except pygame.error:  # the device has gone
            self.close()
            return None

    @property
    def _gain(self) -> float:
        """The volume squared, so that equal steps of the setting sound about equal."""
        return min(1.0, max(0.0, self.volume)) ** 2

    def _sound(self, moments: list[Moment], now: float) -> Cue | None:
        calls = [moment.phrases for moment in moments if moment.cue is Cue.SPEECH]
        effects = [moment.cue for moment in moments if moment.cue is not Cue.SPEECH]
        muted = not (self.calling and self._gain)
        if calls or muted:
            self._voice.stop()
        # Two tunes at once are a din, so only the greatest news is heard.
        cue = max(effects, key=synth.BY_RANK.index, default=None)
        wait = self._play(cue) if cue else 0.0
        if calls and calls[-1] and not muted:
            self._voice.say(calls[-1], now + wait)
        self._voice.tick(now, self._gain)
        return cue

    def _play(self, cue: Cue) -> float:
        """Starts an effect, and gives the seconds until it is quiet enough to speak over."""
        if cue not in self._effects:
            samples = synth.samples(cue)
            self._effects[cue] = pygame.mixer.Sound(buffer=samples.tobytes()), synth.loud_seconds(samples)
        sound, seconds = self._effects[cue]
        sound.set_volume(self._gain * (UNDER_SPEECH if self._voice.busy else 1))
        sound.play()
        return seconds
