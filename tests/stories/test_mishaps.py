"""Throws that go wrong, from pixels to score."""

import cv2
import numpy as np

from kiosk.rules.moves import Roll
from kiosk.simulation.answers import answer
from kiosk.table.buttons.inputs import Button

FIRST = "Ann: 1 2 4 5 6"


def test_a_kept_die_that_is_knocked_over_keeps_its_value(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.pick_up(leave="6")
    hands.throw("5 5", knock="6", knock_to="3")
    if pub.rolls() == [FIRST]:  # the die that struck it may look as much like it
        pub.tap(Button.STAND)
    assert pub.rolls() == [FIRST, "Ann: 5 5"]
    assert pub.state.stand_score == 10


def test_it_asks_which_die_was_knocked_if_it_did_not_see(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    hands.pick_up(leave="6")
    hands.wait(0.5)
    hands.drop_frames(1.2)
    hands.throw("5 5", knock="6", knock_to="3")
    assert pub.rolls() == [FIRST]
    assert Roll(("5", "5")) in pub.table.offers[:2]
    for _ in range(3):
        if pub.table.asking:
            pub.tap(answer(pub.table, Roll(("5", "5")), "", handed_over=False))
    assert pub.rolls() == [FIRST, "Ann: 5 5"]


def test_a_die_on_the_floor_is_thrown_again_and_the_others_stand(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 3", lost="3")
    assert pub.rolls() == []
    assert pub.screen.headline == "4 of 5 dice: throw the last one"
    hands.throw("2")
    assert pub.rolls() == [FIRST]


def test_a_die_let_go_late_is_part_of_the_throw(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2", late="4")
    assert pub.rolls() == [FIRST]


def test_a_cocked_die_is_ringed_and_thrown_again_alone(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 3", cocked="3")
    assert pub.rolls() == []
    assert sum(die.ringed for die in pub.screen.dice) == 1
    hands.pick_up("3")
    hands.throw("2")
    assert pub.rolls() == [FIRST]


def test_a_die_on_top_of_another_is_thrown_again_and_the_one_beneath_counts(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 3", stacked="3")
    assert pub.rolls() == []
    hands.pick_up("3")
    hands.throw("2")
    pub.watch()
    # From above a stack may pass for one die, and then the kiosk asks about the face that was uncovered.
    for _ in range(3):
        if pub.table.asking:
            pub.tap(answer(pub.table, Roll(tuple("65412")), "", handed_over=False))
    assert pub.rolls() == [FIRST]


def test_an_unclear_face_is_ringed_and_the_likeliest_are_offered(sit_down, monkeypatch):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2")
    frames = list(hands.frames())
    die = next(die for die in pub.watcher.reader.read(frames[-1][0]).dice if die.face == "2")
    smudge = np.zeros(frames[0][0].shape[:2], np.uint8)
    cv2.circle(smudge, (round(die.x), round(die.y)), round(0.5 * die.size), 1, -1)
    smudged = [(cv2.copyTo(cv2.blur(image, (13, 13)), smudge, image.copy()), at) for image, at in frames]
    with monkeypatch.context() as patch:
        patch.setattr(hands, "frames", lambda _: smudged)
        pub.watch()
    assert pub.scored == []
    assert pub.screen.headline.startswith("Is the ringed die")
    for _ in range(7):
        if [die.face for die in pub.screen.dice if die.ringed] != ["2"]:
            pub.tap(Button.KEEP)
    pub.tap(Button.STAND)
    assert pub.rolls() == [FIRST]


def test_too_many_dice_score_nothing(sit_down):
    pub, hands = sit_down()
    hands.throw("6 5 4 1 2 3")
    assert pub.rolls() == []
    assert "5" in pub.screen.detail or "five" in pub.screen.detail


def test_the_other_games_dice_score_nothing(sit_down):
    pub, hands = sit_down()
    hands.dice = "airships"
    hands.throw("X V 2 3 b4")
    assert pub.rolls() == []
    assert "other game" in pub.screen.headline
