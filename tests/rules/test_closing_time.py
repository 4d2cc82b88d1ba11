"""`time`, `pay` and `rename`, and the house's seat."""

import pytest

from kiosk.rules import HouseRules, Sitting
from kiosk.rules.events import LastRound, PlayOff, Won
from kiosk.rules.settle import Payment, owed_by, payments_for
from tests.rules.playing import BANK_30, BANK_100, BUST, caused, play, refused, start


def test_time_makes_the_round_in_progress_the_last():
    game = play(start("airships", "Ann Bo Cy"), BANK_30, BANK_30, BANK_30, BANK_30, "time", BANK_100)
    assert (game.state.player, game.state.winner) == ("Cy", None)
    game = game.play(BUST)
    assert caused(game, Won) == [Won("Bo", 15, 130, "best score")]
    assert not game.play("next").state.time_called


def test_those_level_at_time_play_on_and_the_rest_are_out():
    game = play(start("airships", "Ann Bo Cy"), "time", BANK_100, BANK_30, BANK_100)
    assert (caused(game, PlayOff), game.state.out) == ([PlayOff(("Ann", "Cy"))], ("Bo",))
    game = play(game, BUST, BUST)
    assert (game.state.round, game.state.winner) == (3, None)
    assert play(game, BUST, BANK_30).state.winner == "Cy"


def test_at_time_with_no_score_all_play_on():
    game = play(start("airships", opening_score=0), "time", BUST, BUST)
    assert (game.state.deal, game.state.round, game.state.out) == (1, 2, ())
    assert play(game, BANK_30, BUST).state.winner == "Ann"


def test_the_opening_score_and_the_target_still_hold_after_time():
    assert play(start("airships"), "time", BUST, BANK_30).state.winner == "Bo"
    again = play(start("airships"), "time", BUST, BUST).state
    assert (again.deal, again.pot, again.time_called) == (2, 20, False)
    assert play(start("airships", target=100), "time", BANK_100).state.winner == "Ann"
    played_out = play(start("airships", target=100, finish_round=True), "time", BANK_100)
    assert (played_out.state.player, caused(played_out, LastRound)) == ("Bo", [])


def test_time_leaves_the_turn_alone_and_can_be_undone():
    game = play(start("airships"), "roll V V V 2 b3; roll 2 b4")
    assert game.play("time").state.turn == game.state.turn
    assert play(game, "time; undo").state == game.state


def test_time_is_refused_where_it_means_nothing():
    refused(start("ship"), "time", "cannot be called in Ship")
    refused(start("airships").play("time"), "time", "already the last round")
    refused(start("airships").play("end"), "time", "the deal is over")


def test_a_payment_moves_two_tabs_at_any_time_and_is_no_winnings():
    game = play(start("ship", "Ann Bo Cy"), "leave Cy", "PAY cy ann 5")
    assert (dict(game.state.tabs), game.state.pot) == ({"Ann": -10, "Bo": -5, "Cy": 0}, 15)
    game = play(game, "leave Bo", "pay Bo Ann 7")
    assert dict(game.state.tabs) == {"Ann": -2, "Bo": 2, "Cy": 0}
    assert dict(game.state.winnings) == {"Ann": 10, "Bo": -5, "Cy": -5}


@pytest.mark.parametrize(
    ("move", "because"),
    [
        ("pay Ann Bo 0", "must be 1 to"),
        ("pay Ann Bo -3", "must be 1 to"),
        ("pay Ann Bo " + "9" * 30, "must be 1 to"),
        ("pay Ann Bo 1.5", "not a whole number"),
        ("pay Ann ann 1", "two different people"),
        ("pay Ann Zed 1", "nobody called 'Zed'"),
        ("pay Ann Bo", "write it as: pay PAYER PAYEE CHIPS"),
        ("rename Ann bo", "another player in this sitting is called Bo"),
        ("rename Ann Ann", "has that name already"),
        ("rename Zed Cy", "nobody called 'Zed'"),
        ('rename Ann ""', "cannot be empty"),
        ("time now", "with nothing after it"),
    ],
)
def test_a_bad_payment_or_name_is_refused_with_its_cause(move, because):
    refused(start("airships"), move, because)


def test_a_renamed_player_is_as_if_they_had_always_had_the_name():
    script = "pay {0} Bo 2; bet {0} Bo Cy 30 1 2; bet Bo Cy {0} 30 1 1; " + BUST + "; bet Bo {0} Cy 9 1 1"
    game = play(start("airships", "Ann Bo Cy"), script.format("Ann"), "rename ann Di")
    assert game.state == play(start("airships", "Di Bo Cy"), script.format("Di")).state
    assert list(game.state.tabs) == ["Di", "Bo", "Cy"]
    assert "Ann" not in repr(play(start("ship"), "leave Bo", "rename Ann Di").state)


def test_a_leaver_pays_those_who_are_most_ahead_and_chips_in_play_are_no_debt():
    game = play(start("ship", "Ann Bo Cy Di"), "roll 6 5 4 1 1; stand; skip; skip; skip; next; leave Bo")
    assert [owed_by(game.state, name) for name in game.state.tabs] == [-15, 10, 5, 5]
    assert payments_for(game.state, "Bo") == (Payment("Bo", "Ann", 10),)
    assert payments_for(game.play("leave Ann").state, "Ann") == (
        Payment("Cy", "Ann", 5),
        Payment("Di", "Ann", 5),
    )
    # Nobody is ahead, but the ante that was forfeited is still owed to the table.
    assert payments_for(start("ship", "Ann Bo Cy").play("leave Cy").state, "Cy") == (Payment("Cy", "Ann", 5),)


def test_the_house_plays_for_points_only():
    game = Sitting.start("airships", ["Ann", "House"], HouseRules(), "house")
    assert (game.state.house_seat, game.state.pot, game.state.rules.stakes) == ("House", 0, False)
    refused(game.play("end"), "next stakes=on", "points only")
    assert game.play("rename House Bar").state.house_seat == "Bar"
    assert not start("ship", "House Bo").state.house_to_play
