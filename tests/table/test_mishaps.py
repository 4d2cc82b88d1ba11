"""Dice that are knocked, missing, cocked or unclear."""

from dataclasses import replace

import pytest

from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def test_a_knocked_kept_die_keeps_its_value():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2")
    pub.move("6", to="1")
    pub.add("3 3")
    assert pub.moves[-1] == "roll 3 3"
    assert pub.body.turn.aboard == 3


@pytest.mark.parametrize("arrival", [Arrival.UNKNOWN, Arrival.TUMBLED])
def test_it_asks_when_it_cannot_tell_the_knocked_die_from_a_thrown_one(arrival):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2")
    pub.take("6")
    pub.dice += [pub.die(face, arrival) for face in "12"]
    pub.add("3")
    assert "knocked" in pub.says
    assert pub.ringed == pub.where("1")
    pub.tap(KEEP)
    assert pub.ringed == pub.where("2")
    pub.tap(STAND)
    assert sorted(pub.moves[-1].split()) == ["1", "3", "roll"]
    assert "knocked" in pub.body.listed[0]


def test_it_does_not_ask_which_was_knocked_when_both_show_the_same():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2 6")
    pub.set_down("6")
    pub.take("6")
    pub.dice += [pub.die("2", Arrival.UNKNOWN), pub.die("2", Arrival.UNKNOWN)]
    pub.add("3")
    assert pub.moves[-1] == "roll 3 2"


def test_a_knocked_die_and_a_thrown_one_that_look_alike_may_be_taken_for_each_other():
    pub = Pub("ship")
    pub.throw("6 5 1 2 2")
    pub.pick_up("1 2 2")
    pub.move("6", to="3")
    pub.add("3 1 2")
    pub.pick_up("3 1 2")  # the older 3, as the watcher has it
    pub.add("4 6 6")
    assert pub.moves[-2:] == ["roll 3 1 2", "roll 4 6 6"]


def test_a_throw_can_be_counted_as_called_when_a_knocked_die_makes_it_fit_another_call():
    pub = Pub("airships")
    pub.throw("V V 1 4 star")
    pub.tap(KEEP)
    pub.pick_up("1 4")
    pub.take("star")
    pub.add("X 2 star")
    assert (pub.body.headline, pub.buttons[1]) == ("Change the call?", "No: a kept die was knocked")
    pub.tap(STAND)
    assert pub.body.headline == "Did Ann throw X and 2?"
    pub.tap(STAND)
    assert pub.moves[-1] == "roll X 2"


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


def test_a_stack_that_looked_like_one_die_is_never_scored_by_its_top():
    pub = Pub("ship")
    pub.throw("6 5 4 3")
    pub.slide("3", to="1")
    pub.add("2")
    assert (pub.moves, pub.buttons) == ([], ("No: a 1?", "Yes: a 3"))

    pub = Pub("ship")
    pub.throw("6 5 4 3")
    pub.take("3")
    pub.set_down("1")
    pub.add("2")
    assert pub.moves == []
    pub.tap(KEEP)
    assert pub.moves == ["roll 6 5 4 2 1"]


def test_the_die_under_an_unseen_stack_is_not_taken_for_an_old_one_put_back():
    pub = Pub("airships")
    pub.throw("1 4 2 V b2")
    pub.tap(KEEP)
    pub.throw("V 2 4")
    top = pub.dice.pop()
    pub.dice.append(replace(pub.die("b2", Arrival.PLACED), x=top.x - 8, y=top.y - 8))
    pub.show()
    pub.add("V")
    assert pub.buttons[0] == "Count these"
    pub.tap(KEEP)
    assert pub.moves[-1] == "roll V 2 V b2"


@pytest.mark.parametrize(("arrival", "faces"), [(Arrival.UNKNOWN, "X 2"), (Arrival.PLACED, "4 3")])
def test_a_last_die_that_tips_a_kept_one_unseen_is_asked_about(arrival, faces):
    pub = Pub("airships")
    pub.throw("X V V 2 bX")
    pub.tap(KEEP)
    pub.pick_up("2")
    pub.take("X")
    pub.add(faces, arrival)
    assert pub.body.headline == f"Did Ann throw {faces.split()[1]}?"
    pub.tap(STAND)
    assert pub.moves[-1] == f"roll {faces.split()[1]}"
    assert pub.body.listed == (f"A knocked {faces[0]} was said to be a kept die",)


def test_a_kept_die_that_is_tipped_twice_is_asked_about_twice():
    pub = Pub("airships")
    pub.throw("X 1 2 3 b2")
    pub.tap(KEEP)
    pub.pick_up(leave="X")
    pub.take("X")
    pub.add("4 4 X 1 star", Arrival.UNKNOWN)
    pub.tap(KEEP, STAND)
    assert pub.moves[-1] == "roll 4 X 1 star"
    pub.pick_up("4 1")
    pub.take("4")
    pub.add("2 4 3", Arrival.UNKNOWN)
    assert pub.body.headline == "Did Ann throw 2 and 3?"


def test_a_standing_die_knocked_over_by_the_last_one_is_asked_about():
    pub = Pub("ship")
    pub.throw("6 1 2 3")
    pub.move("1", to="5")
    pub.add("4")
    assert pub.buttons == ("No: a 5?", "Yes: a 1")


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
    assert "throw all five" in pub.says
    assert len(pub.body.listed) == 1


def test_standing_after_seeing_part_of_a_throw_is_listed():
    pub = Pub("ship")
    pub.throw("6 5 4 3 3")
    pub.throw("1", leave="6 5 4")
    pub.tap(STAND)
    assert pub.body.listed == ("Ann chose stand with 1 die thrown", "Ignored 1: Ann's turn ended")


@pytest.mark.parametrize(("sign", "word"), [("/", "cocked"), ("^", "on top")])
def test_a_cocked_or_stacked_die_alone_is_thrown_again(sign, word):
    pub = Pub("ship")
    pub.throw(f"6 5 4 1 2{sign}")
    assert word in pub.says
    assert pub.ringed == pub.where("2")
    pub.pick_up("2")
    pub.add("6")
    assert pub.moves == ["roll 6 5 4 1 6"]
    assert pub.body.listed == ()


def test_the_die_under_a_stack_counts_as_it_lies():
    pub = Pub("ship")
    pub.throw("6 5 4 2^")
    top = pub.dice.pop()
    under = pub.die("1", Arrival.PLACED)
    pub.dice.append(type(under)(under.guesses, 0.0, top.x + 9, top.y, top.size, None, under.arrival, 99))
    pub.show()
    pub.add("3")
    assert pub.moves == ["roll 6 5 4 1 3"]


@pytest.mark.parametrize("others", [Arrival.TUMBLED, Arrival.PLACED])
def test_kept_dice_put_back_are_left_out_of_a_throw_that_was_not_all_seen_to_roll(others):
    pub = Pub("ship")
    pub.throw("6 5 1 2 2")
    pub.tap(KEEP)
    pub.pick_up()
    pub.set_down("6")
    pub.dice.append(pub.die("3", Arrival.PLACED))
    pub.add("4 1", others)
    assert (pub.moves[-1], pub.buttons[0]) == ("keep", "Count these")
    pub.tap(KEEP)
    assert sorted(pub.moves[-1].split()) == ["1", "3", "4", "roll"]


def test_kept_dice_put_back_do_not_make_up_a_throw_whose_stack_was_lifted():
    pub = Pub("airships")
    pub.throw("X 4 V 1 star")
    pub.pick_up()
    pub.set_down("X V star")
    pub.add("2^")
    top = pub.dice.pop()
    pub.dice.append(replace(pub.die("4", Arrival.PLACED), x=top.x + 9, y=top.y))
    pub.show()
    pub.add("V")
    assert pub.moves[-1] == "roll 4 V"


def test_the_top_of_a_stack_is_not_scored_when_lifting_it_makes_the_die_beneath_plain():
    pub = Pub("ship")
    pub.dice = [pub.die(word, Arrival.TUMBLED) for word in ["1", "5", "2", "2*", "3"]]
    under, top = pub.dice[-2:]
    pub.dice[-1] = replace(top, x=under.x, y=under.y - 25)
    pub.show()
    pub.dice[-2:] = [replace(pub.dice[-2], doubt=None)]
    pub.show()
    assert pub.moves == []
    pub.add("4")
    pub.tap(KEEP)
    assert pub.moves == ["roll 1 5 2 2 4"]


def test_a_die_that_seems_turned_is_offered_though_it_also_pushed_a_kept_one():
    pub = Pub("airships")
    pub.throw("V X X X b3")
    pub.slide("b3 X", to="b2 X")
    assert pub.buttons[0] == "Count these"
    pub.tap(KEEP)
    assert pub.moves[-1] == "roll b2"


def test_a_cocked_die_pushed_flat_is_not_thrown():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2/")
    pub.slide("2", to="6")
    assert (pub.moves, pub.buttons[0]) == ([], "Count these")


def test_a_die_wrongly_called_cocked_can_be_read_out():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2/")
    pub.tap(KEEP, STAND)
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert len(pub.body.listed) == 1


def test_an_unclear_face_is_ringed_and_offered_likeliest_first():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    assert pub.ringed == pub.where("2")
    assert pub.buttons == ("No: a 3?", "Yes: a 2")
    pub.tap(KEEP, STAND)
    assert pub.moves == ["roll 6 5 4 1 3"]
    assert pub.body.listed == ("An unclear die was called a 3",)


def test_an_unclear_face_that_clears_needs_no_answer():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.reread("2", to="3")
    assert pub.moves == ["roll 6 5 4 1 3"]


def test_an_unclear_die_turned_by_hand_is_not_taken_on_trust():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.slide("2", to="6")
    assert pub.moves == []


def test_an_unclear_die_may_be_thrown_again_and_that_is_listed():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.throw("6", leave="6 5 4 1")
    assert pub.moves == ["roll 6 5 4 1 6"]
    assert len(pub.body.listed) == 1


def test_a_standing_die_read_two_ways_is_asked_about():
    pub = Pub("ship")
    pub.throw("6 5 4 1")
    pub.reread("1", to="3")
    pub.add("2")
    assert pub.buttons == ("No: a 3?", "Yes: a 1")


def test_colour_does_not_matter_in_ship():
    pub = Pub("ship")
    pub.throw("6 b5 b4 1~ 2")
    assert pub.moves == ["roll 6 5 4 1 2"]


def test_it_asks_which_die_is_black_only_when_that_is_open():
    pub = Pub("airships")
    pub.throw("X 2 3 4 bV~")
    assert pub.moves == ["roll X 2 3 4 bV"]
    pub = Pub("airships")
    pub.throw("X~ 2 3 4 bV~")
    assert "black" in pub.says
    pub.tap(KEEP)
    assert pub.ringed == pub.where("X")
    pub.tap(STAND)
    assert pub.moves == ["roll 2 3 4 V bX"]


def test_a_doubt_about_the_whole_picture_asks():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2", problem="too dark")
    assert pub.moves == []
    assert "too dark" in pub.says
    pub.tap(KEEP)
    assert pub.moves == ["roll 6 5 4 1 2"]


def test_a_doubt_about_the_picture_that_clears_needs_no_answer():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2", problem="a hand is over the tray")
    pub.reread("2", to="3")
    assert pub.moves == ["roll 6 5 4 1 3"]


def throw_with_a_faint_thing_near_the_last_die(pub, faces, edges):
    pub.dice = [pub.die(word, Arrival.TUMBLED) for word in faces.split()]
    near = pub.dice[-1]
    pub.dice.append(replace(pub.die("3*", Arrival.TUMBLED), x=near.x + edges * near.size, y=near.y))
    pub.show()


def test_a_die_that_peeps_from_under_another_is_not_confirmed_by_its_face():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 2", edges=0.7)
    assert pub.table.asking == "Throw the ringed dice again"
    pub.pick_up("2 3")
    pub.add("1 1")
    assert pub.moves == ["roll 6 5 4 1 1"]


def test_overlapping_dice_that_are_said_to_lie_flat_are_scored():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 2", edges=0.7)
    pub.tap(KEEP, STAND, STAND)
    assert pub.moves == ["roll 6 5 4 2 3"]


def test_a_faint_die_flush_with_another_is_only_asked_about():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 2", edges=1)
    assert pub.table.asking == "Is the ringed die a 3?"


def test_the_side_of_a_die_is_passed_over_when_the_throw_is_whole_without_it():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 1 2", edges=0.7)
    assert pub.moves == ["roll 6 5 4 1 2"]
