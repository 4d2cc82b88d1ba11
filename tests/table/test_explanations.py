"""Every score explains itself: its groups and rolls, why it gained nothing, and what a choice leads to."""

import random

import pytest

from kiosk.rules import HouseRules, Roll, Sitting
from kiosk.rules.games import faces_of
from kiosk.rules.moves import End, Undo
from kiosk.table.view import CallView, Row, Tone
from kiosk.table.views import recap
from kiosk.table.views.dice import turn_dice
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


def played(game, moves, players="Ann Bo", **rules):
    """A table that has just been switched on, and finds these moves in its log."""
    pub, sitting = Pub(), Sitting.start(game, players.split(), HouseRules(**rules))
    for move in moves.split("; "):
        sitting = sitting.play(move)
    pub.log.sitting = sitting
    pub.table.resume(sitting, pub.now)
    pub.show()
    return pub


def explained(pub):
    return [(die.face, die.roll, die.group and die.group.points) for die in pub.body.kept + pub.body.dice]


def test_each_group_shows_its_points_and_its_roll():
    pub = Pub("airships")
    for dice in ("V 2 3 4 b4", "X 2 3 b4", "V V b3"):
        pub.throw(dice)
    assert explained(pub) == [("V", 1, 5), ("X", 2, 10), ("V", 3, 10), ("V", 3, 10), ("3", 3, None)]
    assert pub.body.turn.total == 25


def test_the_star_stands_with_the_group_that_it_joins():
    pub = played("airships", "roll 3 X 3 2 star; keep 3")
    assert explained(pub) == [("X", 1, 10), ("3", 1, 3), ("3", 1, 3), ("star", 1, 3), ("2", 1, None)]


def test_the_points_of_dice_that_were_picked_up_again_stay_in_sight():
    pub = played("airships", "roll X X 2 3 b4; roll V V bV; roll X 1 2 3 b4")
    assert (pub.body.earlier, pub.body.kept, pub.body.turn.total) == (Row("rolls 1–2", "+45"), (), 55)


def test_a_finished_trip_stays_whole_with_the_call_that_standing_took():
    pub = played("airships", "roll X 2 3 4 b4; roll X 3 3 star; keep 3; stand")
    assert explained(pub) == [("X", 1, 10), ("X", 2, 20), ("star", 2, 20), ("3", 2, None), ("3", 2, None)]
    assert (pub.body.dice_owner, pub.body.outcome) == ("Ann", Row("banked", "30"))


def test_a_lost_trip_shows_what_was_lost():
    pub = played("airships", "roll X X 3 4 b4; roll 1 2 b3; pass", opening_score=0)
    assert pub.body.outcome == Row("lost", "20")


def test_a_winner_whose_rival_left_in_mid_trip_is_not_said_to_have_lost_it():
    pub = played("airships", "roll X X 3 4 b4; leave Bo")
    assert (pub.body.winner, pub.body.outcome) == ("Ann", None)


def test_the_houses_dice_are_shown_but_cannot_be_tapped_or_taken_for_those_in_the_tray():
    pub = Pub()
    sitting = Sitting.start("ship", ["Ann", "House"], house_seat="House").play("skip").play("roll 6 5 1 1 1")
    pub.table.resume(sitting, pub.now)
    pub.add("2 2 3", Arrival.UNMOVED, pause=0)
    assert [(die.face, die.touch) for die in pub.body.dice] == [(face, None) for face in "65111"]
    assert pub.body.tray.marks == ()


def test_a_cargo_die_that_is_kept_twice_keeps_its_roll():
    pub = played("ship", "roll 6 5 4 6 1; keep 6; roll 2; keep 6; roll 3", cargo_reroll="either")
    notes = [(die.face, die.roll, die.note) for die in pub.body.kept + pub.body.dice]
    assert notes[3:] == [("6", 1, "cargo"), ("3", 3, "cargo")]
    assert pub.body.outcome == Row("scored", "9")


def any_move(sitting, chance):
    state = sitting.state
    moves = [move for move in sitting.legal_moves() if not isinstance(move, End | Undo)]
    if state.dues and chance.random() < 0.7:
        due = chance.choice(state.dues)
        black = chance.choice(faces_of(state.game, black=True)) if due.black else None
        return Roll(tuple(chance.choices(faces_of(state.game), k=due.white)), black)
    return chance.choice(moves)


def test_the_groups_on_show_always_add_up_to_the_trip():
    chance, sitting = random.Random(1), Sitting.start("airships", ["Ann", "Bo"], HouseRules(target=300))
    checked = 0
    for _ in range(1500):
        sitting = sitting.play(any_move(sitting, chance))
        if turn := recap.last_turn(sitting):
            shown, now = turn_dice(turn, sitting.state), sitting.state.turn
            groups = {(die.roll, die.group) for die in shown.kept + shown.dice if die.group}
            points = sum(group.points for _, group in groups) + int(
                shown.earlier.value if shown.earlier else 0
            )
            assert len(shown.kept + shown.dice) == 5
            assert points == (
                int(shown.outcome.value) if turn.ending else now.total + (now.call.points if now.call else 0)
            )
            checked += bool(shown.earlier)
    assert checked > 20


def test_a_trip_longer_than_the_past_that_is_kept_still_adds_up():
    pub = played("airships", "; ".join(["roll X X 2 3 b4", *["keep"] * 250, "roll V 2 b3"]))
    assert explained(pub)[:3] == [("X", 0, None), ("X", 0, None), ("V", 2, 5)]
    assert pub.body.earlier == Row("earlier", "+20")


@pytest.mark.parametrize(
    ("game", "moves", "why"),
    [
        ("ship", "roll 1 2 3 3 3", "You need a 6 first."),
        ("ship", "roll 5 4 4 4 3", "You need a 6 first: a 5 or 4 counts only after it."),
        ("ship", "roll 6 1 1 1 1; roll 4 4 2 2", "You need a 5 next: a 4 counts only after it."),
        ("ship", "roll 6 5 1 1 1; roll 6 5 2", "You need a 4 next."),
        ("ship", "roll 6 1 1 1 1; roll 1 1 1 1; roll 4 1 1 1", "Ann still needed a 5."),
        ("airships", "roll 1 2 3 4 b4", "No V, no X and no three alike."),
        ("airships", "roll X X X 1 b2; roll 1 b2", "No V and no X."),
        ("airships", "roll 3 3 3 1 b2; roll 3 b3", "three alike must come in one roll."),
    ],
)
def test_a_roll_that_gains_nothing_says_why(game, moves, why):
    assert why in played(game, moves).body.detail


@pytest.mark.parametrize("moves", ["roll 6 5 4 1 1", "roll 1 1 1 1 1; skip"])
def test_no_reason_is_given_where_none_is_wanted(moves):
    assert "need" not in played("ship", moves).says


def test_the_stars_calls_lie_side_by_side_and_keep_steps_through_them():
    pub = Pub("airships")
    pub.throw("3 3 1 2 star")
    assert pub.body.calls == (CallView("X", 10, 4, chosen=True), CallView("V", 5, 4), CallView("3", 3, 2))
    pub.tap(KEEP, KEEP, KEEP)
    assert [call.chosen for call in pub.body.calls] == [False, False, True]
    pub.throw("X 2")
    assert pub.body.calls == ()


def test_a_star_may_be_thrown_again_and_standing_says_which_call_it_takes():
    pub = played("airships", "roll X X X X star")
    assert pub.body.calls[0::2] == (CallView("X", 1000, 5, chosen=True), CallView(None, 100, 1))
    assert "Standing takes it as X." in played("airships", "roll X X 1 2 star; keep V").body.detail


SEVEN = "roll 6 5 4 3 4; stand"
LEAD = "roll X X X 1 b2; stand"


@pytest.mark.parametrize(
    ("game", "moves", "players", "outlook"),
    [
        ("ship", f"{SEVEN}; roll 6 5 4 4 4", "Ann Bo", "Standing wins the pot of 10."),
        ("ship", f"{SEVEN}; roll 6 5 4 1 4", "Ann Bo Cy", "Standing cannot win: Ann has 7."),
        ("ship", f"{SEVEN}; roll 6 5 4 3 4", "Ann Bo Cy", "Standing ties with Ann."),
        ("ship", f"{SEVEN}; roll 6 5 4 6 6", "Ann Bo Cy", None),
        ("airships", "roll X X X X b2", "Ann Bo", "Standing wins the pot of 10."),
        ("airships", "skip; roll X X X 1 b2", "Ann Bo", "Standing wins the pot of 10."),
        ("airships", f"{LEAD}; roll X X V V b2", "Ann Bo", None),
        ("airships", f"{LEAD}; time; roll X X V V b2", "Ann Bo Cy", "Standing cannot win: Ann has 50."),
        ("airships", f"{LEAD}; time; roll X X X V b2", "Ann Bo", "Standing wins the pot of 10."),
    ],
)
def test_standing_says_when_it_wins_or_cannot_win(game, moves, players, outlook):
    pub = played(game, moves, players, roll_cap="off", target=100)
    assert pub.body.detail.startswith(outlook) if outlook else "Standing" not in pub.says
    wins = "Standing wins" in pub.says
    assert ("to win" in pub.body.headline, pub.body.tone is Tone.GOOD) == (wins, wins)
    player = pub.state.player
    pub.tap(STAND)
    assert (pub.state.winner == player) is wins


def test_standing_says_that_it_would_limit_the_others():
    assert played("ship", "roll 6 5 4 1 2").view.stand.note == "limits the rest to 1 roll"


BUST = "roll X 1 2 3 b4; roll 1 2 3 b4"


@pytest.mark.parametrize(
    ("moves", "players", "outlook"),
    [
        (BUST, "Ann Bo Cy", "Passing puts Ann out."),
        (f"{LEAD}; {BUST}", "Ann Bo", "Passing puts Bo out, and Ann wins."),
        (f"{LEAD}; {LEAD}; {BUST}", "Ann Bo", None),
        (f"{LEAD}; {LEAD}; {LEAD}; time; {BUST}", "Ann Bo", "Passing puts Bo out: Ann has 100."),
        (f"{LEAD}; {LEAD}; skip; {LEAD}; skip; time; {BUST}", "Ann Bo", "Passing still wins."),
    ],
)
def test_passing_says_when_it_puts_a_player_out(moves, players, outlook):
    detail = played("airships", moves, players).body.detail
    assert detail.startswith(outlook) if outlook else "Passing" not in detail


def test_the_last_round_shows_the_score_to_beat():
    trip = played("airships", f"{LEAD}; time").body.turn
    assert (trip.last_round, trip.to_beat) == (True, 50)


def test_the_dice_of_the_last_roll_can_be_tapped_and_kept_ones_cannot():
    pub = played("ship", "roll 6 1 1 1 1; roll 5 2 2 3")
    assert [die.touch for die in pub.body.kept + pub.body.dice] == [None, 0, 1, 2, 3]
