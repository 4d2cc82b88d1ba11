"""Real child processes, on a clock that the test turns."""

import multiprocessing
import os
import select
import subprocess
import sys
import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pytest

from hardware.cameras import FRAMES_HELD, CameraError, CameraFeed, CameraState, Patience, open_camera
from hardware.cameras.child import Child
from hardware.cameras.supervisor import Supervisor
from tests.hardware.cameras import Scripted
from tests.hardware.support import Clock, film

LONG = 60  # real seconds; only a failing test waits them out


class Rig:
    def __init__(self, camera, controls=None):
        self.clock = Clock()
        self.supervisor = Supervisor(camera, controls or {}, Patience(closing=0.05), self.clock)

    def until(self, reached, seconds_a_step=0.0):
        deadline = time.monotonic() + LONG
        while time.monotonic() < deadline:
            self.clock.now += seconds_a_step
            frame = self.supervisor.step(0.05 if not seconds_a_step else 0.2)
            if reached(frame):
                return frame
        pytest.fail(f"stuck at {self.supervisor.status}")

    def frame(self):
        return self.until(bool)

    def fault(self, seconds_a_step=0.0):
        self.until(lambda _: self.supervisor.idle, seconds_a_step)
        return self.supervisor.status


@pytest.fixture
def camera(tmp_path):
    return Scripted(tmp_path / "cue")


@pytest.fixture
def rig(camera):
    rig = Rig(camera, {"exposure": 33})
    yield rig
    rig.supervisor.close()


def exposure(frame):
    return frame.image[0, 0, 1]


def test_a_camera_plugged_in_late_is_found_and_is_not_tried_in_a_rush(rig, camera):
    camera.become("absent")
    rig.supervisor.step(0)
    status = rig.fault()
    assert (status.state, status.message) == (CameraState.ABSENT, "No camera found.")
    camera.become("working")
    rig.supervisor.step(0)
    assert rig.supervisor.idle
    rig.clock.now += 1
    assert rig.frame().image.shape == (48, 64, 3)
    assert rig.supervisor.status.message == ""


def test_every_fault_is_named_and_the_camera_comes_back_locked_with_nothing_leaked(rig, camera):
    last = rig.frame()
    files = len(list(Path("/dev/fd").iterdir()))
    children = len(multiprocessing.active_children())
    for fault, state, words, pace in [
        ("absent", CameraState.UNPLUGGED, "has stopped", 0),
        ("raising", CameraState.UNPLUGGED, "failed (select() timeout)", 0),
        ("crashed", CameraState.UNPLUGGED, "crashed", 0),
        ("frozen", CameraState.FROZEN, "frozen", 0.1),
        ("covered", CameraState.FROZEN, "covered", 0.1),
        ("hung", CameraState.HUNG, "not answering", 5),
    ]:
        process = camera.process_id
        camera.become(fault)
        status = rig.fault(pace)
        assert status.state == state
        assert words in status.message
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)
        camera.become("working")
        rig.clock.now += 1
        frame = rig.frame()
        assert exposure(frame) == 33
        assert frame.index > last.index
        last = frame
    assert len(list(Path("/dev/fd").iterdir())) <= files
    assert len(multiprocessing.active_children()) <= children


def test_a_frozen_picture_is_never_passed_on_as_a_still_tray(rig, camera):
    camera.become("frozen")
    frames = []
    rig.until(lambda _: camera.cue.with_suffix(".pid").exists())
    rig.until(lambda frame: frames.append(frame) or rig.supervisor.idle, 0.1)
    assert rig.supervisor.status.state == CameraState.FROZEN
    assert not any(frames)


def test_a_new_lock_outlives_a_replug_and_a_failed_one_changes_nothing(rig, camera):
    rig.frame()
    good, bad, late = Future(), Future(), Future()
    rig.supervisor.lock(60, good)
    rig.supervisor.lock(0, bad)
    rig.until(lambda _: bad.done())
    assert good.result() == {"exposure": 77, "mains_hz": 60}
    assert "would not hold" in str(bad.exception())
    camera.become("absent")
    rig.fault()
    rig.supervisor.lock(50, late)
    assert isinstance(late.exception(0), CameraError)
    camera.become("working")
    rig.clock.now += 1
    assert exposure(rig.frame()) == 77


def test_an_exposure_that_was_locked_in_the_dark_is_measured_again_when_it_dazzles(rig, camera):
    camera.become("dazzled")
    rig.until(lambda _: camera.cue.with_suffix(".pid").exists())
    frame = rig.until(lambda frame: frame or rig.supervisor.idle, 0.1)
    assert frame
    assert exposure(frame) == 77


def test_no_frame_from_before_a_lock_is_passed_on_after_it(rig):
    rig.frame()
    answer = Future()
    rig.supervisor.lock(50, answer)
    rig.until(lambda _: answer.done())
    assert exposure(rig.frame()) == 77


def test_an_error_in_the_feed_itself_restarts_the_camera(camera, monkeypatch):
    def out_of_memory(*_, take=Child.take):
        monkeypatch.setattr(Child, "take", take)
        raise MemoryError

    with CameraFeed(camera, patience=Patience(retry=0.01)) as feed:
        assert feed.take(LONG)
        first = camera.process_id
        monkeypatch.setattr(Child, "take", out_of_memory)
        while feed.take(LONG) and camera.process_id == first:
            pass
        assert camera.process_id != first


def test_a_lock_on_a_hung_camera_fails_rather_than_waits_for_ever(rig, camera):
    rig.frame()
    camera.become("hung")
    rig.until(lambda _: camera.cue.with_suffix(".hung").exists())
    answer = Future()
    rig.supervisor.lock(50, answer)
    rig.fault(10)
    assert isinstance(answer.exception(0), CameraError)


def test_the_feed_hands_over_whole_frames_once_each_and_closes_the_camera(tmp_path):
    camera = Scripted(tmp_path / "cue", (720, 1280, 3))
    with CameraFeed(camera, patience=Patience(closing=LONG)) as feed:
        frames = [feed.take(LONG) for _ in range(10)]
        assert feed.lock(50).result(LONG)["exposure"] == 77
        assert feed.fps > 0
        feed.apply({"exposure": 5})
        assert any(exposure(feed.take(LONG)) == 5 for _ in range(200))
    assert [frame.index for frame in frames] == sorted({frame.index for frame in frames})
    assert all(frame.image[..., 0].min() == frame.image[..., 0].max() for frame in frames)
    assert len({frame.image[0, 0, 0] for frame in frames}) > 1
    assert camera.cue.with_suffix(".closed").exists()
    assert isinstance(feed.lock(50).exception(0), CameraError)


def test_a_taker_who_comes_late_gets_the_last_frames_in_order(tmp_path):
    film(tmp_path / "short.avi", frames=FRAMES_HELD + 10)
    with CameraFeed(str(tmp_path / "short.avi")) as feed:
        deadline = time.monotonic() + LONG
        while feed.status.state is not CameraState.ENDED and time.monotonic() < deadline:
            time.sleep(0.05)
        taken = [frame.index for frame in iter(partial(feed.take, 0), None)]
    assert taken == list(range(taken[-1] + 1))[-FRAMES_HELD:]


def test_switching_to_a_camera_too_large_for_the_slot_shrinks_its_frames(camera, tmp_path):
    with CameraFeed(camera) as feed:
        feed.take(LONG)
        feed.switch(Scripted(tmp_path / "other", (2160, 3840, 3)))
        shapes = (feed.take(LONG).image.shape for _ in range(200))
        assert next(shape for shape in shapes if shape != camera.shape) == (1247, 2217, 3)


def test_a_still_video_is_not_frozen_and_ends_for_good(tmp_path):
    rig = Rig(partial(open_camera, str(film(tmp_path / "still.avi", frames=10, fps=20, still=True))))
    frames = [rig.frame(), rig.frame()]
    assert frames[1].seconds > frames[0].seconds
    assert rig.fault().state == CameraState.ENDED
    rig.clock.now += 1000
    rig.supervisor.step(0)
    assert rig.supervisor.idle


def test_a_hung_camera_does_not_outlive_a_killed_kiosk(camera):
    script = f"""
import os, pathlib
from hardware.cameras import CameraFeed
from tests.hardware.cameras import Scripted
camera = Scripted(pathlib.Path({str(camera.cue)!r})).become("hung")
feed = CameraFeed(camera)
feed.start()
while not camera.cue.with_suffix(".hung").exists():
    feed.take(0.01)
os.kill(os.getpid(), 9)
"""
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE) as kiosk:
        assert kiosk.wait(LONG) == -9
        # The child shares the pipe, which therefore ends only when it has gone too.
        assert select.select([kiosk.stdout], [], [], LONG)[0]
        assert kiosk.stdout.read() == b""
