"""Short runs of the long benchmarks. No time is asserted."""

import sys
from collections import Counter

import pytest

from kiosk.bench import power_cuts, presses, soak
from kiosk.rules import Sitting


def test_a_killed_kiosk_comes_back_to_the_same_game():
    figures = power_cuts.measure(8, games=("ship",))
    assert figures["cuts_count"] == 8
    assert figures["resumes_count"] >= 7
    assert figures["moves_count"] >= 1
    assert figures["wrong_resumes_count"] == figures["old_dice_scored_count"] == 0


def test_the_power_cuts_notice_a_lost_move(tmp_path):
    start, tally = Sitting.start("ship", ("Ann", "Bo")), Counter()
    pub = power_cuts.Pub(tmp_path, {}, start.state)
    power_cuts.hear(pub, tally, "shown", start.play("roll 6 5 4 1 2").state)
    power_cuts.hear(pub, tally, "resumed", start.state)
    assert tally["wrong_resumes"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_short_soak_scores_its_throws():
    figures = soak.measure(15)
    assert figures["scored_count"] >= 12
    assert figures["misread_count"] == figures["faults_count"] == 0
    assert figures["stored_moves_count"] == 1500


def test_presses_reach_the_screen_of_the_running_loop():
    figures = presses.measure(3)
    assert figures["release_to_move_shown_ms"] >= 20  # the debounce
