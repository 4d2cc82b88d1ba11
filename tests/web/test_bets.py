"""Chips move only when both sides have agreed, to the same bet at the same moment."""

import random

import pytest

from kiosk.web import offers
from tests.table.harness import STAND
from tests.web.room import GOOD_ROLL
from vision.reading import Tray


@pytest.fixture
def phones(room):
    return room.seated("Ann", "Bo", "Cy")


def test_an_offer_moves_nothing_until_it_is_taken_and_then_is_an_ordinary_bet(room, phones):
    ann, _, cy = phones
    offer = ann.offer(on="Bo")
    assert (room.moves, room.state.held) == ([], 0)
    room.throw(GOOD_ROLL)
    before = room.buttons
    assert cy.take(offer).status == 200
    assert (room.moves[-1], room.buttons) == ("bet Ann Cy Bo 50 4 3", before)
    room.tap(STAND)
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    assert room.state.tabs == {"Ann": -2, "Bo": -5, "Cy": -8}
    assert ann.you["note"] == cy.you["note"] == "Bo reached 50: Ann wins 3 from Cy."


def test_both_bettors_are_told_of_every_bet_that_settles_and_of_a_fix_that_reverses_one(room, phones):
    ann, bo, cy = phones
    room.play("bet Bo Cy Ann 55 4 3", "bet Bo Cy Ann 30 1 2")
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    both = "Ann fell short of 55: Cy wins 4 from Bo. Ann reached 30: Bo wins 2 from Cy."
    assert bo.you["note"] == cy.you["note"] == both
    room.menu("Fix a die", "The 2", "It is a V")
    assert bo.you["note"] == cy.you["note"] == "Corrected: Ann reached 55: Bo wins 3 from Cy."
    assert "wins" not in ann.you["note"]


def test_the_maker_may_lay_and_a_player_may_back_but_not_lay_their_own_trip(room, phones):
    ann, bo, _ = phones
    assert bo.take(ann.offer(on="Bo", side="back")).status == 403
    assert "own trip" in bo.send(bo.offer_request(on="Bo", side="lay")).error
    assert bo.take(ann.offer(on="Bo", side="lay")).status == 200
    assert room.moves == ["bet Bo Ann Bo 50 4 3"]


def test_a_double_tap_makes_one_offer_and_one_bet(room, phones):
    ann, _, cy = phones
    request = ann.offer_request()
    assert [ann.send(request).status, ann.send(request).status] == [200, 409]
    assert ann.send(ann.offer_request()).error == "You have already made that offer."
    (offer,) = cy.offers
    assert [cy.take(offer["id"]).status, cy.take(offer["id"]).status] == [200, 409]
    assert ann.send(request).status == 409
    assert (len(room.moves), cy.offers) == (1, [])


def test_of_two_takers_the_first_has_it(room, phones):
    ann, bo, cy = phones
    offer = ann.offer(on="Ann")
    assert [cy.take(offer).status, bo.take(offer).status] == [200, 409]
    assert room.moves == ["bet Ann Cy Ann 50 4 3"]


def test_a_phone_acts_only_for_its_own_seat(room, phones):
    ann, bo, cy = phones
    offer, watcher = ann.offer(on="Ann", to="Cy"), room.phone()
    for phone in (ann, bo, watcher):
        assert phone.take(offer).status == phone.send({"do": "decline", "offer": offer}).status == 403
    assert cy.send({"do": "withdraw", "offer": offer}).status == 403
    assert watcher.send(watcher.offer_request()).status == 403
    assert bo.send(bo.offer_request(maker="Ann")).status == 400
    assert bo.send(bo.offer_request(ticket=ann.you["ticket"])).status == 409
    assert (room.moves, len(cy.offers)) == ([], 1)


@pytest.mark.parametrize(
    "verb",
    ["roll", "stand", "keep", "buy", "fix", "undo", "skip", "end", "next", "pay", "bet", "operator", None],
)
def test_a_phone_can_never_play_correct_or_reach_the_operator(room, phones, verb):
    room.throw(GOOD_ROLL)
    before = room.table.sitting
    assert phones[0].send({"do": verb}).status == 400
    assert (room.table.sitting, room.kiosk.operator) == (before, None)


def test_declining_ends_an_offer_to_one_and_hides_an_offer_to_all(room, phones):
    ann, bo, cy = phones
    for offer in (ann.offer(on="Ann", to="Cy"), ann.offer(on="Ann")):
        assert cy.send({"do": "decline", "offer": offer}).status == 200
        assert cy.take(offer).status != 200
    assert (ann.you["note"], cy.offers, len(bo.offers)) == ("Cy declined your bet.", [], 1)


def test_a_withdrawn_offer_cannot_be_taken_for_the_one_that_replaced_it(room, phones):
    ann, _, cy = phones
    seen = ann.offer(lay=1)
    ann.send({"do": "withdraw", "offer": seen})
    ann.offer(lay=50)
    assert (cy.take(seen).status, room.moves) == (409, [])


@pytest.mark.parametrize(
    "moves",
    [
        ["stand", f"roll {GOOD_ROLL}"],
        ["stand", f"roll {GOOD_ROLL}", "stand"],  # Bo has a next trip again, but another one
        ["stand", "skip"],
        ["undo"],
        ["undo", "roll X X X V b3"],  # a die is fixed
        ["leave Ann"],
        ["leave Bo"],
        ["rename Ann Anna"],
        ["rename Bo Bob"],
        ["end", "next"],
    ],
    ids=", ".join,
)
def test_an_offer_lapses_when_its_moment_or_its_people_change(room, phones, moves):
    ann, _, cy = phones
    room.throw(GOOD_ROLL)
    offer = ann.offer(on="Bo")
    room.play(*moves)
    assert (cy.take(offer).status, room.state.bets) == (409, ())
    assert ann.you["note"] == "Your offer on Bo's trip has lapsed."


def test_an_offer_that_was_slow_to_arrive_is_not_put_on_a_later_trip(room, phones):
    late = phones[0].offer_request(on="Ann")
    room.play(f"roll {GOOD_ROLL}", "stand")
    assert phones[0].send(late).error == "That trip can no longer be bet on."


def test_a_bet_that_the_table_undid_does_not_come_back(room, phones):
    ann, _, cy = phones
    offer = ann.offer()
    cy.take(offer)
    room.play("undo")
    assert (cy.take(offer).status, room.state.held) == (409, 0)


def test_nobody_takes_a_bet_on_dice_that_the_room_has_seen(room, phones):
    ann, _, cy = phones
    now, later = ann.offer(on="Ann"), ann.offer(on="Bo")
    room.table.watch(Tray.MOVING, room.now)
    assert "may have begun" in cy.take(now).error
    room.throw("X X X 2?3 b3")
    question = room.says
    assert room.table.asking
    assert "may have begun" in cy.take(now).error
    assert (cy.take(later).status, room.says) == (200, question)


@pytest.mark.parametrize("moves", [[f"roll {GOOD_ROLL}"], [f"roll {GOOD_ROLL}", "roll 2 b3"]])
def test_nor_on_the_dice_of_one_who_threw_before_the_last_turn_was_ended(room, phones, moves):
    ann, _, cy = phones
    room.play(*moves)
    next_trip, later = ann.offer(on="Bo"), ann.offer(on="Cy")
    room.throw("X X X X bX")
    assert room.table.asking
    assert cy.take(next_trip).error == "Bo's trip may have begun: wait for the table."
    assert phones[1].take(later).status == 200


def test_an_offer_that_only_the_thrower_could_take_says_why_they_cannot(room):
    ann, _ = room.seated("Ann", "Bo")
    assert ann.send(ann.offer_request(on="Bo")).error == "Bo cannot bet against their own trip."


def test_a_player_with_no_phone_is_sent_to_the_table(room):
    (ann,) = room.seated("Ann")
    assert "Cy has no phone here" in ann.send(ann.offer_request(to="Cy")).error
    assert "Nobody else has a phone here" in ann.send(ann.offer_request()).error
    assert "not at the table" in ann.send(ann.offer_request(to="Zed")).error


@pytest.mark.parametrize(
    "terms",
    [
        {"stake": 0},
        {"lay": -3},
        {"stake": 51},
        {"amount": 0},
        {"amount": 10**30},
        {"stake": "4"},
        {"lay": True},
        {"side": "both"},
        {"to": "Ann"},
    ],
    ids=str,
)
def test_terms_outside_the_house_limits_are_refused(room, phones, terms):
    assert phones[0].send(phones[0].offer_request(**terms)).status in (400, 409)
    assert room.web.phones.offers.open == {}


def test_open_offers_are_limited(room, phones):
    answers = [
        phones[0].send(phones[0].offer_request(stake=stake + 1)) for stake in range(offers.MOST_EACH + 1)
    ]
    assert [answer.status for answer in answers] == [200] * offers.MOST_EACH + [429]


@pytest.mark.parametrize("options", [{"game": "ship"}, {"side_bets": "off"}, {"stakes": "off"}], ids=str)
def test_there_are_no_offers_where_the_table_has_no_bets(open_room, options):
    room = open_room(**options)
    ann, _ = room.seated("Ann", "Cy")
    assert room.snapshot.private["betting"] is None
    terms = {"side": "back", "amount": 50, "stake": 4, "lay": 3, "to": "Cy"}
    assert ann.send({"do": "offer", "ticket": ann.you["ticket"], "trip": "", **terms}).status == 409


def test_no_bet_is_struck_while_the_operator_has_the_table(room, phones):
    offer = phones[0].offer()
    room.kiosk.open_operator()
    assert (phones[2].take(offer).error, room.moves) == ("The table is paused.", [])


def test_whatever_one_phone_sends_no_chip_moves(room, phones):
    ann, choose, statuses = phones[0], random.Random(1).choice, set()
    for _ in range(400):
        offer = choose([*room.web.phones.offers.open, ""])
        request = choose(
            [ann.offer_request(), {"do": choose(["take", "decline", "withdraw"]), "offer": offer}]
        )
        request[choose([*request])] = choose(
            [*request.values(), "Ann", "Cy", "lay", "", "\ud800", None, -1, 7]
        )
        statuses.add(ann.send(request).status)
    assert (room.moves, statuses >= {200, 400, 403, 409}) == ([], True)
