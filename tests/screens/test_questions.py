"""Everything that the table says about unscored dice fits a small screen, with a full table of long names."""

import pytest

from kiosk.table.throws.verdict import Kind
from tests.screens.looking import drawn, faults
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival

PLAYERS = " ".join(f"Bartholomew{letter}" for letter in "ABCDEFGHIJKLMNOPQRST")


def after(game, *steps):
    """A step is a button, a throw that picks up every die, or dice to add with how they came."""
    pub = Pub(game, PLAYERS, opening_score=0)
    for step in steps:
        if step in (KEEP, STAND):
            pub.tap(step)
        elif isinstance(step, str):
            dice, _, left = step.partition(" beside ")
            pub.throw(dice, leave=left)
        elif callable(step):
            step(pub)
        else:
            pub.add(*step)
    pub.wait(5)
    return pub


SCENES = {
    "stray": (Kind.WAIT, "ship", "6 5 4 1 2", STAND, "6 5 1 1 2", "4 6 6 beside 6 5"),
    "short": (Kind.WAIT, "ship", "6 5 4 1"),
    "stacked": (Kind.WAIT, "ship", "6 5 4 1 2^"),
    "too many": (Kind.OFFER, "ship", "6 5 4 1 2", "1 2 3"),
    "other set": (Kind.OFFER, "ship", "6 5 4 1 X!"),
    "pick": (Kind.QUESTION, "airships", "X X V 2 3 4 b4", KEEP),
    "knocked": (
        Kind.QUESTION,
        "airships",
        "X X V 3 b2",
        lambda pub: pub.pick_up("3 b2"),
        lambda pub: pub.knock("X", "2 3 b4", odds=[2, 1]),
    ),
    "unseen": (Kind.OFFER, "ship", ("6 5 4 1 2", Arrival.UNKNOWN)),
    "held": (Kind.QUESTION, "ship", ("6 1 1 2 3", Arrival.UNKNOWN), "5 2 4 6 beside 6"),
    "thrown twice": (Kind.OFFER, "airships", "X 2 3 4 b2/", "X X 3 b4 beside X"),
    "no throw": (Kind.NOTHING, "ship", ("6 5 4", Arrival.UNKNOWN)),
    "two faces": (Kind.QUESTION, "ship", "6 1 2 3", lambda pub: pub.move("1", to="5"), ("4",)),
    "coin": (Kind.QUESTION, "ship", "6 5 4 2 1*", KEEP),
    "call": (Kind.QUESTION, "airships", "3 3 1 2 star", "X 2"),
    "other call": (Kind.QUESTION, "airships", "3 3 1 2 star", KEEP, "X 2 beside 3 3 star"),
    "something else": (Kind.QUESTION, "ship", "6 5 4 1 2", "1 2 3 4 5", KEEP),
    "not seen": (
        Kind.NOTHING,
        "ship",
        lambda pub: pub.dice.append(pub.die("6", Arrival.PLACED)),
        ("5 4 1 2",),
    ),
    "late": (Kind.QUESTION, "airships", "X 2 3 4 b4", "V 2 3 b3", ("V",)),
}


@pytest.mark.parametrize("scene", SCENES)
def test_it_fits(scene):
    kind, *story = SCENES[scene]
    pub = after(*story)
    assert pub.table.question is kind
    for size in (800, 480), (480, 800):
        assert faults(drawn(pub.view, size, pub.now)) == []
