"""Dice as a laptop's lid or a propped phone sees them."""

from collections import Counter

import numpy as np
import pytest

from tests.reader.tables import picture
from vision import Doubt, Reader
from vision.dice_sets import STANDARD
from vision.synthetic import Camera, DieStyle, Look, Pose, Stage, dice_set
from vision.synthetic.trials import Trial, calibrate

PLACES = [(0, -1.2), (-4, -1), (-2, 1.5), (2.2, 1.3), (4, -0.8)]
TRIES = 8


def readings(stage, reader, count):
    rng = np.random.default_rng(0)
    for _ in range(TRIES):
        dice = [
            Pose.lying(DieStyle(), str(rng.integers(1, 7)), x, y, rng.uniform(0, 90))
            for x, y in PLACES[:count]
        ]
        trial = Trial(reader, picture(dice, table=stage), dice)
        yield trial, reader.read(trial.picture)


def outcomes(stage, reader, count):
    return Counter(trial.outcome(reading) for trial, reading in readings(stage, reader, count))


def test_a_lone_die_that_is_nearly_too_steep_is_right_or_doubted():
    tally = outcomes(Stage(Look(None), Camera(480, 300, die_size=38, slant=45)), Reader(), 1)
    assert tally["right"] > tally["wrong"] == 0


@pytest.mark.parametrize(("slant", "count"), [(30, 1), (30, 5), (38, 1), (38, 5), (45, 5)])
def test_top_faces_are_read_with_no_profile(slant, count):
    tally = outcomes(Stage(Look(None), Camera(480, 300, die_size=38, slant=slant)), Reader(), count)
    assert tally["wrong"] == 0
    assert tally["right"] >= TRIES - 1


def test_a_slanting_table_can_be_calibrated():
    stage = Stage(Look(), Camera(800, 480, die_size=34, slant=40))
    reader = Reader(STANDARD, calibrate(np.random.default_rng(0), stage, STANDARD, dice_set(STANDARD)))
    assert outcomes(stage, reader, 5) == {"right": TRIES}


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("slant", [60, 70])
def test_a_view_that_shows_more_side_than_top_is_unsure_and_says_why(slant, count):
    stage = Stage(Look(None), Camera(480, 300, die_size=38, slant=slant))
    for _, reading in readings(stage, Reader(), count):
        assert Doubt.STEEP in [die.doubt for die in reading.dice]
