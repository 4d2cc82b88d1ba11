"""A phone that the table has accepted stays its player's for the night."""

import pytest

from kiosk.store.dates import PAUSE, DateSource
from kiosk.table.buttons.inputs import Touch
from tests.table.harness import KEEP, STAND
from tests.web.room import GOOD_ROLL


def who_is_in(room):
    return room.snapshot.public["waiting"] or []


def test_three_phones_are_back_in_their_seats_by_one_press_and_no_scan(room):
    phones, code = room.seated("Ann", "Bo", "Cy"), room.code
    room.throw(GOOD_ROLL)
    room.settle_up()
    room.power_cut()
    assert [phone.you["playing"] for phone in phones] == [False] * 3
    room.tap(KEEP)
    assert ([phone.you["playing"] for phone in phones], room.code) == ([True] * 3, code)
    assert phones[2].take(phones[0].offer()).status == 200


def test_before_a_game_an_accepted_phone_counts_itself_in_and_out_with_no_press(room):
    ann, bo, cy = room.seated("Ann", "Bo", "Cy")
    room.settle_up()
    assert ann.you["next_game"]["label"] == "Count me in"
    assert [cy.sit("Cy").status, ann.sit("Ann").status, bo.sit("Bo").status, bo.sit_out().status] == [200] * 4
    assert (who_is_in(room), bo.you["seat"], room.table.memory.entered) == (
        ["Cy", "Ann"],
        "Bo",
        ("Cy", "Ann"),
    )


def test_a_name_that_is_given_up_or_taken_back_is_not_dealt_in(open_room):
    room = open_room(None)
    _, bo, _, _ = room.seated("Ann", "Bo", "Cy", "Di")
    bo.release()
    room.menu("Phones", "Take a seat back", "Cy", "Done")
    assert who_is_in(room) == ["Ann", "Di"]
    room.tap(KEEP)
    assert room.state.tabs == {"Ann": -5, "Di": -5}


def test_a_request_shows_over_the_menu_for_a_new_game(open_room):
    room = open_room(None)
    room.tap(STAND)
    assert room.items
    (di,) = room.seated("Di")
    assert (di.you["next_game"]["label"], who_is_in(room)) == ("Count me out", ["Di"])


def test_a_phone_keeps_its_name_through_other_peoples_game_and_needs_a_press_to_join_it(room):
    (ann,) = room.seated("Ann")
    room.kiosk.start("airships", ["Zed", "Yan"])
    room.step()
    assert (ann.you["seat"], ann.you["playing"], ann.send(ann.offer_request("Zed")).status) == (
        "Ann",
        False,
        409,
    )
    assert (ann.sit("Ann").status, room.state.seats) == (200, ("Zed", "Yan"))
    room.answer(STAND)
    assert ann.you["playing"]


@pytest.mark.parametrize("seen", [True, False], ids=["seen", "just before a power cut"])
def test_a_phone_is_never_given_to_a_stranger_in_the_next_sitting(open_room, seen):
    room = open_room(players="Ann Red")
    ann, red = room.seated("Ann", "Red")
    room.kiosk.start("ship", ["Zed", "Red"])
    room.step() if seen else room.power_cut()
    assert (ann.you["seat"], red.you["seat"]) == ("Ann", None)


def test_those_who_are_in_lapse_with_no_game_and_their_phones_do_at_last(open_room):
    room = open_room(None)
    (ann,) = room.seated("Ann")
    room.wait(31 * 60)
    assert (who_is_in(room), ann.you["seat"]) == ([], "Ann")
    room.wait(PAUSE)
    assert ann.you is None


def test_the_code_and_the_seats_end_with_the_night(room):
    (ann,), watcher, code = room.seated("Ann"), room.phone(), room.code
    room.throw(GOOD_ROLL)
    room.wait(PAUSE - 600)
    assert ann.you["seat"] == "Ann"
    room.wait(1200)
    for _ in range(2):
        assert (ann.you, watcher.you, room.snapshot.seated, room.code == code) == (None, None, [], False)
        room.power_cut()


def test_with_no_clock_a_new_night_shuts_out_only_last_nights_phones(room, monkeypatch):
    (ann,) = room.seated("Ann")
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    room.wait(11)
    monkeypatch.setattr(room, "date_source", DateSource.NONE)
    room.power_cut()
    (bo,) = room.seated("Bo")
    room.wait(3)
    assert "Is this a new night?" in room.says
    room.tap(STAND)
    room.wait(11)
    assert (ann.you, bo.you["seat"]) == (None, "Bo")


def at_the_operators_page_for_ann(room):
    phones = room.seated("Ann", "Bo")
    room.play("roll X X X 2 b3", "stand", "skip", "skip")
    room.settle_up()
    room.kiosk.open_operator()
    for label in ("Players", "Ann"):
        operate(room, label)
    return phones


def operate(room, label):
    room.wait(1)
    room.kiosk.handle(Touch(room.items.index(label), room.now), room.now)
    room.wait(1)


def test_an_erased_name_leaves_its_phone_and_no_other_phone_brings_it_back(room):
    ann, bo = at_the_operators_page_for_ann(room)
    operate(room, "Erase")
    operate(room, "Yes, erase")
    assert bo.sit("Bo").status == 200
    room.wait(1)
    assert [path.name for path in room.folder.glob("*.*") if b"Ann" in path.read_bytes()] == []
    room.kiosk.toggle_operator()
    room.wait(1)
    assert (ann.you["seat"], bo.you["seat"], "Ann" in repr(room.snapshot)) == (None, "Bo", False)


def test_a_name_that_is_merged_away_leaves_its_phone(room):
    ann, bo = at_the_operators_page_for_ann(room)
    for label in ("Merge into", "Bo", "Yes, merge them"):
        operate(room, label)
    assert (ann.you["seat"], bo.you["seat"]) == (None, "Bo")
