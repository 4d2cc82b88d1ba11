"""What watching costs, and how soon a throw is scored, on the virtual table at 720p."""

import time
from statistics import mean, median

from kiosk.simulation.table_rig import TableRig
from vision.synthetic.virtual import VirtualTable
from vision.types import Image
from vision.watch.frame_gate import FrameGate

STILL_FRAMES = 300


def measure(size: int = 12) -> dict[str, float]:
    """Watch `size` throws at 30 frames a second and as many at 15. Costs are CPU time on one thread."""
    return {
        **_costs(),
        "rest_to_move_ms": median(_delay(seed, 30) for seed in range(size)),
        "rest_to_move_15_fps_ms": median(_delay(seed, 15) for seed in range(size)),
    }


def _costs() -> dict[str, float]:
    rig, gate = TableRig(VirtualTable()), FrameGate()

    def cost(image: Image, seconds: float) -> tuple[float, float]:
        """Of the first stage, and of both."""
        started = time.process_time()
        frame = gate.admit(image, seconds, rig.watcher.reader.profile)
        admitted = time.process_time()
        rig.watcher.follow(frame)
        return 1000 * (admitted - started), 1000 * (time.process_time() - started)

    for frame in rig.camera.frames():
        cost(*frame)
    for _ in range(3):
        rig.camera.pick_up()
        rig.camera.throw(5)
    first_stage, busy = zip(*(cost(*frame) for frame in rig.camera.frames(0)), strict=True)
    for frame in rig.camera.frames(1):
        cost(*frame)
    # Means, so that the occasional closer look at a still tray, and each reading, are paid for too.
    still = [cost(*rig.camera.frame())[1] for _ in range(STILL_FRAMES)]
    return {
        "still_frame_ms": mean(still),
        "busy_frame_ms": mean(busy),
        "busy_first_stage_ms": mean(first_stage),
    }


def _delay(seed: int, fps: int) -> float:
    """Video time from the first frame that shows the dice at rest to the frame that scores them."""
    rig = TableRig(VirtualTable(seed=seed, fps=fps))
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
