"""A Raspberry Pi ribbon camera, through picamera2. OpenCV can open these but reads nothing from them."""

import functools
import importlib.util
import itertools
import json
import math
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

from hardware.cameras.base import FPS, CameraAbsent, CameraError, CameraLibraryBroken, Controls, Frame, Image
from hardware.cameras.controls import flicker_free, flicker_period_us, mains_frequency, number

FRAME_TIMEOUT = 2.0  # after a cable fault, a capture with no timeout waits for ever
STEADY_FRAMES = 10  # automatic values have settled once they stand still for this long
LONGEST_WAIT_FRAMES = 120  # for that, or for a control to show in the metadata
# libcamera's enumerations, by value
FOCUS_MANUAL, FOCUS_CONTINUOUS = 0, 2
FOCUS_FOUND = 2
FLICKER_MANUAL = 1

Info = dict[str, Any]


def _on_ribbon(cameras: list[Info]) -> list[Info]:
    return [camera for camera in cameras if "/usb" not in camera["Id"]]


def pi_camera_models() -> tuple[str, ...]:
    try:
        return ribbon_camera_models()
    except subprocess.TimeoutExpired:  # a cold card is slow, so this answer is not remembered
        return ()


@functools.cache  # ribbons are not plugged in while the Pi runs
def ribbon_camera_models() -> tuple[str, ...]:
    """Each ribbon camera's model. It asks in another process, as libcamera can block and never unloads."""
    if importlib.util.find_spec("picamera2") is None:
        return ()
    script = "import json, picamera2 as p; print(json.dumps(p.Picamera2.global_camera_info(), default=str))"
    try:
        answer = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=10, check=True)
        return tuple(camera["Model"] for camera in _on_ribbon(json.loads(answer.stdout.splitlines()[-1])))
    except (OSError, subprocess.CalledProcessError, ValueError, IndexError):
        return ()


def full_view_mode(modes: list[Info]) -> Info:
    """The smallest uncropped sensor mode that is fast and sharp enough. libcamera would pick a crop."""
    fit = [mode for mode in modes if mode["fps"] >= FPS - 1 and mode["size"][0] >= output_size(mode)[0]]
    fit = fit or modes

    def view(mode: Info) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest = [mode for mode in fit if view(mode) >= 0.95 * max(map(view, fit))]
    return min(widest, key=lambda mode: (mode["size"][0], abs(mode["bit_depth"] - 10)))


def output_size(mode: Info) -> tuple[int, int]:
    """Width and height of about a megapixel, in the sensor's own shape, since any other is cropped."""
    width, height = mode["size"]
    return (1280, 720) if width / height > 1.55 else (1024, 768)


def _load_picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ValueError as error:  # "numpy.dtype size changed"
        raise CameraLibraryBroken(
            "picamera2 clashes with a numpy from pip: run the installer again."
        ) from error
    except Exception as error:  # it loads a dozen compiled libraries, and each fails in its own way
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraAbsent("The Pi camera's software is missing: install python3-picamera2.") from error
        cause = " ".join(str(error).split())
        raise CameraLibraryBroken(f"picamera2 will not load ({cause}): run the installer again.") from error
    return Picamera2


def _shows(metadata: Info, controls: Controls) -> bool:
    """Whether a frame was taken at the exposure and gain in `controls`, to within a sensor's steps."""
    exposure, gain = number(controls, "exposure_us") or 0, number(controls, "gain") or 0
    return math.isclose(metadata["ExposureTime"], exposure, rel_tol=0.05, abs_tol=50) and math.isclose(
        metadata["AnalogueGain"], gain, rel_tol=0.05
    )


class PiCamera:
    """The `position`th ribbon camera, counting from 0."""

    live = noisy = True

    def __init__(self, position: int = 0) -> None:
        picamera2 = _load_picamera2()
        listed = picamera2.global_camera_info()
        cameras = _on_ribbon(listed)
        if position >= len(cameras):
            raise CameraAbsent("No Pi camera found. Switch off, then check both ends of its ribbon.")
        try:
            # It takes a place in its own sorted list. "Num" is libcamera's order, which may differ.
            self._camera = picamera2(listed.index(cameras[position]))
        except (RuntimeError, IndexError) as error:
            raise CameraError("The Pi camera will not open. Is another program using it?") from error
        self._count = itertools.count()
        self._held: Controls = {}
        self._last_held: Controls = {}  # frames go on showing these for a while after they are let go
        mode = full_view_mode(self._camera.sensor_modes)  # reconfigures the camera, so it comes first
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": output_size(mode), "format": "RGB888"},  # which is B, G, R in memory
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            )
        )
        self._camera.start()

    def read(self) -> Frame:
        return Frame(self._capture()[0], time.monotonic(), next(self._count))

    def lock(self, mains_hz: int) -> Controls:
        focusing = not self._held
        controls: Controls = {"kind": "pi", "mains_hz": mains_hz}
        lens = number(self._held, "lens_position")
        if lens is not None and "LensPosition" in self._camera.camera_controls:
            controls["lens_position"] = lens
        self.apply(controls)
        settled = self._settle(focusing)
        exposure = flicker_free(settled["ExposureTime"], mains_hz)
        gain = settled["AnalogueGain"] * settled["ExposureTime"] / exposure
        least, most, _ = self._camera.camera_controls["AnalogueGain"]
        controls |= {"exposure_us": round(exposure), "gain": min(max(gain, least), most)}
        if "ColourGains" in settled:
            controls["red_gain"], controls["blue_gain"] = settled["ColourGains"]
        if focusing and "LensPosition" in settled:
            if settled.get("AfState") != FOCUS_FOUND:
                raise CameraError("The Pi camera could not focus. Put the dice in the tray, and try again.")
            controls["lens_position"] = settled["LensPosition"]
        self.apply(controls)
        if not any(_shows(self._capture()[1], controls) for _ in range(LONGEST_WAIT_FRAMES)):
            raise CameraError("The Pi camera would not hold its exposure.")
        return controls

    def apply(self, controls: Controls) -> None:
        held = self._held = controls if controls.get("kind") == "pi" else {}
        if number(held, "exposure_us"):
            self._last_held = held
        red, blue, lens = (number(held, key) for key in ("red_gain", "blue_gain", "lens_position"))
        wanted: Info = {
            "AeFlickerMode": FLICKER_MANUAL,
            "AeFlickerPeriod": round(flicker_period_us(mains_frequency(controls))),
            "ExposureTime": round(number(held, "exposure_us") or 0),  # 0 is automatic
            "AnalogueGain": number(held, "gain") or 0.0,
            "AwbEnable": not (red and blue),
            "AfMode": FOCUS_CONTINUOUS if lens is None else FOCUS_MANUAL,
        }
        if red and blue:
            wanted["ColourGains"] = (red, blue)
        if lens is not None:
            wanted["LensPosition"] = lens
        # Setting a control that the module lacks, such as focus on a v2, raises.
        known = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in wanted.items() if name in known})

    def close(self) -> None:
        with suppress(RuntimeError):
            self._camera.cancel_all_and_flush()  # or stop() queues behind a dead capture, and hangs
            self._camera.stop()
            self._camera.close()

    def _capture(self) -> tuple[Image, Info]:
        try:
            request = self._camera.capture_request(wait=FRAME_TIMEOUT)
        except TimeoutError as error:
            raise CameraError("The Pi camera has stopped. Switch off, then check its ribbon.") from error
        try:
            return request.make_array("main"), request.get_metadata()
        finally:
            request.release()

    def _settle(self, focusing: bool) -> Info:
        """A frame's metadata once the automatic values have taken over and stopped changing.

        If they equal the values that were held, no change shows, so it waits for as long as it may.
        """
        steady, before = 0, 0.0
        for _ in range(LONGEST_WAIT_FRAMES):
            metadata = self._capture()[1]
            light = metadata["ExposureTime"] * metadata["AnalogueGain"]
            unfocused = focusing and "LensPosition" in metadata and metadata.get("AfState") != FOCUS_FOUND
            calm = abs(light - before) <= 0.02 * light and not (
                unfocused or _shows(metadata, self._last_held)
            )
            steady, before = (steady + 1, before) if calm else (0, light)
            if steady >= STEADY_FRAMES:
                break
        return metadata
