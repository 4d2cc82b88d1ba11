"""From the idle show to a game and back, and what is stored on the way."""

import json
from dataclasses import replace
from datetime import date

import pytest

from kiosk.league import BEST_TRIP, League, Record
from kiosk.rules import Bet, Refused
from kiosk.rules.games import GAMES
from kiosk.table.history import NoHistory
from kiosk.table.table import Table
from kiosk.table.view import Idle, PaymentView, Play, Row
from tests.table.harness import KEEP, STAND, Pub


def won_by_ann():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    return pub


@pytest.mark.parametrize(("game", "last"), [("ship", [STAND]), ("airships", [KEEP, STAND])])
def test_four_players_start_in_at_most_six_taps(game, last):
    pub = Pub()
    pub.tap(STAND, KEEP, KEEP, STAND, *last)
    assert (pub.state.game, pub.state.seats) == (game, ("Red", "Blue", "Green", "Gold"))
    assert [seat.colour for seat in pub.body.seats] == [0, 1, 2, 3]


def test_the_players_choose_a_short_game_and_a_cup():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("2 players")
    targets = []
    for _ in range(5):
        pub.choose("Airships target")
        targets.append(pub.body.items[pub.body.cursor].value)
    assert targets == ["300", "500", "1000", "300", "500"]
    pub.choose("We use a cup", "Airships")
    pub.cup("X X X 2 b3")
    assert (pub.body.turn.target, pub.body.turn.total) == (500, 50)


def test_a_name_is_spelt_with_two_buttons():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("2 players", "Names", "Blue")
    pub.spell("B", "X", "Delete", "O", "Done")
    pub.choose("Done", "Ship, Captain, and Crew")
    assert pub.state.seats == ("Red", "Bo")


def test_a_name_that_is_taken_or_too_long_is_refused_in_words():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("2 players", "Names", "Blue")
    pub.type("RED")
    pub.spell("Done")
    assert pub.body.problem == "Two players are called RED"
    pub.type("x" * 100)
    assert (len(pub.body.text), pub.body.problem) == (40, "A name has at most 40 characters")


def test_starting_with_one_player_is_refused():
    with pytest.raises(Refused, match="2 to 20"):
        Pub("ship", "Ann")


@pytest.mark.parametrize("wait", [0, 300, 3600])
def test_the_same_players_again_is_one_tap(wait):
    pub = won_by_ann()
    assert (pub.body.headline, pub.body.pot) == ("Ann wins 10 chips!", 10)
    pub.wait(wait)
    assert isinstance(pub.body, Idle if wait > 1800 else Play)
    pub.tap(KEEP)
    assert (pub.state.seats, pub.body.pot, pub.body.winner) == (("Ann", "Bo"), 10, None)


def paused():
    """Ann has won a deal, and Bo has scored 3 in the next. Then both have been at the bar."""
    pub = won_by_ann()
    pub.tap(KEEP)
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.wait(29 * 60)
    assert isinstance(pub.body, Play)
    while isinstance(pub.body, Play):
        pub.wait(1)
    pub.wait(1)
    return pub


def test_a_pause_voids_nothing_and_the_idle_show_offers_to_carry_on():
    pub = paused()
    state = pub.state
    assert (type(pub.body), pub.body.slide.title) == (Idle, "Ship, Captain, and Crew is paused")
    pub.wait(48 * 3600)
    assert pub.buttons == ("Carry on: Ann, Bo", "New game")
    pub.tap(KEEP)
    assert (type(pub.body), pub.state, state.scores["Bo"], pub.log.finished) == (Play, state, 3, [])
    pub.throw("6 5 4 6 6")
    assert pub.state.winner == "Ann"


def test_dice_and_bets_do_not_count_in_a_paused_game():
    pub = paused()
    moves = list(pub.moves)
    assert pub.table.outside.play(Bet("Ann", "Bo", "Ann", 30, 1, 1)) == "the table is paused"
    pub.throw("6 5 4 6 6")
    assert "The game is paused, so those dice do not count" in pub.banners
    pub.tap(KEEP)
    assert (type(pub.body), pub.moves, pub.state.player) == (Play, moves, "Ann")


def test_the_same_players_may_give_up_a_paused_deal_and_keep_their_tabs():
    pub = paused()
    pub.tap(STAND)
    pub.choose("Same players")
    assert "The paused deal will be called off" in pub.says
    pub.choose("Airships")
    assert (pub.moves[-2:], pub.state.tabs, pub.log.finished) == (
        ["end", "next airships"],
        {"Ann": 0, "Bo": -10},
        [],
    )


def ended():
    pub = won_by_ann()
    pub.tap(KEEP)
    pub.menu("End game")
    pub.wait(4)
    assert pub.buttons == ("Play again: Ann, Bo", "New game")
    return pub


@pytest.mark.parametrize("left", [paused, ended])
def test_strangers_get_a_sitting_of_their_own(left):
    pub = left()
    pub.tap(STAND)
    pub.choose("2 players", "Airships")
    assert (pub.state.tabs, pub.log.finished) == ({"Red": -5, "Blue": -5}, ["unpaid"])
    assert "The last players' tabs are kept" in pub.banners
    pub.menu("The last players' tabs")
    assert pub.body.payments == (PaymentView("Bo", "Ann", 5),)


def test_somebody_who_paid_and_left_is_told_what_a_void_deal_owes_them():
    pub = Pub("ship", "Ann Bo Cy")
    pub.menu("Players", "Leave", "Cy")
    pub.wait(4)
    pub.tap(STAND)
    assert pub.moves[-1] == "pay Cy Ann 5"
    pub.menu("End game")
    pub.wait(10)
    assert "Cy has left, and is now owed 5 chips" in pub.says


def test_the_idle_show_teaches_each_game_shows_the_records_and_dims():
    pub = Pub()
    trip = Record(BEST_TRIP, "Ann", 560, date(2025, 3, 7), 1)
    history = NoHistory()
    history.league = lambda: League(top_tens=((trip,),))
    pub.table = Table(history=history, now=pub.now)
    slides = []
    for _ in range(pub.body.step[1]):
        slides.append(pub.body.slide)
        pub.wait(10)
    assert {slide.game for slide in slides} == {*GAMES, None}
    assert slides[-1].rows == (Row("Best trip", "Ann, 560"),)
    assert not pub.body.dimmed
    pub.wait(300)
    assert pub.body.dimmed


def test_new_house_rules_wait_for_the_next_deal():
    pub = Pub("ship")
    options = pub.table.options
    pub.table.options = replace(options, rules=options.rules.changed({"ante": 2}))
    pub.menu("End game")
    assert pub.state.pot == 10
    pub.wait(4)
    pub.tap(KEEP)
    assert (pub.moves[-1], pub.body.pot) == ("next ante=2", 4)


def test_a_resumed_sitting_shows_the_same_turn_pot_and_list():
    pub = Pub("airships")
    pub.cup("X X X 2 b3")
    pub.tap(KEEP)
    pub.pick_up()
    before = pub.body
    pub.power_cut()
    pub.table.resume(pub.log.sitting, pub.now, listed=before.listed)
    assert pub.body == before


def test_a_throw_is_stored_with_its_reading_picture_and_question():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.tap(STAND)
    question, counted, throw = pub.log.notes
    assert question.detail == {"asked": "Is the ringed die a 2?", "answer": "Yes: a 2"}
    assert (counted.kind, throw.text, throw.picture) == ("counted", "Ann: 6 5 4 1 2", "picture 2")
    assert json.loads(json.dumps(throw.detail))["dice"][4]["doubt"] == "unclear"


def test_a_throw_that_cannot_be_stored_is_not_shown_as_made_and_is_not_lost():
    pub = Pub("ship")
    pub.log.broken = True
    pub.throw("6 5 4 1 2")
    assert (pub.state.turn.rolls, pub.body.turn.aboard) == (0, 0)
    assert "the disk is full" in pub.banners
    pub.log.broken = False
    pub.tap(KEEP)
    assert (pub.moves, pub.banners) == (["roll 6 5 4 1 2"], "")


def test_a_fix_that_cannot_be_stored_is_not_half_made():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    before = pub.state
    pub.log.broken = True
    pub.menu("Fix a die", "The 1", "It is a 6")
    pub.tap(STAND)
    assert (pub.state, pub.body.listed) == (before, ())


def test_a_game_that_cannot_be_stored_does_not_start():
    pub = Pub()
    pub.log.broken = True
    pub.tap(STAND, STAND, STAND)
    assert pub.table.sitting is None
    assert "could not be saved" in pub.banners
