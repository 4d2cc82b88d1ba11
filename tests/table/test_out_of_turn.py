"""Dice thrown at the wrong time, in the wrong number, or from the other set."""

import pytest

from kiosk.table.view import Cue, Tone
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def test_a_roll_limit_is_said_loudly_with_who_throws_now():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 1 1 2")
    assert (pub.body.headline, pub.body.tone) == ("Bo is at the roll limit! Cy throws now", Tone.WARNING)
    assert Cue.TURN in [moment.cue for moment in pub.view.moments]


def test_throwing_on_past_a_roll_limit_says_again_whose_turn_it_is():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert pub.body.headline == "Bo: throw all five (1 roll only)"
    pub.throw("6 5 1 1 2")
    pub.throw("4 6 6", leave="6 5")
    assert pub.body.headline == "Bo is at the roll limit! Cy throws now"
    pub.throw("1 2 3 4 5")
    assert pub.moves[-1] == "roll 1 2 3 4 5"


@pytest.mark.parametrize("leave", ["6", ""])
def test_four_dice_thrown_past_a_roll_limit_say_whose_turn_it_is(leave):
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 1 1 2 2")
    pub.throw("5 4 6 6", leave=leave)
    assert all(words in pub.says for words in ("Bo is at the roll limit!", "Cy", "4 of 5 dice"))


def test_two_throws_made_past_a_roll_limit_do_not_add_up_to_the_next_players():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 1 1 2")
    pub.throw("4 1 1")
    pub.throw("6 6", leave="4")
    assert pub.moves[-1] == "roll 6 5 1 1 2"


def test_all_five_scoring_is_said_loudly_and_cannot_be_stood_on():
    pub = Pub("airships")
    pub.throw("X X X V bV")
    assert (pub.body.headline, pub.body.tone) == ("All five score! Ann throws all five again", Tone.WARNING)
    assert not pub.view.stand.lit
    pub.throw("X 2 3 4 b2")
    assert pub.body.turn.total == 70


@pytest.mark.parametrize(
    ("dice", "said"), [("1 2 3 4 5 6", "Too many dice"), ("1 2 X! V! 4", "the other game's dice")]
)
def test_too_many_or_the_wrong_dice_score_nothing(dice, said):
    pub = Pub("ship")
    pub.throw(dice)
    assert said in pub.says
    assert "Ann throws all five dice" in pub.says
    pub.throw("6 5 4 1 2")
    assert pub.moves == ["roll 6 5 4 1 2"]
    assert len(pub.body.listed) == 1


def test_throwing_the_kept_ship_again_is_too_many():
    pub = Pub("ship")
    pub.throw("6 3 3 1 2")
    pub.throw("6 5 4 6 6")
    assert "Too many dice" in pub.says
    assert "Ann throws 4 dice" in pub.says


def test_taking_away_the_die_too_many_does_not_make_a_throw():
    pub = Pub("ship")
    pub.throw("6 5 4 6 6 1")
    pub.pick_up("1")
    assert (pub.moves, pub.table.asking) == ([], "Some of these dice were thrown twice")


@pytest.mark.parametrize("faces", ["X X X 2 3", "bX bX bX b2 b3"])
def test_five_dice_of_one_colour_are_told_what_the_game_needs(faces):
    pub = Pub("airships")
    pub.throw(faces)
    assert (pub.moves, pub.body.headline) == ([], "Airships needs one dark die")


def test_a_white_die_will_not_do_for_the_black_one():
    pub = Pub("airships")
    pub.throw("X X X 2 b3")
    pub.throw("X 2")
    assert len(pub.moves) == 1
    assert "1 white and the black" in pub.says


def test_kept_dice_tossed_back_are_not_the_dice_due():
    pub = Pub("ship")
    pub.throw("6 5 4 6 6")
    pub.pick_up("6 5 4")
    pub.add("1 1")
    assert len(pub.moves) == 1
    pub.tap(STAND)
    assert pub.state.scores["Ann"] == 12


def test_a_spare_die_in_the_tray_needs_a_press():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.throw("6 5 4 1 2", leave="3")
    assert len(pub.moves) == 1
    assert "The dice to throw were not picked up" in pub.says


@pytest.mark.parametrize("arrival", [Arrival.TUMBLED, Arrival.PLACED])
def test_a_coin_is_ignored(arrival):
    pub = Pub("ship")
    pub.add("1*", arrival)
    assert pub.table.asking is None
    pub.add("6 5 4 2 2")
    pub.throw("3 3", leave="1")
    assert pub.moves == ["roll 6 5 4 2 2", "roll 3 3"]
    assert pub.body.listed == ()


def test_a_coin_is_never_taken_for_the_missing_die():
    pub = Pub("ship")
    pub.throw("6 5 4 2 1*")
    pub.tap(KEEP)
    assert pub.buttons[1] == "Yes: 1 die missing"
    pub.tap(STAND)
    assert "4 of 5" in pub.says


def test_dice_thrown_with_the_menu_open_score_nothing_and_are_listed():
    pub = Pub("ship")
    pub.menu()
    pub.throw("6 5 4 1 2")
    assert "menu open" in pub.banners
    pub.wait(15)
    assert pub.moves == []
    assert pub.body.listed == ("Ignored 6 5 4 1 2: thrown with the menu open",)


def test_dice_thrown_with_no_game_on_score_nothing_then_or_later():
    pub = Pub()
    pub.throw("6 5 4 1 2")
    assert "No game is on" in pub.banners
    pub.table.start("ship", ["Ann", "Bo"], pub.now)
    pub.show()
    assert (pub.moves, pub.table.asking) == ([], None)


def test_dice_thrown_while_the_operator_has_the_table_never_score():
    pub = Pub("ship")
    pub.table.pause(pub.now)
    pub.throw("6 6 6 6 6")
    pub.table.unpause(pub.now)
    pub.lose_track()
    pub.show()
    assert (pub.moves, pub.table.asking) == ([], None)


def test_dice_lying_in_the_tray_after_a_power_cut_are_old():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.power_cut()
    pub.tap(KEEP)
    assert (pub.moves, pub.table.asking) == (["roll 1 1 2 3 3", "keep"], None)
    pub.throw("1 1 2 3 3")
    assert pub.moves[-1] == "roll 1 1 2 3 3"


def test_the_first_reading_counts_if_it_is_a_real_throw():
    pub = Pub("ship")
    pub.table = type(pub.table)(sink=pub.log, now=pub.now)
    pub.table.start("ship", ["Red", "Blue"], pub.now)
    pub.throw("1 1 2 3 4")
    assert pub.moves == ["roll 1 1 2 3 4"]


def test_a_gap_in_the_video_does_not_make_old_dice_new():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    pub.lose_track()
    pub.show()
    assert (len(pub.moves), pub.table.asking) == (1, None)


def test_kept_dice_moved_during_a_gap_are_not_a_throw():
    pub = Pub("airships")
    pub.throw("X X V 2 bV")
    pub.take(leave="X X")
    pub.move("X X", arrival=Arrival.UNKNOWN)
    pub.show()
    assert pub.moves == ["roll X X V 2 bV"]
    pub.throw("V")
    assert pub.moves[1:] == ["roll V"]


@pytest.mark.parametrize("dice", ["5 5 3", "3 3 3"])
def test_a_throw_and_a_knock_during_a_gap_need_a_press(dice):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up(leave="6")
    pub.knock("6", dice, arrival=Arrival.UNKNOWN)
    assert len(pub.moves) == 1
    assert sorted(dice.split()[:2]) in [sorted(roll.white) for roll in pub.table.offers]


def test_a_throw_made_during_a_gap_is_offered():
    pub = Pub("ship")
    pub.add("6 5 4 1 2", Arrival.UNKNOWN)
    assert (pub.moves, pub.buttons[0]) == ([], "Count these")


def test_airships_on_ordinary_dice():
    pub = Pub("airships", dice="standard")
    assert pub.table.dice_set == "standard"
    pub.throw("5 6 1 3 b1")
    assert pub.moves == ["roll V X 1 3 star"]
    assert pub.body.turn.total == 25
