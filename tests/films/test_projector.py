from concurrent.futures import Executor, Future
from math import inf

import numpy as np

from kiosk.core.projector import LOOP_SECONDS, Projector
from kiosk.operator.services import AtOnce
from tests.films.test_reel import filmed, picture

FILM, STILL = filmed(range(0, 62, 2)).cut(-inf, inf).result(), picture(60)


def place(image):
    return int(np.argmax(image[170, :, 0] > 200)) - 260


def test_a_second_of_film_takes_three_then_holds_on_the_still_and_runs_again():
    projector = Projector(AtOnce())
    shown = [projector.picture(FILM, STILL, 50 + step / 10 + 0.01) for step in range(80)]
    assert all(abs(place(image) - 2 * step) <= 2 for step, image in enumerate(shown[:30]))
    assert all(image is STILL for image in shown[31 : int(10 * LOOP_SECONDS)])
    assert place(shown[-1]) in (26, 28)


def test_a_worker_that_is_busy_costs_frames_and_never_a_wait():
    class Stuck(Executor):
        jobs = 0

        def submit(self, *_):
            self.jobs += 1
            return Future()

    projector = Projector(worker := Stuck())
    assert all(projector.picture(FILM, STILL, step / 10) is STILL for step in range(25))
    assert worker.jobs == 1


def test_a_film_that_does_not_fit_its_picture_shows_the_picture():
    small = STILL[:100, :100]
    assert Projector(AtOnce()).picture(FILM, small, 0) is small
