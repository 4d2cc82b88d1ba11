import json
import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraAbsent, CameraError, list_cameras, open_camera, usb

CHECKS = np.kron(np.indices((6, 8)).sum(axis=0) % 2, np.ones((8, 8))) + 0.5
FELT = np.ones_like(CHECKS)


class Webcam:
    """A V4L2 capture that, like many, reports stale values for whatever is on automatic."""

    def __init__(self):
        self.light, self.true_focus, self.plugged_in, self.torn = 1.0, 30, True, 0
        self.scene, self.true_kelvin = CHECKS, 3400
        self.manual_level = None  # some give one brightness in manual mode, whatever is set
        self.padded_jpegs = False  # Logitech's carry spare bytes, which libjpeg remarks on
        self.values = {
            cv2.CAP_PROP_AUTO_EXPOSURE: 3,
            cv2.CAP_PROP_EXPOSURE: 40,
            cv2.CAP_PROP_GAIN: 0,
            cv2.CAP_PROP_AUTO_WB: 1,
            cv2.CAP_PROP_WB_TEMPERATURE: 3400,
            cv2.CAP_PROP_AUTOFOCUS: 1,
            cv2.CAP_PROP_FOCUS: 30,
        }
        self.sets = []

    def __call__(self, device, backend):
        self.opened = (device, backend)
        return self

    def isOpened(self):
        return self.plugged_in

    def get(self, control):
        return self.values.get(control, -1)

    def set(self, control, value):
        self.sets.append(control)
        if control in self.values:
            self.values[control] = value
        return control in self.values

    def read(self):
        if self.torn or not self.plugged_in:
            self.torn = 0
            return False, None
        level = 110
        if self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1:
            light = self.light * self.get(cv2.CAP_PROP_EXPOSURE) * (1 + self.get(cv2.CAP_PROP_GAIN) / 64)
            level *= (light / 270) ** (1 / 2.2)
            level = self.manual_level or level
        blue = 1.0
        if self.get(cv2.CAP_PROP_AUTO_WB) == 0:
            blue = (self.true_kelvin / self.get(cv2.CAP_PROP_WB_TEMPERATURE)) ** 0.5
        image = np.clip(self.scene[..., None] * level * (blue, 1, 1 / blue), 0, 255).astype(np.uint8)
        if self.padded_jpegs:
            jpeg = cv2.imencode(".jpg", image)[1].tobytes().replace(b"\xff\xda", b"\0\0\xff\xda")
            image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        if self.get(cv2.CAP_PROP_AUTOFOCUS) == 0 and self.get(cv2.CAP_PROP_FOCUS) != self.true_focus:
            image = cv2.GaussianBlur(image, (0, 0), 4)
        return True, image


def plug_in(node, name="usb-Acme_Webcam_C1"):
    device = usb.BY_ID.parent / node
    device.touch()
    for index in (0, 1):
        link = usb.BY_ID / f"{name}-video-index{index}"
        link.unlink(missing_ok=True)
        link.symlink_to(device)
    return str(device.resolve())


@pytest.fixture
def webcam(monkeypatch, tool):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam())
    plug_in("video8")
    return cv2.VideoCapture


def test_a_webcam_is_found_by_name_wherever_it_is_replugged(webcam):
    assert [(info.name, info.label) for info in list_cameras()] == [("usb:0", "USB camera Acme Webcam C1")]
    device = plug_in("video21")
    open_camera("auto")
    assert webcam.opened == (device, cv2.CAP_V4L2)
    assert webcam.sets[:4] == [
        cv2.CAP_PROP_FOURCC,
        cv2.CAP_PROP_FRAME_WIDTH,
        cv2.CAP_PROP_FRAME_HEIGHT,
        cv2.CAP_PROP_FPS,
    ]
    with pytest.raises(CameraAbsent, match="No USB camera"):
        open_camera("usb:1")


def test_real_opencv_refuses_a_device_that_is_no_camera():
    plug_in("video8")
    with pytest.raises(CameraError, match="will not open"):
        open_camera("usb")


def test_one_torn_frame_is_skipped_but_unplugging_is_an_error(webcam):
    camera = open_camera("usb")
    webcam.torn = 1
    assert camera.read().image.any()
    webcam.plugged_in = False
    with pytest.raises(CameraError, match="plugged in"):
        camera.read()


@pytest.mark.parametrize(("light", "exposures"), [(1, [200]), (0.4, [300]), (8, range(30, 39))])
def test_a_lock_is_as_bright_as_automatic_was(webcam, light, exposures):
    webcam.light = light
    camera = open_camera("usb")
    before = camera.read().image.mean()
    assert camera.lock(50)["exposure"] in exposures
    assert webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
    assert camera.read().image.mean() == pytest.approx(before, rel=0.06)


def test_stored_controls_are_held_after_replugging_and_can_be_let_go(webcam):
    stored = json.dumps(open_camera("usb").lock(50))
    locked, webcam.values = webcam.values, Webcam().values
    camera = open_camera("usb")
    camera.apply(json.loads(stored))
    assert webcam.values == locked
    switches = (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS)
    assert [webcam.get(switch) for switch in switches] == [1, 0, 0]
    camera.apply({})
    assert [webcam.get(switch) for switch in switches] == [3, 1, 1]


def test_a_focus_that_blurs_the_tray_is_not_held(webcam):
    webcam.true_focus = 90
    assert "focus" not in open_camera("usb").lock(50)
    assert webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 1


@pytest.mark.parametrize("level", [600, 24], ids=["white", "dark"])
def test_an_exposure_that_spoils_the_picture_is_not_held(webcam, level):
    webcam.manual_level = level
    webcam.values[cv2.CAP_PROP_GAIN] = 20
    camera = open_camera("usb")
    assert camera.lock(50).keys() == {"kind", "mains_hz", "white_balance", "focus"}
    assert camera.read().image.mean() == pytest.approx(110, abs=1)
    assert webcam.get(cv2.CAP_PROP_GAIN) == 20


@pytest.mark.parametrize("kelvin", [2500, 6000])
def test_a_stale_white_balance_is_not_held(webcam, kelvin):
    webcam.true_kelvin = kelvin
    camera = open_camera("usb")
    assert camera.lock(50).keys() == {"kind", "mains_hz", "exposure", "gain", "focus"}
    blue, _, red = camera.read().image.mean(axis=(0, 1))
    assert blue == red


@pytest.mark.parametrize(("true_focus", "held"), [(30, 30), (90, None)])
def test_a_change_of_light_leaves_the_focus_as_calibration_left_it(webcam, true_focus, held):
    webcam.true_focus = true_focus
    camera = open_camera("usb")
    camera.lock(50)
    webcam.scene, webcam.light, set_control = FELT, 0.5, webcam.set

    def hunt(control, value):
        if (control, value) == (cv2.CAP_PROP_AUTOFOCUS, 1):
            webcam.values[cv2.CAP_PROP_FOCUS] = 250
        return set_control(control, value)

    webcam.set = hunt
    assert camera.lock(50).get("focus") == held


def test_a_webcam_whose_every_frame_is_slightly_corrupt_does_not_flood_the_journal(webcam, capfd):
    webcam.padded_jpegs = True
    webcam.read()
    assert "Corrupt JPEG data" in capfd.readouterr().err
    assert open_camera("usb").read().image.any()
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("ValueError('numpy.dtype size changed')", "numpy from pip"),
        ("AttributeError('_ARRAY_API not found')", "_ARRAY_API"),
        ("ImportError('libcamera.so.0.3: cannot open shared object file')", "libcamera.so"),
    ],
)
def test_auto_looks_past_a_picamera2_that_will_not_load(webcam, tmp_path, monkeypatch, failure, words):
    (tmp_path / "picamera2.py").write_text(f"raise {failure}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2")
    assert open_camera("auto").read().image.any()
    for link in usb.BY_ID.iterdir():
        link.unlink()
    with pytest.raises(CameraError, match=words):
        open_camera("auto")


def test_a_webcam_with_no_controls_still_works(webcam):
    webcam.values = {}
    assert open_camera("usb").lock(60) == {"kind": "usb", "mains_hz": 60}


@pytest.mark.parametrize(("mains_hz", "value"), [(50, 1), (60, 2)])
def test_the_flicker_setting_reaches_the_webcam(webcam, tool, tmp_path, mains_hz, value):
    tool("v4l2-ctl", f'echo "$@" >> "{tmp_path}/calls"')
    open_camera("usb").apply({"mains_hz": mains_hz})
    assert f"video8 -c power_line_frequency={value}\n" in (tmp_path / "calls").read_text()


def test_the_gain_of_a_dim_evening_is_given_up_when_the_light_comes_back(webcam):
    camera = open_camera("usb")
    webcam.light = 2
    by_day = camera.lock(50)
    webcam.light = 0.25
    assert camera.lock(50)["gain"] > 100
    webcam.light = 2
    assert camera.lock(50) == by_day


def test_stored_controls_are_held_by_a_webcam_that_resets_as_it_starts_streaming(webcam):
    def first_read():
        webcam.values = Webcam().values
        del webcam.read
        return webcam.read()

    webcam.read = first_read
    camera = open_camera("usb")
    camera.apply({"kind": "usb", "exposure": 200})
    camera.read()
    assert (webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE), webcam.get(cv2.CAP_PROP_EXPOSURE)) == (1, 200)
