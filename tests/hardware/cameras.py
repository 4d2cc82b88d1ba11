"""Cameras that go wrong on cue. They are opened in the feed's child process, so the cue is a file."""

import itertools
import os
import signal
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hardware.cameras import CameraAbsent, CameraError, Frame


@dataclass(frozen=True)
class Scripted:
    """An opener for a feed.

    `become` one of: working, absent, frozen, covered, dazzled (until a lock), hung, crashed, raising.
    """

    cue: Path
    shape: tuple = (48, 64, 3)

    def become(self, state):
        self.cue.with_suffix(".new").write_text(state)
        self.cue.with_suffix(".new").replace(self.cue)
        return self

    @property
    def state(self):
        return self.cue.read_text() if self.cue.exists() else "working"

    @property
    def process_id(self):
        return int(self.cue.with_suffix(".pid").read_text())

    def __call__(self):
        self.cue.with_suffix(".pid").write_text(str(os.getpid()))
        if self.state == "absent":
            raise CameraAbsent("No camera found.")
        return ScriptedCamera(self)


class ScriptedCamera:
    """Blue counts the frames, green shows the exposure held (0 for automatic), and red is a ramp."""

    live = noisy = True

    def __init__(self, script):
        self.script, self.count, self.exposure = script, itertools.count(), 0

    def read(self):
        threading.Event().wait(0.005)  # the sensor's own pace
        state, index = self.script.state, next(self.count)
        if state == "absent":
            raise CameraError("The camera has stopped.")
        if state == "raising":
            raise OSError("select()\ntimeout")
        if state == "crashed":
            os.kill(os.getpid(), signal.SIGKILL)
        if state == "hung":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            self.script.cue.with_suffix(".hung").touch()
            threading.Event().wait()
        image = np.zeros(self.script.shape, np.uint8)
        if state == "dazzled" and self.exposure != 77:
            image[:] = 255
        elif state != "covered":
            image[..., 0] = 0 if state == "frozen" else index % 255 + 1
            image[..., 1] = self.exposure
            image[..., 2] = np.arange(image.shape[1]) % 256
        return Frame(image, time.monotonic(), index)

    def lock(self, mains_hz):
        if mains_hz not in (50, 60):
            raise CameraError("The camera would not hold its exposure.")
        self.exposure = 77
        return {"exposure": 77, "mains_hz": mains_hz}

    def apply(self, controls):
        self.exposure = controls.get("exposure", 0)

    def close(self):
        self.script.cue.with_suffix(".closed").touch()
