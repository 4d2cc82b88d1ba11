"""Faces, colours and whole pictures that the reader doubts."""

from tests.table.harness import KEEP, STAND, Pub


def test_an_unclear_face_is_ringed_and_offered_likeliest_first():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    assert pub.ringed == pub.where("2")
    assert pub.buttons == ("No: a 3?", "Yes: a 2")
    pub.tap(KEEP, STAND)
    assert pub.moves == ["roll 6 5 4 1 3"]
    assert pub.body.listed == ("Counted by hand for Ann: 6 5 4 1 3",)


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
    assert pub.ringed == pub.where("X bV")
    pub.tap(KEEP, STAND)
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
