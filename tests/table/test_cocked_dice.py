"""Dice that are cocked, or lie on one another."""

from dataclasses import replace

import pytest

from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def throw_with_a_faint_thing_near_the_last_die(pub, faces, edges, faint="3*"):
    pub.dice = [pub.die(word, Arrival.TUMBLED) for word in faces.split()]
    near = pub.dice[-1]
    pub.dice.append(replace(pub.die(faint, Arrival.TUMBLED), x=near.x + edges * near.size, y=near.y))
    pub.show()


def lift_the_last_die(pub, uncovering, across=9, down=0):
    top = pub.dice.pop()
    pub.dice.append(replace(pub.die(uncovering, Arrival.PLACED), x=top.x + across, y=top.y + down))
    pub.show()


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
    assert pub.moves == ["roll 6 5 4 1 2"]


def test_the_die_under_an_unseen_stack_is_not_taken_for_an_old_one_put_back():
    pub = Pub("airships")
    pub.throw("1 4 2 V b2")
    pub.tap(KEEP)
    pub.throw("V 2 4")
    lift_the_last_die(pub, uncovering="b2", across=-8, down=-8)
    pub.add("V")
    assert pub.buttons[0] == "Count these"
    pub.tap(KEEP)
    assert pub.moves[-1] == "roll V 2 V b2"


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
    lift_the_last_die(pub, uncovering="1")
    pub.add("3")
    assert pub.moves == ["roll 6 5 4 1 3"]


def test_kept_dice_put_back_do_not_make_up_a_throw_whose_stack_was_lifted():
    pub = Pub("airships")
    pub.throw("X 4 V 1 star")
    pub.pick_up()
    pub.set_down("X V star")
    pub.add("2^")
    lift_the_last_die(pub, uncovering="4")
    pub.add("V")
    assert pub.moves[-1] == "roll 4 V"


def test_the_top_of_a_stack_is_not_scored_when_lifting_it_makes_the_die_beneath_plain():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "1 5 2 3", edges=0.625, faint="2*")
    pub.dice[-2:] = [replace(pub.dice[-1], doubt=None)]
    pub.show()
    assert pub.moves == []
    pub.add("4")
    pub.tap(KEEP)
    assert pub.moves == ["roll 1 5 2 2 4"]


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


def test_a_faint_die_flush_with_another_is_only_asked_about():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 2", edges=1)
    assert pub.table.asking == "Is the ringed die a 3?"


def test_the_side_of_a_die_is_passed_over_when_the_throw_is_whole_without_it():
    pub = Pub("ship")
    throw_with_a_faint_thing_near_the_last_die(pub, "6 5 4 1 2", edges=0.7)
    assert pub.moves == ["roll 6 5 4 1 2"]
