"""Stands in for picamera2, with its known traps. test_fakes.py holds it to the real signatures."""

from typing import ClassVar

import numpy as np


def _modes(*rows):
    return [
        {"size": size, "bit_depth": bits, "fps": fps, "crop_limits": crop} for size, bits, fps, crop in rows
    ]


MODES = {
    "imx708": _modes(
        ((1536, 864), 10, 120.13, (768, 432, 3072, 1728)),
        ((2304, 1296), 10, 56.03, (0, 0, 4608, 2592)),
        ((4608, 2592), 10, 14.35, (0, 0, 4608, 2592)),
    ),
    "imx219": _modes(
        ((1640, 1232), 8, 83.7, (0, 0, 3280, 2464)),
        ((640, 480), 10, 206.65, (1000, 752, 1280, 960)),
        ((1640, 1232), 10, 41.85, (0, 0, 3280, 2464)),
        ((1920, 1080), 10, 47.57, (680, 692, 1920, 1080)),
        ((3280, 2464), 10, 21.19, (0, 0, 3280, 2464)),
    ),
    "ov5647": _modes(
        ((640, 480), 10, 58.92, (16, 0, 2560, 1920)),
        ((1296, 972), 10, 43.25, (0, 0, 2592, 1944)),
        ((1920, 1080), 10, 30.62, (348, 434, 1928, 1080)),
    ),
}
CONTROLS = ("ExposureTime", "AwbEnable", "ColourGains", "AeFlickerMode", "AeFlickerPeriod")
GAINS = (1.0, 16.0, 1.0)  # least, most, default
DELAY_FRAMES = 11  # a control waits behind the six buffers, the sensor's own delay and the queued frame
AF_IDLE, AF_SCANNING, AF_FOCUSED, AF_FAILED = range(4)
SCAN_FRAMES = 20


class CompletedRequest:
    def __init__(self, camera, metadata):
        self._camera, self._metadata = camera, metadata

    def make_array(self, name):
        stream = self._camera.config[name]
        width, height = stream["size"]
        red = {"RGB888": (0, 0, 200), "BGR888": (200, 0, 0)}[stream["format"]]
        return np.broadcast_to(np.array(red, np.uint8), (height, width, 3))

    def get_metadata(self):
        return self._metadata

    def release(self):
        self._camera.lent -= 1


class Picamera2:
    """A camera that looks at something red. Its plain attributes are for tests, and are not picamera2's."""

    attached: ClassVar = ["usb-webcam", "imx708"]
    busy = False
    delay_frames = DELAY_FRAMES
    opened = None

    @staticmethod
    def global_camera_info():
        """Sorted, so a camera's place here, which is what opens it, need not be libcamera's "Num"."""
        cameras = [
            {"Model": model, "Num": n, "Id": f"/base/usb@{n}" if "usb" in model else f"/base/i2c@{n}/{model}"}
            for n, model in enumerate(Picamera2.attached)
        ]
        return sorted(cameras, key=lambda camera: ("/usb" not in camera["Id"], camera["Id"]), reverse=True)

    def __init__(self, camera_num=0):
        if self.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.model = self.global_camera_info()[camera_num]["Model"]
        self.config, self._started, self.closed = None, False, False
        self.cable_fault, self._dead_job, self.lent = False, False, 0
        self.asked, self._on_the_way = {}, [{}] * self.delay_frames
        self.scene = {"ExposureTime": 27_000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
        self.sharp_at = 2.5  # dioptres; None for bare felt, on which autofocus finds nothing
        self._scanned = 0
        Picamera2.opened = self

    @property
    def sensor_modes(self):
        self.config = None
        return MODES[self.model]

    @property
    def camera_controls(self):
        focus = ("AfMode", "LensPosition") if self.model == "imx708" else ()
        return dict.fromkeys(CONTROLS + focus) | {"AnalogueGain": GAINS}

    def create_video_configuration(self, main=None, *, sensor=None):
        return {"main": main, "sensor": sensor}

    def configure(self, camera_config):
        self.config = camera_config

    def start(self):
        assert self.config, "reading sensor_modes undid the configuration"
        self._started = True

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.asked = self.asked | controls

    def capture_request(self, wait=None):
        assert self._started
        assert self.lent < 6, "out of buffers"
        if self.cable_fault:
            assert isinstance(wait, float), "this would wait for ever"
            self._dead_job = True
            raise TimeoutError
        self.lent += 1
        asked, *self._on_the_way = [*self._on_the_way, self.asked]
        held = {
            "ExposureTime": asked.get("ExposureTime"),
            "AnalogueGain": asked.get("AnalogueGain"),
            "ColourGains": asked.get("AwbEnable") is False,
        }
        metadata = self.scene | {name: asked[name] for name in held if held[name]}
        metadata["AnalogueGain"] = min(metadata["AnalogueGain"], GAINS[1])
        return CompletedRequest(self, metadata | (self._focus(asked) if self.model == "imx708" else {}))

    def _focus(self, asked):
        """Autofocus sweeps the lens, and where it fails leaves it wherever it got to."""
        self._scanned = self._scanned + 1 if asked.get("AfMode") else 0
        if not self._scanned:
            return {"AfState": AF_IDLE, "LensPosition": asked.get("LensPosition", 1.0)}
        if self._scanned < SCAN_FRAMES:
            return {"AfState": AF_SCANNING, "LensPosition": 12 * self._scanned / SCAN_FRAMES}
        if self.sharp_at is None:
            return {"AfState": AF_FAILED, "LensPosition": 9.0}
        return {"AfState": AF_FOCUSED, "LensPosition": self.sharp_at}

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        assert not self._dead_job, "this would hang behind the dead capture"
        self._started = False

    def close(self):
        self.closed = True
