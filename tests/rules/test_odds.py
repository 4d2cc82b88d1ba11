from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from kiosk.rules import HouseRules, Refused
from kiosk.rules.dice import Due
from kiosk.rules.games.airships.odds import bust_fraction, mean_trip, opening_chance, reach_chance
from kiosk.rules.games.airships.stakes import bet_offers, fair_stakes
from kiosk.rules.games.ship.odds import beat_chance, crew_fraction
from kiosk.rules.moves import Roll
from tests.rules.playing import play, start


def test_the_chance_of_a_crew():
    wanted = ["205/1296", "3589927/10077696", "42314697971/78364164096"]
    assert [str(crew_fraction(rolls)) for rolls in (1, 2, 3)] == wanted


def test_the_chance_of_a_bust():
    with_black = [str(bust_fraction(Due(white, black=True))) for white in range(5)]
    assert with_black == ["1/2", "1/3", "5/24", "17/144", "25/432"]
    assert [str(bust_fraction(Due(white))) for white in range(1, 5)] == ["2/3", "4/9", "5/18", "17/108"]


@pytest.mark.parametrize(
    ("buys", "chances"),
    [(0, [0.528221, 0.275533, 0.063171, 0.003880]), (3, [0.864953, 0.706067, 0.378489, 0.064103])],
)
def test_the_chance_of_reaching_an_amount(buys, chances):
    assert [round(reach_chance(amount, buys), 6) for amount in (30, 50, 100, 200)] == chances


def test_with_buys_to_spare_only_the_first_roll_can_fail():
    assert reach_chance(100, 99) == pytest.approx(1 - 25 / 432)
    assert reach_chance(1, 0) == pytest.approx(1 - 25 / 432)


def test_the_opening_and_the_average_trip():
    assert round(opening_chance(30, 0), 4) == 0.5226
    assert opening_chance(0, 0) == 1
    assert round(mean_trip(), 2) == 23.43


def test_odds_have_a_stated_limit():
    with pytest.raises(Refused, match="1 to 5000"):
        reach_chance(5001, 3)


@pytest.mark.parametrize("cargo_reroll", ["both", "either"])
@pytest.mark.parametrize("roll", ["6 5 4 6 1", "6 5 1 1 1", "6 5 4 6 6"])
def test_the_chance_of_beating_the_lead_agrees_with_playing_out_every_roll(cargo_reroll, roll):
    @cache
    def by_playing(state):
        if state.player != "Bo" or (state.stand_score or 0) > 8:
            return Fraction((state.stand_score or state.scores["Bo"]) > 8)
        here = type(game)(state)
        return max(
            sum(by_playing(here.play(Roll(faces)).state) for faces in product("123456", repeat=due.count))
            / 6**due.count
            for due in state.dues
        )

    game = start("ship", "Ann Bo Cy", cargo_reroll=cargo_reroll, roll_cap="off")
    game = play(game, "roll 6 5 4 4 4; stand", f"roll {roll}")
    assert beat_chance(game.state) == float(by_playing(game.state))


def test_the_chance_of_beating_the_lead_counts_the_roll_limit():
    assert beat_chance(play(start("ship"), "roll 6 5 4 6 5; stand").state) == 20 / 7776
    assert beat_chance(play(start("ship"), "roll 6 5 4 6 6; stand").state) == 0


def test_fair_stakes_count_the_buys():
    assert fair_stakes(100, HouseRules())[:3] == (100, 3, 5)
    assert fair_stakes(100, HouseRules(buys_per_trip=0))[:3] == (100, 1, 15)


@pytest.mark.parametrize("buys", [0, 1, 3, 99])
@pytest.mark.parametrize("max_stake", [1, 5, 50, 1_000_000])
def test_every_offer_is_a_bet_that_the_house_allows(buys, max_stake):
    game = start("airships", buys_per_trip=buys, max_stake=max_stake)
    offers = bet_offers(game.state.rules)
    assert offers
    for amount, stake, lay, chance in offers:
        assert game.allows(f"bet Ann Bo Ann {amount} {stake} {lay}")
        assert max_stake < 50 or stake / (stake + lay) == pytest.approx(chance, rel=0.1)
