"""A whole evening, with dice and two buttons alone."""

from kiosk.rules import Sitting
from kiosk.rules.games.airships.stakes import bet_offers
from kiosk.table.view import Idle
from tests.table.harness import KEEP, STAND, Pub


def test_four_friends_play_both_games_and_settle_up():
    pub = Pub()
    pub.tap(STAND, KEEP, KEEP, STAND, STAND)
    opening = pub.table.sitting

    # Ship. Red stands on one roll, Blue ties, and Violet walks in.
    pub.throw("6 5 4 4 4")
    pub.tap(STAND)
    pub.throw("6 5 4 5 3")
    pub.menu("Players", "Join", "Violet")
    pub.throw("1 2 3 4 5")
    pub.throw("6 6 1 2 3")
    assert (pub.body.carried, pub.body.pot, pub.body.player) == (True, 50, "Violet")

    # The replay. Violet forgets to stand, and nobody catches her.
    pub.throw("6 1 2 2 3")
    pub.throw("5 4 6 5", leave="6")
    pub.throw("1 1 2 2 3")
    pub.tap(STAND)
    for _ in range(7):
        pub.throw("1 1 2 2 3")
    assert pub.body.headline == "Violet wins 50 chips!"

    # Airships to 300. Blue backs Gold to reach 50, and Green lays it.
    pub.tap(STAND)
    pub.choose("Airships target", "Airships")
    assert (pub.body.player, pub.body.pot, pub.body.turn.target) == ("Gold", 25, 300)
    bet = next(offer for offer in bet_offers(pub.state.rules) if offer.amount == 50)
    pub.menu("Side bet", "Reaches 50", "Blue", "Green")
    pub.tap(STAND)

    # Gold busts, buys, and gets there.
    pub.throw("V V V 2 b3")
    pub.throw("2 b4", leave="V V V")
    pub.tap(KEEP)
    pub.throw("X bX", leave="V V V")
    pub.throw("X X 2 3 b4")
    pub.tap(STAND)
    assert (pub.state.scores["Gold"], pub.body.pot, pub.body.bets) == (65, 27, ())

    # Violet is dropped, Red goes home, and Blue throws five Vs.
    pub.throw("1 2 3 4 b4")
    pub.menu("Players", "Leave", "Red")
    pub.wait(3.5)
    assert pub.body.title == "Red owes 15 chips"
    pub.tap(KEEP)
    pub.throw("V V V V bV")
    pub.throw("X 2 3 4 b4")
    pub.tap(STAND)
    assert pub.body.winner == "Blue"

    pub.menu("Settle up")
    tabs = {seat.name: seat.tab for seat in pub.body.seats}
    assert tabs == {"Red": -15, "Blue": 12 + bet.lay, "Green": -15 - bet.lay, "Gold": -17, "Violet": 35}
    for payment in pub.body.payments:
        tabs[payment.payer] += payment.chips
        tabs[payment.payee] -= payment.chips
    assert set(tabs.values()) == {0}

    replayed = Sitting(opening.state)
    for move in pub.moves:
        replayed = replayed.play(move)
    assert replayed.state == pub.state

    pub.tap(STAND, STAND)
    assert isinstance(pub.body, Idle)
    assert pub.log.finished == ["settled"]
