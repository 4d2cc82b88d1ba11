"""`--camera N` on each system, against a fake of OpenCV's capture."""

import sys

import cv2
import pytest

from hardware.cameras import CameraAbsent, CameraError, choose, list_cameras, open_camera, webcam
from tests.hardware.test_usb_camera import Webcam, plug_in


@pytest.fixture
def capture(monkeypatch, tool):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam())
    return cv2.VideoCapture


def test_on_linux_the_number_is_that_of_the_device(capture):
    device = plug_in("video2")
    assert open_camera("2").read().image.shape == (48, 64, 3)
    assert capture.opened == (device, cv2.CAP_V4L2)
    with pytest.raises(CameraAbsent, match=r"There is no camera 0\. Try camera 2\."):
        open_camera("0")


@pytest.mark.parametrize(("system", "backend"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_DSHOW)])
@pytest.mark.parametrize(("name", "number"), [("1", 1), ("usb:1", 1), ("auto", 0)])
def test_macos_and_windows_use_their_own_backends(capture, monkeypatch, system, backend, name, number):
    monkeypatch.setattr(sys, "platform", system)
    camera = open_camera(name)
    assert capture.opened == (number, backend)
    assert camera.read().image.shape == (48, 64, 3)
    capture.plugged_in = False
    with pytest.raises(CameraError, match=f"Camera {number} has stopped"):
        camera.read()
    with pytest.raises(CameraAbsent, match="Privacy"):
        open_camera(name)


def test_those_that_open_are_counted(capture, monkeypatch):
    monkeypatch.setattr(capture, "isOpened", lambda: capture.opened[0] < 2)
    monkeypatch.setattr(capture, "release", lambda: None, raising=False)
    assert webcam.try_each(webcam.SYSTEMS["darwin"]) == 2


def test_the_search_runs_in_its_own_process_and_real_opencv_finds_none_by_a_backend_that_it_lacks(
    monkeypatch,
):
    other = next(system for name, system in webcam.SYSTEMS.items() if name != sys.platform)
    monkeypatch.setattr(choose, "this_system", lambda: other)
    assert list_cameras() == []
