"""Kept and standing dice that are knocked, or put back."""

from dataclasses import replace

import pytest

from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival, Origin


def test_a_knocked_kept_die_keeps_its_value():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2")
    pub.move("6", to="1")
    pub.add("3 3")
    assert pub.moves[-1] == "roll 3 3"
    assert pub.body.turn.aboard == 3


def test_it_asks_when_it_cannot_tell_the_knocked_die_from_a_thrown_one():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2")
    pub.knock("6", "1 2 3", odds=[2, 1])
    assert "knocked" in pub.says
    assert pub.ringed == pub.where("1")
    pub.tap(KEEP)
    assert pub.ringed == pub.where("2")
    pub.tap(STAND)
    assert sorted(pub.moves[-1].split()) == ["1", "3", "roll"]
    assert pub.body.listed == ("Counted by hand for Ann: 1 3",)


def test_it_does_not_ask_which_was_knocked_when_both_show_the_same():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2 6")
    pub.set_down("6")
    pub.knock("6", "2 2 3", odds=[1, 1])
    assert sorted(pub.moves[-1].split()) == ["2", "3", "roll"]


def test_the_dice_due_settle_which_was_knocked_when_only_one_die_could_be():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("1 2")
    pub.knock("6", "1 2 3", odds=[0.3])
    assert pub.moves[-1] == "roll 2 3"


def test_a_knocked_die_and_a_thrown_one_that_look_alike_may_be_taken_for_each_other():
    pub = Pub("ship")
    pub.throw("6 5 1 2 2")
    pub.pick_up("1 2 2")
    pub.move("6", to="3")
    pub.add("3 1 2")
    pub.pick_up("3 1 2")  # the older 3, as the watcher has it
    pub.add("4 6 6")
    assert pub.moves[-2:] == ["roll 3 1 2", "roll 4 6 6"]


def test_a_throw_counts_as_called_though_a_knocked_die_makes_it_fit_another_call():
    pub = Pub("airships")
    pub.throw("V V 1 4 star")
    pub.tap(KEEP)
    pub.pick_up("1 4")
    pub.knock("star", "star X 2", odds=[1])
    assert pub.moves[-1] == "roll X 2"


@pytest.mark.parametrize(("arrival", "faces"), [(Arrival.UNKNOWN, "X 2"), (Arrival.PLACED, "4 3")])
def test_a_last_die_that_tips_a_kept_one_unseen_is_asked_about(arrival, faces):
    pub = Pub("airships")
    pub.throw("X V V 2 bX")
    pub.tap(KEEP)
    pub.pick_up("2")
    pub.knock("X", faces, odds=[2, 1], arrival=arrival)
    pub.tap(KEEP)
    assert pub.body.headline == f"Did Ann throw {faces.split()[1]}?"
    pub.tap(STAND)
    assert pub.moves[-1] == f"roll {faces.split()[1]}"
    assert pub.body.listed == (f"Counted by hand for Ann: {faces[-1]}",)


def test_a_kept_die_that_is_tipped_twice_is_asked_about_twice():
    pub = Pub("airships")
    pub.throw("X 1 2 3 b2")
    pub.tap(KEEP)
    pub.pick_up(leave="X")
    pub.knock("X", "4 X 4 1 star", odds=[1, 2])
    pub.tap(KEEP, STAND)
    assert pub.moves[-1] == "roll X 4 1 star"
    pub.pick_up("4 1")
    pub.knock("4", "4 2 3", odds=[2, 1])
    assert pub.body.headline == "Did Ann throw 2 and 3?"


def test_a_standing_die_knocked_over_by_the_last_one_is_asked_about():
    pub = Pub("ship")
    pub.throw("6 1 2 3")
    pub.move("1", to="5")
    pub.add("4")
    assert pub.buttons == ("No: a 5?", "Yes: a 1")


@pytest.mark.parametrize(("others", "counted"), [(Arrival.TUMBLED, True), (Arrival.PLACED, False)])
def test_kept_dice_put_back_are_left_out_of_a_throw_that_was_not_all_seen_to_roll(others, counted):
    pub = Pub("ship")
    pub.throw("6 5 1 2 2")
    pub.tap(KEEP)
    pub.pick_up()
    pub.set_down("6")
    pub.dice.append(pub.die("3", Arrival.PLACED))
    pub.add("4 1", others)
    if not counted:
        assert (pub.moves[-1], pub.buttons[0]) == ("keep", "Count these")
        pub.tap(KEEP)
    assert sorted(pub.moves[-1].split()) == ["1", "3", "4", "roll"]


def test_a_die_that_seems_turned_is_offered_though_it_also_pushed_a_kept_one():
    pub = Pub("airships")
    pub.throw("V X X X b3")
    pub.slide("b3 X", to="b2 X")
    assert pub.buttons[0] == "Count these"
    pub.tap(KEEP)
    assert pub.moves[-1] == "roll b2"


def test_a_thrown_die_is_not_taken_for_a_kept_one_that_is_found_elsewhere():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.take("6")
    pub.set_down("6")
    pub.pick_up("1 2")
    kept = pub.dice[pub.find("6")[0]].track
    pub.move("6")
    origin = Origin(thrown=0.01, unthrown=0.0, earlier=((kept, 0.99),))
    pub.dice += [replace(pub.die("3", Arrival.TUMBLED), origin=origin)]
    pub.add("1")
    assert pub.moves[-1] == "roll 3 1"
