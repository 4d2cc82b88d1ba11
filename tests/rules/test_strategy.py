"""Best play, against figures that are worked out another way."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from kiosk.bench.opponent import house_wins
from kiosk.rules import Buy, HouseRules, Keep, Roll, Sitting, Stand
from kiosk.rules.dice import throws
from kiosk.rules.games import GAMES
from kiosk.rules.games.airships.rules import Trip
from kiosk.rules.games.airships.scoring import BLACK, WHITE, airships_calls, all_five
from kiosk.rules.games.ship.odds import crew_fraction
from kiosk.rules.games.ship.strategy import first_player_wins
from kiosk.rules.strategy import plan, stand_when_allowed, worked_out
from kiosk.rules.turn import Phase
from tests.rules.playing import BANK_100, BUST, NAMES, any_rules, evening, play, start


def choice(sitting):
    state = sitting.state
    return worked_out(plan(state))(state)


@pytest.mark.parametrize(
    ("script", "best"),
    [
        ("roll 6 5 4 6 6", Stand()),
        ("roll 6 5 4 1 1", Stand()),  # one roll leaves the other player a chance of under 16%
        ("roll 6 5 1 1 1; roll 4 1 1", Keep()),
        ("roll 1 1 1 1 1; roll 1 1 1 1 1; roll 6 5 4 5 5; roll 6 5 4 5 4", Keep()),
        ("roll 1 1 1 1 1; roll 1 1 1 1 1; roll 1 1 1 1 1; roll 6 5 4 1 1", Stand()),
    ],
)
def test_ship_is_played_to_win_the_deal(script, best):
    assert choice(play(start("ship"), script)) == best


def test_a_low_cargo_is_thrown_again_where_standing_sets_no_limit():
    assert choice(play(start("ship", roll_cap="off"), "roll 6 5 4 1 1")) == Keep()
    assert choice(play(start("ship", roll_cap="off", cargo_reroll="either"), "roll 6 5 4 6 1")) == Keep("6")


@pytest.mark.parametrize("either", [False, True])
def test_the_last_players_choices_in_ship_match_a_search_of_the_rules(either):
    tie = first_player_wins(either, True)  # Bo would start the replay
    rules = {"cargo_reroll": "either" if either else "both"}

    @cache
    def worth(state, move):
        after = Sitting(state).play(move).state
        if after.over or after.deal > 1:
            return tie if after.deal > 1 else float(after.winner == "Bo")
        if isinstance(move, Keep):
            throws = list(product("123456", repeat=after.dues[0].white))
            return sum(worth(after, Roll(tuple(sorted(faces)))) for faces in throws) / len(throws)
        return max(worth(after, each) for each in choices(after))

    def choices(state):
        return [Stand(), *(Keep(call.face) for call in state.turn.calls)]

    for to_beat in ("1 2", "3 4", "5 5"):
        ann = play(start("ship", **rules), "roll 6 5 1 1 1; roll 1 1 1", f"roll 4 {to_beat}")
        for cargo in ("1 1", "1 2", "3 4", "1 6", "4 6", "5 6"):
            bo = ann.play(f"roll 6 5 4 {cargo}")
            best = max(worth(bo.state, each) for each in choices(bo.state))
            assert worth(bo.state, choice(bo)) == pytest.approx(best)


def test_standing_on_the_first_roll_is_worth_more_than_its_bare_odds():
    assert 0.5 < first_player_wins(False, True) < 1 - crew_fraction(1) / Fraction(2)
    assert first_player_wins(False, False) < 0.5  # the second player knows what to beat


def race(*scripts, **rules):
    return play(
        start("airships", **{"target": 300, "opening_score": 0, "buys_per_trip": 0, **rules}), *scripts
    )


def test_airships_banks_a_win_and_does_not_risk_a_good_trip_on_one_die():
    assert choice(race(BANK_100, "skip", BANK_100, "skip", "roll X X X X star")) == Stand()
    assert choice(race("roll X X X X b2")) == Stand()


def test_airships_throws_on_with_little_at_stake_or_with_buys_in_hand():
    assert choice(race("roll V 1 2 3 b4")) == Keep()
    assert choice(race("roll X X X 2 b3")) == Stand()
    assert choice(race("roll X X X 2 b3", buys_per_trip=3)) == Keep()
    assert choice(race("roll X X V 2 b3; roll 1 b2", buys_per_trip=3)) == Buy()


def test_airships_heeds_the_state_of_the_game():
    roll = "roll X X X 2 b3"
    assert choice(race(roll)) == Stand()
    assert choice(race(BANK_100, roll)) == Stand()
    assert choice(race(BANK_100, "time", roll)) == Keep()
    nearly_there = [BANK_100, "skip", BANK_100, "skip", "roll X X X V bV; roll X X V V b2; stand"]
    assert choice(race(*nearly_there, roll)) == Keep()


def test_the_house_makes_the_opening_as_often_as_best_play_can():
    state = play(start("airships", buys_per_trip=0), BUST).state  # Bo has only to bank 30
    strategy = worked_out(plan(state))

    @cache
    def chance(total, due, fives_left):
        found = 0
        for (white, ways), black in product(throws(WHITE, due.white), BLACK if due.black else [None]):
            if calls := airships_calls(Roll(white, black)):
                now = replace(state, turn=Trip(due, Phase.CHOOSE, calls=calls, total=total))
                move = strategy(now)
                if move == Stand():
                    found += ways
                    continue
                call = next(call for call in calls if call.face == move.face)
                if (left := fives_left - all_five(call)) >= 0:
                    found += ways * chance(min(30, total + call.points), call.due, left)
        return found / 6**due.count

    assert chance(0, state.turn.due, 3) == pytest.approx(0.5226, abs=1e-4)


def test_the_star_is_called_for_the_dice_that_it_leaves_as_well_as_its_points():
    assert choice(race("roll 3 3 1 2 star")) == Keep("X")
    assert choice(race("roll 3 3 X X star", opening_score=100)) == Keep("3")  # all five, not the 50


@pytest.mark.parametrize("seed", range(2))
def test_every_choice_is_legal_under_any_rules(seed):
    random = Random(seed)
    for game in GAMES:
        first = Sitting.start(game, NAMES[: random.randint(2, 4)], any_rules(random))
        for sitting in evening(first, random, 40):
            if not sitting.state.over and sitting.state.turn.phase is not Phase.THROW:
                chosen = choice(sitting)
                assert chosen in sitting.state.dues or sitting.allows(chosen)


@pytest.mark.parametrize("rules", [{"target": 1_000_000}, {"target": 1}, {"opening_score": 5000}])
def test_the_extremes_of_the_house_rules_can_be_planned_for(rules):
    sitting = race("roll X X X X b2", **rules)
    assert sitting.allows(choice(sitting))


def test_the_house_beats_a_player_who_always_stands():
    assert house_wins("airships", stand_when_allowed, 30, Random(1), HouseRules(target=150)) > 0.6
