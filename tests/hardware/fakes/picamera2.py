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
CONTROLS = ("ExposureTime", "AnalogueGain", "AwbEnable", "ColourGains", "AeFlickerMode", "AeFlickerPeriod")
DELAY_FRAMES = 4


class CompletedRequest:
    def __init__(self, camera, metadata):
        self._camera, self._metadata = camera, metadata

    def make_array(self, name):
        stream = self._camera._config[name]
        width, height = stream["size"]
        red = {"RGB888": (0, 0, 200), "BGR888": (200, 0, 0)}[stream["format"]]
        return np.broadcast_to(np.array(red, np.uint8), (height, width, 3))

    def get_metadata(self):
        return self._metadata

    def release(self):
        self._camera._lent -= 1


class Picamera2:
    """A camera that looks at something red. Tests set and read the names that start with an underscore."""

    _attached: ClassVar = ["usb-webcam", "imx708"]
    _busy = False
    _opened = None

    @staticmethod
    def global_camera_info():
        """Sorted, so a camera's place here, which is what opens it, need not be libcamera's "Num"."""
        cameras = [
            {"Model": model, "Num": n, "Id": f"/base/usb@{n}" if "usb" in model else f"/base/i2c@{n}/{model}"}
            for n, model in enumerate(Picamera2._attached)
        ]
        return sorted(cameras, key=lambda camera: ("/usb" not in camera["Id"], camera["Id"]), reverse=True)

    def __init__(self, camera_num=0):
        if self._busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self._model = self.global_camera_info()[camera_num]["Model"]
        self._config, self._started, self._closed = None, False, False
        self._cable_fault, self._dead_job, self._lent = False, False, 0
        self._asked, self._on_the_way = {}, [{}] * DELAY_FRAMES
        self._scene = {"ExposureTime": 27_000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
        if self._model == "imx708":
            self._scene["LensPosition"] = 2.5
        Picamera2._opened = self

    @property
    def sensor_modes(self):
        self._config = None
        return MODES[self._model]

    @property
    def camera_controls(self):
        return dict.fromkeys(CONTROLS + (("AfMode", "LensPosition") if self._model == "imx708" else ()))

    def create_video_configuration(self, main=None, *, sensor=None):
        return {"main": main, "sensor": sensor}

    def configure(self, camera_config):
        self._config = camera_config

    def start(self):
        assert self._config, "reading sensor_modes undid the configuration"
        self._started = True

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._asked = self._asked | controls

    def capture_request(self, wait=None):
        assert self._started
        assert self._lent < 6, "out of buffers"
        if self._cable_fault:
            assert isinstance(wait, float), "this would wait for ever"
            self._dead_job = True
            raise TimeoutError
        self._lent += 1
        asked, *self._on_the_way = [*self._on_the_way, self._asked]
        held = {
            "ExposureTime": asked.get("ExposureTime"),
            "AnalogueGain": asked.get("AnalogueGain"),
            "ColourGains": asked.get("AwbEnable") is False,
            "LensPosition": asked.get("AfMode") == 0,
        }
        return CompletedRequest(self, self._scene | {name: asked[name] for name in held if held[name]})

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        assert not self._dead_job, "this would hang behind the dead capture"
        self._started = False

    def close(self):
        self._closed = True
