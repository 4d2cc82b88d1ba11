import subprocess
import sys
import textwrap
import threading
from contextlib import ExitStack

import numpy as np

from hardware.cameras import Frame
from kiosk.runtime.launch import Devices, build
from kiosk.screens.display import Display
from kiosk.simulation.kiosk_rig import HandFed, plan_for

STOPPED_WHILE_BUSY = """
    import threading

    import cv2
    import numpy as np

    from kiosk.core.vision_pipeline import Orders, VisionPipeline
    from kiosk.runtime.cameras import VirtualFeed, VisionThreads
    from vision.synthetic.virtual import VirtualTable

    began = threading.Event()

    def long_calibration():
        began.set()
        while threading.main_thread().is_alive():
            cv2.GaussianBlur(np.zeros((500, 500), np.uint8), (9, 9), 0)
        for _ in range(200):
            cv2.GaussianBlur(np.zeros((500, 500), np.uint8), (9, 9), 0)
        print("finished")

    feed = VirtualFeed(VirtualTable(size=(320, 240)))
    vision = VisionThreads(feed, VisionPipeline(long_calibration), lambda report: None)
    vision.orders = Orders()
    vision.start()
    began.wait()
    vision.close()
"""


def test_a_kiosk_that_is_stopped_in_the_middle_of_opencv_work_exits_cleanly():
    program = [sys.executable, "-c", textwrap.dedent(STOPPED_WHILE_BUSY)]
    done = subprocess.run(program, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout, done.stderr) == (0, "finished\n", "")


def test_a_frame_that_is_still_on_its_way_holds_up_nothing_and_finds_its_workers_there(tmp_path, caplog):
    taking, display_closed = threading.Event(), threading.Event()

    class SlowCamera(HandFed):
        def take(self, timeout):
            taking.set()
            display_closed.wait()
            return Frame(np.zeros((240, 320, 3), np.uint8), 0.0, 0)

    class WatchedDisplay(Display):
        def close(self):
            super().close()
            display_closed.set()

    with ExitStack() as parts:
        loop = build(plan_for(tmp_path), parts, Devices(WatchedDisplay("headless"), SlowCamera(15)))
        loop.step(0.0)
        loop.vision.start()
        taking.wait()
    assert not {"frames", "vision"} & {thread.name for thread in threading.enumerate()}
    assert (loop.vision.newest, caplog.messages) == (0.0, [])
