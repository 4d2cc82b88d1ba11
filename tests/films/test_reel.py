from concurrent.futures import Executor, Future
from math import inf

import numpy as np
import pytest

from kiosk.films import FilmReel, reel
from kiosk.operator.services import AtOnce
from vision.profile import Profile

BACKDROP = np.full((360, 640, 3), 90, np.uint8)


def picture(place):
    image = BACKDROP.copy()
    image[160:180, 260 + place % 80 : 280 + place % 80] = 250
    return image


def filmed(places, profile=None):
    made = FilmReel(AtOnce())
    made.profile = profile
    for number, place in enumerate(places):
        made.add(picture(place), 100 + number / 30)
    return made


def test_frames_are_cropped_to_the_tray_and_come_back_in_their_place():
    tray = np.array([(250, 140), (380, 140), (380, 200), (250, 200)], float)
    film = filmed(range(0, 50, 5), Profile(BACKDROP, tray, 20)).cut(-inf, inf).result()
    assert {frame.crop for frame in film.frames} == {(208, 96, 202, 134)}
    for number, (image, seconds) in enumerate(film.pictures(BACKDROP)):
        assert seconds == pytest.approx(number / 30)
        assert np.abs(image.astype(int) - picture(5 * number)).max() < 30
    assert number == 9


def test_a_long_wait_takes_no_room_and_leaves_no_gap():
    film = filmed([0, 10, *[20] * 3000, 30, 40]).cut(-inf, inf).result()
    steps = np.diff([frame.seconds for frame in film.frames])
    assert steps.min() > 0
    assert steps.max() < 0.07
    assert len(film.frames) < 30 * reel.LONGEST_STILL + 10
    assert len({frame.jpeg for frame in film.frames}) == 5


def test_a_cut_begins_with_the_frame_that_was_showing_and_ends_on_time():
    film = filmed([0, *[20] * 300, 30, 40, 50]).cut(108, 100 + 302 / 30).result()
    places = [int(np.argmax(image[170, :, 0] > 200)) - 260 for image, _ in film.pictures(BACKDROP)]
    assert list(dict.fromkeys(places)) == [20, 30, 40]


def test_the_action_is_the_end_of_the_movement_however_long_the_dice_then_lay():
    film = filmed([*range(0, 450, 5), *[7] * 60]).cut(-inf, inf).result().action()
    assert len(film.frames) == pytest.approx(1.5 * 30, abs=1)
    assert film.frames[-1].seconds == pytest.approx(100 + 90 / 30)


def test_endless_movement_stays_within_the_limit(monkeypatch):
    monkeypatch.setattr(reel, "MOST_BYTES", 100_000)
    film = filmed(range(0, 1400, 7)).cut(-inf, inf).result()
    assert 80_000 < film.size <= 100_000
    assert film.frames[-1].seconds == pytest.approx(100 + 199 / 30)


def test_a_worker_that_is_stuck_costs_frames_and_never_a_wait():
    class Stuck(Executor):
        jobs = 0

        def submit(self, *_):
            self.jobs += 1
            return Future()

    made = FilmReel(worker := Stuck())
    for number in range(100):
        made.add(BACKDROP, number / 30)
    assert not made.cut(0, 4).done()
    assert worker.jobs == reel.MOST_WAITING + 1


def test_frames_from_before_a_cut_are_let_go():
    made = filmed(range(0, 200, 5))
    film = made.cut(100.5, inf).result()
    assert len(film.frames) == 25
    assert made.cut(-inf, inf).result().frames == film.frames
