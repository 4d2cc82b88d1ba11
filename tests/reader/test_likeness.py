from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.reader.tables import lying, picture, said, stage
from vision import Reader
from vision.dice_sets import STANDARD
from vision.read.likeness import Pattern, likeness
from vision.synthetic import DieStyle
from vision.synthetic.trials import calibrate

TWO = [(-9, -9), (9, 9)]


def face(pips, turn=0, zoom=1, shift=0, faded=()):
    large = np.full((320, 320), 220, np.uint8)
    for places, shade in ((pips, 30), (faded, 150)):
        for x, y in places:
            cv2.circle(large, (160 + 8 * x, 160 + 8 * y), 28, shade, -1)
    move = cv2.getRotationMatrix2D((160, 160), turn, zoom)
    move[:, 2] += 8 * shift
    moved = cv2.warpAffine(large, move, (320, 320), borderValue=220)
    return cv2.resize(moved, (40, 40), interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("seed", range(8))
def test_a_faded_middle_pip_tells_a_3_from_a_2_however_the_die_lies(seed):
    rng = np.random.default_rng(seed)
    patterns = [Pattern(face(TWO)), Pattern(face(TWO, faded=[(0, 0)]))]
    for shown, faded in enumerate([(), [(0, 0)]]):
        seen = face(TWO, rng.uniform(0, 360), rng.uniform(0.93, 1.07), rng.uniform(-2, 2), faded)
        left_over = 1 - likeness(cv2.GaussianBlur(seen, (0, 0), rng.uniform(0.3, 1.2)), patterns)
        assert left_over[shown] < left_over[1 - shown] / 1.5


def test_a_slope_of_light_does_not_spoil_a_match():
    shaded = (face(TWO) * 0.5 + np.linspace(0, 120, 40)).astype(np.uint8)
    assert likeness(shaded, [Pattern(face(TWO))])[0] > 0.98


@pytest.mark.parametrize("other", [255 - face(TWO), face([])], ids=["negative", "blank"])
def test_a_face_is_unlike_its_negative_and_a_blank(other):
    assert likeness(other, [Pattern(face(TWO))])[0] < 0.5


def test_gold_marks_on_white_are_taught_boldly():
    styles = [replace(DieStyle(), body=(0.9, 0.9, 0.9), ink=(0.2, 0.8, 0.9))] * 5
    profile = calibrate(np.random.default_rng(0), stage(), STANDARD, styles)
    assert min(np.ptp(taught.picture[8:32, 8:32]) for taught in profile.faces) > 70
    assert said(Reader("standard", profile).read(picture(lying("1 2 3 5 6", styles)))) == "1 2 3 5 6"
