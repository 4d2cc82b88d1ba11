"""Entering a knockout from a phone, and following it."""

import shutil
from pathlib import Path

import pytest

from kiosk.knockout.steps import Terms
from kiosk.web import seating
from tests.app.knockout_pub import REGULARS, lines, play_a_deal, play_a_heat
from tests.table.harness import KEEP, STAND


@pytest.fixture
def room(open_room):
    """Seven have entered a knockout of Threes."""
    room = open_room(None)
    room.table.organiser.open(Terms("threes"))
    for name in REGULARS[1:8]:
        room.table.organiser.enter(name)
    room.wait(1)
    return room


def ask(phone, name):
    return phone.send({"do": "knockout", "ticket": phone.you["ticket"], "name": name})


def entered(room, name):
    phone = room.phone()
    assert ask(phone, name).status == 200
    room.answer(STAND)
    return phone


def make_the_draw(room):
    room.tap(STAND)
    room.wait(4)


def test_a_name_is_shown_to_nobody_until_the_table_has_entered_it(room):
    phone = room.phone()
    ask(phone, "Ann")
    room.wait(3)
    assert (room.body.title, "Ann" in str(room.snapshot.public)) == ("May Ann enter?", False)
    room.tap(STAND)
    assert room.snapshot.public["knockout"]["entered"] == [*REGULARS[1:8], "Ann"] == list(room.body.entered)
    assert phone.you["entrant"]["words"] == "You are in the hat. The draw is still to come."
    assert ask(phone, "Another").error == "This phone has already entered Ann."


def test_a_refused_name_is_not_entered(room):
    phone = room.phone()
    ask(phone, "Ann")
    room.answer(KEEP)
    assert (phone.you["entrant"], len(room.body.entered)) == (None, 7)


def test_a_phone_can_follow_somebody_who_was_entered_at_the_table(room):
    phone = room.phone()
    ask(phone, "bo")
    room.wait(3)
    assert room.body.title == "Is that Bo's phone?"
    room.tap(STAND)
    assert (phone.you["entrant"]["name"], len(room.body.entered)) == ("Bo", 7)


def test_a_second_phone_cannot_take_an_entrants_place_until_the_table_has_taken_it_back(room):
    first, second = entered(room, "Sam"), room.phone()
    assert "The name sam is taken" in ask(second, "sam").error
    room.menu("Phones", "Take a seat back", "Sam", "Done")
    assert (first.you["entrant"], ask(second, "sam").status) == (None, 200)


def test_a_phone_stays_in_from_heat_to_heat_and_through_a_power_cut(room):
    phones = {name: entered(room, name) for name in REGULARS[:8]}
    make_the_draw(room)
    first, second = (next(iter(lines(room)[title])) for title in ("Heat 1", "Heat 2"))

    def told(name):
        return phones[name].you["entrant"]["words"], phones[name].you["name"]

    assert told(second) == ("Heat 2: you are on after 1 more heat.", None)
    room.tap(KEEP)
    assert told(first) == ("Heat 1: the winner goes through.", first)
    assert told(second) == ("Heat 2: you are on next.", None)
    assert second in room.snapshot.public["knockout"]["on_next"]
    play_a_deal(room, first)
    room.power_cut()
    play_a_heat(room, second)
    assert told(first)[0] == "Final: you are on next."
    play_a_heat(room, first)
    assert (told(first)[0], told(second)[0]) == ("You are the champion!", "You are out.")
    assert room.snapshot.public["pub"]["listings"][-1]["rows"][0][0] == first
    room.tap(KEEP)
    room.wait(4)
    assert (room.snapshot.public["knockout"], phones[first].you["entrant"]) == (None, None)


def test_a_latecomer_is_taken_while_a_heat_has_room_and_nobody_sits_in_on_a_heat(room):
    make_the_draw(room)
    room.tap(KEEP)
    assert room.phone().sit("Ann").error == "This is a heat of the knockout: enter that instead."
    entered(room, "Ann")
    assert "Ann" in lines(room)["Heat 2"]
    play_a_deal(room)
    room.tap(KEEP)
    assert (room.snapshot.public["knockout"]["open"], "too late" in ask(room.phone(), "Zed").error) == (
        False,
        True,
    )


def test_there_is_nothing_to_enter_with_no_knockout_on(open_room):
    assert ask(open_room().phone(), "Di").error == "No knockout is on."


def test_the_second_format_of_the_seats_file_opens(room):
    shutil.copy(Path(__file__).parent / "samples" / "phones-2.json", room.folder / seating.FILE)
    room.power_cut()
    phone = room.phone()
    phone.shown_pass = "0123456789abcdef0123456789abcdef.7MQ4XK2WPD"
    assert phone.you["entrant"]["name"] == "Di"
