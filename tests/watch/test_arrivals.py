"""How each die got there."""

from dataclasses import replace

import pytest

from tests.watch.scene import Scene, in_words, with_dice
from vision.reader import Reader


@pytest.mark.parametrize(("tray", "fps"), [("rectangle", 15), ("octagon", 30), ("round", 60)])
def test_thrown_dice_are_read_once_as_tumbled(tray, fps):
    scene = Scene(tray=tray, fps=fps)
    scene.throw("1 2 4 5 6")
    assert scene.seen()[-1:] == [{"tumbled": "1 2 4 5 6"}]
    assert scene.seen(1.5) == []


def test_dice_that_stay_keep_their_tracks_and_thrown_ones_get_new_tracks():
    scene = Scene()
    scene.lay("1 2 5 6")
    before = {die.face: die.track for die in scene.readings()[0].dice}
    scene.slide("5")
    scene.pick_up("1 2")
    scene.throw("1 2")
    readings = scene.readings()
    after = {die.face: die.track for die in readings[-1].dice}
    assert any(in_words(reading).get("slid") == "5" for reading in readings)
    assert in_words(readings[-1])["tumbled"] == "1 2"
    assert (after["5"], after["6"]) == (before["5"], before["6"])
    assert not {after["1"], after["2"]} & set(before.values())


def test_a_die_turned_by_hand_is_the_same_die():
    scene = with_dice("2 3")
    scene.turn("2", "6")
    assert scene.seen() == [{"unmoved": "3", "slid": "6"}]


@pytest.mark.parametrize("verb", ["place", "cup"])
def test_dice_from_under_a_hand_or_a_cup_are_placed(verb):
    scene = with_dice("6")
    getattr(scene, verb)("1 2 3 4")
    assert scene.seen() == [{"unmoved": "6", "placed": "1 2 3 4"}]


def test_a_knocked_die_is_slid():
    scene = with_dice("6")
    scene.throw("1 2", knock="6")
    assert scene.seen() == [{"slid": "6", "tumbled": "1 2"}]


@pytest.mark.parametrize("seed", range(4))
def test_a_die_that_is_tipped_over_is_never_ruled_out_as_the_one_that_lay_there(seed):
    scene = with_dice("6", seed=seed)
    scene.throw("1 2", knock="6", knock_to="3")
    (reading,) = scene.readings()
    odds = {die.face: dict(die.origin.earlier).get(1, 0) / sum(die.origin[:3]) for die in reading.dice}
    assert odds["3"] > 0.02 * sum(odds.values())


def test_a_bump_throws_nothing():
    scene = with_dice("1 2 3 4 5")
    scene.bump()
    (words,) = scene.seen()
    assert set(words) <= {"slid", "unmoved"}


def test_a_late_die_tumbles_in_among_the_others():
    scene = Scene()
    scene.throw("1 2 3", late="3")
    assert scene.seen()[-2:] == [{"tumbled": "1 2"}, {"unmoved": "1 2", "tumbled": "3"}]


def test_nobody_knows_how_dice_came_in_a_cut():
    scene = with_dice("1 2")
    scene.lay("3 4")
    assert scene.seen() == [{"unknown": "3 4"}]
    scene.lay("")
    assert scene.seen() == [{}]


def test_nobody_knows_how_dice_came_while_the_camera_was_away():
    scene = with_dice("6")
    scene.drop_frames(1.5)
    scene.throw("3 4")
    assert scene.seen() == [{"unmoved": "6", "unknown": "3 4"}]


def test_a_new_reader_keeps_the_tracks():
    scene = with_dice("2 3")
    scene.watcher.reader = Reader("airships", scene.watcher.reader.profile)
    scene.throw("4")
    assert scene.seen() == [{"unmoved": "2 3", "tumbled": "4"}]


@pytest.mark.parametrize(("size", "zoom"), [((640, 360), 1), ((481, 641), 1.2), ((1280, 720), 0.55)])
def test_the_first_throw_needs_no_profile_at_any_size(size, zoom):
    scene = Scene(profile=False, size=size)
    scene.set_zoom(zoom)
    scene.throw("2 3 5")
    assert [words for words in scene.seen() if words] == [{"tumbled": "2 3 5"}]


def test_a_camera_that_starts_again_at_another_size_or_time_starts_afresh():
    scene = with_dice("2 3")
    for size in ((640, 360), (800, 450)):
        again = Scene(profile=False, size=size)
        again.watcher = scene.watcher
        again.lay("2 3")
        assert again.seen() == [{"unknown": "2 3"}]


@pytest.mark.parametrize("verb", ["roll_gently", "dribble"])
def test_dice_that_hardly_leave_the_hand_are_tumbled(verb):
    scene = with_dice("6")
    getattr(scene, verb)("1 2")
    assert scene.seen() == [{"unmoved": "6", "tumbled": "1 2"}]


def test_a_die_that_spins_for_seconds_is_waited_for():
    scene = Scene()
    scene.throw("1 2", spinning="2", spin_seconds=2)
    assert [words for words in scene.seen() if words] == [{"tumbled": "1 2"}]


def test_a_die_that_is_rolled_back_to_its_own_spot_and_face_is_a_new_die():
    scene = with_dice("3 6")
    scene.rethrow("3")
    assert scene.seen()[-1:] == [{"unmoved": "6", "tumbled": "3"}]


def test_a_die_that_was_missed_when_it_landed_never_joins_a_later_throw(monkeypatch):
    scene = Scene()
    read = scene.watcher.reader.read

    def without_the_six(*arguments):
        reading = read(*arguments)
        return replace(reading, dice=tuple(die for die in reading.dice if die.face != "6"))

    with monkeypatch.context() as patch:
        patch.setattr(scene.watcher.reader, "read", without_the_six)
        scene.throw("1 6")
        assert scene.seen()[-1] == {"tumbled": "1"}
    scene.throw("2 3")
    seen = scene.seen()
    assert [each["unknown"] for each in seen if "unknown" in each] == ["6"]
    assert [each["tumbled"] for each in seen if "tumbled" in each] == ["2 3"]
    assert seen[-1] in (
        {"unmoved": "1", "tumbled": "2 3", "unknown": "6"},
        {"unmoved": "1 6", "tumbled": "2 3"},  # it was found while the hand was coming
    )
