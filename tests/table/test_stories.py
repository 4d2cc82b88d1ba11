"""Throws that need the game to make sense of them: calls, forgotten presses and buys."""

import pytest

from tests.table.harness import KEEP, STAND, Pub


def airships(**rules):
    return Pub("airships", opening_score=0, **rules)


def bust_with_two_dice(**rules):
    pub = airships(**rules)
    pub.throw("V V V 2 b3")
    pub.throw("2 b4", leave="V V V")
    return pub


@pytest.mark.parametrize(
    ("dice", "leave", "total"), [("X 2 3 4", "star", 20), ("X 2 3 4", "", 20), ("X 2", "3 3 star", 13)]
)
def test_the_dice_thrown_call_the_star(dice, leave, total):
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.throw(dice, leave=leave)
    assert pub.moves == ["roll 3 3 1 2 star", f"roll {dice}"]
    assert pub.body.turn.total == total


@pytest.mark.parametrize(("dice", "total"), [("X 2 3", 25), ("X 2 3 b4", 15)])
def test_a_star_kept_or_thrown_again_raises_no_question(dice, total):
    pub = airships()
    pub.throw("V 2 3 4 star")
    pub.throw(dice)
    assert pub.body.turn.total == total


def test_keep_steps_through_the_calls_highest_first():
    pub = airships()
    pub.throw("3 3 1 2 star")
    totals = []
    for _ in range(4):
        pub.tap(KEEP, pause=0.1)
        totals.append(pub.body.turn.total)
    assert pub.moves[1:] == ["keep X", "keep V", "keep 3", "keep X"]
    assert totals == [10, 5, 3, 10]


def test_dice_that_fit_two_stories_ask_and_name_both():
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.throw("X 2")
    assert pub.body.headline == "Did Ann throw X and 2?"
    assert pub.body.detail == "That is “Star as 3 (3 points)”."
    assert pub.buttons[0] == "No: 2 dice missing?"
    pub.tap(STAND)
    assert pub.body.turn.total == 13


@pytest.mark.parametrize("presses", [[], [KEEP, STAND]])
def test_the_missing_dice_settle_the_two_stories(presses):
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.throw("X 2")
    pub.tap(*presses)
    pub.add("3 4")
    assert pub.moves[-1] == "roll X 2 3 4"
    assert pub.body.turn.total == 20


def test_lifting_the_triple_out_first_settles_it():
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.pick_up("3 3 star")
    pub.throw("X 2")
    assert pub.body.turn.total == 13


def test_a_press_before_the_throw_settles_it():
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.tap(KEEP)
    pub.throw("X 2")
    assert "2 of 4 dice" in pub.says
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.tap(KEEP, KEEP, KEEP)
    pub.throw("X 2")
    assert pub.moves[-1] == "roll X 2"


def test_dice_that_fit_only_another_call_ask_to_change_it():
    pub = airships()
    pub.throw("3 3 1 2 star")
    pub.tap(KEEP)
    pub.throw("X 2", leave="3 3 star")
    assert "Star as 3" in pub.says
    pub.tap(STAND)
    assert pub.moves[-2:] == ["keep 3", "roll X 2"]


def test_the_cargo_die_left_lying_is_the_one_kept():
    pub = Pub("ship", cargo_reroll="either")
    pub.throw("6 5 4 1 3")
    pub.throw("2", leave="1")
    assert pub.moves[1:] == ["keep 1", "roll 2"]


def test_it_asks_which_cargo_die_was_kept_if_both_were_lifted():
    pub = Pub("ship", cargo_reroll="either")
    pub.throw("6 5 4 1 3")
    pub.throw("2")
    assert pub.buttons == ("No: Keep the 1?", "Yes: Keep the 3")
    pub.tap(STAND)
    assert pub.body.turn.cargo == 5


def test_lifting_the_crew_out_does_not_say_what_became_of_the_cargo():
    pub = Pub("ship", cargo_reroll="either")
    pub.throw("6 5 4 1 3")
    pub.pick_up("6 5 4")
    pub.throw("2")
    assert pub.buttons == ("No: Keep the 1?", "Yes: Keep the 3")


def test_a_cargo_die_left_lying_is_never_taken_for_the_one_thrown():
    pub = Pub("ship", cargo_reroll="either")
    pub.throw("6 5 4 1 6")
    pub.pick_up("6 5 4 1")
    pub.add("2")
    assert pub.buttons == ("No: Keep the 1?", "Yes: Keep the 6")


def test_a_forgotten_stand_is_asked_about():
    pub = airships()
    pub.throw("V V V X b3")
    pub.throw("X 2 3 4 b4")
    assert pub.body.headline == "Did Ann stand on 35?"
    pub.tap(STAND)
    assert pub.moves[1:] == ["stand", "roll X 2 3 4 b4"]
    assert (pub.state.player, pub.state.scores["Ann"]) == ("Bo", 35)


def test_five_dice_are_void_if_she_did_not_stand_and_could_not_throw_five():
    pub = airships()
    pub.throw("V V V X b3")
    pub.throw("X 2 3 4 b4")
    pub.something_else("Ignore these dice")
    assert (len(pub.moves), pub.table.asking) == (1, None)
    assert pub.body.listed == ("Ignored X 2 3 4 black 4: not counted",)


def test_five_dice_are_hers_if_she_could_throw_five():
    pub = airships()
    pub.throw("V V V V star")
    pub.throw("X 2 3 4 b4")
    assert pub.body.headline == "Did Ann stand on 50?"
    pub.tap(KEEP, STAND)
    assert (pub.state.player, pub.body.turn.total) == ("Ann", 510)


def test_calling_all_five_beforehand_needs_no_question():
    pub = airships()
    pub.throw("V V V V star")
    pub.tap(KEEP)
    pub.throw("X 2 3 4 b4")
    assert pub.body.turn.total == 510


def test_a_forgotten_stand_that_wins_leaves_the_throw_unscored():
    pub = Pub("ship", roll_cap="off")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 4 6 6")
    pub.throw("1 2 3 4 5")
    pub.tap(STAND)
    assert (pub.moves[-1], pub.state.winner) == ("stand", "Bo")
    assert "1 2 3 4 5" in pub.body.listed[0]


def test_the_next_players_throw_with_a_late_die_is_still_asked_about():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.throw("1 2 3 3")
    pub.add("6")
    assert pub.body.headline == "Did Ann stand on 3?"


def scored_for_ann_though_bo_threw():
    pub = airships()
    pub.throw("X 2 3 4 b4")
    pub.throw("V 2 3 b3")
    return pub


def test_a_late_die_can_show_that_a_scored_throw_was_the_next_players():
    pub = scored_for_ann_though_bo_threw()
    pub.add("V")
    assert pub.body.headline == "Did Ann stand on 10?"
    pub.tap(STAND)
    assert pub.moves[2:] == ["undo", "stand", "roll V 2 3 V b3"]
    assert len(pub.body.listed) == 1


def test_the_lost_die_may_take_a_while_to_find():
    pub = scored_for_ann_though_bo_threw()
    pub.wait(90)
    pub.add("V")
    assert pub.body.headline == "Did Ann stand on 10?"


def test_a_late_die_that_is_unclear_is_offered_with_each_likely_face():
    pub = scored_for_ann_though_bo_threw()
    pub.add("4?V")
    assert pub.body.headline == "Did Ann stand on 10?"
    assert [die.face for die in pub.body.dice if die.ringed] == ["4"]
    pub.tap(KEEP, STAND)
    assert pub.moves[2:] == ["undo", "stand", "roll V 2 3 V b3"]


@pytest.mark.parametrize("first", ["4?V", "4/"])
def test_a_late_die_that_is_unclear_or_cocked_may_be_thrown_again(first):
    pub = scored_for_ann_though_bo_threw()
    pub.add(first)
    pub.throw("X", leave="V 2 3 b3")
    pub.tap(STAND)
    assert pub.moves[2:] == ["undo", "stand", "roll V 2 3 X b3"]


def test_a_coin_is_not_a_late_die():
    pub = scored_for_ann_though_bo_threw()
    pub.add("4*")
    assert pub.table.asking is None


def test_kept_dice_tossed_back_before_standing_are_not_late_dice():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.pick_up("6 5 4")
    pub.throw("6 6")
    pub.wait(3)
    pub.add("1 2 3")
    pub.tap(STAND)
    assert (pub.moves[2:], pub.state.scores["Ann"]) == (["stand"], 12)


def test_three_dice_let_go_late_are_asked_about():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.throw("6 6")
    pub.add("1 2 3")
    assert pub.body.headline == "Did Ann stand on 3?"
    assert "takes back the last roll" in pub.says


def test_a_late_die_can_be_disowned():
    pub = scored_for_ann_though_bo_threw()
    pub.add("V")
    pub.something_else("Ignore these dice")
    pub.throw("X 2 b3")
    assert pub.moves[1:] == ["roll V 2 3 b3", "roll X 2 b3"]


def test_throws_made_while_a_question_waits_are_held_and_taken_in_order():
    pub = Pub("ship", roll_cap="off")
    pub.throw("6 5 4 1 2")
    pub.throw("6 1 1 2 3")
    pub.throw("5 1 2 3", leave="6")
    pub.throw("4 6 6", leave="6 5")
    assert "The next 2 throws are held" in pub.says
    pub.tap(STAND)
    assert pub.moves[1:] == ["stand", "roll 6 1 1 2 3", "roll 5 1 2 3", "roll 4 6 6"]
    assert pub.state.winner == "Bo"


def test_a_throw_is_held_behind_an_unclear_face():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.throw("6 6", leave="6 5 4")
    pub.tap(STAND)
    assert pub.moves == ["roll 6 5 4 1 2", "roll 6 6"]


def test_no_held_throw_vanishes_unseen():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    for _ in range(10):
        pub.throw("1 2 3 3 3")
    while pub.body.asking:
        pub.something_else("Ignore these dice")
    assert len(pub.body.listed) == 10


def test_after_a_bust_keep_buys_and_stand_passes():
    pub = bust_with_two_dice()
    assert pub.buttons == ("Buy for 2 chips", "Pass")
    pub.tap(KEEP)
    assert (pub.body.pot, pub.buttons) == (12, ("", ""))
    pub.throw("2 b4", leave="V V V")
    pub.tap(STAND)
    assert pub.moves[2:] == ["buy", "roll 2 b4", "pass"]


def test_throwing_on_after_a_bust_never_spends_chips_without_a_press():
    pub = bust_with_two_dice()
    pub.throw("X b4", leave="V V V")
    assert (pub.body.headline, pub.body.pot) == ("Ann: buy this throw for 2 chips?", 10)
    pub.tap(STAND)
    assert pub.moves[2:] == ["buy", "roll X b4"]


def test_a_throw_that_is_not_bought_is_listed():
    pub = bust_with_two_dice()
    pub.throw("3 b4", leave="V V V")
    pub.something_else("Ignore them, and pass")
    assert (pub.moves[-1], pub.table.asking) == ("pass", None)
    assert pub.body.listed == ("Ignored 3 black 4: Ann chose pass instead",)


def test_a_forgotten_pass_is_asked_about():
    pub = bust_with_two_dice()
    pub.throw("X 2 3 4 b4")
    assert pub.body.headline == "Did Ann pass?"
    pub.tap(STAND)
    assert pub.moves[2:] == ["pass", "roll X 2 3 4 b4"]


def test_five_dice_after_a_bust_on_five_may_be_a_buy():
    pub = airships()
    pub.throw("X X X V bV")
    pub.throw("1 2 3 4 b4")
    pub.throw("X 2 3 4 b4")
    assert pub.buttons == ("No: buy for 5 chips?", "Yes: Bo's roll")
    pub.tap(KEEP, STAND)
    assert (pub.body.turn.total, pub.body.pot) == (70, 15)


def test_a_late_pass_does_not_lose_the_next_players_cocked_throw():
    pub = airships()
    pub.throw("X X X V bV")
    pub.throw("1 2 3 4 b4")
    pub.throw("X 2 3 4/ b4")
    pub.tap(STAND)
    pub.throw("V", leave="X 2 3 b4")
    assert pub.moves[2:] == ["pass", "roll X 2 3 V b4"]


def test_stand_below_the_opening_score_says_why_not():
    pub = Pub("airships")
    pub.throw("X 2 3 4 b4")
    pub.tap(STAND)
    assert len(pub.moves) == 1
    assert "at least 30" in pub.banners
