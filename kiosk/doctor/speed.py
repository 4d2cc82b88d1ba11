"""Times the reader on a drawn throw, which also shows that its models work with this OpenCV."""

import statistics
import time
from collections.abc import Callable

from kiosk.doctor.finding import Finding, fail, ok, warn
from vision.reader import Reader
from vision.reading import Face
from vision.synthetic.camera import Camera
from vision.synthetic.die import Pose
from vision.synthetic.stage import Look, Stage
from vision.synthetic.style import dice_set

DIE_PIXELS = 40
# Each die: its face and its place.
THROW: list[tuple[Face, int, int]] = [("1", -5, -2), ("2", -2, 2), ("4", 0, -1), ("5", 3, 2), ("6", 5, -2)]
READS = 7
SLOWEST_MS = 200  # past this, players wait for their score


def check(clock: Callable[[], float] = time.perf_counter) -> Finding:
    styles = dice_set("standard")
    dice = [Pose.lying(style, face, x, y, 17 * x) for style, (face, x, y) in zip(styles, THROW, strict=True)]
    picture = Stage(Look(mats=0), Camera(1280, 720, die_size=DIE_PIXELS)).draw(dice)
    reader, times = Reader("standard"), []
    for _ in range(READS):
        began = clock()
        reading = reader.read(picture, DIE_PIXELS)
        times.append(1000 * (clock() - began))
    if sorted(die.face for die in reading.dice) != [face for face, _, _ in THROW]:
        return fail("A test throw was misread.", "Install the kiosk again; if that fails, report a bug.")
    ms = statistics.median(times)
    if ms > SLOWEST_MS:
        return warn(f"A throw takes {ms:.0f} ms to read.", "Check power and heat, and stop other programs.")
    return ok(f"A throw takes {ms:.0f} ms to read.")
