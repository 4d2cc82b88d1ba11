"""Regulars, new names, and what survives going back, a pause and a restart."""

from itertools import combinations, permutations
from random import Random
from string import ascii_uppercase

import pytest

from kiosk.rules import Join
from kiosk.table.buttons.inputs import Key
from kiosk.table.history import NoHistory
from kiosk.table.memory import RememberedLineup
from kiosk.table.options import Lineup
from kiosk.table.view import Entry, Idle
from tests.table.harness import KEEP, STAND, Pub

SHIP = "Ship, Captain, and Crew"
REGULARS = ("Dave", "Sarah", "Priya", "Tom", "Jo", "Mick", "Kath", "Olu", "Zoe", "Nigel", "Ali", "Ben", "Lee")


class Known(NoHistory):
    def regulars(self, beside=()):
        return [name for name in REGULARS if name not in beside]

    def companies(self):
        return [REGULARS[start : start + 5] for start in range(0, 10, 2)]


def with_regulars(*game):
    return Pub(*game, parts={"history": Known()})


def spelling():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("2 players", "Names", "Red")
    pub.presses = 0
    return pub


@pytest.mark.parametrize(("at", "most"), [(0, 4), (4, 14)])
def test_a_company_is_seated_in_one_choice_the_likeliest_first(at, most):
    pub, company = with_regulars(), Known().companies()[at]
    pub.tap(STAND)
    pub.choose(", ".join(company), "Airships")
    assert (pub.state.seats, pub.presses) == (company, most)


def test_any_five_of_the_eight_likeliest_regulars_are_playing_within_15_presses():
    for five in combinations(REGULARS[:8], 5):
        pub = with_regulars()
        pub.tap(STAND)
        pub.choose("Choose by name", *five, "Done", "Airships")
        assert pub.state.seats == five
        assert pub.presses <= 15


def test_four_strangers_still_start_in_six_taps_where_there_are_regulars():
    pub = with_regulars()
    pub.tap(STAND)
    pub.choose("4 players", "Airships")
    assert (pub.state.seats, pub.presses) == (("Red", "Blue", "Green", "Gold"), 6)


def test_the_roll_call_takes_other_regulars_and_new_names_and_lets_a_tick_go():
    pub = with_regulars()
    pub.tap(STAND)
    pub.choose("Choose by name", "Done")
    assert pub.banners == "Choose somebody first"
    pub.choose("Sarah", "Tom", "Other regulars", "Ben", "Enter a name")
    pub.spell(*"Al", "Done")
    pub.choose("Enter a name")
    pub.type("LEE")
    pub.spell("Done")
    pub.choose("Sarah", "Dave")
    assert "Tom, Ben, Al, Lee, Dave" in pub.says
    pub.choose("Done", SHIP)
    assert pub.state.seats == ("Tom", "Ben", "Al", "Lee", "Dave")


def test_the_worst_four_letter_name_takes_23_presses():
    pub, cost = spelling(), {}
    for letter in ascii_uppercase:
        pub.presses = 0
        pub.spell(letter)
        cost[letter] = pub.presses
    assert pub.body.text.upper() == ascii_uppercase
    worst = max(cost, key=cost.get) * 4
    pub = spelling()
    pub.spell(*worst, "Done")
    assert (pub.items[0], pub.presses) == (worst.title(), 23)


def test_the_buttons_name_their_halves():
    pub, labels = spelling(), []
    for button in (KEEP, KEEP, KEEP, STAND, STAND, STAND, STAND, KEEP):
        labels.append(pub.buttons)
        pub.tap(button)
    assert labels == [
        ("A to P", "Q to Z, Done"), ("A to H", "I to P"), ("A B C D", "E F G H"), ("A B", "C D"), ("C", "D"),
        ("A to P", "Q to Z, Done"), ("Q to X", "Y Z, Done"), ("Y Z, Space, Delete", "Done"),
    ]  # fmt: skip


def test_holding_stand_starts_the_letter_again_then_deletes_then_goes_back():
    pub = spelling()
    pub.spell("J")
    pub.tap(STAND, KEEP)
    seen = []
    for _ in range(2):
        pub.hold(STAND, 1)
        seen.append((pub.body.text, pub.buttons[0]))
    assert seen == [("J", "A to P"), ("", "A to P")]
    pub.hold(STAND, 1)
    assert pub.body.title == "Names"


def test_a_name_that_cannot_be_drawn_is_refused_with_the_reason():
    reason = "no font on this table has that letter"
    pub = Pub("ship", parts={"why_not_drawn": lambda name: None if name.isascii() else reason})
    pub.menu("Players", "Rename", "Bo")
    pub.type("\U00010900")
    pub.spell("Done")
    assert isinstance(pub.body, Entry)
    assert (pub.body.problem, pub.moves) == (reason.capitalize(), [])
    assert pub.table.outside.expect("\U00010900") == reason


def test_anybody_can_be_renamed_in_mid_turn_and_keeps_their_colour_and_dice():
    pub = with_regulars("ship", "Red Blue")
    pub.throw("6 5 4 1 2")
    pub.menu("Players", "Rename", "Red", "Priya")
    pub.throw("6 6", leave="6 5 4")
    pub.tap(STAND)
    assert [(seat.name, seat.colour, seat.score) for seat in pub.body.seats] == [
        ("Priya", 0, 12),
        ("Blue", 1, None),
    ]
    pub.menu("Fix a die", "The 6", "It is a 5")
    assert pub.state.scores["Priya"] == 11


def test_seats_can_be_given_up_and_added_before_the_deal():
    pub = with_regulars()
    pub.tap(STAND, STAND)
    pub.choose("Names", "Priya", "Not playing", "Add a player", "Mick", "Done", SHIP)
    assert pub.state.seats == ("Dave", "Sarah", "Tom", "Jo", "Mick")


@pytest.mark.parametrize("upset", ["back", "walk away", "operator", "restart"])
def test_names_not_yet_dealt_survive(upset):
    pub = spelling()
    pub.spell(*"Jo", "Done")
    match upset:
        case "back":
            for _ in range(3):
                pub.hold(STAND, 1)
        case "walk away":
            pub.wait(1200)
        case "operator":
            pub.table.pause(pub.now)
            pub.table.unpause(pub.now)
        case "restart":
            pub.power_cut()
    pub.wait(1)
    assert isinstance(pub.body, Idle)
    pub.tap(STAND)
    assert pub.items[0] == "Jo, Blue"
    pub.choose("3 players", SHIP)
    assert pub.state.seats == ("Jo", "Blue", "Green")


def test_names_left_from_hours_ago_are_offered_but_not_given_to_strangers():
    pub = spelling()
    pub.spell(*"Jo", "Done")
    pub.wait(7200)
    pub.tap(STAND)
    assert pub.items[0] == "Jo, Blue"
    pub.choose("2 players", SHIP)
    assert pub.state.seats == ("Red", "Blue")


def test_play_again_survives_a_look_at_new_game_a_night_and_a_restart():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("3 players", "Airships target", "Ante", "We use a cup", "Airships")
    pub.menu("Players", "Rename", "Red")
    pub.spell(*"Jo", "Done")
    pub.menu("Settle up")
    pub.tap(STAND)
    pub.wait(4)
    pub.wait(7200)
    pub.tap(STAND)
    pub.choose("2 players", "Ante")
    pub.wait(200)
    pub.power_cut()
    assert pub.buttons[0] == "Play again: Jo, Blue, Green"
    pub.tap(KEEP)
    state = pub.state
    assert (state.seats, state.game, state.rules.target) == (("Jo", "Blue", "Green"), "airships", 300)
    assert (state.pot, pub.table.cup) == (30, True)


def test_play_again_is_for_the_likeliest_company_when_nothing_is_remembered():
    pub = with_regulars()
    assert pub.buttons[0] == "Play again: Dave, Sarah and 3 more"
    pub.tap(KEEP)
    assert pub.state.seats == REGULARS[:5]


@pytest.mark.parametrize("seed", range(10))
def test_no_path_through_the_menus_crashes_or_loses_a_chip(seed):
    pub, chance, seatings = with_regulars(), Random(seed), set()
    for _ in range(400):
        items, luck = getattr(pub.body, "items", ()), chance.random()
        if luck < 0.05:
            pub.key(Key.ESCAPE)
        elif luck < 0.1:
            pub.table.outside.play(Join(chance.choice(REGULARS)))
        elif isinstance(pub.body, Entry):
            pub.type(chance.choice(["dave", "House", "Red", " ", "Zed"]))
            pub.key(Key.ENTER if luck < 0.7 else Key.ESCAPE)
        elif items:
            pub.touch(chance.choice([label for label in pub.items if label != "Operator"]))
        elif luck < 0.5:
            pub.key(Key.ESCAPE)
        else:
            pub.tap(chance.choice([KEEP, STAND, STAND]), pause=chance.choice([0.6, 4]))
        if pub.table.sitting:
            assert sum(pub.state.tabs.values()) + pub.state.pot + pub.state.held == 0
            seatings.add(pub.state.seats)
    assert len(seatings) > 1


VERSION_1 = {
    "version": 1, "names": ["Jo"], "game": "airships", "target": 300, "cup": None, "ante": 2, "house": True,
    "entered": ["Al", "Bo"],
}  # fmt: skip


def test_a_memory_of_version_1_opens():
    assert RememberedLineup.from_json(VERSION_1) == RememberedLineup(
        Lineup(("Jo",), "airships", 300, None, 2, True), ("Al", "Bo")
    )


@pytest.mark.parametrize(
    "fault", [{"version": 2}, {"game": "darts"}, {"names": 3}, {"names": [3]}, {"target": -1}]
)
def test_a_memory_that_cannot_be_read_is_empty(fault):
    assert (
        RememberedLineup.from_json(VERSION_1 | fault)
        == RememberedLineup.from_json(None)
        == RememberedLineup()
    )


def won_by_ann():
    pub = Pub("ship", "Ann Bo Cy Di")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    for _ in range(3):
        pub.throw("1 1 2 2 3")
    return pub


@pytest.mark.parametrize("order", list(permutations(("Ann", "Bo", "Cy", "Di"))), ids="-".join)
def test_the_same_four_are_seated_in_any_order_in_a_few_presses_and_keep_their_tabs(order):
    pub = won_by_ann()
    pub.presses = 0
    pub.tap(STAND)
    pub.choose("Change seats", *order[:-1], SHIP)
    on_anns_right = order.index("Ann") - 1  # she threw first in the last deal
    assert (pub.state.order, pub.state.deal) == (order[on_anns_right:] + order[:on_anns_right], 2)
    assert dict(pub.state.tabs) == {"Ann": 10, "Bo": -10, "Cy": -10, "Di": -10}
    assert (pub.presses <= 15, "joins" in pub.says, "leaves" in pub.says) == (True, False, False)


def test_seats_are_changed_before_a_first_deal_and_a_slip_is_taken_back():
    pub = Pub()
    pub.tap(STAND)
    pub.choose("3 players", "Change seats", "Blue")
    pub.hold(STAND, 1)
    pub.choose("Green", "Blue", SHIP)
    assert (pub.state.seats, pub.state.player) == (("Green", "Blue", "Red"), "Green")


def test_one_undo_takes_back_a_deal_with_its_change_of_seats():
    pub = won_by_ann()
    pub.menu("Players", "Join", "Violet")
    before = pub.state
    pub.tap(STAND)
    pub.choose("Change seats", "Ann", "Violet", "Di", "Cy", SHIP)
    pub.menu("Undo")
    assert "The seats go back as they were" in pub.says
    pub.wait(4)
    assert pub.state == before
