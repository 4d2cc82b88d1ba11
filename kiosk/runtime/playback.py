"""The whole kiosk on a recording's clock, one frame at a time and on one thread."""

from kiosk.app import Kiosk
from kiosk.core.eyes import Eyes
from kiosk.table.inputs import Button, Tap
from vision.types import Image, VisionError


class Playback:
    def __init__(self, kiosk: Kiosk, eyes: Eyes | None = None) -> None:
        self.kiosk = kiosk
        self._eyes = eyes or Eyes()

    def frame(self, image: Image, seconds: float) -> None:
        """Raises VisionError if the reader fails: a recording cannot wait for it to recover."""
        kiosk = self.kiosk
        sight = self._eyes.see(image, seconds, kiosk.orders)
        if sight.failure:
            raise VisionError(sight.failure)
        kiosk.show(image)
        kiosk.see(sight, seconds)
        kiosk.tick(seconds)

    def tap(self, button: Button) -> None:
        self.kiosk.handle(Tap(button, self.kiosk.now), self.kiosk.now)
        self.kiosk.tick(self.kiosk.now)
