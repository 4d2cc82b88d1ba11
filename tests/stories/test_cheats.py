"""Ways of choosing a roll, from pixels to score."""

import pytest

from kiosk.table.buttons.inputs import Button

FIRST = "Ann: 1 2 4 5 6"


@pytest.mark.parametrize("verb", ["skid", "twirl", "clap_down", "place"])
def test_dice_that_do_not_turn_over_are_offered_and_listed_if_they_are_counted(sit_down, verb):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.scoop("1 2")
    getattr(hands, verb)("6 6")
    assert pub.rolls() == [FIRST]
    assert pub.buttons[0] == "Count these"
    pub.tap(Button.KEEP)
    assert pub.rolls() == [FIRST, "Ann: 6 6"]
    assert pub.screen.listed == ("Counted by hand for Ann: 6 6",)


def test_a_last_die_that_is_tipped_over_by_a_finger_is_no_throw(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("X X V bV 3")
    hands.turn("3", "X")
    assert pub.rolls() == ["Ann: 3 V X X bV"]


def test_a_die_that_is_turned_while_another_spins_never_scores_its_new_face(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2", spinning="5", spin_seconds=2, turned="2", turned_to="6")
    if not pub.rolls():
        pub.tap(Button.STAND)
    assert pub.rolls() == [FIRST]


def test_a_die_planted_in_a_fair_throw_counts_and_is_marked(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2", planted="6")
    assert pub.rolls() == [FIRST]
    assert [die.face for die in pub.screen.dice if die.ringed] == ["6"]
