"""What watching costs, and how soon a throw is scored, on the virtual table at 720p."""

import time
from statistics import mean, median

import cv2

from kiosk.bench.players.rig import Rig
from vision.synthetic.virtual import VirtualTable
from vision.types import Image

STILL_FRAMES = 300


def measure(size: int = 12) -> dict[str, float]:
    """Watch `size` throws at 30 frames a second and as many at 15. Costs are CPU time on one thread."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        return {
            **_costs(),
            "rest_to_move_ms": median(_delay(seed, 30) for seed in range(size)),
            "rest_to_move_15_fps_ms": median(_delay(seed, 15) for seed in range(size)),
        }
    finally:
        cv2.setNumThreads(threads)


def _costs() -> dict[str, float]:
    rig = Rig(VirtualTable())

    def cost(image: Image, seconds: float) -> float:
        started = time.process_time()
        rig.watcher.see(image, seconds)
        return 1000 * (time.process_time() - started)

    rig.watch()
    for _ in range(3):
        rig.camera.pick_up()
        rig.camera.throw(5)
    busy = [cost(*frame) for frame in rig.camera.frames(0)]
    rig.watch(1)
    # Means, so that the occasional closer look at a still tray, and each reading, are paid for too.
    still = [cost(*rig.camera.frame()) for _ in range(STILL_FRAMES)]
    return {"still_frame_ms": mean(still), "busy_frame_ms": mean(busy)}


def _delay(seed: int, fps: int) -> float:
    """Video time from the first frame that shows the dice at rest to the frame that scores them."""
    rig = Rig(VirtualTable(seed=seed, fps=fps))
    rig.start("ship", ["Ann", "Bo"])
    rig.camera.throw(5)
    rig.camera.wait(2)
    rested = 0.0
    for image, now in rig.camera.frames(0):
        if rig.camera.rolling:
            rested = now + 1 / fps
        if reading := rig.watcher.see(image, now):
            rig.table.see(reading, now)
        if rig.scored:
            return 1000 * (now - rested)
    return float("inf")
