"""What counts as a throw, and what hands can do without making one."""

import pytest

from kiosk.table.view import Cue, Tone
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


def test_a_die_placed_among_thrown_ones_needs_a_press():
    pub = Pub("ship")
    pub.dice.append(pub.die("6", Arrival.PLACED))
    pub.add("5 4 1 2")
    assert pub.moves == []
    pub.tap(KEEP)
    assert pub.moves == ["roll 5 4 1 2 6"]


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


def test_a_roll_limit_is_said_loudly_with_who_throws_now():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 1 1 2")
    assert (pub.body.headline, pub.body.tone) == ("Roll limit! Cy throws now", Tone.WARNING)
    assert Cue.TURN in [moment.cue for moment in pub.view.moments]


def test_throwing_on_past_a_roll_limit_says_again_whose_turn_it_is():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert pub.body.headline == "Bo: throw all five (1 roll only)"
    pub.throw("6 5 1 1 2")
    pub.throw("4 6 6", leave="6 5")
    assert pub.body.headline == "Roll limit! Cy throws now"
    pub.throw("1 2 3 4 5")
    assert pub.moves[-1] == "roll 1 2 3 4 5"


@pytest.mark.parametrize("leave", ["6", ""])
def test_four_dice_thrown_past_a_roll_limit_say_whose_turn_it_is(leave):
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 1 1 2 2")
    pub.throw("5 4 6 6", leave=leave)
    assert all(words in pub.says for words in ("Roll limit!", "Cy", "4 of 5 dice"))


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
    assert (pub.moves, pub.buttons[0]) == ([], "Count these")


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
    assert "too many dice" in pub.says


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
    assert pub.buttons[1] == "Yes: not a die"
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
    pub.take("6")
    pub.add(dice, Arrival.UNKNOWN)
    assert len(pub.moves) == 1
    assert "knocked" in pub.says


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
