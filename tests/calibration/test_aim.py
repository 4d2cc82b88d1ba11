import cv2
import numpy as np
import pytest

from vision.calibration.aim import Advice, blur, judge
from vision.calibration.outline import find_tray
from vision.calibration.stillness import Stillness
from vision.reading import Die
from vision.synthetic import Camera, Look, Pose, Stage, dice_set
from vision.synthetic.film import add_noise, expose


def picture(**look):
    stage = Stage(Look(mats=0, **look), Camera(768, 432, die_size=31))
    styles = dice_set("standard")
    return stage.draw([Pose.lying(style, "5", 2.5 * n - 5, n - 2, 20 * n) for n, style in enumerate(styles)])


@pytest.fixture(scope="module")
def good():
    return picture()


@pytest.fixture(scope="module")
def tray(good):
    return find_tray(good)


def banded(image, phase):
    bands = 1 + 0.1 * np.sin(np.arange(len(image)) / 25 + phase)
    return np.clip(image * bands[:, None, None], 0, 255).astype(np.uint8)


def test_rolling_bands_are_flicker(good, tray):
    assert judge([banded(good, 2.1 * n) for n in range(8)], tray) == [Advice.FLICKER]


def test_a_camera_finding_its_exposure_is_not_flicker(good, tray):
    assert judge([expose(good, 0.7 + 0.04 * n) for n in range(8)], tray) == []


def test_a_grainy_picture_is_too_dark_however_bright_the_camera_makes_it(good, tray):
    assert Advice.DARK in judge([add_noise(good, 18, np.random.default_rng(0))], tray)


def test_a_washed_out_picture_is_too_bright(good, tray):
    assert Advice.BRIGHT in judge([expose(good, 14)], tray)


@pytest.mark.parametrize("floor", [("leather", (0.06, 0.06, 0.06)), ("plain", (0.8, 0.8, 0.8))])
def test_a_black_tray_is_not_darkness_nor_a_white_one_glare(floor):
    image = picture(floor=floor)
    assert judge([image], find_tray(image)) == []


def test_a_bare_table_has_no_tray():
    image = picture(shape=None)
    assert judge([image], find_tray(image)) == [Advice.NO_TRAY]
    assert judge([image], None, [Die((), 0, 100, 100, 40)]) == [Advice.NO_TRAY]  # dice on a bare table


@pytest.mark.parametrize("name", ["table-a", "table-b", "table-c"])
def test_a_path_traced_table_passes_until_it_is_blurred(labelled_dice, name):
    image = cv2.imread(str(labelled_dice / "rendered" / name / "teach" / "standard-5.jpg"))
    tray = find_tray(image)
    assert judge([image], tray) == []
    assert judge([cv2.GaussianBlur(image, (0, 0), 4)], tray) == [Advice.BLURRED]


def test_a_shot_waits_for_the_tray_but_not_for_flicker_or_the_table_round_it(good, tray):
    stillness = Stillness(tray.outline)
    for n in range(10):
        stillness.see(cv2.circle(good.copy(), (200 + 30 * n, 200), 20, (150, 170, 220), -1), n / 10)
    assert stillness.rests == 0
    for n in range(10, 30):
        stillness.see(cv2.circle(banded(good, 2.1 * n), (5, 14 * n), 15, (255, 255, 255), -1), n / 10)
    assert stillness.rests == 1


@pytest.mark.parametrize("strip", range(3, 8))
def test_two_sharp_edges_side_by_side_never_measure_wider_than_they_are_apart(strip):
    # As on a black die under glare: a white pip, a strip of grey, and then the dark floor.
    patch = np.full((80, 80, 3), 20, np.uint8)
    patch[:, 40:], patch[:, 40 + strip :] = 130, 240
    assert blur(patch) < strip


@pytest.mark.parametrize("sigma", [1.5, 2, 3, 4])
def test_the_blur_of_an_edge_is_measured(sigma):
    edge = np.full((80, 80, 3), 20, np.uint8)
    edge[:, 40:] = 240
    assert blur(cv2.GaussianBlur(edge, (0, 0), sigma)) == pytest.approx(sigma, rel=0.25)
