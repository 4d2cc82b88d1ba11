"""When a reading is given, and when it is not."""

import cv2
import numpy as np
import pytest

from tests.watch.scene import Scene, in_words, with_dice
from vision.reader import Reader
from vision.reading import Tray
from vision.synthetic.virtual import VirtualTable
from vision.watch import Watcher
from vision.watch.frame_gate import FrameGate
from vision.watch.motion import Framing

NO_NEWS = {
    "a hand passes over": lambda scene: scene.pass_hand(),
    "a shadow crosses": lambda scene: scene.shadow(1),
    "the light halves": lambda scene: scene.set_light(0.5),
    "the light turns blue": lambda scene: scene.set_light(0.9, tint=(1.1, 0.8, 0.6)),
    "the camera refocuses": lambda scene: scene.refocus(),
    "the camera is knocked": lambda scene: scene.shift_camera(0.05, 0.02),
    "frames are lost": lambda scene: scene.drop_frames(1),
}


@pytest.mark.parametrize("what", NO_NEWS)
def test_there_is_no_reading_when(what):
    scene = with_dice("1 2 6")
    NO_NEWS[what](scene)
    assert scene.seen(1.3) == []
    assert scene.watcher.tray is Tray.STILL
    scene.throw("4 5")  # one die alone may stop so soon that it looks placed
    assert scene.seen() == [{"unmoved": "1 2 6", "tumbled": "4 5"}]


def test_the_tray_is_empty_then_moving_then_still_and_blocked_under_a_hand():
    scene = Scene()
    assert scene.seen() == [{}]
    assert scene.watcher.tray is Tray.EMPTY
    scene.throw("3 4")
    scene.readings()
    assert Tray.MOVING in scene.trays
    assert scene.watcher.tray is Tray.STILL
    scene.cover(5)
    assert scene.seen() == []
    assert Tray.BLOCKED in scene.trays


@pytest.mark.parametrize("fps", [15, 30])
@pytest.mark.parametrize("trouble", ["spinning", "repeats", "onlooker", "shadow", "refocus"])
def test_dice_are_read_only_at_rest_and_before_a_hand_can_come_back(trouble, fps):
    scene = Scene(fps=fps, seed=2)
    scene.readings()
    {
        "spinning": lambda: None,
        "repeats": lambda: scene.repeat_frames(3, after=0.5),
        "onlooker": lambda: scene.rest_hand(3),
        "shadow": lambda: scene.shadow(2),
        "refocus": lambda: scene.refocus(after=0.8),
    }[trouble]()
    scene.throw("2 3 5", spinning="5" if trouble == "spinning" else "")
    rested, given = 0.0, []
    for image, seconds in scene.frames(0.3):
        rested = seconds if scene.rolling else rested
        if reading := scene.watcher.see(image, seconds):
            given.append((seconds, in_words(reading)))
    ((when, words),) = given
    assert words == {"tumbled": "2 3 5"}
    assert 0 < when - rested <= 0.41


def test_dice_that_land_where_others_lay_long_are_not_taken_for_a_hand():
    scene = Scene(tray="round")
    for _ in range(3):
        scene.cup("1 2 3 4 5")
        scene.readings(1.5)
        scene.pick_up()
        scene.throw("1 2 3 5 6")
        assert scene.seen(0.2)[-1] == {"tumbled": "1 2 3 5 6"}
        scene.lay("")


def test_a_throw_that_is_snatched_up_at_once_is_still_read():
    scene = Scene()
    scene.throw("2 3 5")
    scene.pick_up()
    assert scene.seen()[-2:] == [{"tumbled": "2 3 5"}, {}]


@pytest.mark.parametrize("seed", range(6))
def test_a_throw_does_not_wait_for_an_onlookers_hand(seed):
    scene = Scene(seed=seed)
    scene.readings()
    scene.next_player()
    scene.rest_hand(4)
    scene.throw("1 2 3 5 6")
    assert scene.seen(0.2) == [{"tumbled": "1 2 3 5 6"}]


def test_dice_are_found_again_after_the_lights_go_out():
    scene = with_dice("2 3")
    scene.set_light(0)
    assert not scene.readings(1)[-1].sure
    scene.set_light(1)
    last = scene.readings(1.5)[-1]
    assert last.sure
    assert "tumbled" not in in_words(last)
    assert len(last.dice) == 2


def test_the_detector_is_not_run_on_a_still_tray(monkeypatch):
    scene = with_dice("2 3")
    monkeypatch.setattr(Reader, "glance", lambda *_: pytest.fail("glanced"))
    monkeypatch.setattr(scene.watcher.reader, "read", lambda *_: pytest.fail("read"))
    assert scene.seen(5) == []


@pytest.mark.parametrize("shape", [(1, 1), (7, 300), (90, 160)])
def test_noise_of_any_shape_is_never_a_throw(shape):
    watcher, rng = Watcher(Reader()), np.random.default_rng(0)
    readings = [watcher.see(rng.integers(256, size=(*shape, 3), dtype=np.uint8), n / 15) for n in range(12)]
    assert not any(reading.sure and reading.dice for reading in readings if reading)


def test_dice_keep_their_tracks_when_the_camera_is_knocked_round():
    scene = with_dice("1 2 6", profile=False)
    knock = cv2.getRotationMatrix2D((320, 180), 5, 1)
    knock[:, 2] += (45, 12)
    scene.throw("4 5")
    frames = (
        (cv2.warpAffine(image, knock, scene.size, borderMode=cv2.BORDER_REFLECT), at)
        for image, at in scene.frames()
    )
    last = [reading for frame in frames if (reading := scene.watcher.see(*frame))][-1]
    assert in_words(last)["tumbled"] == "4 5"
    assert sorted(die.face for die in last.dice if die.track <= 3) == ["1", "2", "6"]


def test_an_arm_is_never_taken_for_a_moving_camera():
    table, gate = VirtualTable(size=(640, 360), fps=15, tray="octagon"), FrameGate()
    checks = np.random.default_rng(0).integers(256, size=(20, 20, 3), dtype=np.uint8)
    sleeve, empty = cv2.resize(checks, (260, 260), interpolation=cv2.INTER_NEAREST), table.frame()[0]
    for step in range(8):
        image = empty.copy()
        image[60:320, 150 + 12 * step : 410 + 12 * step] = sleeve
        assert gate.admit(image, step / 15).framing == Framing()


def test_a_picture_that_is_sent_again_in_mid_roll_is_not_read():
    scene, given = Scene(), []
    scene.wait(0.3)
    scene.throw("1")
    for image, seconds in scene.frames():
        for again in range(3 if scene.rolling else 1):
            given.append((scene.rolling, scene.watcher.see(image, 3 * seconds + again / 15)))
    assert [(rolling, reading.dice[0].face) for rolling, reading in given if reading and reading.dice] == [
        (False, "1")
    ]


@pytest.mark.parametrize(("face", "turned"), [("3", "1"), ("1", "3"), ("2", "4"), ("5", "4")])
def test_a_die_that_is_turned_on_its_spot_to_a_like_face_is_read_again(face, turned):
    scene = with_dice(face)
    scene.turn(face, turned)
    assert list(scene.seen()[-1].values()) == [turned]
