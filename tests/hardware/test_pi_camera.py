import json
import subprocess

import pytest

from hardware.cameras import CameraAbsent, CameraError, list_cameras, open_camera
from hardware.cameras.controls import flicker_free
from tests.hardware.support import FAKES


@pytest.mark.parametrize(
    ("model", "mode", "shape"),
    [
        ("imx708", (2304, 1296), (720, 1280, 3)),
        ("imx219", (1640, 1232), (768, 1024, 3)),
        ("ov5647", (1296, 972), (768, 1024, 3)),
    ],
)
def test_each_module_shows_its_whole_view_in_opencv_colours(picamera, model, mode, shape):
    picamera.attached = ["usb-webcam", model]
    camera = open_camera("pi")
    frames = [camera.read() for _ in range(10)]  # more than it has buffers
    assert picamera.opened.config["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert frames[-1].image.shape == shape
    assert tuple(frames[-1].image[0, 0]) == (0, 0, 200)


@pytest.mark.parametrize(("mains_hz", "exposure"), [(50, 20_000), (60, 25_000)])
def test_a_lock_is_as_bright_as_before_in_whole_pulses_of_the_lamps(picamera, mains_hz, exposure):
    controls = open_camera("pi").lock(mains_hz)
    assert controls["exposure_us"] == exposure
    assert controls["exposure_us"] * controls["gain"] == pytest.approx(27_000 * 2.0)
    assert picamera.opened.asked["AeFlickerPeriod"] == round(500_000 / mains_hz)


@pytest.mark.parametrize(
    ("exposure", "held"), [(19_990, 20_000), (19_000, 10_000), (4000, 4000), (66_000, 30_000)]
)
def test_exposures_are_rounded_to_the_flicker(exposure, held):
    assert flicker_free(exposure, 50) == held


def test_stored_controls_are_held_after_reopening_and_can_be_let_go(picamera):
    stored = json.dumps(open_camera("pi").lock(50))
    locked = picamera.opened.asked
    camera = open_camera("pi")
    camera.apply(json.loads(stored))
    asked = picamera.opened.asked
    assert asked == locked
    assert (asked["AwbEnable"], asked["ColourGains"]) == (False, (1.9, 1.6))
    assert (asked["AfMode"], asked["LensPosition"]) == (0, 2.5)
    camera.apply({})
    asked = picamera.opened.asked
    assert (asked["ExposureTime"], asked["AnalogueGain"], asked["AwbEnable"], asked["AfMode"]) == (
        0,
        0,
        True,
        2,
    )


def test_a_module_with_no_focus_motor_takes_the_rest_of_a_lock(picamera):
    controls = open_camera("pi").lock(50)
    picamera.attached = ["imx219"]
    camera = open_camera("pi")
    camera.apply(controls)
    assert picamera.opened.asked["ExposureTime"] == 20_000
    assert "lens_position" not in camera.lock(50)


@pytest.mark.parametrize("gain", ["high", None, -1, float("nan"), [2], True, 10**400], ids=type)
def test_junk_in_stored_controls_means_automatic(picamera, gain):
    camera = open_camera("pi")
    for controls in ({"kind": "pi", "gain": gain}, {"kind": "usb", "gain": 64}):
        camera.apply(controls)
        assert picamera.opened.asked["AnalogueGain"] == 0


def test_a_change_of_light_leaves_the_focus_where_calibration_put_it(picamera):
    stored = open_camera("pi").lock(50)
    camera = open_camera("pi")
    camera.apply(stored)
    picamera.opened.sharp_at = None
    picamera.opened.scene["AnalogueGain"] = 6.0
    for _ in range(2):
        again = camera.lock(50)
        assert (again["lens_position"], picamera.opened.asked["LensPosition"]) == (2.5, 2.5)
        assert again["gain"] == pytest.approx(3 * stored["gain"])


def test_calibrating_again_finds_the_focus_again(picamera):
    camera = open_camera("pi")
    camera.lock(50)
    picamera.opened.sharp_at = 3.0
    camera.apply({"mains_hz": 50})
    assert camera.lock(50)["lens_position"] == 3.0


def test_a_focus_that_was_not_found_is_not_held(picamera):
    camera = open_camera("pi")
    picamera.opened.sharp_at = None
    with pytest.raises(CameraError, match="could not focus"):
        camera.lock(50)


@pytest.mark.parametrize("delay", [4, 11, 25])
@pytest.mark.parametrize("frames_since_apply", [0, 10, 40])
def test_a_lock_waits_for_its_controls_to_show_however_long_they_take(picamera, delay, frames_since_apply):
    picamera.attached, picamera.delay_frames = ["imx219"], delay
    camera = open_camera("pi")
    camera.apply({"kind": "pi", "exposure_us": 20_000, "gain": 8.0})
    for _ in range(frames_since_apply):
        camera.read()
    controls = camera.lock(50)
    assert controls["exposure_us"] * controls["gain"] == pytest.approx(27_000 * 2.0)
    shown = picamera.opened.capture_request().get_metadata()
    assert (shown["ExposureTime"], shown["AnalogueGain"]) == (controls["exposure_us"], controls["gain"])


def test_a_second_lock_in_the_same_light_changes_nothing(picamera):
    camera = open_camera("pi")
    picamera.opened.scene["ExposureTime"] = 20_000  # so that automatic looks just like held
    assert camera.lock(50) == camera.lock(50)


def test_a_lock_in_dim_light_asks_for_no_more_gain_than_the_sensor_has(picamera):
    camera = open_camera("pi")
    picamera.opened.scene["AnalogueGain"] = 15.0
    assert camera.lock(50)["gain"] == 16


def test_a_camera_that_ignores_the_lock_says_so(picamera, monkeypatch):
    picamera.attached = ["imx219"]
    monkeypatch.setattr(picamera, "set_controls", lambda self, controls: None)
    with pytest.raises(CameraError, match="would not hold"):
        open_camera("pi").lock(50)


def test_a_loose_ribbon_is_an_error_and_the_camera_still_closes(picamera):
    camera = open_camera("pi")
    picamera.opened.cable_fault = True
    with pytest.raises(CameraError, match="ribbon"):
        camera.read()
    camera.close()
    assert picamera.opened.closed


def test_a_missing_or_busy_camera_is_named(picamera):
    with pytest.raises(CameraAbsent, match="No Pi camera"):
        open_camera("pi:1")
    picamera.busy = True
    with pytest.raises(CameraError, match="another program"):
        open_camera("auto")


def test_missing_software_is_named():
    with pytest.raises(CameraAbsent, match="python3-picamera2"):
        open_camera("PI")
    with pytest.raises(CameraAbsent, match="No camera found"):
        open_camera("auto")
    assert list_cameras() == []


def test_webcams_are_not_listed_as_ribbon_cameras(picamera, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(FAKES))
    assert [(info.name, info.label) for info in list_cameras()] == [("pi:0", "Pi camera imx708")]


def test_each_of_two_ribbon_cameras_opens_under_its_own_name(picamera):
    picamera.attached = ["imx219", "usb-webcam", "imx708"]
    for position, listed in enumerate(picamera.global_camera_info()[:2]):
        open_camera(f"pi:{position}")
        assert picamera.opened.model == listed["Model"]


def test_a_ribbon_camera_that_was_slow_to_answer_is_listed_at_the_next_look(picamera, monkeypatch):
    def cold_card(command, **options):
        raise subprocess.TimeoutExpired(command, options["timeout"])

    monkeypatch.setenv("PYTHONPATH", str(FAKES))
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", cold_card)
        assert list_cameras() == []
    assert [info.name for info in list_cameras()] == ["pi:0"]
