"""The virtual table as a camera. What it draws is read in tests/watch and tests/stories."""

import cv2
import numpy as np
import pytest

from vision.synthetic import Look
from vision.synthetic.virtual import VirtualTable
from vision.synthetic.virtual.physics import RADIUS, Disc, Walls, roll


def small_table(**options):
    return VirtualTable(size=(320, 180), fps=15, **options)


def last_frame(table):
    table.skip()
    return table.frame()[0]


def white_dice(frame):
    bright = cv2.morphologyEx(np.uint8(frame.min(2) > 150), cv2.MORPH_CLOSE, np.ones((2, 2)))
    return sum(cv2.connectedComponentsWithStats(bright)[2][1:, cv2.CC_STAT_AREA] > 25)


def test_the_same_seed_gives_the_same_film_and_another_does_not():
    def film(seed):
        table = small_table(seed=seed)
        table.throw(3)
        return b"".join(image.tobytes() for image, _ in table.frames())

    assert film(1) == film(1) != film(2)


def test_dice_come_and_go_as_they_are_told():
    table = small_table()
    table.throw("6 5 4")
    assert white_dice(last_frame(table)) == 3
    table.pick_up(leave="6 1")
    assert white_dice(last_frame(table)) == 1
    table.throw("2 3", lost="3")
    assert white_dice(last_frame(table)) == 2
    table.pick_up()
    assert white_dice(last_frame(table)) == 0
    assert not table.busy


def test_it_keeps_its_own_time_through_dropped_and_repeated_frames():
    table = small_table()
    table.repeat_frames(2, after=0.2)
    table.drop_frames(0.4, after=0.6)
    table.throw(2)
    images, times = zip(*table.frames(), strict=True)
    assert sorted(set(np.round(np.diff(times) * 15))) == [1, 7]
    assert sum(np.array_equal(images[n], images[n + 1]) for n in range(len(images) - 1)) == 2


def test_a_still_tray_is_not_drawn_again():
    table = small_table()
    table.lay("1 2 3")
    frames = [table.frame()[0] for _ in range(30)]
    assert len({id(frame) for frame in frames}) == 3


def test_light_and_camera_can_be_changed():
    table = small_table()
    before = last_frame(table)
    table.set_light(0.5)
    assert last_frame(table).mean() == pytest.approx(before.mean() / 2, abs=1)
    table.set_light(1)
    table.shift_camera(0.05, 0)
    assert cv2.absdiff(last_frame(table)[:, 16:], before[:, :-16]).mean() < 3


@pytest.mark.parametrize("shape", ["rectangular", "octagonal", "round"])
def test_no_die_passes_through_a_wall(shape):
    look, rng = Look(shape), np.random.default_rng(0)
    for _ in range(20):
        discs = [Disc(1.5 * n - 3, complex(*rng.normal(0, 16, 2)), drop=2) for n in range(5)]
        roll(discs, Walls(look))
        assert all(look.holds(disc.path[-1].real, disc.path[-1].imag, RADIUS - 0.11) for disc in discs)


def test_a_face_that_the_dice_lack_is_refused_by_name():
    with pytest.raises(ValueError, match="standard dice have no face 'star'"):
        small_table().throw("1 star")
