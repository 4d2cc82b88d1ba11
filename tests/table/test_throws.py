"""What counts as a throw, and what hands can do without making one."""

import pytest

from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival, Reading, Tray


def lifted(pub):
    pub.pick_up("6 5 4")
    pub.pick_up()


def slid_aside(pub):
    pub.slide("6 5 4")
    pub.pick_up("1 2")


def left_lying(pub):
    pub.pick_up("1 2")


def one_of_each(pub):
    pub.pick_up("6")
    pub.slide("5")
    pub.take("1 2")


def lifted_and_put_back(pub):
    pub.pick_up("6 5 4")
    pub.set_down("6 5 4")
    pub.take("1 2")


def all_in_one_sweep(pub):
    pub.take()


@pytest.mark.parametrize("throws", ["tumbled", "any"])
@pytest.mark.parametrize(
    "habit", [lifted, slid_aside, left_lying, one_of_each, lifted_and_put_back, all_in_one_sweep]
)
def test_kept_dice_may_go_anywhere(habit, throws):
    pub = Pub("ship", throws=throws)
    pub.throw("6 5 4 1 2")
    habit(pub)
    assert pub.table.asking is None
    pub.add("3 3")
    assert pub.moves == ["roll 6 5 4 1 2", "roll 3 3"]
    assert pub.body.listed == ()


def test_the_old_dice_are_not_a_throw_though_just_the_number_due_lie_there():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.take("6 5 4")
    pub.slide("2")
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert pub.table.asking is None


def test_kept_dice_alone_in_the_tray_are_not_a_throw():
    pub = Pub("airships")
    pub.throw("X V 2 3 b4")
    pub.throw("X 2 b3", leave="X V")
    pub.pick_up(leave="X V")
    assert len(pub.moves) == 2
    assert pub.table.asking is None


def test_a_real_throw_of_the_same_faces_counts():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.throw("1 1 2 3 3")
    assert pub.moves == ["roll 1 1 2 3 3"] * 2


def test_a_reading_given_twice_is_one_throw():
    pub = Pub("ship")
    reading = Reading(tuple(pub.die(face, Arrival.TUMBLED) for face in "11233"))
    pub.table.see(reading, pub.now)
    pub.table.see(reading, pub.now + 1)
    assert pub.moves == ["roll 1 1 2 3 3"]


def test_a_bump_or_a_passing_hand_changes_nothing():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.slide("1 1 2 3 3")
    lying = pub.dice
    pub.dice = lying[:2]
    pub.show("a hand is over the tray")
    pub.dice = lying
    pub.show()
    assert pub.moves == ["roll 1 1 2 3 3"]
    assert pub.table.asking is None


def test_a_die_turned_after_the_reading_changes_nothing():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.slide("1 2", to="6 6")
    pub.tap(STAND)
    assert pub.state.scores["Ann"] == 3


def test_dice_set_down_for_the_next_player_are_only_offered():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.cup("6 5 4 6 6")
    assert pub.buttons[0] == "Count these"
    pub.throw("1 2 3 3 3")
    assert pub.moves[2:] == ["roll 1 2 3 3 3"]
    assert pub.body.listed == ("Ignored 6 5 4 6 6: not counted",)


def test_dice_set_down_before_standing_leave_the_buttons_alone():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.cup("1 2 3 4 5")
    assert pub.buttons == ("Keep and go on", "Stand on 3")


def test_dice_stirred_in_the_tray_are_only_offered():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.slide("1 1 2 3 3", to="6 5 4 3 3")
    assert (len(pub.moves), pub.buttons[0]) == (1, "Count these")


def test_a_cup_is_offered_with_a_hint_and_listed_when_counted():
    pub = Pub("ship")
    pub.cup("6 5 4 1 2")
    assert pub.moves == []
    assert "cup" in pub.says
    pub.tap(KEEP)
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert pub.body.listed == ("Counted by hand for Ann: 6 5 4 1 2",)


def test_a_cup_counts_at_once_where_the_table_uses_one():
    pub = Pub("ship", throws="any")
    pub.cup("6 5 4 1 2")
    pub.cup("3 3", leave="6 5 4")
    assert pub.moves == ["roll 6 5 4 1 2", "roll 3 3"]
    assert pub.body.listed == ()


def test_a_cupful_that_looks_just_like_the_kept_dice_put_back_is_only_offered():
    pub = Pub("ship", throws="any")
    pub.cup("6 5 4 1 2")
    pub.cup("5 4", leave="6")
    assert (len(pub.moves), pub.buttons[0]) == (1, "Count these")


@pytest.mark.parametrize(("dice", "leave"), [("1 2", "6 5 4"), ("5 4", "6 5 4"), ("6 1", "")])
def test_a_cupful_counts_though_it_shows_faces_of_the_roll_before(dice, leave):
    pub = Pub("ship", throws="any")
    pub.cup("6 5 4 1 2")
    pub.cup(dice, leave=leave)
    assert pub.moves[1:] == [f"roll {dice}"]


def test_something_left_covering_the_tray_is_pointed_out():
    pub = Pub("ship")
    pub.table.watch(Tray.BLOCKED, pub.now)
    pub.wait(3)
    assert pub.banners == ""
    pub.wait(10)
    assert "covering the tray" in pub.banners


def test_one_die_of_a_fair_throw_that_was_never_seen_to_roll_counts_and_is_marked():
    pub = Pub("ship")
    pub.dice.append(pub.die("6", Arrival.PLACED))
    pub.add("5 4 1 2")
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert [(die.face, die.note) for die in pub.body.dice if die.ringed] == [("6", "not seen")]
    assert pub.ringed == pub.where("6")


def test_one_die_that_rolls_does_not_vouch_for_a_handful_that_did_not():
    pub = Pub("ship")
    pub.dice += [pub.die(face, Arrival.PLACED) for face in "6546"]
    pub.add("2")
    assert (pub.moves, pub.buttons[0]) == ([], "Count these")


def test_a_die_that_was_set_down_beforehand_is_no_part_of_a_throw_without_a_press():
    pub = Pub("ship")
    pub.set_down("6")
    pub.add("5 4 1 2")
    assert pub.moves == []
    pub.tap(KEEP)
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert pub.body.listed == ("Counted by hand for Ann: 6 5 4 1 2",)
