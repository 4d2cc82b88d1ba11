from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from kiosk.rules.dice import Due
from kiosk.rules.events import Bust, Dropped, LastRound, PlayOff, Tie, Won
from kiosk.rules.games import game_face, ordinary_face
from kiosk.rules.games.airships.events import AllFive
from kiosk.rules.moves import Buy, End, Pass, Roll, Skip, Undo
from tests.rules.playing import BANK_30, BANK_100, BUST, caused, play, refused, start


def by_the_table(faces):
    """The points and the number of scoring dice, worked out without the product's table."""
    points = scoring = 0
    for face, count in Counter(faces).items():
        if face in "VX":
            points += {"V": 5, "X": 10}[face] * {1: 1, 2: 2, 3: 5, 4: 10, 5: 100}[count]
        elif count >= 3:
            points += int(face) * {3: 1, 4: 2, 5: 5}[count]
        else:
            continue
        scoring += count
    return points, scoring


def test_all_7776_first_rolls():
    game = start("airships", opening_score=0)
    rolls = busts = 0
    for *white, black in product(*["1234VX"] * 4, ["star", *"234VX"]):
        outcomes = [by_the_table([*white, face]) for face in ("1234VX" if black == "star" else black)]
        wanted = sorted((points, 5 - scoring or 5) for points, scoring in outcomes if points)
        state = game.play(Roll(tuple(white), black)).state
        assert sorted((call.points, call.due.count) for call in state.turn.calls) == wanted
        assert state.stand_score == max((points for points, left in wanted if left < 5), default=None)
        assert state.player == ("Ann" if wanted else "Bo")
        rolls += 1
        busts += not wanted
    assert (rolls, Fraction(busts, rolls)) == (7776, Fraction(25, 432))


@pytest.fixture
def game():
    return start("airships", opening_score=0)


@pytest.mark.parametrize(("call", "points", "left"), [("3", 3, 2), ("V", 5, 4), ("X", 10, 4)])
def test_the_star_is_called(game, call, points, left):
    state = play(game, f"roll 3 3 1 2 star; keep {call}").state
    assert (state.turn.call.points, state.dues) == (points, (Due(left),))


@pytest.mark.parametrize(
    ("moves", "banked"),
    [
        ("roll V 1 2 2; stand", 15),
        ("keep; roll V 1; stand", 8),
        ("keep V; roll V 1 2 2; stand", 10),
        ("keep 3; keep V; roll V 1 2 2; stand", 10),
        ("keep 3; keep; roll V 1 2 2; stand", 15),
        ("keep 3; stand", 10),
    ],
)
def test_the_call_can_change_until_the_next_roll(game, moves, banked):
    assert play(game, "roll 3 3 1 2 star", moves).state.scores["Ann"] == banked


def test_a_call_must_score_and_the_roll_must_fit_it(game):
    refused(play(game, "roll 3 3 1 2 star"), "keep 4", "keep X, V or 3")
    refused(play(game, "roll 3 3 1 2 star"), "keep star", "keep X, V or 3")
    refused(play(game, "roll 3 3 1 2 star; keep 3"), "roll 1 2 3 4", "must throw 2 dice")
    refused(play(game, "roll 3 3 1 2 bX"), "keep X", "no star")


def test_a_star_called_as_nothing_is_thrown_again(game):
    game = play(game, "roll X X X X star")
    assert play(game, "stand").state.scores["Ann"] == 100
    assert play(game, "keep 2").state.dues == (Due(0, black=True),)
    assert play(game, "roll V 1 2 3 b4").state.stand_score == 1005
    assert [call.points for call in game.state.turn.distinct_calls] == [1000, 105, 100]


def test_a_lone_star_must_score_so_all_five_are_thrown(game):
    game = play(game, "roll X X X X b2; roll star")
    assert caused(game, AllFive) == [AllFive("Ann", 110)]
    refused(game, "stand", "all five")
    refused(game, "keep 2", "keep X or V")
    assert play(game, "keep").state.dues == (Due(4, black=True),)


def test_groups_count_within_one_roll(game):
    game = play(game, "roll X X 1 2 b3; roll X 1 b2")
    assert (game.state.stand_score, game.state.turn.aside) == (30, Roll(("X", "X")))
    assert caused(play(game, "undo; undo; roll 2 2 2 1 b3; roll 2 b2"), Bust) == [Bust("Ann", 2, True)]


@pytest.mark.parametrize(
    ("move", "because"),
    [
        ("roll 1 2 3 4 X", "4 white dice and the black die, not 5 dice"),
        ("roll 1 2 3 4 b1", "black die has no 1"),
        ("roll 1 2 3 5 b2", "have no 5"),
        ("roll 1 2 3 b4 star", "only one black"),
        ("buy", "no buy"),
        ("pass", "no buy"),
    ],
)
@pytest.mark.parametrize("dice", ["airships", "standard"])
def test_moves_out_of_place(dice, move, because):
    refused(start("airships", dice=dice), move, because)


def test_ordinary_dice_stand_in():
    assert [game_face("airships", face, black=False) for face in "123456"] == [*"1234VX"]
    assert [game_face("airships", face, black=True) for face in "123456"] == ["star", *"234VX"]
    assert [ordinary_face("airships", face) for face in ("star", "1", "4", "V", "X")] == [*"11456"]


def test_a_bust_with_nothing_at_stake_cannot_be_bought(game):
    assert play(game, BUST).state.player == "Bo"


def test_a_bust_waits_for_buy_or_pass(game):
    game = play(game, "roll X X 1 2 b3; roll 1 2 b3")
    assert game.legal_moves() == (Buy(), Pass(), Skip(), End(), Undo())
    refused(game, "roll X X bX", "buy or pass")
    assert play(game, "pass").state.scores["Ann"] == 0


def test_buying_pays_for_each_die_and_the_player_must_throw():
    game = play(start("airships", price_per_die=2), "roll X X 1 2 b3; roll 1 2 b3; buy")
    assert (game.state.pot, game.state.tabs["Ann"]) == (16, -11)
    for move in ("stand", "keep"):
        refused(game, move, "first throw 2 white dice and the black die")
    assert play(game, "roll X 1 b2; stand").state.scores["Ann"] == 30


def test_a_bust_on_the_forced_five_costs_five(game):
    assert play(game, "roll X X X V bV", BUST).state.buy_offer.price == 5


@pytest.mark.parametrize("buys", [0, 1, 3, 99])
def test_buys_run_out_and_come_back_with_the_next_trip(buys):
    game = start("airships", buys_per_trip=buys, opening_score=0)
    game = play(game, "roll X X X X b2; roll b2", *["buy; roll b2"] * buys)
    assert (game.state.player, game.state.pot, game.state.buys_left) == ("Bo", 10 + buys, buys)


def test_points_only_play_moves_no_chips():
    game = play(start("airships", stakes="off"), "roll X X X X b2; roll b2; buy; roll b2; pass", BANK_30)
    assert (game.state.winner, dict(game.state.tabs)) == ("Bo", {"Ann": 0, "Bo": 0})


def test_nobody_may_stand_below_the_opening_score_in_the_first_trip():
    game = start("airships")
    refused(play(game, "roll X X V 1 b2"), "stand", "at least 30")
    assert play(game, BANK_30, BANK_30, "roll V 1 2 3 b4; stand").state.scores["Ann"] == 35


def test_the_dropped_get_no_more_trips():
    game = play(start("airships", "Ann Bo Cy"), BUST)
    assert caused(game, Dropped) == [Dropped("Ann")]
    state = play(game, BANK_30, BANK_30).state
    assert (state.player, state.out, state.round) == ("Bo", ("Ann",), 2)


def test_the_last_player_must_still_open_to_win():
    game = play(start("airships"), BUST)
    assert (game.state.winner, game.state.player) == (None, "Bo")
    won = play(game, BANK_30)
    assert (won.state.winner, won.state.out) == ("Bo", ("Ann",))


def test_when_all_are_dropped_the_pot_is_carried():
    game = play(start("airships", "Ann Bo Cy"), BUST, "skip", BUST)
    assert caused(game, Tie) == [Tie((), 15)]
    assert (game.state.pot, game.state.player, game.state.out) == (30, "Cy", ())
    assert play(game, BUST, BUST).state.out == ("Ann", "Cy")


def test_the_target_must_be_banked_and_then_wins_at_once():
    game = play(start("airships", target=100), "roll X X X X b2")
    assert game.state.winner is None
    assert caused(play(game, "stand"), Won) == [Won("Ann", 10, 100, "target")]


def test_finishing_the_round_lets_a_later_player_go_higher():
    game = play(start("airships", target=30, finish_round="on"), BANK_30)
    assert caused(game, LastRound) == [LastRound("Ann")]
    assert play(game, BANK_100).state.winner == "Bo"


def test_only_those_level_at_the_top_play_on():
    game = play(start("airships", "Ann Bo Cy", target=30, finish_round="on"), BANK_100, BANK_30, BANK_100)
    assert caused(game, PlayOff) == [PlayOff(("Ann", "Cy"))]
    game = play(game, BUST, BUST, BUST)
    assert (game.state.player, game.state.out, game.state.pot) == ("Cy", ("Bo",), 15)
    assert play(game, "roll V 1 2 3 b4; stand").state.winner == "Cy"
