"""A virtual table with a watcher over it."""

from vision.reader import Reader
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.watch import Watcher


class Scene(VirtualTable):
    def __init__(self, dice="standard", *, profile=True, size=(640, 360), fps=15, **options):
        super().__init__(dice, size=size, fps=fps, **options)
        self.watcher = Watcher(Reader(dice, calibrated(self) if profile else None))
        self.trays = set()

    def readings(self, linger=0.5):
        readings = []
        self.trays = set()
        for image, seconds in self.frames(linger):
            readings.append(self.watcher.see(image, seconds))
            self.trays.add(self.watcher.tray)
        return [reading for reading in readings if reading]

    def seen(self, linger=0.5):
        """Each reading in words."""
        return [in_words(reading) for reading in self.readings(linger)]


def with_dice(faces, **options):
    scene = Scene(**options)
    scene.lay(faces)
    assert scene.seen() == [{"unknown": faces}]
    return scene


def in_words(reading):
    """Such as {"unmoved": "6", "tumbled": "1 2"}."""
    words = {}
    for die in sorted(reading.dice, key=lambda die: die.face):
        words[die.arrival.value] = f"{words.get(die.arrival.value, '')} {die.face}".strip()
    return words
