"""From chances to a verdict, with no picture and no network."""

import numpy as np
import pytest

from vision import Doubt, Reader, VisionError
from vision.dice_sets import AIRSHIPS, STANDARD
from vision.read import networks, outputs
from vision.read.classify import Classified
from vision.read.decide import decide
from vision.read.decision_model import Chances, Thresholds
from vision.read.detect import Candidate
from vision.read.outputs import FOREIGN, MARKS, Lie

THRESHOLDS = Thresholds(risk=0.05, misread=0.02, short=0.05, empty=0.01, hand=1)


def thing(x=100, die=1.0, mark=2, face=1.0, cocked=0.0, dark=0.0, detector=0.1, classifier=0.1):
    mean = np.zeros(outputs.COLUMNS)
    mean[outputs.LIE][Lie.NOT_A_DIE] = 1 - classifier
    marks = np.full(FOREIGN + 1, (1 - face) / FOREIGN)
    marks[mark] = face
    found = Classified(x, 100, 40, Candidate(x, 100, 40, detector), mean[None], mean)
    return found, die, dark, [1 - cocked, cocked, 0, 0, 0, 0], marks


def decided(*things, dice=STANDARD):
    found, *chances = zip(*things, strict=True)
    return decide(found, Chances(*map(np.array, chances)), THRESHOLDS, dice, (400, 200))


def doubts(*things, dice=STANDARD):
    return [die.doubt for die in decided(*things, dice=dice).dice]


@pytest.mark.parametrize(
    ("chances", "doubt"),
    [
        ({}, None),
        ({"face": 0.99}, None),
        ({"face": 0.97}, Doubt.UNCLEAR),
        ({"cocked": 0.06}, Doubt.COCKED),
        ({"die": 0.94}, Doubt.FAINT),
        ({"face": 0.995, "cocked": 0.035, "die": 0.98}, Doubt.COCKED),
        ({"mark": FOREIGN}, Doubt.UNKNOWN),
        ({"mark": MARKS.index("V")}, Doubt.OTHER_SET),
        ({"x": 5}, Doubt.CLIPPED),
        ({"x": 18}, Doubt.CLIPPED),
        ({"x": 21}, None),
    ],
)
def test_the_risks_are_added_up_and_the_greatest_is_named(chances, doubt):
    assert doubts(thing(**chances)) == [doubt]


def test_colour_is_a_risk_only_where_the_set_has_one_black_die():
    assert doubts(thing(dark=0.3)) == [None]
    assert doubts(thing(dark=0.3), dice=AIRSHIPS) == [Doubt.COLOUR]


def test_the_likelier_of_two_that_overlap_is_kept_and_flush_dice_are_both():
    assert doubts(thing(100, die=0.9), thing(110)) == [None]
    assert doubts(thing(100), thing(132)) == [None, None]


def test_the_two_faces_of_a_cocked_die_are_one_die():
    assert doubts(thing(100, cocked=0.9), thing(130, cocked=0.8)) == [Doubt.COCKED]
    assert doubts(thing(100, cocked=0.9), thing(130)) == [Doubt.COCKED, None]


def test_a_thing_that_may_be_a_die_is_asked_about_and_one_that_is_not_is_left_out():
    assert doubts(thing(), thing(200, die=0.06)) == [None, Doubt.FAINT]
    assert doubts(thing(), thing(200, die=0.04)) == [None]


def test_what_is_left_out_is_kept_with_its_chance_for_whoever_knows_the_count():
    weak = decided(thing(), thing(200, die=0.01), thing(300, die=0.04), thing(105, die=0.03)).weak
    assert [(die.x, die.presence) for die in weak] == [(300, 0.04), (200, 0.01)]


@pytest.mark.parametrize("hint", [{"die": 0.02}, {"die": 0, "detector": 0.64}, {"die": 0, "classifier": 0.6}])
def test_a_tray_with_anything_like_a_die_in_it_is_not_surely_empty(hint):
    assert doubts(thing(**hint)) == [Doubt.FAINT]


def test_a_tray_with_only_what_nothing_takes_for_a_die_is_empty():
    assert doubts(thing(die=0.001)) == []


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    (tmp_path / "decision.json").write_text("{")
    monkeypatch.setattr(networks, "MODELS", tmp_path)
    with pytest.raises(VisionError, match=r"decision\.json is missing or damaged"):
        Reader().read(np.zeros((50, 50, 3), np.uint8))
