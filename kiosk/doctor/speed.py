"""Times the reader and the pipeline on drawn throws, which also shows that they work with this OpenCV."""

import statistics
import time
from collections.abc import Callable

from kiosk.core.vision_pipeline import Orders, VisionPipeline
from kiosk.doctor.finding import Finding, fail, ok, warn
from vision.reader import Reader
from vision.reading import Face
from vision.synthetic.camera import Camera
from vision.synthetic.die import Pose
from vision.synthetic.stage import Look, Stage
from vision.synthetic.style import dice_set
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.types import Image, VisionError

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


def headroom(cpu_clock: Callable[[], float] = time.thread_time) -> Finding:
    """How many times faster the device is than it must be, for its busiest thread to keep up with a throw."""
    table = VirtualTable(size=(1280, 720))
    pipeline, orders = VisionPipeline(), Orders(profile=calibrated(table))

    def share(image: Image, seconds: float) -> tuple[float, float]:
        began = cpu_clock()
        pipeline.admit(image, seconds, orders)
        admitted = cpu_clock()
        if failure := pipeline.work().failure:
            raise VisionError(failure)
        return (admitted - began) * table.fps, (cpu_clock() - admitted) * table.fps

    share(*table.frame())  # the first frame's work is done only once
    table.throw(5)
    first, second = map(statistics.mean, zip(*(share(*frame) for frame in table.frames()), strict=True))
    detail = (
        f"{1 / max(first, second):.1f} times the speed needed: during a throw, taking frames uses "
        f"{first:.0%} of a core, and following the dice {second:.0%} of another."
    )
    if max(first, second) > 1:
        effect = "Frames are missed" if first > 1 else "Scores come late"
        return warn(detail, f"{effect}. Check power and heat, and stop other programs.")
    return ok(detail)
