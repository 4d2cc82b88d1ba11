"""Drawn tables whose dice or floors mislead the networks."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.reader.shortfalls import shortfall
from vision.read import detect
from vision.read.outputs import HEAT
from vision.reader import HAND
from vision.synthetic import scenes
from vision.synthetic.film import add_noise, cast_shadow, expose
from vision.synthetic.paint import flat_turn
from vision.synthetic.trials import Trial, set_up


def table(number):
    rng = np.random.default_rng([1, number])
    stage, styles, reader = set_up(rng, number)
    assert reader.profile
    return rng, stage, styles, reader


def outcomes(number):
    rng, stage, styles, reader = table(number)
    for _ in range(12):
        thrown = scenes.scatter(rng, styles, stage)
        trial = Trial(reader, scenes.photograph(rng, stage, thrown), thrown)
        yield trial.outcome(reader.read(trial.picture))


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(22, id="marbled, with tiny pips"),
        pytest.param(68, id="a glint in the middle pip of a 5"),
        pytest.param(228, id="flush, on a pale floor"),
        pytest.param(893, id="flush, and burnt out"),
        pytest.param(843, id="a black die on a coin"),
        pytest.param(853, id="ringed pips under glare"),
        pytest.param(311, id="five 1s that make the tray one huge 5"),
        pytest.param(788, id="shadows as square as dice"),
        pytest.param(1069, id="faint to the detector"),
        pytest.param(428, id="a floor like skin"),
        pytest.param(958, id="flush, and red on red", marks=shortfall("a flush die goes unseen")),
        pytest.param(96, id="the edge of a shadow across a 1"),
        pytest.param(719, id="thin gold letters, burnt out"),
    ],
)
def test_a_hard_table_calibrates_and_is_mostly_right_and_never_wrong(number):
    results = list(outcomes(number))
    assert "wrong" not in results
    assert results.count("right") >= 9


def test_a_hand_is_still_seen_over_a_floor_like_skin():
    rng, stage, styles, reader = table(428)
    thrown = scenes.scatter(rng, styles, stage)
    hand = scenes.random_hand(rng, *thrown[0].centre[:2])
    assert reader.read(stage.draw(thrown, [hand])).problem == HAND


def test_fewer_dice_than_a_set_are_read_as_they_are():
    rng, stage, styles, reader = table(0)
    for count in (1, 2, 3, 4, 4, 4):
        thrown = scenes.scatter(rng, styles[:count], stage)
        trial = Trial(reader, stage.draw(thrown), thrown)
        assert trial.outcome(reader.read(trial.picture)) == "right"


def test_a_floor_of_the_dices_own_colour_is_not_one_more_die():
    rng, stage, styles, reader = table(732)
    for _ in range(12):
        thrown = scenes.scatter(rng, styles[:4], stage)
        picture = add_noise(expose(stage.draw(thrown), 0.9, rng.uniform(0.75, 1.3)), 4, rng)
        assert len(reader.read(picture).dice) == 4


def test_a_black_die_that_glare_turns_grey_can_be_taught():
    _, _, reader = set_up(np.random.default_rng([3, 139]), 139)
    assert sum(face.dark for face in reader.profile.faces) == 6


def test_a_die_to_which_the_detector_is_nearly_blind_is_not_left_out(monkeypatch):
    rng, stage, styles, reader = table(0)
    picture = stage.draw(scenes.scatter(rng, styles, stage))
    run_detector, blinded = detect.run_detector, []

    def nearly_blind(small, model):
        maps = run_detector(small, model)
        if not blinded and maps[HEAT].max() > 0:
            row, column = np.unravel_index(maps[HEAT].argmax(), maps[HEAT].shape)
            near = maps[HEAT, max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3]
            near -= near.max() + 2.6
            blinded.append(True)
        return maps

    monkeypatch.setattr(detect, "run_detector", nearly_blind)
    assert len(reader.read(picture).dice) == 5
    assert blinded


@cache
def shadowed(number):
    """The faces thrown and the faces surely read, with a shadow's edge across one die at each angle."""
    sure = []
    rng, stage, styles, reader = table(number)
    for _ in range(4):
        thrown = scenes.scatter(rng, styles, stage)
        lit, at = stage.draw(thrown), stage.camera.project(thrown[0].centre + np.array([0, 0, 0.5]))
        for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False):
            half = np.array([(0, 1), (0, -1), (1, -1), (1, 1)]) @ flat_turn(angle) * 2000
            trial = Trial(reader, lit.copy(), thrown)
            cast_shadow(trial.picture, at + half, 0.62, 2)
            if (reading := reader.read(trial.picture)).sure:
                sure.append([Counter(die.face for die in dice) for dice in (thrown, reading.dice)])
    return sure


@pytest.mark.parametrize("number", [26, 30, 54])
def test_the_edge_of_a_deep_shadow_across_a_face_is_never_misread(number):
    assert shadowed(number)
    assert all(read <= thrown for thrown, read in shadowed(number))


@pytest.mark.parametrize(
    "number", [26, *(pytest.param(n, marks=shortfall("a die goes unseen")) for n in (30, 54))]
)
def test_the_edge_of_a_deep_shadow_hides_no_die(number):
    assert all(read == thrown for thrown, read in shadowed(number))


def test_a_square_shadow_in_a_teaching_shot_is_not_a_sixth_die():
    assert set_up(np.random.default_rng([4, 55]), 55)[2].profile


def test_a_face_that_wear_makes_like_a_lower_one_is_taught_and_never_misread():
    assert "wrong" not in list(outcomes(277))


@pytest.mark.parametrize(
    ("seed", "number", "throw"),
    [
        pytest.param(0, 122, 28, id="a black 2 whose side shows two more pips"),
        pytest.param(5, 59, 26, id="a burnt-out 3"),
        pytest.param(6, 98, 25, id="a 5 with a faint middle pip", marks=shortfall("it is read as a 4")),
        pytest.param(5, 72, 34, id="two specks in a stone table"),
        pytest.param(7, 51, 20, id="a die on a token"),
        pytest.param(7, 71, 41, id="black on black in the dark"),
        pytest.param(7, 107, 30, id="a pale die by a dark wall"),
    ],
)
def test_a_misleading_throw_is_right_or_asked_about(seed, number, throw):
    rng = np.random.default_rng([seed, number])
    stage, styles, reader = set_up(rng, number)
    for _ in range(throw + 1):
        thrown = scenes.scatter(rng, styles, stage)
        trial = Trial(reader, scenes.photograph(rng, stage, thrown), thrown)
    assert trial.outcome(reader.read(trial.picture)) != "wrong"
