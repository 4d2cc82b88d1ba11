import sys

import pytest

from hardware import connectors, gpio, sound
from hardware.cameras import pi, usb
from tests.hardware.support import load_fake


@pytest.fixture(autouse=True)
def no_real_devices(tmp_path, monkeypatch):
    """The tests find only the devices that they make, even on a machine that has some."""
    (tmp_path / "dev" / "by-id").mkdir(parents=True)
    monkeypatch.setattr(usb, "BY_ID", tmp_path / "dev" / "by-id")
    monkeypatch.setattr(usb, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(gpio, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(connectors, "DRM", tmp_path / "drm")
    monkeypatch.setattr(sound, "CARDS", tmp_path / "asound")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    pi.ribbon_camera_models.cache_clear()
    yield
    pi.ribbon_camera_models.cache_clear()


@pytest.fixture
def picamera(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", load_fake("picamera2"))
    return sys.modules["picamera2"].Picamera2


@pytest.fixture
def lgpio(monkeypatch):
    """The fake lgpio, under gpiozero's real backend, on a Pi 5."""
    monkeypatch.setitem(sys.modules, "lgpio", load_fake("lgpio"))
    # An earlier test may have loaded the backend, which then stays bound to the real lgpio.
    sys.modules.pop("gpiozero.pins.lgpio", None)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    yield sys.modules["lgpio"]
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.fixture
def tool(tmp_path, monkeypatch):
    """Makes a shell script the only program of its name, with no others on the PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def make(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return make
