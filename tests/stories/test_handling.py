"""What hands do between throws, from pixels to score."""

from kiosk.table.buttons.inputs import Button

FIRST = "Ann: 1 2 4 5 6"


def test_kept_dice_may_be_lifted_out_slid_aside_or_left_lying(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.slide("5")
    hands.pick_up("6 1 2")
    hands.throw("3 6")
    assert pub.rolls() == [FIRST, "Ann: 3 6"]
    assert pub.asked == []


def test_the_old_dice_are_not_a_throw_when_the_kept_ones_are_lifted_first(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.pick_up("6 5 4")
    hands.nudge("2")
    assert pub.rolls() == [FIRST]
    assert pub.asked == []


def test_the_kept_dice_are_not_a_throw_when_the_others_are_picked_up_first(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("X V 2 3 b4")
    hands.pick_up("2 3 b4")
    assert pub.rolls() == ["Ann: 2 3 V X b4"]
    assert pub.asked == []


def test_a_throw_of_the_same_faces_counts(sit_down):
    pub, hands = sit_down()
    hands.throw("1 2 2 3 3")
    hands.pick_up()
    hands.throw("1 2 2 3 3")
    assert pub.rolls() == ["Ann: 1 2 2 3 3"] * 2


def test_hands_shadows_lamps_and_bumps_score_nothing_and_hold_nothing_up(sit_down):
    pub, hands = sit_down()
    hands.rest_hand(4)
    hands.throw("6 5 4 1 2")
    assert pub.rolls() == [FIRST]
    hands.shadow(1)
    hands.pass_hand()
    hands.set_light(0.6, tint=(1, 0.8, 0.7))
    hands.wait(0.3)
    hands.bump()
    assert pub.rolls() == [FIRST]
    assert pub.asked == []


def test_the_reading_stands_when_a_die_is_turned_by_hand(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.turn("1", "6")
    pub.tap(Button.STAND)
    assert pub.rolls() == [FIRST]
    assert pub.state.scores["Ann"] == 3


def test_dice_set_down_for_the_next_player_are_only_offered(sit_down):
    pub, hands = sit_down()
    hands.place("6 5 4 6 6")
    assert pub.rolls() == []
    assert pub.buttons[0] == "Count these"
    hands.pick_up()
    hands.throw("6 5 4 1 2")
    assert pub.rolls() == [FIRST]


def test_a_cup_counts_at_once_at_a_table_that_uses_one(sit_down):
    pub, hands = sit_down(throws="any")
    hands.cup("6 5 4 1 2")
    assert pub.rolls() == [FIRST]


def test_elsewhere_a_cup_is_offered_with_a_hint(sit_down):
    pub, hands = sit_down()
    hands.cup("6 5 4 1 2")
    assert pub.rolls() == []
    assert "cup" in pub.screen.detail
    pub.tap(Button.KEEP)
    assert pub.rolls() == [FIRST]


def test_a_coin_and_a_bottle_cap_are_ignored(sit_down):
    pub, hands = sit_down()
    hands.drop_coin()
    hands.drop_coin()
    hands.throw("6 5 4 1 2")
    assert pub.rolls() == [FIRST]
    assert pub.asked == []
