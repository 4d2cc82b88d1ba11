from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from kiosk.rules import HouseRules, Roll, Sitting, Stand
from kiosk.rules.dice import Due
from kiosk.rules.games.threes.figures import odds_sheet
from kiosk.rules.games.threes.odds import chance_from_here, chance_within, mean_from_here
from kiosk.rules.games.threes.scoring import lowest_mean
from kiosk.rules.games.threes.strategy import first_player_wins
from kiosk.rules.report import answer
from kiosk.rules.strategy import plan, worked_out
from kiosk.rules.throws import legal_throws
from tests.rules.playing import play, refused, start

FIVE, NINE, PERFECT = "roll 3 3 3 1 4; stand", "roll 3 3 3 4 5; stand", "roll 3 3 3 3 3; stand"
MOON = "roll 6 6 6 6 6"


@pytest.fixture
def game():
    return start("threes", "Ann Bo Cy")


def test_the_number_thrown_says_which_dice_were_kept(game):
    game = play(game, "roll 3 3 1 5 6")
    assert (game.state.stand_score, {due.count for due in game.state.dues}) == (12, {1, 2, 3, 4})
    game = play(game, "roll 2 6")
    assert (game.state.turn.aside, game.state.stand_score) == (Roll(("3", "3", "1")), 9)
    assert answer(play(game, "roll 3"))["scores"] == {"Ann": 3, "Bo": None, "Cy": None}


def test_every_first_roll_counts_its_spots_but_for_the_threes():
    game = start("threes", moon=False)
    for dice in product(range(1, 7), repeat=5):
        state = game.play(Roll(tuple(map(str, dice)))).state
        assert state.stand_score == sum(dice) - 3 * dice.count(3)


def test_at_least_one_die_of_each_roll_is_kept(game):
    refused(game, "stand", "must first throw")
    refused(play(game, "roll 1 2 4 5 6"), "roll 3 3 3 3 3", "not 5 dice")
    refused(play(game, "roll 1 2 4 5 6; roll 6 6 6"), "roll 3 3 3", "not 3 dice")
    slowly = play(game, "roll 6 6 6 6 5; roll 6 6 6 6; roll 6 6 6; roll 6 6; roll 6")
    assert slowly.state.scores == {"Ann": 29}


def test_keep_is_allowed_and_settles_nothing(game):
    game = play(game, "roll 3 3 1 5 6")
    assert (play(game, "keep").state.dues, play(game, "keep; stand").state.scores) == (
        game.state.dues,
        {"Ann": 12},
    )
    refused(game, "keep 3", "just throw the rest")


@pytest.mark.parametrize(
    "move", ["buy", "pass", "time", "bet Ann Bo Cy 5 1 1", "roll 1 2 3 4 b4", "roll X 1 1 1 1"]
)
def test_the_moves_of_other_games_are_refused(game, move):
    refused(game, move, "Threes")


def test_the_lowest_wins_and_nothing_is_the_best_of_all(game):
    assert play(game, NINE, FIVE, "roll 6 6 6 6 5; stand").state.winner == "Bo"
    won = play(game, FIVE, NINE, PERFECT)
    assert (won.state.tabs, str(won.events[-1])) == (
        {"Ann": -5, "Bo": -5, "Cy": 10},
        "Cy wins the pot of 15 with 0.",
    )


def test_a_skipped_player_has_no_score_and_cannot_win(game):
    won = answer(play(game, "skip", NINE, "skip"))
    assert (won["winner"], won["scores"]) == ("Bo", {"Ann": None, "Bo": 9, "Cy": None})


@pytest.mark.parametrize("turns", [(PERFECT, NINE, PERFECT), ("skip", "skip", "skip")])
def test_a_tie_carries_the_pot_and_so_does_nobody_scoring(game, turns):
    state = play(game, *turns).state
    assert (state.deal, state.pot, state.player, set(state.scoreboard.values())) == (2, 30, "Cy", {None})


def test_five_sixes_win_at_once_even_against_a_perfect_score(game):
    state = play(game, PERFECT, MOON).state
    assert (state.winner, state.tabs["Bo"], state.scoreboard) == ("Bo", 10, {"Ann": 0, "Bo": 30, "Cy": None})
    assert play(start("threes", moon=False), MOON).state.stand_score == 30


def test_a_leader_who_leaves_takes_their_score_away(game):
    assert play(game, PERFECT, NINE, "leave Ann", "roll 6 6 6 6 5; stand").state.winner == "Bo"
    assert play(game, "leave Ann; leave Cy").state.winner == "Bo"


def test_the_likeliest_throw_keeps_the_low_dice(game):
    *own, next_player = legal_throws(play(game, "roll 3 3 1 5 6").state)
    assert [(throw.due.count, throw.plain) for throw in own] == [(3, True), (2, True), (4, True), (1, True)]
    assert (own[0].weight, next_player.moves) == (1, (Stand(),))
    assert [throw.weight for throw in own] == sorted((throw.weight for throw in own), reverse=True)


# An enumeration that shares nothing with the game: every ordered roll, and any dice kept, low or not.


@cache
def ways_to_keep(dice):
    """For each ordered roll, each (points kept, dice left); the rolls are counted by that set."""
    found = {}
    for roll in product((1, 2, 0, 4, 5, 6), repeat=dice):
        kept = (some for count in range(1, dice + 1) for some in combinations(roll, count))
        ways = frozenset((sum(some), dice - len(some)) for some in kept)
        found[ways] = found.get(ways, 0) + 1
    return found


def enumerated(worth, moon=None):
    """The best average of `worth(score)`, as a function of the dice to throw and the points kept."""

    @cache
    def value(dice, points):
        if not dice:
            return worth(points)
        total = 0
        for ways, count in ways_to_keep(dice).items():
            best = max(value(left, points + kept) for kept, left in ways)
            total += count * (moon if moon is not None and (30, 0) in ways else best)
        return total / 6**dice

    return value


def test_the_means_agree_with_an_independent_enumeration():
    value = enumerated(lambda score: Fraction(-score))
    assert [lowest_mean(dice) for dice in range(1, 6)] == [-value(dice, 0) for dice in range(1, 6)]
    means = odds_sheet(HouseRules(), ()).figures
    assert list(means["threes_mean_by_dice"].values()) == pytest.approx(
        [3, 4.388889, 5.233796, 5.833858, 6.253979], abs=5e-7
    )
    assert means["threes_mean"] == float(-value(5, 0))
    assert mean_from_here(play(start("threes"), "roll 3 1 5 6 6; roll 4 4 5").state) == float(-value(2, 5))


@pytest.mark.parametrize("score", range(31))
def test_the_chances_agree_with_an_independent_enumeration(score):
    def within(points):
        return float(points <= score)

    value = enumerated(within)
    assert chance_within(score) == pytest.approx(value(5, 0), abs=1e-12)
    assert chance_from_here(start("threes").state, score) == pytest.approx(
        enumerated(within, 1)(5, 0), abs=1e-12
    )
    later = play(start("threes"), "roll 3 1 5 6 6; roll 2 4 5").state
    assert chance_from_here(later, score) == pytest.approx(
        max(value(2, 3), value(1, 7), value(0, 12)), abs=1e-12
    )


def test_two_best_players_win_as_often_as_the_enumeration_says():
    first = worked_out(first_player_wins(True))

    @cache
    def holds(score):
        return 1 - enumerated(lambda reply: first if reply == score else float(reply < score), 1)(5, 0)

    assert enumerated(holds, 1)(5, 0) == pytest.approx(first, abs=1e-8)


@pytest.mark.parametrize(
    ("leader", "roll", "choice"),
    [(NINE, "3 3 1 1 6", Stand()), (PERFECT, "3 3 1 1 1", Due(3)), (FIVE, "3 3 3 3 6", Due(1))],
)
def test_the_house_plays_for_the_score_to_beat(leader, roll, choice):
    state = play(Sitting.start("threes", ["Ann", "House"], house_seat="House"), leader, f"roll {roll}").state
    assert worked_out(plan(state))(state) == choice
