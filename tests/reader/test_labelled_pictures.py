"""The gate for new models: accuracy on labelled pictures, by the scorer that comes with them."""

import os
import runpy
import sys
from pathlib import Path

import pytest


@pytest.fixture
def score(labelled_dice, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    scorer = runpy.run_path(str(labelled_dice / "score.py"))["score"]
    return lambda pattern, kind="pictures", **options: scorer(
        kind, sorted(labelled_dice.glob(pattern)), **options
    )[0]


def test_real_photos(score):
    tally = score("real/*")
    assert tally["wrong"] == 0
    assert tally["right"] >= 176


def test_path_traced_tables_with_no_calibration(score):
    tally = score("rendered/*")
    assert tally["wrong"] == 0
    assert tally["right"] >= 133


def test_path_traced_tables_calibrated(score):
    tally = score("rendered/*", calibrate=True)
    assert tally["wrong"] == 0
    assert tally["right"] >= 133
    assert tally["refused"] == 24


def test_a_plain_die_on_a_grille_or_in_a_cup(score):
    tally = score("hard/casino-dome") + score("hard/shaker-cup")
    assert tally["wrong"] == 0
    assert tally["right"] >= 42


def test_a_slanting_view_a_wooden_bowl_and_logos_are_never_misread(score):
    tally = score("hard/paper-tray") + score("hard/*-bowl")
    assert tally["wrong"] == tally["accepted"] == 0


def test_numerals_are_refused_and_everyday_pictures_are_mostly_read(score):
    tally = score("hard/*")
    assert tally["accepted"] == 0
    assert tally["wrong"] <= 2  # two of the labels name a die that is outside the picture
    assert tally["right"] >= 106


def test_real_tables_learnt_from_their_own_throws(score):
    tally = score("real/pi-tray", "learnt") + score("real/grey-cloth", "learnt")
    assert tally["wrong"] == 0
    assert tally["right"] >= 0.95 * tally.total()
