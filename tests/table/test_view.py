"""What the play screen is given to show."""

import pytest

from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.games.ship import ShipTurn
from kiosk.table.next_throw import NextThrow
from kiosk.table.view import Cue, Row
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Tray


def cues(pub):
    return [moment.cue for moment in pub.view.moments if moment.cue is not Cue.SPEECH]


def test_ship_shows_the_crew_filling_in_and_the_score_to_beat():
    pub = Pub("ship", roll_cap="off")
    pub.throw("6 5 4 3 4")
    pub.tap(STAND)
    pub.throw("3 3 3 6 4")
    pub.throw("1 2 5 4")
    assert pub.body.turn == ShipTurn(3, 3, 1, 3, 7, "Ann")
    assert [(die.face, die.note) for die in pub.body.kept + pub.body.dice] == [
        ("6", "ship"), ("5", "captain"), ("4", "crew"), ("2", "cargo"), ("1", "cargo"),
    ]  # fmt: skip
    assert pub.body.hints == (Row("Chance to beat", "42%"),)
    assert [(seat.status, seat.leading) for seat in pub.body.seats] == [("done", True), ("playing", False)]


def test_airships_shows_the_trip_the_call_and_the_bust_chance():
    pub = Pub("airships")
    pub.throw("V 2 3 4 b4")
    pub.throw("X 2 3 star")
    assert pub.body.turn == AirshipsTrip(25, 1000, 30, 3)
    assert [die.face for die in pub.body.kept] == ["V"]
    assert [(die.face, die.note) for die in pub.body.dice if die.scoring] == [("X", ""), ("star", "as X")]
    assert pub.body.hints == (Row("Bust risk", "44%"),)


def test_the_operator_can_hide_the_odds():
    assert Pub("airships", hints=False).body.hints == ()


def test_points_only_play_never_speaks_of_chips():
    pub = Pub("airships", stakes=False)
    pub.throw("V V V 2 b3")
    pub.throw("2 b4")
    assert (pub.body.pot, pub.body.seats[0].tab, pub.buttons) == (None, None, ("Buy", "Pass"))


def test_the_roll_that_ended_a_turn_stays_in_sight_with_its_owner():
    pub = Pub("airships", opening_score=0)
    pub.throw("1 2 3 4 b4")
    assert (pub.body.headline, pub.body.dice_owner, len(pub.body.dice)) == (
        "Ann busts! Bo throws now",
        "Ann",
        5,
    )
    assert Cue.BUST in cues(pub)


def test_a_tie_carries_the_pot_and_a_win_is_a_moment():
    pub = Pub("ship")
    for _ in range(2):
        pub.throw("6 5 4 1 2")
        if pub.view.stand.lit:
            pub.tap(STAND)
    assert (pub.body.pot, pub.body.carried, pub.body.headline) == (20, True, "Ann and Bo tie! Bo throws now")
    assert Cue.CARRIED in cues(pub)
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert Cue.LEADER in cues(pub)
    pub.throw("1 1 1 1 1")
    assert cues(pub)[-1] == Cue.WIN


def test_a_view_does_not_change_while_nothing_happens():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.wait(10)
    before = pub.view
    pub.wait(60)
    assert pub.view == before


def test_the_marks_come_off_the_live_picture_while_the_dice_move():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    assert [mark.label for mark in pub.body.tray.marks] == list("65412")
    pub.table.watch(Tray.MOVING, pub.now)
    assert pub.body.tray.marks == ()


@pytest.mark.parametrize(
    ("game", "rules", "dice", "expected"),
    [
        ("ship", {}, "6 5 1 1 2", NextThrow("6 5", 3, False)),
        ("ship", {}, "6 5 1 1 2/", NextThrow("6 5 1 1", 1, False)),
        ("airships", {}, "X 2 3 4 b4", NextThrow("X", 4, True)),
        ("airships", {"dice": "standard"}, "6 2 3 4 b1", NextThrow("6 b1", 3, False)),
        ("airships", {}, "X X X V bV", NextThrow("", 5, True)),
        ("ship", {}, "6 5 1 1 2?", None),
    ],
)
def test_a_table_that_throws_its_own_dice_is_told_which(game, rules, dice, expected):
    pub = Pub(game, **rules)
    pub.throw(dice)
    assert pub.table.next_throw == expected


def test_a_question_sounds_once():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?")
    pub.show()
    pub.tap(KEEP)
    assert cues(pub).count(Cue.QUESTION) == 1
