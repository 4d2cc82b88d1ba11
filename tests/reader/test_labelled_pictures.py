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
    return lambda kind, **options: scorer("pictures", sorted((labelled_dice / kind).iterdir()), **options)[0]


def test_real_photos(score):
    tally = score("real")
    assert tally["wrong"] == 0
    assert tally["right"] >= 176


def test_path_traced_tables_with_no_calibration(score):
    tally = score("rendered")
    assert tally["wrong"] == 0
    assert tally["right"] >= 130


def test_path_traced_tables_calibrated(score):
    tally = score("rendered", calibrate=True)
    assert tally["wrong"] == 0
    assert tally["right"] >= 134
    assert tally["refused"] >= 23
