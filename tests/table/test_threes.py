from random import Random

import pytest

from kiosk.screens.voice.script import clips_for, sentence
from kiosk.simulation.table_rig import TableRig
from kiosk.table.games.threes import ThreesTurn
from kiosk.table.view import Cue, Row
from tests.screens.looking import drawn, faults
from tests.table.harness import STAND, Pub
from vision.synthetic.virtual import VirtualTable


def called(pub):
    phrases = [moment.phrases for moment in pub.view.moments if moment.cue is Cue.SPEECH][-1]
    assert all(clips_for(phrase) for phrase in phrases)
    return " ".join(map(sentence, phrases))


def stand_on(pub, dice):
    pub.throw(dice)
    pub.tap(STAND)


def test_it_plays_from_pixels_to_the_pot_with_one_press():
    rig = TableRig(VirtualTable(size=(640, 360), fps=15))
    rig.start("threes", ["Ann", "Bo"])
    for left, dice in (
        ("", "3 3 1 5 6"),
        ("3 3 1", "2 6"),
        ("3 3 1 2", "3"),
        ("", "3 1 6 5 4"),
        ("3", "3 3 1 3"),
    ):
        rig.camera.pick_up(leave=left)
        rig.camera.throw(dice)
        rig.watch()
    rig.tap(STAND)
    state = rig.table.sitting.state
    assert (state.scores, state.tabs, list(rig.asked)) == ({"Ann": 3, "Bo": 1}, {"Ann": -5, "Bo": 5}, [])


@pytest.mark.parametrize("left", ["", "3 3 1"])
def test_kept_dice_may_stay_or_go_and_only_stand_is_lit(left):
    pub = Pub("threes")
    pub.throw("5 3 1 3 6")
    assert (pub.buttons, [die.face for die in pub.body.dice]) == (("", "Stand on 12"), list("33156"))
    pub.throw("6 2", leave=left)
    assert (pub.moves, pub.body.turn) == (["roll 5 3 1 3 6", "roll 6 2"], ThreesTurn(9, 3))
    assert [die.face for die in pub.body.kept] == list("331")


def test_a_perfect_score_can_be_stood_on_and_is_shown_and_called():
    pub = Pub("threes", "Ann Bo Cy")
    stand_on(pub, "3 3 3 3 3")
    assert [(seat.score, seat.leading) for seat in pub.body.seats] == [
        (0, True),
        (None, False),
        (None, False),
    ]
    assert (pub.body.outcome, pub.body.hints) == (Row("scored", "0"), (Row("Chance to tie", "2%"),))
    assert called(pub) == "That's a perfect score! That's the score to beat."
    stand_on(pub, "3 3 3 3 1")
    assert called(pub) == "one point. You need a perfect score to tie."
    stand_on(pub, "3 3 3 3 3")
    assert pub.body.result.title == "Ann and Cy tie on 0"
    assert [(seat.score, seat.leading) for seat in pub.body.seats] == [(None, False)] * 3


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("3 3 3 1 2", "stand on 3 to win"),
        ("3 3 3 2 2", "Standing ties with Ann."),
        ("3 3 3 4 1", "cannot win: Ann has 4."),
    ],
)
def test_the_screen_says_what_standing_would_do(dice, said):
    pub = Pub("threes")
    stand_on(pub, "3 3 3 3 4")
    pub.throw(dice)
    assert said in pub.says


def test_five_dice_after_a_roll_ask_whether_the_player_stood():
    pub = Pub("threes")
    pub.throw("3 3 3 3 3")
    pub.throw("1 2 4 5 6")
    assert pub.body.headline == "Did Ann stand on 0?"
    pub.tap(STAND)
    assert (pub.state.scores, pub.state.stand_score) == ({"Ann": 0}, 18)


def test_the_moon_is_explained_called_and_crowned():
    pub = Pub("threes")
    stand_on(pub, "3 3 3 3 4")
    pub.throw("6 6 6 6 6")
    assert pub.says == "Bo wins 10 chips! | Five 6s: Bo shoots the moon."
    assert called(pub).startswith("That shoots the moon! The ")
    assert [seat.name for seat in pub.body.seats if seat.leading] == ["Bo"]


def test_the_house_takes_its_turn():
    pub = Pub(parts={"random": Random(3)})
    pub.tap(STAND)
    pub.choose("1 player", "Threes")
    stand_on(pub, "6 6 6 5 5")
    for _ in range(20):
        pub.wait(1)
    assert pub.state.winner == "House"


@pytest.mark.parametrize("size", [(800, 480), (480, 800), (1280, 720)])
@pytest.mark.parametrize("players", [2, 6, 20])
def test_nothing_on_the_screen_is_cut_or_overlaps(size, players):
    pub, random = Pub("threes", " ".join(f"Player{seat}" for seat in range(players))), Random(players)
    for _ in range(players):
        for dice in (5, 3):
            pub.throw(" ".join(random.choices("123456", k=dice)))
            assert faults(drawn(pub.view, size, pub.now + 5)) == []
        pub.tap(STAND)
    assert faults(drawn(pub.view, size, pub.now + 5)) == []


def test_throwing_fewer_dice_with_every_die_lifted_out_needs_no_press():
    pub = Pub("threes")
    pub.throw("4 2 3 4 3")
    pub.pick_up()
    pub.throw("1 5 6")
    assert pub.moves == ["roll 4 2 3 4 3", "roll 1 5 6"]
