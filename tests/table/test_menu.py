"""The table menu."""

import pytest

from kiosk.rules import Bet
from kiosk.rules.odds import bet_offers
from kiosk.table.inputs import Key, Touch
from kiosk.table.view import Entry, PaymentView, Play
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def test_the_menu_greys_what_cannot_be_done_and_says_why():
    pub = Pub("ship")
    pub.menu()
    assert pub.enabled == [
        "Type in a roll", "Players", "Settle up", "End game", "How to play", "Standings", "Operator", "Close",
    ]  # fmt: skip
    pub.choose("Undo")
    assert (pub.banners, pub.buttons, pub.body.title) == (
        "There is nothing to undo",
        ("Next", ""),
        "Table menu",
    )
    pub = Pub()
    pub.menu()
    assert pub.enabled == ["How to play", "Standings", "Operator", "Close"]


def test_every_item_keeps_its_place_all_through_a_sitting():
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
    pub.choose("Airships")
    look()
    assert (pub.state.game, len(seen)) == ("airships", 1)


def test_a_menu_left_alone_closes():
    pub = Pub("ship")
    pub.menu("Players")
    pub.wait(14)
    assert pub.body.title == "Players"
    pub.wait(1)
    assert isinstance(pub.body, Play)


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
