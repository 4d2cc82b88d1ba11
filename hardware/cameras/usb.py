"""A webcam on Linux, through OpenCV's V4L2 backend."""

import itertools
import os
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras.base import FPS, CameraAbsent, CameraError, Controls, Frame, Image
from hardware.cameras.controls import LONGEST_EXPOSURE_US, flicker_free, mains_frequency, number
from hardware.stderr import stderr_discarded

DEVICES = Path("/dev")
BY_ID = Path("/dev/v4l/by-id")  # on a Pi, /dev/video0 is seldom the webcam
SIZE = (1280, 720)
SETTLE_FRAMES = 45
CHANGE_FRAMES = 6  # the queued buffers, and a few more for a new value to reach the sensor
EXPOSURE_UNIT_US = 100
# A held value: its own property, its automatic switch, and that switch's raw V4L2 values for off and on.
HELD = {
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 1, 3),
    "white_balance": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 0, 1),
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 0, 1),
}


def usb_devices() -> list[Path]:
    return sorted(BY_ID.glob("*-video-index0"))


def usb_device(position: int) -> Path:
    """The `position`th webcam, counting from 0. It is looked up afresh, as replugging renumbers it."""
    if position >= len(devices := usb_devices()):
        raise CameraAbsent("No USB camera found. Check that it is plugged in.")
    return devices[position].resolve()


def numbered_device(number: int) -> Path:
    """The camera that OpenCV knows by this number. A webcam takes two, and only the first gives pictures."""
    if (device := DEVICES / f"video{number}").exists():
        return device
    others = [path.resolve().name.removeprefix("video") for path in usb_devices()]
    advice = f"Try camera {' or '.join(others)}." if others else "Check that it is plugged in."
    raise CameraAbsent(f"There is no camera {number}. {advice}")


def usb_model(device: Path) -> str:
    return re.sub(r"^usb-|-video-index0$", "", device.name).replace("_", " ")


def _brightness(image: Image) -> float:
    return max(float(image[::8, ::8].mean()), 1.0)


def _sharpness(image: Image) -> float:
    # Halving the picture first keeps sensor noise from passing for detail.
    grey = cv2.pyrDown(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    return float(cv2.Laplacian(grey, cv2.CV_32F).std()) / _brightness(image)


def _same_brightness(held: Image, automatic: Image) -> bool:
    return 0.75 < _brightness(held) / _brightness(automatic) < 1.33


def _same_colour(held: Image, automatic: Image) -> bool:
    ours, theirs = (image[::8, ::8].mean(axis=(0, 1)) / _brightness(image) for image in (held, automatic))
    return bool(np.allclose(ours, theirs, rtol=0, atol=0.08))


def _as_sharp(held: Image, automatic: Image) -> bool:
    return _sharpness(held) >= 0.6 * _sharpness(automatic)


class UsbCamera:
    live = noisy = True

    def __init__(self, device: Path) -> None:
        self._device = device
        if not os.access(self._device, os.R_OK | os.W_OK):
            raise CameraError("The USB camera is barred to this user, who must join the 'video' group.")
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # a stall blocks for 10 s otherwise
        self._capture = cv2.VideoCapture(str(self._device), cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise CameraError("The USB camera will not open. Is another program using it?")
        self._count = itertools.count()
        self._held: Controls = {}
        # In this order. Uncompressed, USB 2 cannot carry 720p at full rate.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._capture.set(cv2.CAP_PROP_FPS, FPS)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self._after(CHANGE_FRAMES)  # some webcams drop whatever is set before they are streaming

    def read(self) -> Frame:
        for _ in range(2):  # one torn JPEG is no reason to reopen
            # Many webcams pad their JPEGs, and libjpeg then prints a line for every frame.
            with suppress(cv2.error), stderr_discarded():
                got, image = self._capture.read()
                if got:
                    return Frame(image, time.monotonic(), next(self._count))
        raise CameraError("The USB camera has stopped. Check that it is plugged in.")

    def lock(self, mains_hz: int) -> Controls:
        """Holds only those values that leave the picture as it was. Any other stays automatic.

        Webcams report stale values, ignore new ones, or go white in manual mode, and never say so.
        """
        checks = {"exposure": _same_brightness, "white_balance": _same_colour}
        controls: Controls = {"kind": "usb", "mains_hz": mains_hz}
        if not self._held:
            checks["focus"] = _as_sharp
        elif (focus := number(self._held, "focus")) is not None:
            controls["focus"] = focus
        self.apply(controls)
        automatic = self._after(SETTLE_FRAMES)
        for key, unchanged in checks.items():
            gain = self._capture.get(cv2.CAP_PROP_GAIN)
            if not (found := self._hold(key, _brightness(automatic), mains_hz)):
                continue
            self.apply(controls | found)
            if unchanged(self._after(SETTLE_FRAMES // 2), automatic):
                controls |= found
            else:
                self._capture.set(cv2.CAP_PROP_GAIN, gain)  # on some, automatic exposure leaves it alone
                self.apply(controls)
                self._after(SETTLE_FRAMES)
        return controls

    def apply(self, controls: Controls) -> None:
        held = self._held = controls if controls.get("kind") == "usb" else {}
        # A webcam remembers its last user's values, so automatic has to be asked for too.
        for key, (value, switch, off, on) in HELD.items():
            wanted = number(held, key)
            self._capture.set(switch, on if wanted is None else off)
            if wanted is not None:
                self._capture.set(value, wanted)
        if (gain := number(held, "gain")) is not None:
            self._capture.set(cv2.CAP_PROP_GAIN, gain)
        self._set_by_tool("power_line_frequency", 1 if mains_frequency(controls) == 50 else 2)
        self._set_by_tool("exposure_dynamic_framerate", 0)  # or a dim pub halves the frame rate

    def close(self) -> None:
        self._capture.release()

    def _after(self, frames: int) -> Image:
        for _ in range(frames - 1):
            self.read()
        return self.read().image

    def _hold(self, key: str, brightness: float, mains_hz: int) -> Controls:
        """Takes one of `HELD` off automatic, and gives its values: none, if the camera lacks the control."""
        value, switch, off, _ = HELD[key]
        if not self._capture.set(switch, off) or (reported := self._capture.get(value)) < 0:
            return {}
        return self._match_light(brightness, reported, mains_hz) if key == "exposure" else {key: reported}

    def _match_light(self, target: float, exposure: float, mains_hz: int) -> Controls:
        """Finds values as bright as automatic was. Many webcams do not report the ones they were using."""
        longest = LONGEST_EXPOSURE_US / EXPOSURE_UNIT_US
        exposure = min(max(exposure, 1), longest)
        # Gain left from a dim evening would leave the exposure too short to hide the lamps' flicker.
        self._capture.set(cv2.CAP_PROP_GAIN, 0)
        for _ in range(6):
            shortfall = target / self._try(cv2.CAP_PROP_EXPOSURE, exposure)
            if abs(shortfall - 1) < 0.05 or (shortfall > 1 and exposure == longest):
                break
            exposure = min(max(exposure * shortfall**1.5, 1), longest)  # pixels are gamma-coded
        exposure = round(flicker_free(exposure * EXPOSURE_UNIT_US, mains_hz) / EXPOSURE_UNIT_US)
        found: Controls = {"exposure": exposure}
        shortfall = target / self._try(cv2.CAP_PROP_EXPOSURE, exposure)
        if (gain := self._capture.get(cv2.CAP_PROP_GAIN)) >= 0:
            found["gain"] = self._match_gain(target, gain) if shortfall > 1.05 else gain
        return found

    def _match_gain(self, target: float, low: float) -> float:
        high = 255.0  # the driver clamps a value past the camera's own range
        for _ in range(6):
            middle = (low + high) // 2
            low, high = (middle, high) if self._try(cv2.CAP_PROP_GAIN, middle) < target else (low, middle)
        return high

    def _try(self, control: int, value: float) -> float:
        self._capture.set(control, round(value))
        return _brightness(self._after(CHANGE_FRAMES))

    def _set_by_tool(self, control: str, value: int) -> None:
        """For the controls that OpenCV has no property for. A camera without one works all the same."""
        command = ["v4l2-ctl", "-d", str(self._device), "-c", f"{control}={value}"]
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(command, capture_output=True, timeout=1, check=False)
