from dataclasses import replace

import numpy as np
import pytest

from tests.reader.tables import CAMERA, lying, picture, profile, said
from vision import Reader
from vision.crops import Pyramid
from vision.read import detect
from vision.read.change import TrayChange
from vision.read.outputs import HEAT
from vision.reader import HAND
from vision.synthetic import DieStyle, Hand, Look
from vision.synthetic.film import expose

HUDDLE = [(4, 2), (5.4, 2.6)]


def share_looked_at(frame):
    change = TrayChange(Pyramid(frame), profile().die_size, profile())
    looked_at = sum(region.small[..., 0].size * region.steps.prod() for region in change.regions())
    return looked_at / np.count_nonzero(profile().mask())


@pytest.mark.parametrize("gain", [1, 0.7, (1, 0.45, 0.9)])
def test_only_the_dice_are_looked_at_under_any_light(gain):
    frame = expose(picture(lying("3 5", places=HUDDLE)), np.array(gain))
    assert share_looked_at(frame) < 1 / 5
    assert said(Reader("standard", profile()).read(frame)) == "3 5"


def test_the_floor_between_dice_that_lie_far_apart_is_not_looked_at():
    assert share_looked_at(picture(lying("3 5", places=[(-7, -3.8), (7, 3.8)]))) < 1 / 4


@pytest.mark.parametrize("place", [(-7, -3.8), (7, -3.8), (-7, 3.8), (7, 3.8)])
def test_a_die_of_the_floors_colour_is_found_far_from_the_rest(place):
    hidden = DieStyle(dark=True, body=Look().floor[1], ink=(0.9, 0.9, 0.9))
    dice = lying("1 5", [hidden, DieStyle()], [place, (0, 0)])
    read = Reader("standard", profile()).read(picture(dice)).dice
    assert sorted(die.face for die in read) == ["1", "5"]
    at = CAMERA.project(np.array([*place, 1]))
    assert min(np.hypot(die.x - at[0], die.y - at[1]) for die in read) < 4


def test_a_hand_far_from_the_dice_is_seen():
    frame = picture(lying("3 5", places=HUDDLE), [Hand(-5, -1, curl=0.2)])
    assert Reader("standard", profile()).read(frame).problem == HAND


@pytest.mark.parametrize("lowered_to", [-2.6, -20], ids=["nearly", "wholly"])
def test_a_die_to_which_the_detector_is_blind_is_not_left_out(monkeypatch, lowered_to):
    reader, run_detector, blinded = Reader("standard", profile()), detect.run_detector, []

    def blind(small, model):
        maps = run_detector(small, model)
        if not blinded and maps[HEAT].max() > 0:
            row, column = np.unravel_index(maps[HEAT].argmax(), maps[HEAT].shape)
            near = maps[HEAT, max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3]
            near += lowered_to - near.max()
            blinded.append(True)
        return maps

    monkeypatch.setattr(detect, "run_detector", blind)
    assert len(reader.read(picture(lying("1 2 3 4 5"))).dice) == 5
    assert blinded


@pytest.mark.parametrize("length", [0.5, 1, 1.6])
def test_a_blur_that_no_detector_found_makes_the_reading_unsure(length):
    dice = lying("1 2 3 4 5")
    dice[2] = replace(dice[2], smear=(length, 0.2))
    reader = Reader("standard", profile())
    others = reader.glance(picture([*dice[:2], *dice[3:]]), profile().die_size).candidates
    assert not reader.read(picture(dice), peaks=others).sure


def test_a_watchers_peaks_are_read_without_the_detector(monkeypatch):
    reader, frame = Reader("standard", profile()), picture(lying("1 2 3 4 5"))
    peaks = reader.glance(frame, profile().die_size).peaks
    monkeypatch.delattr(detect, "run_detector")
    assert said(reader.read(frame, peaks=peaks)) == "1 2 3 4 b5"
