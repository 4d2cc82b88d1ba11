"""The table menu."""

import pytest

from kiosk.rules.games.airships.stakes import bet_offers
from kiosk.table.buttons.inputs import Key
from kiosk.table.view import Entry, PaymentView, Play
from tests.table.harness import KEEP, STAND, Pub


def test_the_menu_greys_what_cannot_be_done_and_says_why():
    pub = Pub("ship")
    pub.menu()
    assert pub.enabled == ["Players", "Stop or settle up", "How to play", "More", "Close"]
    pub.choose("Undo")
    assert (pub.banners, pub.buttons, pub.body.title) == (
        "There is nothing to undo",
        ("Next", ""),
        "Table menu",
    )
    pub = Pub()
    pub.menu()
    assert pub.enabled == ["How to play", "Standings", "Operator", "Close"]


@pytest.mark.parametrize("game", ["ship", "airships", "threes"])
def test_the_menu_is_short_and_has_only_what_the_game_has(game):
    pub, race = Pub(game), game == "airships"
    pub.menu()
    assert (len(pub.items), "Side bet" in pub.items) == (8 + race, race)
    pub.choose("Stop or settle up")
    assert ("Last round" in pub.items) == race


def test_every_item_keeps_its_place_all_through_a_game():
    pub, seen = Pub("ship", "Ann Bo Cy"), set()

    def look():
        pub.menu()
        seen.add(tuple(pub.items))
        pub.hold(STAND, 1)

    look()
    pub.cup("6 5 4 1 2")
    pub.tap(KEEP)
    look()
    pub.table.fault("camera", "The camera is unplugged")
    look()
    pub.table.fault("camera", None)
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    pub.throw("1 1 2 2 3")
    look()
    pub.tap(STAND)
    pub.choose("Threes")
    look()
    assert (pub.state.game, len(seen)) == ("threes", 1)


def test_a_menu_left_alone_closes():
    pub = Pub("ship")
    pub.menu("Players")
    pub.wait(14)
    assert pub.body.title == "Players"
    pub.wait(1)
    assert isinstance(pub.body, Play)


@pytest.mark.parametrize("item", ["Undo", "End game"])
@pytest.mark.parametrize(("button", "held"), [(KEEP, 0.1), (STAND, 0.1), (STAND, 4), (KEEP, 4)])
def test_any_press_cancels_a_countdown(item, button, held):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.menu(item)
    pub.hold(button, held, pause=20)
    assert pub.moves == ["roll 6 5 4 1 2"]


def test_both_buttons_at_once_cancel_a_countdown():
    pub = Pub("ship")
    pub.menu("End game")
    for down in (True, False):
        pub.edge(KEEP, down)
        pub.edge(STAND, down)
        pub.wait(0.2)
    pub.wait(5)
    assert pub.moves == []


def test_a_skipped_players_throw_does_not_count_in_the_replay_that_they_start():
    pub = Pub("ship")
    pub.menu("Players", "Skip Ann")
    pub.throw("6 5 4 1 2?3")
    pub.menu("Players", "Skip Bo")
    assert (pub.state.deal, pub.state.player, pub.table.asking) == (2, "Bo", None)


def test_ending_the_game_gives_the_pot_back():
    pub = Pub("ship")
    pub.menu("End game")
    pub.wait(3)
    assert (pub.moves, dict(pub.state.tabs)) == (["end"], {"Ann": 0, "Bo": 0})


def test_a_side_bet_is_a_preset_a_backer_and_a_layer_who_confirms():
    pub = Pub("airships", "Ann Bo Cy")
    offer = bet_offers(pub.state.rules)[1]
    pub.menu("Side bet", f"Reaches {offer.amount}", "Bo")
    assert pub.items == ["Cy"]
    pub.choose("Cy")
    assert (pub.moves, pub.body.title) == ([], "Cy, do you take the bet?")
    pub.tap(STAND)
    assert pub.moves == [f"bet Bo Cy Ann {offer.amount} {offer.stake} {offer.lay}"]
    assert len(pub.body.bets) == 1


def test_a_bet_is_on_the_next_player_once_a_trip_has_begun_and_can_be_turned_down():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw("X 2 3 4 b4")
    pub.menu("Side bet")
    assert pub.body.title == "Bet on Bo's next trip"
    pub.choose("Another player's trip", "Cy", "Reaches 50", "Cy", "Ann")
    pub.tap(KEEP)
    assert pub.body.bets == ()


@pytest.mark.parametrize("rules", [{"side_bets": False}, {"stakes": False}])
def test_no_bets_where_the_house_allows_none(rules):
    pub = Pub("airships", **rules)
    pub.menu()
    assert "Side bet" not in pub.items


def test_a_newcomer_joins_under_a_ready_made_name_or_their_own():
    pub = Pub("ship")
    pub.menu("Players", "Join")
    pub.tap(STAND)
    pub.menu("Players", "Join", "Enter a name")
    pub.type("ann")
    pub.key(Key.ENTER)
    assert isinstance(pub.body, Entry)
    assert pub.body.problem == "Ann is already at the table"
    pub.key(Key.BACKSPACE)
    pub.type("dré")
    pub.key(Key.ENTER)
    assert [(seat.name, seat.status) for seat in pub.body.seats[2:]] == [
        ("Green", "joining"),
        ("andré", "joining"),
    ]
    assert len({seat.colour for seat in pub.body.seats}) == 4


def test_leaving_in_mid_deal_counts_down_and_the_leaver_may_come_back():
    pub = Pub("ship", "Ann Bo Cy")
    pub.menu("Players", "Leave", "Ann")
    assert "forfeits 5 chips" in pub.says
    pub.wait(3)
    assert (pub.state.player, pub.body.title) == ("Bo", "Ann owes 5 chips")
    pub.tap(KEEP)
    pub.menu("Players", "Join", "Ann")
    assert pub.body.seats[-1].tab == -5


def test_skipping_a_player_is_listed():
    pub = Pub("ship")
    pub.menu("Players", "Skip Ann")
    assert (pub.state.player, pub.body.listed) == ("Bo", ("Ann was skipped",))
    pub.menu("By hand this deal")
    assert [row.label for row in pub.body.rows] == ["Ann was skipped"]


def test_the_list_stays_through_the_win_and_goes_with_the_next_throw():
    pub = Pub("ship")
    pub.menu("Players", "Skip Ann")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert (pub.body.winner, len(pub.body.listed)) == ("Bo", 1)
    pub.tap(KEEP)
    assert len(pub.body.listed) == 1
    pub.throw("6 5 4 1 2")
    assert pub.body.listed == ()


def test_how_to_play_follows_the_house_rules():
    pub = Pub("airships", target=500, buys_per_trip=0)
    pub.menu("How to play")
    said = ""
    for _ in range(pub.body.step[1]):
        said += pub.says
        pub.tap(KEEP)
    assert "500" in said
    assert "buy" not in said


def test_settling_up_shows_who_pays_whom_and_the_next_sitting_starts_at_nothing():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    pub.menu("Settle up")
    assert pub.body.payments == (PaymentView("Bo", "Ann", 5),)
    pub.tap(STAND)
    assert (pub.log.finished, pub.body.payments) == (["settled"], (PaymentView("Bo", "Ann", 5),))
    pub.tap(STAND, KEEP)
    assert dict(pub.state.tabs) == {"Ann": -5, "Bo": -5}


def test_looking_at_the_tabs_in_mid_deal_changes_nothing_but_finishing_voids_it():
    pub = Pub("ship")
    pub.menu("Settle up")
    pub.tap(KEEP)
    assert pub.moves == []
    pub.menu("Settle up")
    pub.tap(STAND, pause=4)
    assert (pub.moves, pub.log.finished) == (["end"], ["settled"])


def test_the_operator_is_asked_for_and_the_game_waits():
    pub = Pub("ship")
    pub.menu("Operator")
    assert pub.table.wants_operator
    pub.table.pause(pub.now)
    pub.wait(3600)
    pub.table.unpause(pub.now)
    pub.wait(60)
    assert (pub.table.wants_operator, pub.state.player) == (False, "Ann")


@pytest.mark.parametrize(("finish_round", "said"), [(False, "first to bank 1000 wins"), (True, "played out")])
def test_how_to_play_says_how_this_house_ends_a_race(finish_round, said):
    pub = Pub("airships", finish_round=finish_round)
    pub.menu("How to play")
    assert said in pub.says
