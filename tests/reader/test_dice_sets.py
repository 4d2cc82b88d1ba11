"""A dice set is a value: the reader, the drawing and calibration take one that they have never heard of."""

import copy
import json
import pickle

import numpy as np
import pytest

from tests.reader.tables import lying, picture, said, stage
from vision import Doubt, Profile, Reader, VisionError
from vision.dice_sets import AIRSHIPS, DiceSet, as_dice_set
from vision.synthetic import dice_set
from vision.synthetic.trials import calibrate

ROMAN = DiceSet("roman", ("1", "2", "3", "V", "X", "6"), ("1", "2", "3", "V", "X", "star"))


def test_a_new_set_is_taught_stored_and_read():
    styles = dice_set(ROMAN)
    taught = calibrate(np.random.default_rng(0), stage(), ROMAN, styles)
    profile = Profile.from_bytes(taught.to_bytes(), "profile")
    assert profile.sets == ("roman",)
    assert said(Reader(ROMAN, profile).read(picture(lying("6 V 1 X star", styles)))) == "6 V 1 X star"


def test_a_face_that_the_set_lacks_is_doubted():
    dice = Reader(ROMAN).read(picture(lying("4 2"))).dice
    assert [die.doubt for die in dice] == [Doubt.OTHER_SET, None]
    assert {guess.face for guess in dice[1].guesses} == {"1", "2", "3", "6", "V", "X", "star"}


def test_a_set_is_compared_and_written_as_its_name():
    assert Reader("airships").dice == Reader(AIRSHIPS).dice == "airships"
    assert json.dumps(ROMAN) == '"roman"'


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda dice: pickle.loads(pickle.dumps(dice))])
def test_a_copy_keeps_its_faces(copied):
    assert (copied(ROMAN).black, copied(ROMAN).noun) == (ROMAN.black, "Roman dice")


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(VisionError, match="'roman': choose standard or airships"):
        as_dice_set("roman")
