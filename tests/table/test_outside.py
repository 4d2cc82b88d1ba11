"""Moves and questions that come from away from the table."""

from kiosk.rules import Bet, Join
from kiosk.table.context import Request
from tests.table.harness import KEEP, STAND, Pub

BET = Bet("Bo", "Ann", "Cy", 30, 2, 3)


def test_a_bet_leaves_a_question_and_a_press_under_way_as_they_are():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw("X 2 3 4 b4?V")
    asked = pub.says, pub.buttons
    pub.edge(STAND, True)
    assert pub.table.outside.play(BET) is None
    assert (pub.says, pub.buttons) == asked
    pub.wait(0.1)
    pub.edge(STAND, False)
    pub.wait(0.1)
    assert pub.moves == [str(BET), "roll X 2 3 4 b4"]


def test_a_refusal_is_given_back_and_not_shown():
    pub = Pub("ship")
    assert (pub.table.outside.play(Join("bo")), pub.banners) == ("Bo is already at the table", "")
    pub.log.broken = True
    assert "the disk is full" in pub.table.outside.play(Join("Cy"))
    assert Pub().table.outside.play(Join("Cy")) == "no game is on"


def test_a_late_die_is_still_joined_to_its_roll_and_the_bet_made_meanwhile_stands():
    pub = Pub("airships", "Ann Bo Cy", opening_score=0)
    pub.throw("X 2 3 4 b4")
    pub.throw("V 2 3 b3")
    assert pub.table.outside.play(BET) is None
    pub.add("V")
    assert pub.body.headline == "Did Ann stand on 10?"
    pub.tap(STAND)
    assert pub.moves[3:] == ["undo", "undo", "stand", "roll V 2 3 V b3", str(BET)]


def test_a_request_waits_for_a_quiet_moment_between_turns():
    pub, answers = Pub("ship"), []
    pub.throw("6 5 4 1 2")
    pub.table.outside.ask(Request("Seat Cy?", "", "Seat Cy", answers.append))
    pub.wait(5)
    pub.tap(STAND, STAND)
    assert (answers, pub.state.player) == ([], "Bo")
    pub.wait(2.5)
    assert (pub.body.headline, pub.buttons) == ("Seat Cy?", ("No", "Seat Cy"))
    pub.wait(0.5)
    pub.tap(KEEP, KEEP)
    assert answers == [False]
