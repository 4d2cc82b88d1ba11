"""Drawn tables whose dice or floors mislead the networks. They are not the benchmark's tables."""

import numpy as np
import pytest

from kiosk.bench.throws import FRAME, Trial, calibrate
from vision import Reader
from vision.reader import HAND
from vision.synthetic import scenes


def table(number):
    rng, dice = np.random.default_rng([1, number]), "airships" if number % 2 else "standard"
    stage, styles = scenes.random_table(rng, *FRAME), scenes.random_dice(rng, dice)
    return rng, stage, styles, Reader(dice, calibrate(rng, stage, dice, styles))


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
