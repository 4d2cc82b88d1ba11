"""A short evening of the simulated players, and the benchmark's own honesty."""

from collections import Counter
from dataclasses import replace

import pytest

from kiosk.bench import players
from kiosk.bench.players import FAULTS, players_for
from vision.reading import Guess
from vision.watch import Watcher


def test_no_throw_is_wrong_lost_doubled_or_given_to_the_wrong_player():
    figures = players.measure(size=50)
    assert figures["played_throws"] == 50
    assert [figures[f"{fault}_throws"] for fault in FAULTS] == [0, 0, 0, 0]
    assert figures["questioned_percent"] <= 2.5  # one question, in so few throws


def test_a_kept_six_that_tips_over_is_not_mistaken_for_a_thrown_six():
    sitting = players_for(20)  # whose third throw does just that
    tallies = [sitting.throw() for _ in range(3)]
    assert not tallies[-1]["ordinary"]
    assert not any(tally[fault] for tally in tallies for fault in FAULTS)


def test_a_watcher_that_sees_nothing_loses_the_throw(monkeypatch):
    monkeypatch.setattr(Watcher, "see", lambda *_: None)
    assert players_for(0).throw()["lost"] == 1


def test_a_watcher_that_misreads_gets_the_throw_wrong(monkeypatch):
    see = Watcher.see

    def all_ones(*frame):
        reading = see(*frame)
        return reading and replace(
            reading, dice=tuple(replace(die, guesses=(Guess("1", 1.0),)) for die in reading.dice)
        )

    monkeypatch.setattr(Watcher, "see", all_ones)
    assert players_for(0).throw()["wrong"] == 1


@pytest.mark.parametrize(
    ("seed", "throws"), [(31, 7), (70, 25), (59, 15)], ids=["stack", "stack again", "cocked"]
)
def test_a_stack_or_a_cocked_die_that_is_hard_to_see_is_not_scored(seed, throws):
    players = players_for(seed)
    tally = sum((players.throw() for _ in range(throws)), Counter())
    assert tally["throws"] == throws
    assert not any(tally[fault] for fault in FAULTS)
