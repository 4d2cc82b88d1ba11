from collections import Counter
from random import Random

import pytest

from kiosk.knockout.bracket import HEAT_SIZES, MAX_ENTRANTS, MIN_ENTRANTS, WINS
from kiosk.knockout.stepping import after, opened, why_not
from kiosk.knockout.steps import BeginHeat, Close, Draw, Enter, HeatScore, Scratch, Terms, UndoResult, Vacate
from kiosk.rules import Refused
from tests.knockout.stepping import any_night, drawn, steps

SIZES = range(MIN_ENTRANTS, MAX_ENTRANTS + 1)


def won_by(knockout, entrant):
    return steps(knockout, BeginHeat(), HeatScore(((1, entrant),)))


def contenders(knockout):
    return [heat.contenders for heat in knockout.heats]


@pytest.mark.parametrize("size", HEAT_SIZES)
def test_every_draw_gives_heats_of_two_to_six_as_even_as_they_can_be(size):
    for count in SIZES:
        heats = drawn(count, size).heats
        assert sorted(entrant for heat in heats for entrant in heat.entrants) == list(range(count))
        assert sorted(number for heat in heats for number in heat.fed_by) == list(range(1, len(heats)))
        for round in {heat.round for heat in heats}:
            sizes = [len(heat.fed_by or heat.entrants) for heat in heats if heat.round == round]
            assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(size, 3))
            assert (len(sizes) - 1) * size < sum(sizes)  # one heat fewer would not hold them


@pytest.mark.parametrize("count", SIZES)
def test_every_knockout_ends_with_one_champion_whatever_happens(count):
    for size in HEAT_SIZES if count <= 16 else Random(count).sample(HEAT_SIZES, 2):
        random, before = Random(f"{count} {size}"), None
        for step, knockout in any_night(random, count, Terms("ship", size, random.choice(WINS))):
            playing = Counter(entrant for heat in knockout.to_play for entrant in heat.contenders)
            assert set(playing.values()) <= {1}
            assert all(len(heat.contenders) <= HEAT_SIZES[-1] for heat in knockout.heats)
            if knockout.heats:
                assert (knockout.champion is None) == (len(knockout.still_in) > 1) == bool(knockout.to_play)
                assert not knockout.scratched & set(knockout.still_in)
            if isinstance(step, BeginHeat):
                assert len(knockout.latest.contenders) > 1
                assert all(knockout.heats[number - 1].decided for number in knockout.latest.fed_by)
            if before and isinstance(step, Enter | Scratch):  # nobody else comes in or goes out by it
                assert len(set(before.still_in) ^ set(knockout.still_in)) == 1
            before = knockout
        assert knockout.still_in == (knockout.champion,)
        assert all(
            heat.winner == knockout.champion for heat in knockout.heats if knockout.champion in heat.entrants
        )


def test_random_nights_have_every_kind_of_step_after_the_draw():
    night = any_night(Random(0), 64, Terms("ship", 3, 2))
    assert {type(step) for step, knockout in night if knockout.begun} == {
        Enter,
        Scratch,
        BeginHeat,
        HeatScore,
        Vacate,
        UndoResult,
    }


def test_winners_go_through_to_the_final():
    knockout = won_by(won_by(drawn(8), 2), 7)
    assert (contenders(knockout)[-1], knockout.champion) == ((2, 7), None)
    assert won_by(knockout, 7).champion == 7


def test_a_heat_takes_its_number_of_wins_and_follows_an_undo_in_its_sitting():
    knockout = steps(drawn(8, wins=2), BeginHeat(), HeatScore(((1, 0), (3, 1), (4, 0))))
    assert knockout.latest.winner == 0
    assert after(knockout, HeatScore(((1, 0),))).latest.wins == {0: 1}


def test_a_heat_that_is_broken_off_keeps_its_wins_and_loses_its_leavers():
    knockout = steps(
        drawn(8, wins=2), BeginHeat(), HeatScore(((1, 0),), (3,)), Vacate(), BeginHeat(), HeatScore()
    )
    assert (knockout.latest.contenders, knockout.latest.wins) == ((0, 1, 2), {0: 1})


def test_a_result_can_be_undone_until_the_next_heat_begins():
    decided = won_by(drawn(8), 2)
    assert after(decided, UndoResult()).to_play[0].contenders == (0, 1, 2, 3)
    assert "no result to undo" in why_not(after(decided, BeginHeat()), UndoResult())


def test_scratches_give_walkovers():
    knockout = steps(drawn(4, 2), Scratch(0))
    assert (knockout.heats[0].winner, knockout.to_play[0].number) == (1, 2)
    assert steps(knockout, Scratch(1), Scratch(2)).champion == 3
    assert why_not(steps(knockout, Scratch(1), Scratch(2)), Scratch(3)) == "the knockout has been won"


def test_a_latecomer_joins_the_smallest_first_round_heat_that_has_not_begun():
    knockout = steps(drawn(11), BeginHeat(), Enter("Late"), Enter("Later"), Enter("Latest"))
    assert contenders(knockout)[:3] == [(0, 1, 2, 3), (4, 5, 6, 7, 13), (8, 9, 10, 11, 12)]
    assert "too late" in why_not(after(won_by(drawn(8), 0), BeginHeat()), Enter("Late"))
    assert "too late" in why_not(drawn(12, 6), Enter("Late"))


def test_somebody_scratched_who_turns_up_has_their_place_or_another():
    knockout = after(drawn(8), Scratch(1))
    assert contenders(after(knockout, Enter("PLAYER 1")))[0] == (0, 1, 2, 3)
    assert contenders(after(won_by(knockout, 0), Enter("Player 1")))[1] == (4, 5, 6, 7, 1)
    assert why_not(won_by(drawn(8), 0), Enter("Player 1")) == "Player 1 has entered already"


def test_the_limits_are_kept():
    few = steps(opened(Terms("ship")), *map(Enter, "ABC"))
    assert "at least 4" in why_not(few, Draw((0, 1, 2)))
    assert "each entrant once" in why_not(after(few, Enter("D")), Draw((0, 1, 2, 2)))
    assert "no more than 64" in why_not(drawn(64), Enter("One more"))
    assert why_not(after(few, Close()), Enter("D")) == "the knockout is over"
    for terms in (Terms("darts"), Terms("ship", 7), Terms("ship", 4, 0)):
        with pytest.raises(Refused):
            opened(terms)
