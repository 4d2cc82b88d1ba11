import errno
import itertools
import os
from dataclasses import replace

import numpy as np
import pytest

from hardware import gpio
from hardware.cameras import CameraFeed, Frame, Patience
from hardware.cameras.supervisor import WORKING
from hardware.health import Health
from kiosk.doctor import board, camera, devices, files, speed
from kiosk.operator import Profiles
from kiosk.settings import Settings
from kiosk.store import Store
from tests.hardware.cameras import Scripted
from tests.hardware.support import PI_4_SOUND, fit_sound_cards, plug_screen

WELL = Health("Raspberry Pi 5", 55.0, 0, 10**10, "ext4", True)


def says(finding, status, words):
    assert finding.status == status, finding
    assert words in f"{finding.detail} {finding.fix}"
    assert bool(finding.fix) == (status in ("warn", "fail"))


@pytest.mark.parametrize(
    ("level", "fps", "rows", "status", "words"),
    [
        (120, 30, 720, "ok", "1280×720 at 30 frames"),
        (120, 15, 720, "ok", "15 frames"),
        (120, 8, 720, "warn", "too slow"),
        (10, 30, 720, "warn", "Light the tray"),
        (250, 30, 720, "warn", "washed out"),
        (120, 30, 240, "warn", "too coarse"),
    ],
)
def test_a_working_camera_is_judged_by_its_picture(level, fps, rows, status, words):
    image = np.full((rows, 1280, 3), level, np.uint8)
    says(camera.judge([Frame(image, n / fps, n) for n in (3, 9, 30)], WORKING), status, words)


@pytest.mark.parametrize(("fault", "words"), [("frozen", "frozen. Unplug it"), ("absent", "No camera")])
def test_a_faulty_camera_fails_rather_than_hangs(tmp_path, fault, words):
    with CameraFeed(Scripted(tmp_path / "cue").become(fault), patience=Patience(change=0)) as feed:
        says(camera.judge(*camera.sample(feed)), "fail", words)


def test_a_missing_video_points_to_the_settings(tmp_path):
    says(camera.check(Settings(camera=str(tmp_path / "gone.mp4")), {}), "fail", "Correct `camera`")


def test_on_a_pi_the_camera_is_tried_even_if_the_settings_choose_the_virtual_table(monkeypatch, tmp_path):
    tried = []
    absent = Scripted(tmp_path / "cue").become("absent")
    monkeypatch.setattr(camera, "CameraFeed", lambda name, _: tried.append(name) or CameraFeed(absent))
    monkeypatch.setattr(camera, "is_raspberry_pi", lambda: False)
    says(camera.check(Settings(camera="virtual"), {}), "skip", "virtual table")
    monkeypatch.setattr(camera, "is_raspberry_pi", lambda: True)
    says(camera.check(Settings(camera="virtual"), {}), "fail", "No camera")
    assert tried == ["auto"]


def test_each_reason_for_a_blank_screen_has_its_own_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(devices, "CARDS", tmp_path)
    says(devices.why_no_screen("kmsdrm not available"), "fail", "vc4-kms-v3d")
    (tmp_path / "card1").touch()
    plug_screen(connected=False)
    says(devices.why_no_screen("kmsdrm not available"), "fail", "Switch the screen on")
    plug_screen()
    says(devices.why_no_screen("kmsdrm not available"), "fail", "without a desktop")
    monkeypatch.setattr(os, "access", lambda *_: False)
    says(devices.why_no_screen("kmsdrm not available"), "fail", "'render'")


def test_an_invisible_screen_and_a_silent_speaker_do_not_pass(monkeypatch):
    monkeypatch.setattr(devices, "is_raspberry_pi", lambda: False)
    says(devices.display(), "warn", "no desktop")
    says(devices.sound(Settings()), "warn", "USB speaker")
    monkeypatch.setattr(devices, "SILENT_DRIVERS", ())
    says(devices.sound(Settings()), "ok", "opens")
    says(devices.sound(Settings(volume=0)), "warn", "volume is 0")


def test_sound_that_goes_only_to_the_headphone_socket_is_pointed_out(monkeypatch):
    monkeypatch.setattr(os, "environ", {"SDL_AUDIODRIVER": "alsa"})  # SDL does not see this
    fit_sound_cards(*PI_4_SOUND)
    plug_screen(speakers=False)
    says(devices.sound(Settings()), "warn", "goes to bcm2835 Headphones")
    plug_screen()
    says(devices.sound(Settings()), "ok", "vc4hdmi0")


def test_pins_that_are_missing_stuck_or_sound(lgpio, monkeypatch):
    monkeypatch.setattr(devices, "is_raspberry_pi", lambda: True)
    says(devices.pins(Settings()), "fail", "no Raspberry Pi pin header")
    lgpio.board.labels[13] = "pinctrl-rp1"
    (gpio.DEVICES / "gpiochip13").touch()
    says(devices.pins(Settings(stand=22)), "ok", "STAND on GPIO 22")
    monkeypatch.setattr(lgpio, "gpio_read", lambda handle, pin: int(pin != 22))
    says(devices.pins(Settings(stand=22)), "fail", "nobody touching: STAND.")


@pytest.mark.parametrize(
    ("check", "change", "status", "words"),
    [
        (board.power, {}, "ok", "No dip"),
        (board.power, {"throttled": 0x50005}, "fail", "official power supply"),
        (board.power, {"throttled": 0x50000}, "warn", "has dipped"),
        (board.temperature, {}, "ok", "55 °C"),
        (board.temperature, {"celsius": 84.0}, "warn", "fit a fan"),
        (board.temperature, {"celsius": None}, "skip", "Not reported"),
    ],
)
def test_power_and_heat(check, change, status, words):
    says(check(replace(WELL, **change)), status, words)


def test_a_damaged_log_is_reported_and_left_as_it_is(tmp_path):
    Store(tmp_path).close()
    says(files.storage(tmp_path, WELL), "ok", "10.0 GB free")
    says(files.storage(tmp_path, replace(WELL, filesystem="overlay")), "warn", "Turn the overlay off")
    log = tmp_path / "log.db"
    damaged = log.read_bytes()[:4096] + b"beer" * 5000
    log.write_bytes(damaged)
    says(files.storage(tmp_path, WELL), "fail", "restores the last backup")
    assert log.read_bytes() == damaged


def test_a_card_that_takes_no_writes_fails(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    says(files.storage(tmp_path, WELL), "fail", "No space left")


def test_a_missing_or_damaged_profile_asks_for_calibration(tmp_path):
    says(files.calibration(tmp_path), "warn", "not been calibrated")
    Profiles(tmp_path).path.write_text("beer")
    says(files.calibration(tmp_path), "fail", "Calibrate")
    assert files.locked_controls(tmp_path) == {}


@pytest.mark.parametrize(("seconds", "status"), [(0.06, "ok"), (0.45, "warn")])
def test_the_read_time_is_that_of_a_throw_read_rightly(seconds, status):
    says(speed.check(itertools.count(step=seconds).__next__), status, f"{seconds * 1000:.0f} ms")


def test_a_reader_that_sees_nothing_fails_however_fast(monkeypatch):
    monkeypatch.setattr(speed.Stage, "draw", lambda stage, dice: stage.empty)
    says(speed.check(), "fail", "misread")


@pytest.mark.parametrize(
    ("seconds", "status", "words"), [(1 / 120, "ok", "4.0 times the speed"), (0.05, "warn", "missed")]
)
def test_headroom_is_by_the_share_of_a_core_that_each_stage_takes(seconds, status, words):
    says(speed.headroom(itertools.count(step=seconds).__next__), status, words)
