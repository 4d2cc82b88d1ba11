"""Cameras by name: "auto", "pi", "pi:1", "usb", "usb:1", or the path of a video."""

import re
from contextlib import suppress
from dataclasses import dataclass

from hardware.cameras.base import CameraAbsent, CameraDevice, CameraError, CameraLibraryBroken
from hardware.cameras.pi import PiCamera, pi_camera_models
from hardware.cameras.usb import UsbCamera, usb_devices, usb_model
from hardware.cameras.video import VideoFile

DEVICE = re.compile(r"auto|(pi|usb)(?::([0-9]{1,3}))?", re.IGNORECASE)


@dataclass(frozen=True)
class CameraInfo:
    name: str  # for `open_camera`
    label: str  # for people


def is_device(name: str) -> bool:
    """Whether a name means a camera rather than a video file."""
    return DEVICE.fullmatch(name) is not None


def list_cameras() -> list[CameraInfo]:
    """The cameras that are connected, ribbon cameras first."""
    ribbon = [CameraInfo(f"pi:{n}", f"Pi camera {model}") for n, model in enumerate(pi_camera_models())]
    usb = [CameraInfo(f"usb:{n}", f"USB camera {usb_model(path)}") for n, path in enumerate(usb_devices())]
    return ribbon + usb


def open_camera(name: str) -> CameraDevice:
    """Opens a camera in this process, where it may hang: the kiosk uses a `CameraFeed` instead."""
    device = DEVICE.fullmatch(name.lower())
    if device is None:
        return VideoFile(name)
    kind, position = device[1], int(device[2] or 0)
    if kind:
        return PiCamera(position) if kind == "pi" else UsbCamera(position)
    return _first_camera()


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
        return UsbCamera()
    raise problem
