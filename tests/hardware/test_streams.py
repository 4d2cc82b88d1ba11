"""Real connections, to cameras that the tests serve on loopback."""

import itertools
import logging
import math
import socket
import time
from contextlib import closing

import pytest

from hardware.cameras import (
    CameraError,
    CameraFeed,
    CameraState,
    Patience,
    mjpeg,
    open_camera,
    stream,
)
from hardware.cameras.mjpeg import StreamFault
from hardware.cameras.stream_health import LagMeter
from hardware.stream_address import is_stream
from kiosk.cli.main import main
from kiosk.settings import Settings, SettingsError
from tests.hardware.streams import DROP, STALL, Mjpeg, Rtsp, counting, serving

LONG = 120  # real seconds; only a failing test waits them out
SECRET = "s3cret"
KINDS = pytest.mark.parametrize(("scheme", "handler"), [("http", Mjpeg), ("rtsp", Rtsp)])


def endless(_viewer):
    return counting()


def frames(url, count=4):
    with closing(open_camera(url)) as camera:
        return [camera.read().image for _ in range(count)]


def fault(url):
    with pytest.raises(CameraError) as raised:
        frames(url, 100_000)
    assert SECRET not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize("options", [{}, {"lengths": False}, {"lengths": False, "boundary": '"--frame"'}])
def test_mjpeg_is_read_however_its_parts_are_marked(options):
    with serving(Mjpeg, endless, **options) as server:
        images = frames(f"HTTP://{server.host}/video")
    assert {image.shape for image in images} == {(48, 64, 3)}
    assert len({int(image[0, 0, 0]) for image in images}) == len(images)


@KINDS
def test_a_password_lets_us_in_and_a_wrong_one_is_named_but_not_shown(scheme, handler, capfd):
    with serving(handler, endless, login=f"ann:{SECRET}/@") as server:
        (image,) = frames(f"{scheme}://ann:{SECRET}%2F%40@{server.host}/video", 1)
        assert image[0, 0, 1:].tolist() == pytest.approx([90, 160], abs=12)
        said = fault(f"{scheme}://ann:{SECRET}@{server.host}/video?pwd={SECRET}")
    assert said.startswith(f"The stream at {server.host} ")
    assert "password" in said
    assert SECRET not in "".join(capfd.readouterr())


@pytest.mark.parametrize(("path", "words"), [("/", "not MJPEG video"), ("/vidoe", "nothing at that path")])
def test_the_apps_own_page_or_a_wrong_path_gets_advice(path, words):
    with serving(Mjpeg, endless) as server:
        assert words in fault(f"http://{server.host}{path}")


def test_an_app_that_is_not_running_is_named():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "does not answer" in fault(f"http://127.0.0.1:{deaf.getsockname()[1]}/video")


def test_a_phones_large_picture_is_halved_and_a_torn_one_passed_over():
    def script(_viewer):
        return itertools.chain([b"\xff\xd8 torn"], counting((1920, 1080)))

    with serving(Mjpeg, script) as server:
        assert {image.shape for image in frames(f"http://{server.host}/video")} == {(540, 960, 3)}


def test_a_part_with_no_end_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(mjpeg, "LARGEST_PART", 1_000_000)
    with serving(Mjpeg, lambda _: [b"\xff\xd8" + bytes(3_000_000), STALL]) as server:
        assert "limit of 1 MB" in fault(f"http://{server.host}/video")


def test_a_slow_taker_gets_recent_frames_and_not_a_backlog():
    def script(_viewer):
        return [*itertools.islice(counting(), 25), DROP]

    with (
        serving(Mjpeg, script, fps=1000) as server,
        closing(open_camera(f"http://{server.host}/video")) as camera,
    ):
        while len(camera._waiting) < stream.MOST_WAITING or camera._news.qsize() < 2:
            time.sleep(0.01)
        assert camera.read().image[0, 0, 0] / 8 == pytest.approx(25 - stream.MOST_WAITING, abs=0.5)


@KINDS
@pytest.mark.parametrize(("trouble", "words"), [(STALL, "has stalled"), (DROP, "has dropped")])
def test_a_stream_that_stalls_or_drops_is_named_and_reopened(scheme, handler, trouble, words, caplog):
    def script(viewer):
        if viewer == 0:
            yield from itertools.takewhile(lambda _: not seen, counting())
            yield trouble
        yield from counting()

    def until(state):
        deadline = time.monotonic() + LONG
        while (status := feed.status).state is not state:
            assert time.monotonic() < deadline, status
            feed.take(0.02)
        return status

    seen, patience = False, Patience(frame=LONG, retry=0.3)
    caplog.set_level(logging.INFO)
    with (
        serving(handler, script, login=f"ann:{SECRET}") as server,
        CameraFeed(f"{scheme}://ann:{SECRET}@{server.host}/video", patience=patience) as feed,
    ):
        seen = until(CameraState.WORKING)
        assert until(CameraState.UNPLUGGED).message == f"The stream at {server.host} {words}. Reopening it."
        until(CameraState.WORKING)
    assert words in caplog.text
    assert SECRET not in caplog.text


def test_a_stream_that_falls_behind_is_named():
    with serving(Mjpeg, endless, pace=0.1) as server:
        assert "is lagging" in fault(f"http://{server.host}/video")


def lag(times):
    meter = LagMeter()
    try:
        for now, stamp in times:
            meter.arrived(now, stamp)
    except StreamFault as error:
        return str(error)
    return ""


def test_lag_is_a_slow_rate_or_a_lasting_delay_but_not_a_hiccup_or_a_slow_clock():
    thirty = [n / 30 for n in range(600)]
    assert "under 5 frames a second" in lag((n / 3, math.nan) for n in range(60))
    assert not lag((n / 8, math.nan) for n in range(200))
    assert "by 2 seconds" in lag((1.2 * stamp, stamp) for stamp in thirty)
    assert not lag((12 if 10 < stamp < 12 else stamp, stamp) for stamp in thirty)
    assert not lag((n / 10, n / 10 * 0.9998) for n in range(8 * 36_000))


MISTYPED = [
    f"htp://ann:{SECRET}@127.0.0.1/video",
    f"http:/ann:{SECRET}@127.0.0.1/video",
    f"ann:{SECRET}@127.0.0.1:8080/video",
    f"127.0.0.1:8080/video?pwd={SECRET}",
    f"http://ann:{SECRET}/x@127.0.0.1/video",
    f"http://{SECRET}:80#x@127.0.0.1/video",
    f"rtsp://ann:{SECRET}@127.0.0.1:port/",
    f"http://[{SECRET}",
    f"file:///{SECRET}",
    f"http://127.0.0.1/{SECRET * 1000}",
]


@pytest.mark.parametrize("address", MISTYPED, ids=range(len(MISTYPED)))
def test_a_mistyped_address_is_refused_and_never_quoted(address, tmp_path, capfd):
    assert main(["play", "--camera", address, "--data", str(tmp_path)]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert "address" in line
    assert SECRET not in line


def test_an_address_in_the_wrong_place_is_not_quoted_either(capfd):
    assert main(["play", f"http://ann:{SECRET}@127.0.0.1/video"]) == 2
    assert SECRET not in capfd.readouterr().err
    for address in MISTYPED:
        with pytest.raises(SettingsError) as raised:
            Settings().changed({"camera": address})
        assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    "name", ["usb:1", "12:30.mp4", "C:/films/a.mp4", r"C:\ann@home\a.mp4", "ann@home.mp4", "/a:1/b.mp4"]
)
def test_a_files_name_is_not_taken_for_an_address(name):
    assert not is_stream(name)


def test_the_settings_take_a_number_or_an_address():
    for given in (0, "rtsp://Ann:Secret@127.0.0.1/Live"):
        assert Settings().changed({"camera": given}).camera == str(given)
