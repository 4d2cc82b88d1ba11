"""Kinds of dice and grounds that a pub's own tray does not have, read with no profile."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.reader.tables import lying, picture, profile, said
from vision import Reader
from vision.reader import HAND
from vision.synthetic import Camera, DieStyle, Look, Pose, Stage, grounds, logos, makes, scenes
from vision.synthetic.trials import Trial

TRIES = 10


def close_up(rng, styles, ground=None):
    stage = Stage(Look(None, floor=("plain", (0.6, 0.6, 0.6))), Camera(240, 200, die_size=44))
    if ground:
        ground(stage.empty, np.array([120, 100]), 44, rng)
    dice = [Pose.lying(style, style.faces[rng.integers(6)], 0, 0, rng.uniform(0, 90)) for style in styles]
    trial = Trial(Reader(), picture(dice, table=stage), dice)
    return trial, trial.reader.read(trial.picture)


def outcomes(make, ground=None):
    rng = np.random.default_rng(0)
    return Counter(
        trial.outcome(reading)
        for trial, reading in (close_up(rng, [make(rng)], ground) for _ in range(TRIES))
    )


@pytest.mark.parametrize("ground", [grounds.cup, grounds.grille, grounds.bare_wood, grounds.printed])
def test_a_die_in_a_cup_or_on_a_pattern_is_never_an_empty_tray(ground):
    tally = outcomes(lambda rng: DieStyle(maker=rng.integers(1000)), ground)
    assert tally["wrong"] == 0
    assert tally["right"] >= 8


@pytest.mark.parametrize(
    "make",
    [
        makes.casino,
        makes.swirled,
        makes.coloured_ink,
        makes.coloured_body,
        makes.two_coloured,
        makes.large_ace,
    ],
)
def test_rarer_makes_of_dice(make):
    tally = outcomes(make)
    assert tally["wrong"] == 0
    assert tally["right"] >= 8


def test_wood_and_card_are_not_a_hand():
    rng = np.random.default_rng(0)
    assert HAND not in [close_up(rng, [DieStyle()], grounds.bare_wood)[1].problem for _ in range(TRIES)]


def test_a_logo_on_a_black_die_is_not_the_star():
    rng, black = np.random.default_rng(0), DieStyle(dark=True, body=(0.1, 0.1, 0.1), ink=(0.9, 0.9, 0.9))
    for _ in range(TRIES):
        trial, _ = close_up(rng, [replace(black, designs=dict.fromkeys(black.faces, logos.random_logo(rng)))])
        assert not Reader("airships").read(trial.picture).sure


@pytest.mark.parametrize("heading", [0, 45, 90])
def test_a_flush_row_seen_from_25_degrees(heading):
    stage = Stage(Look(None), Camera(400, 300, die_size=34, slant=25, heading=heading))
    row = [Pose.lying(DieStyle(), face, 1.01 * place, 0) for place, face in enumerate("64251", -2)]
    assert said(Reader().read(picture(row, table=stage))) == "6 4 2 5 1"


def test_a_die_cocked_on_its_neighbour_is_never_flat():
    rng = np.random.default_rng(0)
    for _ in range(TRIES):
        dice = lying("1 2 3 4 5", places=[(-6, -3), (-3, 2.5), (0, -1), rng.normal((0, -1), 1), (6, -2)])
        dice[3] = scenes.leaning_on(rng, dice[3], dice[2], rng.uniform(25, 45))
        assert not Reader("standard", profile()).read(picture(dice)).sure
