"""Cameras by name: "auto", "pi", "pi:1", "usb", "usb:1", a number, a stream's address or a video's path."""

import re
from contextlib import suppress
from dataclasses import dataclass

from hardware.cameras.base import CameraAbsent, CameraDevice, CameraError, CameraLibraryBroken
from hardware.cameras.pi import PiCamera, pi_camera_models
from hardware.cameras.usb import UsbCamera, numbered_device, usb_device, usb_devices, usb_model
from hardware.cameras.video import VideoFile
from hardware.cameras.webcam import Webcam, count_webcams, this_system
from hardware.stream_address import is_stream

DEVICE = re.compile(r"(?i)auto|(?P<kind>pi|usb)(?::(?P<position>[0-9]{1,3}))?|(?P<number>[0-9]{1,3})")


@dataclass(frozen=True)
class CameraInfo:
    name: str  # for `open_camera`
    label: str  # for people


def is_device(name: str) -> bool:
    """Whether a name means a camera that is plugged in. Such a name holds no secret."""
    return DEVICE.fullmatch(name) is not None


def is_live(name: str) -> bool:
    """Whether a name means a camera or a stream, rather than a video file."""
    return is_device(name) or is_stream(name)


def list_cameras() -> list[CameraInfo]:
    """The cameras that are connected, ribbon cameras first."""
    if system := this_system():
        return [CameraInfo(f"{n}", f"Camera {n}") for n in range(count_webcams(system))]
    ribbon = [CameraInfo(f"pi:{n}", f"Pi camera {model}") for n, model in enumerate(pi_camera_models())]
    usb = [CameraInfo(f"usb:{n}", f"USB camera {usb_model(path)}") for n, path in enumerate(usb_devices())]
    return ribbon + usb


def open_camera(name: str) -> CameraDevice:
    """Opens a camera in this process, where it may hang: the kiosk uses a `CameraFeed` instead."""
    device = DEVICE.fullmatch(name.lower())
    if device is None and is_stream(name):
        from hardware.cameras.stream import StreamCamera  # it loads TLS, which other cameras have no use for

        return StreamCamera(name)
    if device is None:
        return VideoFile(name)
    number = int(device["position"] or device["number"] or 0)
    if device["kind"] == "pi":
        return PiCamera(number)
    if system := this_system():
        return Webcam(number, system)
    if device["kind"]:
        return UsbCamera(usb_device(number))
    return UsbCamera(numbered_device(number)) if device["number"] else _first_camera()


def _first_camera() -> CameraDevice:
    problem: CameraError = CameraAbsent(
        "No camera found. Plug in a USB camera, or switch off and check the ribbon."
    )
    try:
        with suppress(CameraAbsent):
            return PiCamera()
    except CameraLibraryBroken as error:  # it matters only if there is no webcam
        problem = error
    with suppress(CameraAbsent):
        return UsbCamera(usb_device(0))
    raise problem
