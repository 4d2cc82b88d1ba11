"""A short evening of the simulated players, and the benchmark's own honesty."""

from collections import Counter
from dataclasses import replace

import pytest

from kiosk.bench import players
from kiosk.rules.games import GAMES
from kiosk.simulation import habits
from kiosk.simulation.players import FAULTS, players_for
from vision.reading import Arrival, Guess, Origin
from vision.watch import Watcher


def test_no_throw_is_wrong_lost_doubled_or_given_to_the_wrong_player():
    figures = players.measure(size=50)
    assert figures["played_throws"] == 50
    assert [figures[f"{fault}_throws"] for fault in FAULTS] == [0, 0, 0, 0]
    assert figures["placed_dice_scored"] == 0
    assert figures["questioned_percent"] <= 2.5  # one question, in so few throws


@pytest.mark.parametrize("mishap", habits.MISHAPS)
@pytest.mark.parametrize("game", GAMES)
def test_a_mishap_at_every_chance_leads_to_no_fault(game, mishap, monkeypatch):
    monkeypatch.setattr(habits, "MISHAPS", {mishap: 1})
    sitting = players_for(20, game)
    tally = sum((sitting.throw() for _ in range(6)), Counter())
    assert tally["ordinary"] < tally["throws"]
    assert not any(tally[fault] for fault in FAULTS)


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


def test_a_watcher_that_takes_placed_dice_for_thrown_ones_is_found_out(monkeypatch):
    see = Watcher.see

    def all_tumbled(*frame):
        reading = see(*frame)
        return reading and replace(
            reading,
            dice=tuple(replace(die, arrival=Arrival.TUMBLED, origin=Origin(1, 0)) for die in reading.dice),
        )

    monkeypatch.setattr(Watcher, "see", all_tumbled)
    monkeypatch.setattr(habits, "HANDS_OVER", 1)
    assert players_for(0).throw()["placed_scored"] == 1
