import subprocess
import sys
import textwrap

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
