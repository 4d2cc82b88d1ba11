"""A desktop with a camera and no calibration."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace

import cv2
import pytest
from numpy.random import default_rng

from hardware.cameras import CameraInfo, VideoFile
from kiosk.cli.main import main
from kiosk.core import play_first
from kiosk.operator.services import AtOnce
from kiosk.runtime import launch
from kiosk.screens import display
from kiosk.screens.controls import Command
from kiosk.settings import SettingsFile
from kiosk.simulation.kiosk_rig import FRAME_SIZE, SMALL_TRAY, plan_for, small_table
from kiosk.table.buttons.inputs import Tap, Touch
from tests.app.pub import KEEP, STAND, Pub, faces
from tests.hardware.streams import STALL, Mjpeg, jpeg, serving
from vision.calibration.tips import Tip, tip_for
from vision.calibration.trial import gain
from vision.dice_sets import STANDARD
from vision.synthetic import Camera, Look, Stage, dice_set
from vision.synthetic.trials import teaching_shot
from vision.synthetic.virtual import VirtualTable, calibrated

SHIP = ["--game", "ship", "--players", "Ann,Bo"]
WITH_AN_UNSEEN_WINDOW = (
    "from kiosk.screens import display; display.INVISIBLE_DRIVERS = ();"
    "from kiosk.cli.main import main; raise SystemExit(main())"
)
LONG = 180  # real seconds; only a failing test waits them out


def test_a_real_throw_from_a_phones_stream_is_scored_with_no_press(labelled_dice, tmp_path, capsys):
    with VideoFile(labelled_dice / "real" / "five-dice-throws" / "tirada_1.mp4") as video:
        film = [jpeg(frame.image) for frame in video]
    data, sent = tmp_path / "empty", threading.Event()

    def script(_viewer):
        yield from [*film[:2] * 45, *film]  # three seconds of the table, and then the throw
        sent.set()
        yield STALL

    def rolls():
        main(["export", "--data", str(data)])
        return [faces(line) for line in capsys.readouterr().out.splitlines() if line.startswith("roll")]

    with serving(Mjpeg, script, login="ann:s3cret") as phone:
        command = ["play", "--camera", f"http://ann:s3cret@{phone.host}/video", *SHIP, "--data", data]
        with subprocess.Popen(
            [sys.executable, "-c", WITH_AN_UNSEEN_WINDOW, *command],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stderr=subprocess.PIPE,
        ) as kiosk:
            try:
                deadline = time.monotonic() + LONG
                while not (sent.is_set() and rolls()) and time.monotonic() < deadline:
                    time.sleep(0.5)
                said = kiosk.stderr.readline()
                kiosk.send_signal(signal.SIGTERM)
                said += kiosk.communicate(timeout=LONG)[1]
            finally:
                kiosk.kill()
    assert rolls() == [["1", "1", "2", "3", "4"]]
    assert f"The stream at {phone.host} has stalled".encode() in said
    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(b"s3cret" in kept for kept in (said, *stored))


@pytest.mark.parametrize("film", ["table-i/ship-gentle", "table-j/airships-dribble"])
def test_untidy_play_is_followed_with_no_profile(labelled_dice, capsys, film):

    video = labelled_dice / "untidy" / f"{film}.mp4"
    stories = json.loads((video.parent / "films.json").read_text())["films"]
    (story,) = (story for story in stories if story["file"] == video.name)
    game = ["--game", story["game"], "--players", "Ann,Bo", "--presses", str(video.with_suffix(".presses"))]
    assert main(["replay", str(video), *game, "--json"]) == 0
    moves = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [faces(move["move"]) for move in moves] == [faces(move) for move in story["moves"]]
    assert moves[-1]["scores"] == story["scores"]


@pytest.fixture
def laptop(tmp_path):
    """Starts a kiosk that has never been calibrated, on the same data each time."""
    running = []

    def start(table):
        while running:
            running.pop().close()
        plan = replace(plan_for(tmp_path / "new"), game="ship", players=("Ann", "Bo"))
        running.append(Pub(plan, table, worker=AtOnce()))
        return running[0]

    yield start
    running.pop().close()


THROWS = [
    "1 2 3 4 5",
    "1 1 2 3 3",
    "2 2 3 5 5",
    "1 3 4 4 5",
    "2 3 3 4 5",
    "1 2 2 4 4",
]  # no ship, so all five again


def throw(pub, count):
    for number in range(count):
        if pub.state.over:
            pub.kiosk.start("ship", ("Ann", "Bo"))
        pub.tray.pick_up()
        pub.tray.throw(wanted := THROWS[number % len(THROWS)])
        pub.watch()
        assert faces(pub.moves[-1]) == wanted.split(), pub.says


@pytest.mark.parametrize("shape", ["rectangular", None], ids=["box lid", "bare table"])
def test_the_table_is_learnt_from_play_and_a_moved_camera_stops_no_game(laptop, tmp_path, shape):
    pub = laptop(VirtualTable(size=FRAME_SIZE, fps=15, look=replace(SMALL_TRAY, shape=shape)))
    assert "calibrat" not in pub.says
    throw(pub, play_first.LESSON + play_first.TRIAL - 1)
    assert pub.kiosk.orders.learnt is None
    throw(pub, 1)
    assert "has learnt this table" in pub.says
    throw(pub, 2)
    assert pub.kiosk.orders.learnt is not None
    assert (tmp_path / "new" / "learnt" / "profile").exists()
    assert not (tmp_path / "new" / "profile").exists()

    pub = laptop(pub.tray)
    throw(pub, play_first.TRIAL)
    assert pub.kiosk.orders.learnt is not None
    pub.tray.pick_up()
    pub.watch()
    pub.tray.set_zoom(0.75)
    pub.tray.shift_camera(0.1, 0.1)
    pub.watch(linger=5)
    throw(pub, 2)
    assert "calibrate" not in pub.says
    assert pub.kiosk.orders.learnt is None or not shape  # a bare table may look the same from anywhere


def test_a_profile_that_reads_no_better_is_not_kept(laptop, tmp_path, monkeypatch):
    monkeypatch.setattr(play_first, "from_folder", lambda _: calibrated(VirtualTable(size=(640, 360))))
    pub = laptop(small_table())
    throw(pub, play_first.LESSON + play_first.TRIAL)
    assert pub.kiosk.orders.learnt is None
    assert not (tmp_path / "new" / "learnt").exists()


def test_a_profile_that_hides_a_die_is_worse_than_none():
    table = small_table()
    profile = calibrated(table)
    table.lay("6 5 4 1 2")
    throws = [("standard", table.frame()[0])]
    assert gain(profile, throws) > -0.1
    assert gain(replace(profile, outline=profile.outline / 4), throws) == -float("inf")


def test_the_dark_is_mentioned_until_the_light_is_on(laptop):
    pub = laptop(small_table())
    throw(pub, 1)
    pub.watch(linger=play_first.LOOK_EVERY)
    pub.tray.set_light(0.1)
    pub.watch(linger=play_first.LOOK_EVERY + 1)
    assert Tip.LIGHT in pub.says
    pub.tray.set_light(1)
    pub.watch(linger=play_first.LOOK_EVERY + 1)
    assert Tip.LIGHT not in pub.says


def test_small_dice_get_their_tip_and_a_good_view_none():
    table = small_table()
    table.lay("6 5 4 1 2")
    image = table.frame()[0]
    assert tip_for(image, "standard") is None
    assert (
        tip_for(cv2.resize(image, None, fx=0.65, fy=0.65, interpolation=cv2.INTER_AREA), "standard")
        is Tip.CLOSER
    )


@pytest.mark.parametrize(("slant", "tip"), [(10, None), (45, Tip.ABOVE)])
def test_a_slanting_camera_gets_its_tip(slant, tip):
    shot = teaching_shot(default_rng(0), Stage(Look(), Camera(slant=slant)), dice_set(STANDARD), "4")
    assert tip_for(shot, STANDARD) is tip


class Window(display.Display):
    """Shows nothing, and gives one control at each look, a second apart."""

    def __init__(self, *controls):
        super().__init__("headless")
        self._waiting, self.titles = list(controls), []

    def events(self, now):
        self.titles.append(self.text)
        return [control(now + len(self.titles)) for control in [self._waiting.pop(0)]]


@pytest.mark.parametrize(
    ("controls", "camera"),
    [
        ([lambda at: Tap(STAND, at)], "usb:0"),
        ([lambda at: Tap(KEEP, at), lambda at: Tap(STAND, at)], "virtual"),
        ([lambda at: Touch(1, at)], "virtual"),
        ([lambda at: Command.QUIT], None),
    ],
)
def test_the_first_screen_offers_the_cameras_beside_the_virtual_table(
    tmp_path, monkeypatch, controls, camera
):
    class Built(Exception):
        pass

    def build(plan, *_):
        built.append(plan.camera)
        raise Built

    built, window = [], Window(*controls)
    monkeypatch.setattr(launch, "list_cameras", lambda: [CameraInfo("usb:0", "USB camera Acme")])
    monkeypatch.setattr(launch, "Display", lambda mode: window)
    monkeypatch.setattr(launch, "build", build)
    with suppress(Built):
        launch.launch(launch.Plan(tmp_path, SettingsFile()))
    assert "USB camera Acme" in window.titles[0]
    assert "The virtual table" in window.titles[0]
    assert built == [camera] * bool(camera)
