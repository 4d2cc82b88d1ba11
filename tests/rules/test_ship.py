import pytest

from kiosk.rules.events import Dealt, NewLeader, Tie, TurnEnded, Won
from kiosk.rules.games.ship.events import Crewed, RollLimit
from kiosk.rules.moves import End, Keep, Skip, Stand, Undo
from tests.rules.playing import caused, play, refused, start

NOTHING = "roll 1 1 1 1 1; roll 1 1 1 1 1; roll 1 1 1 1 1"


def test_ship_captain_and_crew_come_in_that_order():
    game = play(start("ship"), "roll 3 3 3 6 4")
    assert game.state.turn.held == 1
    refused(game, "roll 5 1 2", "must throw 4 dice, not 3")
    game = play(game, "roll 5 4 1 2")
    assert game.events[-1] == Crewed("Ann", 3)
    assert game.state.scores == {"Ann": 0, "Bo": 0}
    game = play(game, "roll 5 2")
    assert (game.state.scores["Ann"], game.state.player) == (7, "Bo")
    assert game.events[1:] == (TurnEnded("Ann", 7, "last roll"), NewLeader("Ann", 7))


def test_a_captain_and_crew_with_no_ship_are_thrown_again():
    game = play(start("ship"), "roll 5 4 4 5 1")
    assert [due.count for due in game.state.dues] == [5]
    refused(game, "stand", "without ship, captain and crew")
    assert game.legal_moves() == (Keep(), Skip(), End(), Undo())


def test_spare_sixes_fives_and_fours_are_cargo():
    assert play(start("ship"), "roll 6 6 5 4 4; stand").state.scores["Ann"] == 10


def test_a_cargo_of_twelve_waits_and_can_be_thrown_away():
    game = play(start("ship"), "roll 6 6 6 5 4")
    assert Stand() in game.legal_moves()
    assert play(game, "roll 1 1; stand").state.scores["Ann"] == 2


def test_a_player_may_keep_and_then_stand_after_all():
    assert play(start("ship"), "roll 6 5 4 3 3; keep; keep; stand").state.scores["Ann"] == 6


def test_both_cargo_dice_are_thrown_unless_the_house_says_either():
    game = play(start("ship"), "roll 6 5 4 6 1")
    refused(game, "roll 3", "must throw 2 dice")
    refused(game, "keep 6", "both cargo dice")


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ("roll 3; stand", 9),
        ("keep; roll 3; stand", 9),
        ("keep 1; roll 3; stand", 4),
        ("keep 1; keep; roll 2 3; stand", 5),
        ("keep 1; stand", 7),
        ("keep 1; roll 5; roll 4", 9),
        ("roll 3; roll 1 1", 2),
    ],
)
def test_either_cargo_die_may_be_kept(moves, score):
    assert play(start("ship", cargo_reroll="either"), "roll 6 5 4 6 1", moves).state.scores["Ann"] == score


def test_the_cargo_die_kept_must_be_there_and_binds_the_roll():
    game = start("ship", cargo_reroll="either")
    refused(play(game, "roll 6 5 1 1 1"), "keep 1", "no cargo yet")
    refused(play(game, "roll 6 5 4 6 1"), "keep 5", "keep 6 or 1")
    refused(play(game, "roll 6 5 4 6 1; keep 6"), "roll 2 2", "must throw 1 die")


@pytest.mark.parametrize(("roll_cap", "limits"), [("any", [2, 1]), ("first", [2, 2]), ("off", [3, 3])])
def test_standing_early_limits_those_who_follow(roll_cap, limits):
    ann = play(start("ship", "Ann Bo Cy", roll_cap=roll_cap), "roll 6 1 1 1 1; roll 5 4 1 2; stand")
    bo = play(ann, "roll 6 5 4 1 1; stand")
    assert [ann.state.roll_limit, bo.state.roll_limit] == limits
    assert caused(bo, RollLimit) == ([RollLimit("Bo", 1)] if roll_cap == "any" else [])


def test_the_limit_ends_a_turn_by_itself_and_lasts_one_deal():
    game = play(start("ship"), "roll 6 5 4 1 1; stand; roll 6 5 4 1 2")
    assert caused(game, TurnEnded) == [TurnEnded("Bo", 3, "roll limit")]
    assert caused(game, Won) == [Won("Bo", 10, 3, "best score")]
    assert play(game, "next").state.roll_limit == 3


def test_the_winner_takes_the_pot_and_the_scores_stay_up():
    state = play(start("ship", "Ann Bo Cy"), NOTHING, "roll 6 5 4 2 2; stand; roll 6 5 4 1 1").state
    assert (state.winner, state.player, state.pot) == ("Bo", None, 0)
    assert state.tabs == {"Ann": -5, "Bo": 10, "Cy": -5}
    assert state.scores == {"Ann": 0, "Bo": 4, "Cy": 2}


def test_after_a_tie_everybody_antes_and_the_start_moves_right():
    game = play(start("ship", "Ann Bo Cy"), "roll 6 5 4 2 2; stand; roll 6 5 4 1 3; roll 1 1 1 1 1")
    assert game.events[-2:] == (Tie(("Ann", "Bo"), 15), Dealt("Ship, Captain, and Crew", 2, "Cy", 30, 15))
    assert game.state.order == ("Cy", "Ann", "Bo")
    assert game.state.tabs == {"Ann": -10, "Bo": -10, "Cy": -10}
    assert set(game.state.scores.values()) == {0}


def test_nobody_scoring_is_a_tie():
    assert caused(play(start("ship"), NOTHING, NOTHING), Tie) == [Tie((), 10)]


@pytest.mark.parametrize(
    ("move", "because"),
    [
        ("keep", "first throw"),
        ("stand", "first throw"),
        ("buy", "no buying"),
        ("pass", "no buying"),
        ("bet Ann Bo Ann 5 1 1", "no buying or betting"),
        ("next", "not over"),
        ("undo", "nothing to undo"),
        ("roll 1 2 3 4 X", "have no X"),
        ("roll 1 2 3 4 b2", "no black die"),
        ("roll 1 2 3 4 star", "no black die"),
        ("roll 1 2 3 4 5 6", "not 6 dice"),
        ("# only a comment", "no move"),
    ],
)
def test_moves_out_of_place(move, because):
    refused(start("ship"), move, because)
