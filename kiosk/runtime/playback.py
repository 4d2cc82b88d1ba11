"""The whole kiosk on a recording's clock, one frame at a time and on one thread."""

from kiosk.app import Kiosk
from kiosk.core.eyes import Eyes
from kiosk.table.inputs import Button, Tap
from vision.types import Image


class Playback:
    def __init__(self, kiosk: Kiosk, eyes: Eyes | None = None) -> None:
        self.kiosk = kiosk
        self._eyes = eyes or Eyes()

    def frame(self, image: Image, seconds: float) -> None:
        kiosk = self.kiosk
        kiosk.show(image)
        kiosk.see(self._eyes.see(image, seconds, kiosk.orders), seconds)
        kiosk.tick(seconds)

    def tap(self, button: Button) -> None:
        self.kiosk.handle(Tap(button, self.kiosk.now), self.kiosk.now)
        self.kiosk.tick(self.kiosk.now)
