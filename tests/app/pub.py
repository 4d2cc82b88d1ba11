"""The live kiosk as players meet it: pixels and pins in, a screen and lamps out."""

from kiosk.simulation.kiosk_rig import KioskRig, small_table
from kiosk.table.buttons.inputs import Button
from tests.table.harness import way_to

KEEP, STAND = Button.KEEP, Button.STAND


class Pub(KioskRig):
    def __init__(self, plan, table=None, **devices):
        self.tray = table or small_table(fps=7)
        self.moves = []
        super().__init__(plan, self.tray.fps, **devices)
        self.kiosk.journal.on_move = lambda sitting: self.moves.append(str(sitting.move))

    @property
    def state(self):
        return self.kiosk.table.sitting.state

    @property
    def says(self):
        """Every banner, since they take turns, and all that is drawn now."""
        banners = [banner.text for banner in self.kiosk.view().banners]
        return " ".join([*banners, self.display.text])

    @property
    def lamps(self):
        return [button for button, pin in ((KEEP, 23), (STAND, 24)) if self.pins.pin(pin).state]

    def watch(self, linger=0.6):
        for image, _ in self.tray.frames(linger):
            self.frame(image)

    def lay(self, faces):
        self.tray.lay(faces)
        self.frame(self.tray.frame()[0])

    def roll(self, faces):
        """A throw in stop motion, which is far quicker to draw than a real one."""
        self.tray.dice = self.kiosk.table.dice_set
        self.lay("")
        self.wait(0.8)  # or a new die near an old one's place would seem to have slid there
        for _ in range(3):
            self.lay(faces)
        self.wait(0.8)

    def press(self, *buttons):
        for button in buttons:
            self.wait(0.5)
            self.tap(button)

    def choose(self, label):
        for step in way_to(label, self.kiosk.view().body):
            self._choose(step)

    def _choose(self, label):
        for _ in range(len(self.kiosk.view().body.items)):
            body = self.kiosk.view().body
            if body.items[body.cursor].label == label:
                return self.press(STAND)
            self.press(KEEP)
        raise AssertionError(f"{label!r} is not on the screen")

    def open_menu(self):
        self.wait(0.5)
        self.tap(KEEP, seconds=1.7)

    def send(self, event):
        self.loop.events.put(event)
        self.frame(self.image)


def faces(move):
    return sorted(move.split()[1:])
