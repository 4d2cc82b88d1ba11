"""Operator mode on the virtual table, worked as a person would: by reading the page and pressing."""

from concurrent.futures import Future

import cv2

from hardware.cameras import CameraError, CameraInfo
from kiosk.operator import Operator, Profiles, Services
from kiosk.operator.virtual import oblige
from kiosk.settings import SettingsFile
from kiosk.store import Store, StoredNote
from kiosk.table.buttons.gestures import Gestures
from kiosk.table.buttons.inputs import Button, Edge
from vision.reader import Reader
from vision.synthetic.virtual import VirtualTable

FPS = 10


class FakeFeed:
    """Remembers what the real feed would have been told."""

    def __init__(self):
        self.name, self.controls, self.broken = "auto", {}, False

    def lock(self, mains_hz):
        answer = Future()
        if self.broken:
            answer.set_exception(CameraError("The camera is unplugged."))
        else:
            self.controls = {"exposure": 1 / mains_hz}
            answer.set_result(self.controls)
        return answer

    def apply(self, controls):
        self.controls = controls

    def switch(self, camera, controls=None):
        self.name, self.controls = camera, controls


def services_in(folder, **extra):
    return Services(
        SettingsFile(folder / "settings.toml"),
        Profiles(folder),
        Store(None),
        folder,
        FakeFeed(),
        cameras=lambda: [CameraInfo("pi:0", "Pi camera"), CameraInfo("usb:0", "USB camera")],
        **extra,
    )


def small_table(**options):
    return VirtualTable(size=(768, 432), fps=FPS, **options)


def keep_throw(services, image, text, dice="standard"):
    """Logs a throw with its picture, as the table does."""
    read = Reader(dice, services.profiles.current).read(image).dice
    described = [{"face": d.face, "colour": d.colour, "x": d.x, "y": d.y, "size": d.size} for d in read]
    jpeg = cv2.imencode(".jpg", image)[1].tobytes()
    services.store.note(StoredNote("throw", text, {"dice_set": dice, "dice": described}, jpeg))


class Landlord:
    def __init__(self, services, table=None, **options):
        self.services, self.table, self.now = services, table, 0.0
        options.setdefault("ask_pin", bool(services.settings.settings.pin))
        self.operator = Operator(services, Gestures(), self.now, **options)

    @property
    def view(self):
        return self.operator.view()

    @property
    def page(self):
        return self.view.body

    @property
    def words(self):
        return " ".join((self.page.title, *self.page.text, *(banner.text for banner in self.view.banners)))

    @property
    def labels(self):
        return [item.label for item in self.page.items]

    def value(self, label):
        return next(line.value for line in (*self.page.items, *self.page.rows) if line.label == label)

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.now += 1 / FPS
            if self.table:
                self.operator.see(self.table.frame()[0], self.now)
            self.operator.tick(self.now)

    def wait_for(self, words, limit=12):
        deadline = self.now + limit
        while words not in self.words:
            assert self.now < deadline, f"waited for {words!r}, but the page says {self.words!r}"
            self.wait(1 / FPS)

    def press(self, button, seconds=0.1):
        for down, pause in ((True, seconds), (False, 0.2)):
            self.operator.handle(Edge(button, down, self.now), self.now)
            self.wait(pause)

    def choose(self, *labels):
        for label in labels:
            self.wait(0.5)
            start = max(0, self.page.cursor)  # the PIN pad's is hidden, and starts on the first key
            for _ in range((self.labels.index(label) - start) % len(self.labels)):
                self.press(Button.KEEP)
            self.press(Button.STAND)

    def go_back(self):
        self.press(Button.STAND, 1)

    def oblige(self):
        oblige(self.operator, self.table)

    def reach_the_throws(self, which="Ordinary dice"):
        self.choose("Go on")
        self.wait_for("Empty the tray")
        self.table.lay("")
        self.wait_for("Is this the tray?")
        self.choose("Yes, go on", which)

    def reach_the_dice(self):
        self.reach_the_throws()
        self.choose("Show each face")

    def teach_by_throws(self, throws):
        for number, faces in enumerate(throws, 1):
            self.wait_for(f"Throw {number} of")
            self.table.lay(faces)

    def show(self, faces):
        for face in faces:
            self.wait_for(f"Show five {face}s")
            self.table.lay(" ".join([face] * 5))

    def throw(self, faces):
        self.wait_for("Test throw")
        self.table.lay(faces)
        self.wait_for("Is this right?")
