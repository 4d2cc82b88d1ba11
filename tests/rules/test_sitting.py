import doctest

import pytest

import kiosk.rules.sitting
from kiosk.rules import HouseRules, Refused, Sitting, payments
from kiosk.rules.moves import Next, Undo
from kiosk.rules.sitting import UNDO_DEPTH
from tests.rules.playing import BANK_30, BUST, play, refused, start

SEVEN = "roll 6 5 4 3 4; stand"


@pytest.fixture
def ship():
    return start("ship", "Ann Bo Cy")


def test_each_deal_starts_one_seat_to_the_right(ship):
    assert [play(ship, *["end; next"] * deals).state.player for deals in (1, 2, 3)] == ["Cy", "Bo", "Ann"]


@pytest.mark.parametrize(
    ("moves", "first"),
    [
        ("leave Ann", "Cy"),
        ("leave Cy", "Bo"),
        ("join Di", "Di"),
        ("end; next; leave Ann", "Bo"),
        ("end; next; leave Bo", "Ann"),
        ("end; next; leave Cy; join Di", "Bo"),
    ],
)
def test_the_start_moves_right_among_those_who_are_there(ship, moves, first):
    assert play(ship, moves, "end; next").state.player == first


def test_a_newcomer_waits_for_the_next_deal(ship):
    game = play(ship, "join Di", SEVEN, "skip; skip")
    assert (game.state.winner, game.state.tabs["Di"], game.state.waiting) == ("Ann", 0, ("Di",))
    assert play(game, "next").state.tabs["Di"] == -5


def test_a_newcomer_matches_the_antes_in_a_carried_pot_but_not_the_buys():
    game = play(start("airships"), BUST, BUST, "join Cy; roll X X X X b2; roll b2; buy; skip; skip")
    assert (dict(game.state.tabs), game.state.pot) == ({"Ann": -15, "Bo": -16, "Cy": -15}, 46)


def test_a_leaver_forfeits_the_ante_and_the_lead_and_keeps_the_tab(ship):
    state = play(ship, SEVEN, "leave ann; roll 6 5 4 1 1; skip").state
    assert (state.winner, dict(state.tabs)) == ("Bo", {"Ann": -5, "Bo": 10, "Cy": -5})


def test_leaving_in_mid_turn_hands_on_all_five_dice(ship):
    state = play(ship, "roll 6 1 1 1 1; leave Ann").state
    assert (state.player, state.dues[0].count, state.rolls_left) == ("Bo", 5, 3)


def test_leaving_as_the_last_to_play_decides_the_deal(ship):
    assert play(ship, SEVEN, "skip; leave Cy").state.winner == "Ann"


def test_somebody_who_comes_back_takes_up_their_tab_and_waits(ship):
    state = play(ship, "leave Bo; join BO; skip").state
    assert (state.player, state.seats, state.tabs["Bo"]) == ("Cy", ("Ann", "Cy", "Bo"), -5)


@pytest.mark.parametrize("game", ["ship", "airships"])
def test_the_last_player_left_wins(game):
    game = play(start(game), "leave Ann")
    assert (game.state.winner, dict(game.state.tabs)) == ("Bo", {"Ann": -5, "Bo": 5})
    refused(game, "next", "at least 2")
    assert play(game, "join Cy; next").state.pot == 10


@pytest.mark.parametrize(
    ("moves", "winner", "deal"),
    [
        (f"{BUST}; {BANK_30}; {BANK_30}; leave Cy", "Bo", 1),
        (f"{BUST}; {BANK_30}; leave Cy", "Bo", 1),
        (f"{BUST}; leave Bo", None, 1),
        (f"{BUST}; {BUST}; leave Cy", None, 2),
        (f"{BUST}; leave Bo; leave Cy", "Ann", 1),
    ],
)
def test_leaving_after_somebody_is_dropped(moves, winner, deal):
    state = play(start("airships", "Ann Bo Cy"), moves).state
    assert (state.winner, state.deal) == (winner, deal)


def test_a_void_deal_gives_back_antes_buys_and_carried_chips_even_to_leavers():
    game = start("airships", "Ann Bo Cy")
    game = play(game, "leave Cy; skip; skip; roll X X X X b2; roll b2; buy; end")
    assert (dict(game.state.tabs), game.state.pot) == ({"Ann": 0, "Bo": 0, "Cy": 0}, 0)
    assert (game.state.winner, game.state.player) == (None, None)


@pytest.mark.parametrize("move", ["roll 1 2 3 4 b2", "keep", "stand", "skip", "end", "bet Ann Bo Ann 5 1 1"])
def test_a_won_deal_takes_no_more_play(move):
    game = play(start("airships"), BANK_30, BUST)
    refused(game, move, "deal is over")
    assert game.legal_moves() == (Next(), Undo())


def test_tabs_run_on_across_games_and_house_rules():
    game = play(start("ship"), SEVEN, "skip")
    move = game.next_deal("airships", HouseRules(ante=2))
    assert str(move) == "next airships ante=2"
    state = game.play(move).state
    assert (state.game, dict(state.tabs), state.player) == ("airships", {"Ann": 3, "Bo": -7}, "Bo")
    refused(game, "next ante=lots", "whole number")


def test_the_table_seats_twenty_with_no_name_twice():
    refused(start("ship"), "join ANN", "already")
    refused(start("ship"), "leave Cy", "nobody called")
    refused(start("ship", " ".join(f"P{seat}" for seat in range(20))), "join Ann", "no more than 20")


@pytest.mark.parametrize(
    ("players", "because"),
    [
        (["Ann"], "not 1"),
        ([f"P{seat}" for seat in range(21)], "not 21"),
        (["Zoë", "ZOE\u0308"], "two players"),
        (["Ann", " "], "empty"),
        (["Ann", "B" * 41], "longer than 40"),
        (["Ann", "\x1b[2J"], "cannot be shown"),
    ],
)
def test_bad_players(players, because):
    with pytest.raises(Refused, match=because):
        Sitting.start("ship", players)


def test_a_long_sitting_holds_only_its_recent_past(ship):
    assert len(play(ship, *["skip"] * (UNDO_DEPTH + 50)).past) == UNDO_DEPTH


def test_settling_up_pairs_equal_tabs():
    tabs = {"Ann": 10, "Bo": 7, "Cy": -7, "Di": -6, "Ed": -4, "Flo": 0}
    assert payments(tabs) == (("Cy", "Bo", 7), ("Di", "Ann", 6), ("Ed", "Ann", 4))


def test_nobody_settles_up_with_chips_in_the_pot(ship):
    with pytest.raises(Refused, match="still in play"):
        payments(ship.state.tabs)


def test_the_docstring_example():
    assert doctest.testmod(kiosk.rules.sitting) == (0, 1)
