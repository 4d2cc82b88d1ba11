"""Joins clips into a call and plays it. pygame's mixer must be open."""

import logging
from collections.abc import Iterator, Sequence

import pygame

from kiosk.screens.synth import RATE
from kiosk.screens.voice.script import clip_path, clips_for
from kiosk.table.speech.phrases import Phrase

log = logging.getLogger(__name__)

CHANNEL = 7  # the mixer's last: sound effects take the first that is free
LATE = 1.0  # seconds past its time, after which a call is dropped
PAUSE = bytes(2 * (RATE // 4))  # between sentences


def decoded(phrases: Sequence[Phrase]) -> Iterator[bytes]:
    """A call's sound in pieces, mono and 16-bit at `RATE`. Each piece is read only when it is asked for."""
    for number, phrase in enumerate(phrases):
        if number:
            yield PAUSE
        for clip in clips_for(phrase):
            yield pygame.mixer.Sound(str(clip_path(clip))).get_raw()


class Voice:
    """Says one call at a time and queues none. Only that call is in memory."""

    def __init__(self) -> None:
        self._to_decode: Iterator[bytes] | None = None  # None unless a call is waiting to start
        self._pieces: list[bytes] = []
        self._start = 0.0

    @property
    def busy(self) -> bool:
        """Whether a call is being said, or waiting to start."""
        return self._to_decode is not None or pygame.mixer.Channel(CHANNEL).get_busy()

    def say(self, phrases: Sequence[Phrase], start: float) -> None:
        """Has `tick` begin this call at `start` seconds, in place of any that is waiting."""
        self._to_decode, self._pieces, self._start = decoded(phrases), [], start

    def stop(self) -> None:
        self._to_decode, self._pieces = None, []
        pygame.mixer.Channel(CHANNEL).stop()

    def tick(self, now: float, gain: float) -> None:
        """Decodes one piece, so that no frame waits for more, or else starts the call. `gain` is 0 to 1."""
        if self._to_decode is None:
            return
        try:
            piece = next(self._to_decode, None)
        except (OSError, pygame.error) as error:
            log.warning("A call was dropped, as one of its clips cannot be read: %s", error)
            self.stop()
            return
        if now > self._start + LATE:
            self.stop()
        elif piece is not None:
            self._pieces.append(piece)
        elif now >= self._start:
            sound = pygame.mixer.Sound(buffer=b"".join(self._pieces))
            sound.set_volume(gain)
            self.stop()
            pygame.mixer.Channel(CHANNEL).play(sound)
