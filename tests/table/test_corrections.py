"""Fixing a die, undoing, typing in a roll and looking back."""

import pytest

from kiosk.rules import Bet
from kiosk.table.buttons.inputs import Touch
from kiosk.table.view import Cue
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def test_fixing_a_die_offers_the_least_sure_die_and_its_likeliest_face_first():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?6")
    pub.tap(STAND)
    pub.menu()
    pub.tap(STAND, STAND, STAND)
    assert pub.moves[1:] == ["undo", "roll 6 5 4 1 6"]
    assert pub.body.listed[-1] == "Fixed Ann's 2 to 6"
    assert pub.view.moments[-1].text == "Fixed"


def test_a_fix_after_standing_keeps_the_stand():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.menu("Fix a die", "The 1", "It is a 3")
    assert (pub.state.scores["Ann"], pub.state.player) == (5, "Bo")


def test_a_fix_can_give_the_turn_back_and_the_next_throw_follows_it():
    pub = Pub("airships")
    pub.throw("1 2 3 4 b4")
    pub.menu("Fix a die", "The 1", "It is an X")
    pub.throw("X X 2 b3", leave="1")
    assert (pub.state.player, pub.body.turn.total, pub.state.out) == ("Ann", 30, ())


@pytest.mark.parametrize(
    ("leaver", "face", "told"),
    [
        ("Ann", "2", "Ann has left, and now owes 10 chips"),  # a tie, for which all ante again
        ("Ann", "1", "Ann has left, and is now owed 10 chips"),
        ("Cy", "1", "Cy has left, and now owes 15 chips"),  # who had been paid as the winner
        ("Bo", "1", None),
    ],
)
def test_a_fix_says_when_it_changes_what_a_leaver_owes(leaver, face, told):
    pub = Pub("ship", "Ann Bo Cy")
    for roll in ("6 5 4 1 3", "6 5 4 1 1", "6 5 4 2 3"):
        pub.throw(roll)
        pub.tap(STAND)
    pub.menu("Players", "Leave", leaver)
    pub.tap(STAND if leaver == "Cy" else KEEP)
    pub.wait(5)
    pub.menu("Fix a die", "The 3", f"It is a {face}")
    assert [banner.text for banner in pub.view.banners] == ([f"{told}."] if told else [])
    assert pub.body.listed[-1].partition(". ")[2] == (told or "")


def test_a_fix_refunds_a_buy_that_was_never_needed():
    pub = Pub("airships")
    pub.throw("V V V 2 b3")
    pub.throw("2 b4")
    pub.tap(KEEP)
    pub.menu("Fix a die", "The black 4", "It is a V")
    assert (pub.body.pot, pub.body.turn.total) == (10, 30)


def test_a_fix_can_change_which_die_is_black():
    pub = Pub("airships")
    pub.throw("1 2 3 X b4")
    pub.menu("Fix a die", "The 1", "It is the black die")
    assert pub.moves[-1] == "roll 2 3 X 4 star"


def test_a_die_can_be_fixed_after_a_power_cut():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.power_cut()
    pub.menu("Fix a die", "The 2", "It is a 6")
    assert pub.body.turn.cargo == 7


def test_undo_counts_down_and_is_listed():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.menu("Undo")
    assert (pub.body.title, pub.state.player) == ("Undoing Ann's stand", "Bo")
    assert 0 < pub.body.countdown.fraction(pub.now) < 1
    pub.wait(3)
    assert (pub.state.player, pub.body.listed) == ("Ann", ("Undid Ann's stand",))


def test_undo_takes_back_a_roll_with_its_star_taps_in_one_step():
    pub = Pub("airships")
    before = pub.state
    pub.throw("3 3 1 2 star")
    pub.tap(KEEP, KEEP, KEEP)
    pub.menu("Undo")
    pub.wait(3)
    assert (pub.state, pub.body.listed) == (before, ("Undid Ann's roll of 3 3 1 2 star",))
    assert pub.moves[4:] == ["undo"] * 4


def test_undo_takes_back_what_it_showed_though_a_phone_bets_meanwhile():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw("X 2 3 4 b4")
    pub.menu("Undo")
    assert pub.table.outside.play(Bet("Bo", "Ann", "Cy", 30, 2, 3)) is None
    pub.wait(3)
    assert (pub.state.turn.rolls, len(pub.state.bets)) == (0, 1)


def test_undoing_a_bet_leaves_the_call_made_after_it():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw("3 3 1 2 star")
    pub.table.outside.play(Bet("Bo", "Ann", "Cy", 30, 2, 3))
    pub.tap(KEEP, KEEP)
    pub.menu("Undo")
    pub.wait(3)
    assert (pub.state.turn.called, pub.state.bets) == ("V", ())


@pytest.mark.parametrize("through_the_menu", [False, True])
def test_a_tap_on_a_die_fixes_it(through_the_menu):
    pub = Pub("airships")
    pub.throw("X 2 3 4 b4")
    if through_the_menu:
        pub.menu("Fix a die")
    die = next(die for die in pub.body.dice if die.black)
    pub.table.handle(Touch(die.touch, pub.now), pub.now)
    pub.wait(0.6)
    pub.touch("It is a V")
    assert (pub.moves[-1], pub.body.listed) == ("roll X 2 3 4 bV", ("Fixed Ann's black 4 to black V",))


def test_a_typed_or_fixed_roll_is_stored_together_with_its_mark():
    pub, stored = Pub("ship"), []
    pub.log.append = lambda steps, notes: stored.append((str(steps[-1].move), [note.kind for note in notes]))
    pub.menu("Type in a roll", *"65411")
    pub.tap(STAND)
    pub.menu("Fix a die", "The 1", "It is a 2")
    assert stored == [("roll 6 5 4 1 1", ["typed"]), ("roll 6 5 4 2 1", ["fixed"])]
    assert [throw.text[:5] for throw in pub.table.outside.throws] == ["Typed", "Fixed"]


def test_the_last_throws_are_shown_with_their_pictures_newest_first():
    pub = Pub("ship")
    pub.throw("6 1 1 2 3")
    pub.throw("5 4 6 6")
    pub.menu("See the last throws")
    assert (pub.says, pub.body.picture.key) == ("Ann's throw | Ann: 5 4 6 6", "picture 3")
    pub.wait(100)
    assert [mark.label for mark in pub.body.picture.marks] == ["5", "4", "6", "6"]
    pub.tap(KEEP)
    assert pub.body.picture.key == "picture 2"
    assert pub.table.pictures == {"picture 2", "picture 3"}


def test_a_game_is_finished_with_a_dead_camera():
    pub = Pub("airships", target=300, opening_score=0)
    pub.table.fault("camera", "The camera is unplugged")
    pub.wait(1)
    assert "unplugged" in pub.banners
    for faces in ("V V V V V", "X 2 3 4 4"):
        assert pub.buttons[0] == "Type in the roll"
        pub.tap(KEEP)
        pub.choose(*faces.split())
        pub.tap(STAND)
    pub.tap(STAND)
    assert pub.state.winner == "Ann"
    assert pub.body.listed == ("Typed in for Ann: V V V V black V", "Typed in for Ann: X 2 3 4 black 4")


def test_dice_that_were_typed_in_are_old_when_the_camera_comes_back():
    pub = Pub("ship")
    pub.table.fault("camera", "The camera is unplugged")
    pub.menu("Type in a roll", *"11233")
    pub.tap(STAND)
    pub.table.fault("camera", None)
    pub.add("1 1 2 3 3", Arrival.UNKNOWN)
    assert (len(pub.moves), pub.table.asking, pub.body.asking) == (1, None, False)


def test_typing_in_after_a_star_asks_which_dice_were_thrown():
    pub = Pub("airships")
    pub.throw("3 3 1 2 star")
    pub.menu("Type in a roll")
    assert pub.items == ["4 dice", "2 dice"]
    pub.choose("2 dice", "X", "2")
    pub.hold(STAND, 1)
    pub.choose("V")
    pub.tap(STAND)
    assert pub.moves[-1] == "roll X V"


def test_after_a_rename_nothing_uses_the_old_name():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert "Ann stands" in pub.says
    pub.menu("Players", "Rename", "Ann")
    pub.type("Sue")
    pub.spell("Done")
    assert "Ann" not in pub.says
    pub.power_cut()
    assert "Ann" not in pub.says
    pub.menu("Fix a die")
    assert pub.body.text == ("Sue's roll",)
    pub.choose("The 1", "It is a 6")
    assert (pub.body.listed, pub.state.scores["Sue"]) == (("Fixed Sue's 1 to 6",), 8)
    assert "Ann" not in pub.says


def test_a_bet_that_a_fix_makes_again_is_not_announced_again():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw("X X X 2 b3")
    pub.tap(STAND)
    pub.table.outside.play(Bet("Ann", "Cy", "Bo", 50, 2, 1))
    pub.wait(5)
    pub.menu("Fix a die", "The 2", "It is an X")
    assert (pub.body.detail, len(pub.body.bets)) == ("Ann stands on 100.", 1)
    assert Cue.CHIPS not in [moment.cue for moment in pub.view.moments]


def test_a_renamed_player_keeps_their_colour_over_a_restart():
    pub = Pub("ship", "Ann Red")
    pub.menu("Players", "Rename", "Red")
    pub.type("Gold")
    pub.spell("Done")
    pub.power_cut()
    assert [(seat.name, seat.colour) for seat in pub.body.seats] == [("Ann", 1), ("Gold", 0)]
