"""The virtual table as a camera. What it draws is read in tests/watch and tests/stories."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from vision.synthetic import Look
from vision.synthetic.virtual import VirtualTable
from vision.synthetic.virtual.clips import STEP, ClipKind, stored_clips
from vision.synthetic.virtual.world import Cause


def small_table(**options):
    return VirtualTable(size=(320, 180), fps=15, **options)


def last_frame(table):
    table.skip()
    return table.frame()[0]


def white_patches(frame):
    """The centre of each white die, or of each row of them."""
    bright = cv2.morphologyEx(np.uint8(frame.min(2) > 150), cv2.MORPH_CLOSE, np.ones((3, 3)))
    _, _, stats, centres = cv2.connectedComponentsWithStats(bright)
    return centres[1:][stats[1:, cv2.CC_STAT_AREA] > 25]


def white_dice(frame):
    return len(white_patches(frame))


def seconds_rolling(table):
    return sum(table.rolling for _ in table.frames()) / table.fps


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


def steps(table):
    """The dice at each frame, with nothing drawn."""
    while table.busy:
        table._step()
        yield table._world.pieces


@pytest.mark.parametrize("look", [Look(), Look("octagonal"), Look("round"), Look(reach=(5.5, 3.6))])
def test_no_die_passes_through_a_wall_or_another_die(look):
    for seed in range(15):
        table = VirtualTable(size=(64, 36), fps=60, seed=seed, look=look)
        table.lay("6 5")
        table.throw("1 2 3", careless=True)
        for pieces in steps(table):
            free = [piece.pose.centre for piece in pieces if piece.flight or not piece.moving]
            assert all(look.holds(x, y, 0.4) or z > look.wall for x, y, z in free)
            assert all(np.linalg.norm(one - other) > 0.9 for one, other in combinations(free, 2))
        assert table.shows("6 5 1 2 3")


def test_a_face_that_the_dice_lack_is_refused_by_name():
    with pytest.raises(ValueError, match="standard dice have no face 'star'"):
        small_table().throw("1 star")


@pytest.mark.parametrize(
    ("verb", "turns_over"),
    [
        ("throw", True),
        ("roll_gently", True),
        ("drop", True),
        ("skid", False),
        ("twirl", False),
        ("clap_down", False),
    ],
)
def test_fair_dice_turn_over_and_a_cheats_do_not(verb, turns_over):
    for seed in range(10):
        table = VirtualTable(size=(64, 36), fps=120, seed=seed)
        getattr(table, verb)("6")
        faces = [piece.pose.face for pieces in steps(table) for piece in pieces]
        assert faces[-1] == "6"
        assert (set(faces) != {"6"}) == turns_over


def test_a_die_in_the_air_falls_as_a_16_mm_one_does():
    falls = [np.diff(clip.heights[0, :5], 2).mean() / STEP**2 for clip in stored_clips(ClipKind.DROP)]
    assert 0.016 * np.median(falls) == pytest.approx(-9.81, rel=0.05)


def test_a_kept_die_is_tipped_on_to_the_face_that_is_named():
    for seed in range(10):
        table = small_table(seed=seed)
        table.lay("6")
        table.throw("1 2", knock="6", knock_to="3")
        table.skip()
        assert table.shows("1 2 3")


def test_a_planted_die_never_flies_and_a_turned_one_stops_first():
    table = small_table()
    table.throw("6 2 1", planted="6", turned="2", turned_to="4")
    seen = {(die.pose.face, die.cause, die.moving) for pieces in steps(table) for die in pieces}
    assert {("6", Cause.SET_DOWN, False), ("2", Cause.THROWN, False), ("4", Cause.HANDLED, False)} <= seen
    assert table.shows("6 4 1")


@pytest.mark.parametrize("tray", ["rectangle", "octagon", "round"])
@pytest.mark.parametrize("verb", ["roll_gently", "dribble"])
def test_gentle_and_dribbled_dice_all_come_to_rest_in_the_tray(verb, tray):
    table = small_table(tray=tray)
    getattr(table, verb)("6 2 1")
    assert white_dice(last_frame(table)) == 3
    assert not table.rolling
    assert all(map(table.shows, "621"))


def test_a_dribble_and_a_long_spin_take_their_time():
    table = small_table()
    table.throw("1 2 3")
    assert seconds_rolling(table) < 1
    table.dribble("1 2 3", gap=0.6)
    assert seconds_rolling(table) > 1.1
    table.throw("4", spinning="4", spin_seconds=2)
    assert seconds_rolling(table) > 2


@pytest.mark.parametrize("seed", range(4))
def test_a_rethrown_die_rolls_back_to_its_spot(seed):
    table = small_table(seed=seed)
    table.throw("3")
    (before,) = white_patches(last_frame(table))
    table.rethrow("3")
    assert seconds_rolling(table) > 0.25
    (after,) = white_patches(last_frame(table))
    assert np.linalg.norm(after - before) < 5  # pixels, of a die's 13


@pytest.mark.parametrize("tray", ["rectangle", "octagon", "round"])
def test_dice_lined_up_at_two_times_make_one_flush_row(tray):
    table = VirtualTable(size=(240, 135), fps=15, tray=tray)
    table.lay("1 1")
    table.line_up("1 1")
    table.place("2")
    table.line_up("2")
    assert white_dice(last_frame(table)) == 1
