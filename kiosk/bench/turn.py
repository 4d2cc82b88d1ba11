"""What whole busy turns cost the live kiosk at 720p and 30 frames a second, with log, sound and drawing."""

import resource
import tempfile
import time
from contextlib import closing
from pathlib import Path

from hardware.cameras import Frame
from kiosk.runtime.players import throw_what_is_due
from kiosk.screens.display import Display
from kiosk.simulation.kiosk_rig import KioskRig, calibrate, plan_for
from vision.synthetic.virtual import VirtualTable

SIZE = (1280, 720)
THROWS = ("6 3 3 1 2", "5 1 2 2", "4 6 5")  # a full turn of Ship
READS_THE_SCORE = 0.5  # seconds before the hand comes back


def measure(turns: int = 3) -> dict[str, float]:
    """Shares are of one core, with hands hardly out of the tray. Making the camera's frames is left out."""
    table = VirtualTable(size=SIZE)
    vision = main = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        calibrate(Path(scratch), table)
        with closing(KioskRig(plan_for(Path(scratch)), table.fps, Display("headless", SIZE))) as rig:
            rig.frame(table.frame()[0])
            began, scored = rig.now, 0
            for faces in THROWS * turns:
                if faces == THROWS[0]:
                    rig.kiosk.start("ship", ("Ann", "Bo"))
                before = rig.kiosk.table.sitting
                throw_what_is_due(rig.kiosk, table, faces)
                for image, _ in table.frames(READS_THE_SCORE):
                    rig.now += 1 / table.fps
                    rig.camera.frame = Frame(image, rig.now, 0)
                    started = time.process_time()
                    rig.loop.vision.step()
                    seen = time.process_time()
                    rig.loop.step(rig.now)
                    vision, main = vision + seen - started, main + time.process_time() - seen
                scored += rig.kiosk.table.sitting is not before
            seconds = rig.now - began
    return {
        "thrown_count": len(THROWS) * turns,
        "scored_count": scored,
        "vision_cpu_percent": 100 * vision / seconds,
        "main_loop_cpu_percent": 100 * main / seconds,
        "whole_cpu_percent": 100 * (vision + main) / seconds,
        "memory_most_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,  # Linux counts KiB
    }
