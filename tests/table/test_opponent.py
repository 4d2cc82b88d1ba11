"""A lone player against the house."""

from itertools import pairwise
from random import Random

import pytest

from kiosk.rules import Sitting
from kiosk.rules.strategy import random_roll
from kiosk.table import faces
from kiosk.table.buttons.inputs import Touch
from kiosk.table.view import Idle
from tests.table.harness import KEEP, STAND, Pub

TITLES = {"ship": "Ship, Captain, and Crew", "airships": "Airships"}


def alone(game, seed=1, **rules):
    pub = Pub(parts={"random": Random(seed)}, **rules)
    pub.tap(STAND)
    pub.choose("1 player", TITLES[game])
    return pub


def wait_for(pub, happened):
    for _ in range(5000):
        if happened():
            return
        pub.wait(0.1)
    pytest.fail(f"stuck on {pub.says}")


def after_a_roll_of_the_house(seed=1):
    pub = alone("airships", seed)
    pub.throw("X X X 2 b3")
    pub.tap(STAND)
    wait_for(pub, lambda: len(pub.moves) > 2)
    assert pub.state.house_to_play
    return pub


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", TITLES)
def test_a_lone_player_finishes_a_game_with_two_buttons(game, seed):
    pub, dice = alone(game, seed, target=300), Random(f"player {seed}")
    opening = pub.table.sitting
    while not pub.state.over:
        state = pub.state
        if state.house_to_play:
            assert (pub.buttons, pub.table.next_throw) == (("", ""), None)
            wait_for(pub, lambda: not pub.state.house_to_play)
        elif state.stand_score or not state.dues:
            pub.tap(STAND if state.dues else KEEP)
        else:
            pub.throw(faces.notation(faces.tokens(random_roll(state, dice))))
        assert (pub.body.pot, set(pub.state.tabs.values()), pub.body.listed) == (None, {0}, ())
    assert pub.body.headline == f"{pub.state.winner} wins!"
    assert any(step.by_the_house for step in pub.table.sitting.past)
    for move in pub.moves:
        opening = opening.play(move)
    assert opening.state == pub.state
    pub.wait(1)
    pub.tap(KEEP)
    assert (pub.state.house_seat, pub.state.over, pub.state.pot) == ("House", False, 0)


def test_each_roll_of_the_house_is_shown_for_two_seconds():
    pub, made = after_a_roll_of_the_house(), []
    while pub.state.house_to_play:
        count = len(pub.moves)
        if pub.moves[-1].startswith("roll"):
            shown = faces.notation(faces.Token(die.face, die.black) for die in pub.body.dice)
            assert (sorted(shown.split()), pub.body.dice_owner) == (
                sorted(pub.moves[-1].split()[1:]),
                "House",
            )
        made.append((pub.moves[-1], pub.now))
        wait_for(pub, lambda count=count: len(pub.moves) > count)
    shown_for = [later - at for (move, at), (_, later) in pairwise(made) if move.startswith("roll")]
    assert min(shown_for) >= 1.99


def test_the_house_throws_with_the_systems_source_unless_given_another(monkeypatch):
    monkeypatch.setattr("random.SystemRandom.choice", lambda self, faces: faces[-1])
    pub = Pub()
    pub.tap(STAND)
    pub.choose("1 player", "Airships")
    pub.throw("1 2 3 4 b4")
    wait_for(pub, lambda: len(pub.moves) > 1)
    assert pub.moves[1] == "roll X X X X bX"


def test_the_house_waits_for_a_menu_and_carries_on_after_a_restart():
    pub = after_a_roll_of_the_house()
    pub.menu()
    made = len(pub.moves)
    pub.wait(14)
    assert len(pub.moves) == made
    assert not {"Type in a roll", "Side bet"} & set(pub.enabled)
    pub.choose("Players")
    assert pub.enabled == ["Join", "Leave", "Rename"]
    pub.power_cut()
    wait_for(pub, lambda: not pub.state.house_to_play)
    assert pub.moves[-1] in ("stand", "pass") or pub.moves[-1].startswith("roll")
    assert "undo" not in pub.moves


def test_a_roll_of_the_house_that_cannot_be_stored_is_never_shown():
    pub = alone("airships")
    pub.throw("1 2 3 4 b4")
    pub.log.broken = True
    pub.wait(20)
    assert (pub.state.turn.rolls, pub.body.dice_owner) == (0, "Red")
    pub.log.broken = False
    wait_for(pub, lambda: len(pub.moves) > 1)


def test_real_dice_in_the_houses_turn_are_listed_and_never_scored():
    pub = alone("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 6 6 5 4")
    assert pub.banners == "Ignored 6 6 6 5 4: thrown in the house's turn"
    wait_for(pub, lambda: not pub.state.house_to_play)
    assert "roll 6 6 6 5 4" not in pub.moves
    assert (pub.body.listed, pub.table.asking) == (("Ignored 6 6 6 5 4: thrown in the house's turn",), None)


def test_a_throw_held_behind_a_question_does_not_become_the_houses():
    pub = alone("airships")
    pub.throw("1 2 3 4 b4?X")
    pub.throw("X X X X bX")
    pub.tap(STAND)
    assert (pub.moves, pub.state.turn.rolls) == (["roll 1 2 3 4 b4"], 0)
    assert pub.body.listed[-1] == "Ignored X X X X black X: thrown in the house's turn"


def test_five_dice_with_no_stand_are_not_offered_as_the_houses_roll():
    pub = alone("ship")
    pub.throw("6 5 4 1 2")
    pub.throw("6 6 6 5 4")
    assert pub.table.asking
    assert "House" not in pub.says + " ".join(pub.buttons)


def test_undo_goes_back_to_the_players_own_move_and_marks_the_houses_rolls():
    pub = after_a_roll_of_the_house()
    pub.menu("Undo")
    assert pub.body.title == "Undoing Red's stand"
    pub.wait(3)
    assert (pub.state.player, pub.state.stand_score) == ("Red", 50)
    assert pub.body.listed == ("Undid Red's stand, and took back 1 roll of the house",)


def test_undoing_a_new_name_leaves_the_houses_dice_as_they_fell():
    pub = after_a_roll_of_the_house()
    pub.menu("Players", "Rename", "Red")
    pub.spell("A", "Done")
    wait_for(pub, lambda: not pub.state.house_to_play)
    scores = list(pub.state.scores.values())
    pub.menu("Undo")
    pub.wait(3)
    assert dict(pub.state.scores) == dict(zip(("Red", "House"), scores, strict=True))


def test_only_the_players_dice_can_be_fixed_and_that_too_marks_the_houses_rolls():
    pub = after_a_roll_of_the_house()
    pub.table.handle(Touch(0, pub.now), pub.now)
    assert pub.body.dice_owner == "House"
    pub.menu("Fix a die", "The 2", "It is an X")
    assert (pub.state.scores["Red"], pub.state.turn.rolls) == (100, 0)
    assert pub.body.listed == ("Fixed Red's 2 to X, and took back 1 roll of the house",)


def test_a_throw_during_the_idle_show_offers_a_game():
    pub = Pub()
    pub.throw("6 5 4 1 2")
    assert (pub.body.title, pub.buttons) == ("Fancy a game?", ("Play the house", "New game"))
    pub.tap(KEEP, STAND)
    assert (pub.state.seats, pub.moves) == (("Red", "House"), [])
    pub = Pub()
    pub.throw("6 5 4 1 2")
    pub.wait(125)
    assert isinstance(pub.body, Idle)


def test_friends_take_the_table_after_a_game_against_the_house():
    pub = alone("ship")
    pub.menu("End game")
    pub.wait(4)
    pub.tap(STAND)
    pub.choose("2 players", "Airships")
    assert (pub.log.finished, pub.state.house_seat, pub.state.pot) == (["settled"], None, 10)


def test_a_player_may_be_called_house():
    pub = Pub()
    pub.table.resume(Sitting.start("ship", ["House", "Bo"]), pub.now)
    pub.wait(30)
    assert (pub.moves, pub.state.player) == ([], "House")
    pub = Pub()
    assert pub.table.outside.expect("house") is None
    pub.tap(STAND)
    pub.choose("1 player", "Airships")
    assert (pub.state.seats, pub.state.house_seat) == (("house", "House 2"), "House 2")


@pytest.mark.parametrize("house", [True, False])
def test_finishing_a_game_for_points_says_nothing_of_tabs_or_a_pot(house):
    pub = alone("ship") if house else Pub("ship", stakes=False)
    pub.menu("Finish playing")
    assert pub.says == "Finish playing | Finishing now calls off the deal in play."
    pub.tap(STAND)
    assert pub.says == "Ending the game | Press either button to cancel."
    pub.wait(4)
    assert isinstance(pub.body, Idle)
