"""A seat is given only by a press at the table."""

from dataclasses import replace

import pytest

from kiosk.web import mailboxes, seat_queue
from tests.table.harness import KEEP, STAND
from tests.web.room import GOOD_ROLL


def test_a_new_name_joins_by_one_press_and_an_ordinary_move(room):
    phone = room.phone()
    assert phone.sit("  Di ").status == 200
    room.wait(10)
    assert "May Di join?" in room.says
    assert (phone.you["seat"], phone.you["asking"]["name"], room.moves) == (None, "Di", [])
    room.tap(STAND)
    assert (phone.you["seat"], phone.you["asking"], room.moves) == ("Di", None, ["join Di"])


def test_a_name_is_shown_to_nobody_else_until_the_table_agrees(room):
    room.phone().sit("Rude word")
    room.wait(3)
    assert room.snapshot.public["game"]["headline"] == "May a newcomer join?"
    room.kiosk.open_operator()  # the question stays under the menu
    for _ in range(2):
        assert "Rude" not in repr((room.snapshot.state, room.snapshot.public, room.snapshot.private))
        room.wait(seat_queue.ANSWER_SECONDS / 2)


def test_claiming_a_seat_makes_no_move_and_no_gives_nothing(room):
    first, second = room.phone(), room.phone()
    first.claim("bo")
    second.claim("Cy")
    room.answer(KEEP)
    assert (first.you["seat"], first.you["note"]) == (None, "The table said no.")
    room.answer(STAND)
    assert (first.you["seat"], second.you["seat"], room.moves) == (None, "Cy", [])


def test_the_question_waits_for_the_turn_and_dice_thrown_under_it_count(room):
    phone = room.phone()
    phone.sit("Di")
    room.wait(3)
    assert "May Di join?" in room.says
    room.throw(GOOD_ROLL)
    room.wait(5)
    assert "Di" not in room.says
    room.tap(STAND, STAND)  # a double press, meant for the game
    assert (room.state.scores["Ann"], phone.you["seat"]) == (50, None)
    room.answer(STAND)
    assert phone.you["seat"] == "Di"


@pytest.mark.parametrize("game", ["ship", None])
def test_a_second_sam_is_told_that_the_name_is_taken_and_no_press_unseats_the_first(open_room, game):
    room = open_room(game)
    (first,), second, other = room.seated("Sam"), room.phone(), room.phone()
    assert second.sit("sam").error.startswith("The name Sam is taken.")
    assert second.claim("Sam").status == other.sit("Di").status == 200
    room.answer(STAND)
    assert [phone.you["seat"] for phone in (first, second, other)] == ["Sam", None, "Di"]
    assert room.web.phones.queue.head is None


def test_a_typed_name_never_claims_the_seat_of_a_player_with_no_phone(room):
    assert room.phone().sit("Ann").error.startswith("The name Ann is taken.")


def test_a_seat_moves_to_another_phone_only_from_the_tables_menu(room):
    (old,), new = room.seated("Ann"), room.phone()
    new.claim("Ann")
    assert "Move Ann to a new phone" in new.you["asking"]["words"]
    room.menu("Phones", "Move Ann to a new phone")
    assert (old.you["seat"], new.you["seat"]) == (None, "Ann")


def test_the_table_takes_a_seat_back_with_its_offers(room):
    ann, cy = room.seated("Ann", "Cy")
    offer = ann.offer()
    room.menu("Phones", "Take a seat back", "Ann", "Done")
    assert (ann.you["seat"], cy.you["seat"], room.state.seats) == (None, "Cy", ("Ann", "Bo", "Cy"))
    assert cy.take(offer).status == 409
    assert ann.send(ann.offer_request()).status == 403


def test_a_phone_holds_one_seat_until_it_gives_that_up(room):
    (phone,) = room.seated("Ann")
    assert phone.sit("Bo").error == "This phone already has Ann's seat."
    assert phone.release().status == phone.claim("Bo").status == 200
    assert (phone.you["seat"], room.moves) == (None, [])


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "A\x00n", "\ud800", "\u200b", "Ann\u202e"])
def test_a_name_that_will_not_do_never_reaches_the_table(room, name):
    assert room.phone().sit(name).status in (400, 409)
    room.wait(3)
    assert room.buttons == ("", "")


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=f()>", 'A" B\nroll 6 5 4', "'; DROP TABLE moves;--", "a\\ #b"]
)
def test_a_name_stays_text_in_the_log(room, name):
    phone = room.phone()
    phone.sit(name)
    room.answer(STAND)
    room.power_cut()
    assert room.state.seats[-1] == phone.you["seat"] == " ".join(name.split())
    assert len(room.moves) == 1


def test_a_full_table_refuses_before_it_is_asked(open_room):
    room = open_room(players=" ".join(f"P{seat}" for seat in range(20)))
    assert "no more than 20" in room.phone().sit("Di").error


def test_a_seat_follows_a_new_name_and_its_undoing(room):
    ann, bo = room.seated("Ann", "Bo")
    room.play("rename Ann Anna")
    room.play("rename Bo Ann")
    assert (ann.you["seat"], bo.you["seat"]) == ("Anna", "Ann")
    room.play("undo")
    room.play("undo")
    assert (ann.you["seat"], bo.you["seat"]) == ("Ann", "Bo")


def test_an_undone_join_takes_the_seat_with_it(room):
    (phone,) = room.seated("Di")
    room.play("undo")
    room.play("join Ed")
    assert phone.you["seat"] is None


def test_a_leaver_sees_their_tab_cannot_bet_and_may_ask_to_come_back(room):
    _, cy = room.seated("Ann", "Cy")
    room.play("leave Cy")
    assert (cy.you["tab"]["chips"], room.snapshot.public["tabs"]["debts"]) == (-5, [["Cy", "Ann", 5]])
    assert cy.send(cy.offer_request()).error == "You are not in a game."
    cy.sit("Cy")
    room.answer(STAND)
    assert (room.moves[-1], cy.you["seat"]) == ("join Cy", "Cy")


def test_the_houses_seat_is_never_given(room):
    room.table.resume(replace(room.table.sitting, state=replace(room.state, house_seat="Cy")), room.now)
    assert room.phone().sit("cy").status == 403


def test_a_repeated_request_for_a_seat_does_not_ask_again(room):
    phone = room.phone()
    request = {"do": "sit", "ticket": phone.you["ticket"], "name": "Di"}
    assert [phone.send(request).status for _ in range(2)] == [200, 409]
    room.answer(KEEP)
    room.wait(60)
    assert phone.send(request).status == 409
    assert phone.you["asking"] is None


def test_a_pest_is_turned_away_by_one_press_and_waits_longer_each_time(room):
    for number in range(21):
        answer = room.phone("127.0.2.1").sit(f"Pest {number}")
    assert answer.status == 429
    for wait in seat_queue.WAITS:
        room.answer(KEEP)
        assert room.web.phones.queue.waiting == ()
        room.wait(wait - 2)
        assert room.phone("127.0.2.1").sit("Pest").status == 429
        room.wait(2)
        assert room.phone("127.0.2.1").sit("Pest").status == 200


def test_one_pest_keeps_nobody_else_waiting_and_cannot_flicker_the_question(room):
    pest = room.phone()
    assert [pest.sit("Pest").status, pest.release().status, pest.sit("Pest").status] == [200, 200, 429]
    room.seated("Di")


def test_a_request_waits_out_a_long_trip(room):
    room.throw(GOOD_ROLL)
    phone = room.phone()
    phone.sit("Di")
    room.wait(5 * seat_queue.ANSWER_SECONDS)
    room.tap(STAND)
    room.answer(STAND)
    assert phone.you["seat"] == "Di"


def test_an_unanswered_question_goes_away(room):
    phone = room.phone()
    phone.sit("Di")
    room.wait(seat_queue.ANSWER_SECONDS + 10)
    assert "Di" not in room.says
    assert (phone.you["asking"], phone.you["note"]) == (None, "Nobody at the table answered.")


def test_posing_as_many_phones_fills_no_memory(room):
    (ann,), first = room.seated("Ann"), room.phone()
    spent = {"do": "release", "ticket": first.you["ticket"]}
    first.send(spent)
    for _ in range(2 * mailboxes.MOST_KEPT):
        room.phone().release()
    assert len(room.snapshot.phones) <= mailboxes.MOST_KEPT
    assert (ann.you["seat"], first.send(spent).status) == ("Ann", 409)
