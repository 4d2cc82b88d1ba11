"""The table's harness on the whole kiosk and its log, with readings in place of pixels."""

from dataclasses import replace

import cv2
import numpy as np

from kiosk.app import Kiosk
from kiosk.core.journal import Journal
from kiosk.core.vision_pipeline import TrayReport
from kiosk.settings import SettingsFile
from kiosk.store.dates import DateSource
from kiosk.table.buttons.inputs import Edge, Typed
from tests.table.harness import Pub
from vision.reading import Arrival, Reading, Tray


class KioskPub(Pub):
    """Its date stands still while it is switched off, as an offline Pi's does. `presses` counts them all."""

    def __init__(self, folder):
        self.folder, self.presses, self.kiosk = folder, 0, None
        super().__init__()
        self.switch_on()

    def switch_on(self):
        if self.kiosk:
            self.kiosk.close()
        journal = Journal(self.folder, date_source=lambda: DateSource.NONE)
        self.kiosk = Kiosk(SettingsFile(self.folder / "settings.toml"), journal, now=self.now)
        self.kiosk.resume()
        self.dice = []
        self.wait(1)

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + max(0.1, seconds / 20))
            self.kiosk.tick(self.now)
            self.table = self.kiosk.table

    def show(self, problem=None, pause=1.0):
        """Each reading comes with a picture of one shade, which is `shade`."""
        if not self.kiosk:
            return
        self.shade = 10 * next(self._pictures) % 250
        jpeg = cv2.imencode(".jpg", np.full((480, 1000, 3), self.shade, np.uint8))[1].tobytes()
        self.kiosk.see(TrayReport(Tray.STILL, Reading(tuple(self.dice), problem), jpeg), self.now)
        self.dice = [replace(die, arrival=Arrival.UNMOVED) for die in self.dice]
        self.wait(pause)

    def edge(self, button, down):
        self.presses += down
        self.kiosk.handle(Edge(button, down, self.now), self.now)

    def type(self, text):
        self.kiosk.handle(Typed(text, self.now), self.now)

    @property
    def view(self):
        return self.kiosk.view()
