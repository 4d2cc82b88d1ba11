import json

import cv2
import numpy as np
import pytest

from vision.calibration.alignment import filled
from vision.calibration.outline import find_outline, find_tray, whole_picture
from vision.calibration.shapes import SHAPES, adjusted, reshaped
from vision.synthetic import Camera, Look, Stage
from vision.synthetic.scenes import photograph, random_table
from vision.synthetic.virtual import VirtualTable

WOOD = ("wood", (0.15, 0.22, 0.36))


def stage(shape="rectangular", shift=(0, 0), size=26, **look):
    return Stage(Look(shape=shape, **look), Camera(640, 360, die_size=size, slant=15, shift=shift))


def fit(picture, floor):
    """The share of the floor that the outline holds, and its area as a multiple of the floor's."""
    found, floor = filled(find_outline(picture), picture.shape), filled(floor, picture.shape)
    return (found & floor).sum() / floor.sum(), found.sum() / floor.sum()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("look", [{}, {"floor": WOOD, "rim": WOOD, "table": WOOD}], ids=["felt", "all wood"])
def test_the_outline_holds_the_floor_and_little_else(shape, look):
    table = stage(shape, **look)
    held, area = fit(table.empty, table.outline)
    assert held > 0.99
    assert area < 1.5


def test_any_pub_table_keeps_its_floor():
    rng = np.random.default_rng(101)
    tables = [random_table(rng, 640, 360) for _ in range(10)]
    held, areas = zip(*(fit(photograph(rng, table, []), table.outline) for table in tables), strict=True)
    assert min(held) > 0.96
    assert np.median(areas) < 1.35


def test_a_long_shadow_of_the_wall_leaves_no_die_outside():
    table = random_table(np.random.default_rng([0, 186]), 960, 540)
    found = find_outline(table.empty).astype(np.float32)
    worst = min(cv2.pointPolygonTest(found, tuple(corner), True) for corner in table.outline)
    assert worst > -0.8 * table.camera.die_size


def test_the_grain_of_the_table_is_not_an_outer_rim():
    table = VirtualTable(size=(960, 540))
    table.lay("6 5 4 1 2")
    areas = [cv2.contourArea(find_outline(table.frame()[0])) for _ in range(3)]
    assert max(areas) < 0.68 * 960 * 540  # with all of its rim, the tray covers 0.72


def test_planks_that_run_down_the_picture_are_not_a_tray():
    table = stage("octagonal", mats=0)
    for x in (40, 70, 100, 540, 570, 600):
        cv2.line(table.empty, (x, 0), (x, 360), (5, 5, 10), 3)
    assert fit(table.empty, table.outline)[1] < 1.5
    assert not find_tray(table.empty).cut_off


def test_a_crest_printed_on_the_floor_is_not_the_tray():
    table = stage()
    for radius in (72, 84):
        cv2.circle(table.empty, (320, 180), radius, (60, 200, 230), 4)
    assert fit(table.empty, table.outline)[0] > 0.99


def test_a_tray_to_one_side_is_found():
    table = stage("round", shift=(-150, 0), size=22)
    held, area = fit(table.empty, table.outline)
    assert held > 0.99
    assert area < 1.5


@pytest.mark.parametrize("shape", SHAPES)
def test_a_tray_that_runs_out_of_the_picture_is_cut_off(shape):
    assert not find_tray(stage(shape).empty).cut_off
    assert find_tray(stage(shape, shift=(0, 75)).empty).cut_off


@pytest.mark.parametrize("size", [(360, 640), (1, 1), (4, 900), (700, 300)])
def test_with_no_tray_the_whole_picture_is_used(size):
    blank = np.full((*size, 3), 90, np.uint8)
    assert find_tray(blank) is None
    assert (find_outline(blank) == whole_picture(blank)).all()


def test_no_run_of_adjustments_loses_the_outline():
    outline = reshaped(np.float32([(100, 50), (540, 310)]), "octagonal")
    assert np.allclose(np.ptp(outline, axis=0), (440, 260))
    for change in ({"wider": -0.02, "taller": -0.02}, {"right": 0.02}, {"down": -0.02}):
        for _ in range(1000):
            outline = adjusted(outline, (360, 640, 3), **change)
    assert 500 < filled(outline, (360, 640)).sum() < 5000


@pytest.mark.parametrize("name", ["table-a", "table-b", "table-c"])
def test_every_die_on_a_path_traced_table_lies_inside(labelled_dice, name):
    folder = labelled_dice / "rendered" / name
    tray = find_tray(cv2.imread(str(folder / "empty.jpg")))
    pictures = json.loads((folder / "labels.json").read_text())["images"]
    rolls = [picture for picture in pictures if picture["file"].startswith("rolls")]
    assert all(tray.holds(die["x"], die["y"]) for roll in rolls for die in roll["dice"])
    assert rolls
    assert not tray.cut_off
