"""Throws that are a die short, and what follows them."""

import pytest

from tests.table.harness import KEEP, STAND, Pub


def test_too_few_dice_wait_for_the_last_one():
    pub = Pub("airships")
    pub.throw("V V 2 b4")
    assert "4 of 5 dice: throw the last one" in pub.says
    pub.add("V")
    assert pub.moves == ["roll V V 2 V b4"]
    assert pub.body.listed == ()


def test_an_old_die_left_out_of_a_throw_of_five_is_ringed():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.throw("6 5 4 6", leave="2")
    assert "4 of 5" in pub.says
    assert pub.ringed == pub.where("2")


def test_the_others_stand_though_one_is_moved_or_lifted_meanwhile():
    pub = Pub("ship")
    pub.throw("6 1 2 3")
    pub.slide("1")
    pub.pick_up("6")
    pub.add("4")
    assert pub.moves == ["roll 6 1 2 3 4"]


@pytest.mark.parametrize("reading_between", [True, False])
def test_throwing_all_of_a_short_throw_again_counts_but_is_listed(reading_between):
    pub = Pub("ship")
    pub.throw("1 1 2 3")
    if reading_between:
        pub.pick_up()
    pub.throw("6 5 4 6 6")
    assert pub.moves == ["roll 6 5 4 6 6"]
    assert pub.body.listed == ("Ignored 1 1 2 3: thrown again",)


@pytest.mark.parametrize("first", ["X 2 3 4 b2/", "X 2 3 4"])
def test_playing_on_past_a_cocked_or_missing_die_does_not_make_one_roll_of_two(first):
    pub = Pub("airships")
    pub.throw(first)
    pub.throw("X X 3 b4", leave="X")
    assert pub.moves == []
    assert "thrown twice" in pub.says
    pub.tap(KEEP)
    assert pub.moves == ["roll X X X 3 b4"]
    assert pub.body.listed[-1] == "Counted by hand for Ann: X X X 3 black 4"


def test_dice_thrown_twice_need_a_press_until_all_are_thrown_afresh():
    pub = Pub("ship")
    pub.throw("6 1 2 3 3/")
    pub.throw("5 4 6 2/", leave="6")
    pub.throw("6", leave="6 5 4 6")
    assert (pub.moves, pub.buttons[0]) == ([], "Count these")
    pub.throw("1 2 3 4 5")
    assert pub.moves == ["roll 1 2 3 4 5"]


def test_a_short_throw_can_be_left_by_a_button():
    pub = Pub("ship")
    pub.throw("1 1 2 3")
    pub.tap(STAND)
    pub.choose("Ignore these dice")
    assert "throw all five" in pub.says
    assert len(pub.body.listed) == 1


def test_standing_after_seeing_part_of_a_throw_is_listed():
    pub = Pub("ship")
    pub.throw("6 5 4 3 3")
    pub.throw("1", leave="6 5 4")
    pub.tap(STAND)
    pub.choose("Ignore them, and stand on 6")
    assert (pub.moves[-1], pub.body.listed) == ("stand", ("Ignored 1: Ann chose stand instead",))


def test_the_last_die_of_a_dribbled_handful_counts_though_it_was_not_seen_to_roll():
    pub = Pub("ship")
    pub.throw("6 5 4 1", pause=0.3)
    pub.set_down("2")
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert pub.ringed == pub.where("2")
