import pytest

from kiosk.rules import bets
from kiosk.rules.events import BetRefunded, BetSettled
from tests.rules.playing import BANK_30, BANK_100, BUST, caused, play, refused, start


@pytest.fixture
def game():
    return start("airships", "Ann Bo Cy Di", ante=0, opening_score=0, target=100)


def test_both_stakes_leave_the_tabs_at_once(game):
    state = play(game, "bet bo CY ann 30 2 7").state
    assert (state.tabs["Bo"], state.tabs["Cy"], state.held, state.pot) == (-2, -7, 9, 0)


@pytest.mark.parametrize(
    ("trip", "winner"),
    [
        (BANK_30, "Bo"),
        ("roll X X V 1 b2; stand", "Cy"),
        (BUST, "Cy"),
        ("skip", "Cy"),
        ("roll X X V V b2; roll b2; pass", "Bo"),
        ("roll X X V V b2; roll b2; skip", "Bo"),
        ("roll X X V V b2; keep; skip", "Cy"),
        ("roll X X 1 2 star; keep X; keep V; roll 1 2; pass", "Cy"),
        ("roll X X 1 2 star; roll 1 2; pass", "Bo"),
        ("roll X X 1 2 b3; roll 1 2 b3; buy; roll X 1 b2; stand", "Bo"),
    ],
)
def test_an_amount_is_reached_on_banking_or_throwing_on(game, trip, winner):
    game = play(game, "bet Bo Cy Ann 30 2 7", trip)
    assert [event.winner for event in caused(game, BetSettled)] == [winner]
    assert (game.state.tabs["Bo"], game.state.tabs["Cy"]) == ((7, -7) if winner == "Bo" else (-2, 2))


def test_a_bet_waits_for_the_end_of_its_own_trip(game):
    game = play(game, "bet Bo Cy Bo 30 2 7", BANK_30, "roll X X X X b2; roll bV")
    assert game.state.held == 9


def test_a_trip_takes_no_bets_from_its_first_roll_to_its_end(game):
    game = play(game, "roll X 1 2 3 b4")
    refused(game, "bet Bo Cy Ann 30 1 1", "already begun")
    assert game.allows("bet Ann Cy Bo 30 1 1")
    assert play(game, "stand").allows("bet Bo Cy Ann 30 1 1")


def test_the_winning_trip_settles_its_bets_and_refunds_the_rest(game):
    game = play(game, "bet Bo Cy Ann 30 2 7; bet Di Ann Bo 30 1 1", BANK_100)
    assert len(caused(game, BetRefunded)) == 1
    assert game.state.tabs == {"Ann": 0, "Bo": 7, "Cy": -7, "Di": 0}


@pytest.mark.parametrize("move", ["end", "leave Ann", "leave Bo", "leave Cy"])
def test_a_bet_is_refunded_when_it_cannot_be_seen_through(game, move):
    state = play(game, "bet Bo Cy Ann 30 2 7", move).state
    assert (set(state.tabs.values()), state.bets) == ({0}, ())


def test_dropped_and_waiting_players_may_bet_but_not_be_bet_on():
    game = play(start("airships", "Ann Bo Cy"), BUST, "join Di")
    assert game.allows("bet Ann Di Bo 30 1 50")
    refused(game, "bet Bo Cy Ann 30 1 1", "no trip to come")
    refused(game, "bet Bo Cy Di 30 1 1", "no trip to come")


@pytest.mark.parametrize(
    ("bet", "because"),
    [
        ("Bo Bo Ann 30 1 1", "two different"),
        ("Bo Ann Ann 30 1 1", "their own trip"),
        ("Bo Zed Ann 30 1 1", "nobody called 'Zed'"),
        ("Bo Cy Ann 0 1 1", "amount"),
        ("Bo Cy Ann 30 0 1", "1 to 50"),
        ("Bo Cy Ann 30 1 51", "1 to 50"),
        ("Bo Cy Ann 30 -1 1", "1 to 50"),
        ("Bo Cy Ann 30 1.5 1", "whole number"),
    ],
)
def test_bad_bets(game, bet, because):
    refused(game, f"bet {bet}", because)


@pytest.mark.parametrize("rule", ["stakes", "side_bets"])
def test_the_house_can_forbid_bets(rule):
    refused(start("airships", **{rule: "off"}), "bet Ann Bo Ann 30 1 1", "no side bets")


def test_open_bets_are_limited(game, monkeypatch):
    monkeypatch.setattr(bets, "MAX_OPEN", 1)
    refused(play(game, "bet Bo Cy Ann 30 1 1"), "bet Bo Cy Ann 30 1 1", "open at once")
